import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { expect, test } from 'vitest';
import { writeReference } from '../../demo/tools/reference.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const directory = createScratchDirectory();
await writeReference(directory, ['--json', `${directory}/reference.json`]);
const project = JSON.parse(readFileSync(`${directory}/reference.json`, 'utf8'));

const reflections = new Map();
(function indexReflections(reflection) {
  reflections.set(reflection.id, reflection);
  reflection.children?.forEach(indexReflections);
})(project);

/** Follows re-exports, and the interface that is a variable's type. */
function hasExample(reflection) {
  const comments = [reflection, ...(reflection.signatures ?? [])].map(({ comment }) => comment);
  if (comments.some((comment) => comment?.blockTags?.some(({ tag }) => tag === '@example')))
    return true;
  const target = reflections.get(reflection.target ?? reflection.type?.target);
  return target !== undefined && hasExample(target);
}

const entries = readdirSync(resolveFromRoot('src/entries'))
  .map((file) => parse(file).name)
  .filter((name) => name !== 'worker');

test.each(entries)('%s has a page, and each of its functions has an example', async (name) => {
  expect(existsSync(`${directory}/reference/modules/${name}.html`)).toBe(true);
  const exports = await import(`../../src/entries/${name}.ts`);
  const functions = Object.keys(exports).filter(
    (key) => typeof exports[key] === 'function' && key !== 'HeadsignError',
  );
  expect(functions.length).toBeGreaterThan(0);
  const { children } = project.children.find((module) => module.name === name);
  expect(
    functions.filter((key) => !hasExample(children.find((child) => child.name === key))),
  ).toEqual([]);
});
