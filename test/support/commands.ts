// Runs the project's npm scripts.
import { spawnSync } from 'node:child_process';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { ID } from './library.ts';

export const runNpmScript = (script, args, options = {}) =>
  spawnSync('npm', ['run', '-s', script, '--', ...args], {
    cwd: resolveFromRoot(),
    encoding: 'utf8',
    ...options,
  });

export const MATRIX = ['--algorithm', ID, '--target', 'wasm-simd', '--target', 'avx2'];

/** Returns the result cells of the first table row that `kat:matrix` prints. */
export const parseMatrixResults = ({ stdout }) =>
  stdout
    .split('\n')[2]
    .split('|')
    .slice(2, -1)
    .map((cell) => cell.trim());
