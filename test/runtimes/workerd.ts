// Bundles a worker and runs it in workerd.
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { resolveRuntimeBinary } from '../../scripts/package/runtimes.ts';
import { requireTool, runProgram } from '../package/installed.ts';

export const OLD_DATE = '2023-01-01';
export const NEW_DATE = '2026-04-01';

async function bundleWithWrangler(directory, entry) {
  const flags = ['--dry-run', '--outdir=out', '--name=test', `--compatibility-date=${NEW_DATE}`];
  const { status, stderr } = await runProgram(
    directory,
    resolveRuntimeBinary('wrangler'),
    ['deploy', entry, ...flags],
    { XDG_CONFIG_HOME: join(directory, 'config') },
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return join(directory, 'out', `${parse(entry).name}.js`);
}

async function bundleWithEsbuild(directory, entry) {
  const { warnings } = await build({
    absWorkingDir: directory,
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    conditions: ['workerd'],
    loader: { '.wasm': 'copy' },
    outdir: 'out',
  });
  expect(warnings).toEqual([]);
  return join(directory, 'out', `${parse(entry).name}.js`);
}

export const bundlers = {
  wrangler: bundleWithWrangler,
  esbuild: bundleWithEsbuild,
};

/** Resolves with the result of `use(url)`, and then stops the worker. */
export async function withWorkerd(scriptPath, options, use) {
  const { convertV4MiniflareOptions, Miniflare } = requireTool('miniflare');
  const modulesRoot = parse(scriptPath).dir;
  const wasmModules = readdirSync(modulesRoot)
    .filter((name) => name.endsWith('.wasm'))
    .map((name) => ({ type: 'CompiledWasm', path: join(modulesRoot, name) }));
  const worker = new Miniflare(
    convertV4MiniflareOptions({
      cf: false,
      host: '127.0.0.1',
      modulesRoot,
      modules: [{ type: 'ESModule', path: scriptPath }, ...wasmModules],
      compatibilityDate: NEW_DATE,
      ...options,
    }),
  );
  try {
    return await use(await worker.ready);
  } finally {
    await worker.dispose();
  }
}
