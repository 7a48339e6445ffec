// Packs the tarball and installs it outside the checkout, once for all test files.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inject } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import {
  installRuntimes,
  OFFLINE_ENVIRONMENT,
  resolveFromRuntimes,
} from '../../scripts/package/runtimes.ts';

export const scratch = inject('scratch');
export const checkout = join(scratch, 'checkout');
export const project = join(scratch, 'project');
export const tarball = join(scratch, 'headsign.tgz');
export const installed = join(project, 'node_modules/headsign');

/** Runs `task` once across all test processes. The directory `${name}.lock` is the lock. */
async function runOncePerTestRun(name, task) {
  const outcome = join(scratch, `${name}.outcome`);
  if (fs.mkdirSync(join(scratch, `${name}.lock`), { recursive: true })) {
    const error = await task().then(() => '', String);
    fs.writeFileSync(`${outcome}.new`, error);
    fs.renameSync(`${outcome}.new`, outcome);
  }
  while (!fs.existsSync(outcome)) await sleep(100);
  const error = fs.readFileSync(outcome, 'utf8');
  if (error) throw new Error(error);
}

/** Copies the build inputs to `directory`, without dist/, so that npm has to build the package. */
export function copySources(directory) {
  const buildInputs = /\.json$|^(src|scripts|docs|examples|wasm|\w+\.md|LICENSE|NOTICE|\.npmrc)$/;
  const names = fs.readdirSync(resolveFromRoot()).filter((entry) => buildInputs.test(entry));
  for (const name of [...names, 'demo/edge']) {
    fs.cpSync(resolveFromRoot(name), join(directory, name), { recursive: true });
  }
}

export const installPackage = () =>
  runOncePerTestRun('package', async () => {
    copySources(checkout);
    fs.symlinkSync(resolveFromRoot('node_modules'), join(checkout, 'node_modules'), 'junction');
    const packed = await runCommand('npm', ['pack', '--json'], { cwd: checkout });
    fs.renameSync(join(checkout, Object.values(JSON.parse(packed))[0].filename), tarball);
    // Copies the optional peer dependency outside `project`, whose node_modules only npm writes.
    for (const name of ['http-message-sig', 'structured-headers']) {
      const path = join('node_modules', name);
      fs.cpSync(resolveFromRoot(path), join(scratch, path), { recursive: true });
    }
    writeFiles(project, { 'package.json': '{ "private": true }' });
    await runCommand('npm', ['install', '--offline', '--no-audit', '--no-fund', tarball], {
      cwd: project,
    });
  });

export const installPackageAndRuntimes = () =>
  Promise.all([installPackage(), runOncePerTestRun('runtimes', installRuntimes)]);

export const requireInstalled = createRequire(join(project, 'package.json'));
export const requireTool = createRequire(resolveFromRuntimes('package.json'));

export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(directory, name)), { recursive: true });
    fs.writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** Writes `files` to a new directory, in which `headsign` resolves to the installed package. */
export const createAppDirectory = (files = {}) =>
  writeFiles(fs.mkdtempSync(join(project, 'app-')), files);

/** Spawns `command`. `ended` resolves to the exit status and output, even if the command fails. */
export function spawnProgram(cwd, command, args, env = {}) {
  const child = spawn(command, args, {
    cwd,
    env: {
      ...process.env,
      ...OFFLINE_ENVIRONMENT,
      NODE_ENV: undefined,
      FORCE_COLOR: undefined,
      NO_COLOR: '1',
      ...env,
    },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  }
  const ended = once(child, 'close').then(([code, signal]) => ({
    status: code ?? signal,
    ...output,
  }));
  return { child, output, ended };
}

export function runProgram(cwd, command, args, env = {}) {
  const { child, ended } = spawnProgram(cwd, command, args, env);
  child.stdin.end();
  return ended;
}
