// Runs the installed `headsign` command in a directory with a key pair and a signed file.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { calculateJwkThumbprint } from 'jose';
import { expect } from 'vitest';
import {
  runProgram,
  createAppDirectory,
  installPackage,
  project,
  writeFiles,
} from '../package/installed.ts';

await installPackage();
delete process.env.HEADSIGN_PASSPHRASE;

export const BIN = join(project, 'node_modules/.bin/headsign');
export const DATA = 'a release\n';
/**
 * The algorithm of the workspace's key pair. `--raw` and `--format c` require a non-hybrid
 * algorithm.
 */
export const ALGORITHM = 'mirith-hypercube-Ia-short';
export const DEFAULT_ALGORITHM = 'mqom3-cat1-gf16-fast-ot+ed25519';

const TERMINAL_SCRIPT = fileURLToPath(new URL('terminal.py', import.meta.url));

/** Computes a key file's key id with an independent implementation, the package `jose`. */
export const computeKeyId = (text) => calculateJwkThumbprint(JSON.parse(text));

function openWorkspace(directory) {
  return {
    directory,
    /** Runs the command. The arguments are an array, or one string that is split at spaces. */
    runCli: (args, env) =>
      runProgram(directory, BIN, typeof args === 'string' ? args.split(' ') : args, env),
    /** Runs the shell command `line`, in which `$0` is the path of the CLI. */
    runShell: (line, env) => runProgram(directory, 'sh', ['-c', line, BIN], env),
    /** Runs the shell command `line` in a new session, which has no controlling terminal. */
    runWithoutTerminal: (line, env) =>
      runProgram(directory, 'setsid', ['-w', 'sh', '-c', line, BIN], env),
    /** Runs `line` on a pseudo-terminal. `interactions` lists `[prompt, keys]` pairs to type. */
    async runOnTerminal(line, ...interactions) {
      const args = [TERMINAL_SCRIPT, JSON.stringify(interactions), 'sh', '-c', line, BIN];
      const { stdout, stderr } = await runProgram(directory, 'python3', args, { TERM: 'xterm' });
      expect(stderr).toBe('');
      return JSON.parse(stdout);
    },
    /** Runs the command after the CommonJS source `hook`, which has `fs` in scope. */
    runWithHook(hook, line, env) {
      const files = { 'hook.cjs': `const fs = require('node:fs');\n${hook}` };
      const args = ['--require', join(createAppDirectory(files), 'hook.cjs'), BIN];
      return runProgram(directory, process.execPath, [...args, ...line.split(' ')], env);
    },
    writeFiles: (files) => writeFiles(directory, files),
    readText: (name) => readFileSync(join(directory, name), 'utf8'),
    listFiles: () => readdirSync(directory).sort(),
  };
}

const template = openWorkspace(createAppDirectory({ file: DATA }));
expect(
  await template.runShell(
    `"$0" keygen --no-encrypt -a ${ALGORITHM} --out a && "$0" sign --key a.key file`,
  ),
).toMatchObject({ status: 0 });

export const INITIAL_FILES = ['a.key', 'a.pub', 'file', 'file.sig'];

export function createWorkspace() {
  const directory = createAppDirectory();
  cpSync(template.directory, directory, { recursive: true });
  return openWorkspace(directory);
}

export const readAllFiles = ({ listFiles, readText }) =>
  listFiles().map((name) => [name, readText(name)]);

/** The expected result of a command that fails with a message that matches `pattern`. */
export const createErrorResult = (pattern) => ({
  status: 2,
  stdout: '',
  stderr: expect.stringMatching(pattern),
});
