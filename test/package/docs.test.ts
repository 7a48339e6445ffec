// Checks the commands, code excerpts, function names and generated sections in the docs.
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { once } from 'node:events';
import { algorithms } from 'headsign';
import { expect, onTestFinished, test } from 'vitest';
import { generateDocs } from '../../scripts/docs/pages.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runProgram, installPackage, project, scratch, writeFiles } from './installed.ts';

const readText = (path) => readFileSync(resolveFromRoot(path), 'utf8');
const listFiles = (directory, pattern) =>
  readdirSync(resolveFromRoot(directory), { recursive: true })
    .filter((name) => pattern.test(name) && !/node_modules|dist/.test(name))
    .map((name) => join(directory, name));

const DOCS = [
  'README.md',
  'SECURITY.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...['docs', 'demo', 'examples'].flatMap((directory) => listFiles(directory, /\.md$/)),
];

test('every npx command has --no, so that none downloads an untrusted package', () => {
  const commands = DOCS.flatMap((doc) => {
    const code = readText(doc).match(/```.*?```|`[^`]+`/gs) ?? [];
    return (code.join('\n').match(/\b(npx|npm (exec|x)) .*/g) ?? []).map((command) => ({
      doc,
      command,
    }));
  });
  expect(commands.length).toBeGreaterThan(5);
  // Without `--`, npx parses an option after the tool's name, such as --help, as an npx option.
  const disablesNpxInstall = ({ command }) => /^npx --no(`| -- )/.test(command);
  expect(commands.filter((entry) => !disablesNpxInstall(entry))).toEqual([]);
});

test('npx --no runs the installed command, and downloads no other', async () => {
  await installPackage();
  const requests = [];
  const registry = createServer((request, response) => {
    requests.push(request.url);
    const dist = { tarball: `${url}/untrusted.tgz` };
    const versions = {
      '9.0.0': { name: 'headsign', version: '9.0.0', bin: { headsign: 'x.js' }, dist },
    };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ name: 'headsign', 'dist-tags': { latest: '9.0.0' }, versions }));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void registry.close());
  await once(registry, 'listening');
  const url = `http://127.0.0.1:${registry.address().port}`;
  const env = {
    npm_config_registry: url,
    npm_config_noproxy: '127.0.0.1',
    npm_config_cache: join(scratch, 'npx-cache'),
    npm_config_update_notifier: 'false',
    npm_config_local_prefix: undefined,
  };
  const runNpx = (directory) =>
    runProgram(directory, 'npx', ['--no', '--', 'headsign', 'list', '--json'], env);

  const { status, stdout } = await runNpx(project);
  expect([status, JSON.parse(stdout).length > 100, requests]).toEqual([0, true, []]);
  const rejected = await runNpx(writeFiles(join(scratch, 'empty'), { 'package.json': '{}' }));
  expect(rejected).toMatchObject({ status: 1, stderr: expect.stringContaining('npx canceled') });
  expect(new Set(requests)).toEqual(new Set(['/headsign']));
});

test('the code in docs/recipes.md is that of the examples, which the tests run', () => {
  const collapseWhitespace = (code) => code.replace(/\s+/g, ' ').trim();
  const examples = collapseWhitespace(
    listFiles('examples', /\.(ts|html)$/)
      .map(readText)
      .join('\n'),
  );
  const excerpts = [...readText('docs/recipes.md').matchAll(/```(?:ts|html)\n(.*?)```/gs)];
  expect(excerpts.length).toBeGreaterThan(3);
  expect(
    excerpts.map(([, code]) => collapseWhitespace(code)).filter((code) => !examples.includes(code)),
  ).toEqual([]);
});

test('the committed docs equal the output of npm run docs', async () => {
  for (const [path, text] of await generateDocs(algorithms)) {
    expect(readText(path), path).toBe(text);
  }
});

test('each function in the maps of docs/architecture.md is defined in the stated file', () => {
  const sections = readText('docs/architecture.md').split(/^### /m).slice(1);
  const references = sections.flatMap((section) => {
    const directory = section.split('\n')[0].toLowerCase().replace(' and ', '_');
    return [...section.matchAll(/`([\w./]+\.[ch])`: ((?:`\w+`(?:, )?)+)/g)].flatMap(
      ([, file, names]) => names.match(/\w+/g).map((name) => ({ directory, file, name })),
    );
  });
  expect(references.map(({ directory }) => directory)).toEqual(
    expect.arrayContaining(Object.values(algorithms).map(({ family }) => family)),
  );
  // A definition starts in the first column, whereas a call is indented.
  const isFunctionDefined = ({ directory, file, name }) =>
    new RegExp(String.raw`^([\w[].*[ *])?${name}\(`, 'm').test(
      readText(join('native/schemes', directory, file)),
    );
  expect(references.filter((reference) => !isFunctionDefined(reference))).toEqual([]);
});
