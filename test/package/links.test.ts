// Every relative link in the docs resolves inside the installed package.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { installed, installPackage } from './installed.ts';

beforeAll(installPackage);

const readMarkdownProse = (path) => readFileSync(path, 'utf8').replace(/^```.*?^```/gms, '');

/** Returns the anchors that GitHub and npm generate for the headings in `path`. */
const listAnchors = (path) =>
  readMarkdownProse(path)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

function isResolvable({ doc, target }) {
  const [file, anchor] = target.split('#');
  const path = file ? join(installed, dirname(doc), file) : join(installed, doc);
  return existsSync(path) && (anchor === undefined || listAnchors(path).includes(anchor));
}

test('every link in the installed docs resolves to a file and a heading', () => {
  const docs = readdirSync(installed, { recursive: true }).filter((name) => name.endsWith('.md'));
  const links = docs.flatMap((doc) =>
    (readMarkdownProse(join(installed, doc)).match(/(?<=\]\()(?!https?:)[^\s)]+/g) ?? []).map(
      (target) => ({
        doc,
        target,
      }),
    ),
  );
  expect(links).toContainEqual({ doc: 'README.md', target: 'docs/api.md#the-pool' });
  expect(links.filter((link) => !isResolvable(link))).toEqual([]);
});
