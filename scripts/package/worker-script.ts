// Bundles the pool's worker, which is both a file of the package and a string inside the pool.
import { buildSync } from 'esbuild';
import { resolveFromRoot } from '../lib/paths.ts';

export const WORKER_SOURCE = 'worker:source';

/** Returns a script that runs as a classic script, as an ES module and as CommonJS. */
export function bundleWorkerScript({ minify }: { minify: boolean }): string {
  const { outputFiles } = buildSync({
    absWorkingDir: resolveFromRoot(),
    entryPoints: ['src/entries/worker.ts'],
    bundle: true,
    format: 'iife',
    target: 'es2024',
    minify,
    write: false,
  });
  return outputFiles[0]!.text;
}

export const generateWorkerSourceModule = () =>
  `export default ${JSON.stringify(bundleWorkerScript({ minify: true }))};`;
