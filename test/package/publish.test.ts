import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { resolveRuntimeBinary } from '../../scripts/package/runtimes.ts';
import { runProgram, installPackageAndRuntimes, installed, project, tarball } from './installed.ts';

beforeAll(installPackageAndRuntimes);

test('publint reports no problem', async () => {
  const { status, stdout } = await runProgram(project, resolveRuntimeBinary('publint'), [
    tarball,
    '--strict',
  ]);
  expect(stdout).toContain('All good!');
  expect(status).toBe(0);
});

test('attw resolves the types for every entry point', async () => {
  const entries = readdirSync(resolveFromRoot('src/entries')).map((file) =>
    `./${parse(file).name}`.replace('/index', ''),
  );
  const args = [tarball, '--no-definitely-typed', '--entrypoints', ...entries];
  const { status, stdout } = await runProgram(project, resolveRuntimeBinary('attw'), args);
  expect(stdout).toContain('No problems found');
  expect(status).toBe(0);
});

test('the package contains only its build, modules, notices and docs', () => {
  const files = [
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    'LICENSE',
    'NOTICE',
    'README.md',
    'SECURITY.md',
    'package.json',
  ];
  const directories = ['demo', 'dist', 'docs', 'examples', 'wasm'];
  expect(readdirSync(installed).sort()).toEqual([...files, ...directories].sort());
  expect(readdirSync(`${installed}/demo`)).toEqual(['edge']);
});
