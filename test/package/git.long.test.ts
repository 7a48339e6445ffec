import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand, findExecutable } from '../../scripts/lib/process.ts';
import { copySources, runProgram, scratch, writeFiles } from './installed.ts';

test("the README's command installs the package from a git URL, with no C toolchain on the PATH", async () => {
  const repository = join(scratch, 'repository');
  copySources(repository);
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Test']]) {
    await runCommand('git', args, { cwd: repository });
  }
  const PATH = join(scratch, 'bin');
  mkdirSync(PATH);
  for (const name of ['node', 'npm', 'git', 'sh', 'sed', 'basename', 'uname'])
    symlinkSync(findExecutable(name), join(PATH, name));

  const app = writeFiles(join(scratch, 'from-git'), { 'package.json': '{}', file: 'text' });
  const url = `git+file://${repository}`;
  const [, command] = /^npm (install .*)git\+</m.exec(
    readFileSync(resolveFromRoot('README.md'), 'utf8'),
  );
  const args = [...command.trim().split(' '), '--no-audit', url];
  // This is the default in npm 12 and later.
  writeFiles(app, { '.npmrc': 'allow-git=none' });
  const install = await runProgram(app, 'npm', args, { PATH });
  expect(install.status, install.stderr).toBe(0);
  const runHeadsign = (line) =>
    runProgram(app, 'node_modules/.bin/headsign', line.split(' '), { PATH });
  await runHeadsign('keygen --no-encrypt --out a');
  await runHeadsign('sign --key a.key file');
  expect(await runHeadsign('verify --key a.pub file')).toMatchObject({ stdout: 'file: valid\n' });
});
