// Bundles the library for one export condition: a file for each entry point, and the shared chunks.
import { readdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { resolveFromRoot } from '../lib/paths.ts';
import { generateImportedModules, generateInlinedModules, WASM_PREFIX } from './wasm-modules.ts';
import { bundleWorkerScript, generateWorkerSourceModule, WORKER_SOURCE } from './worker-script.ts';

/** The newest syntax that every supported browser and bundler parses. `using` is transpiled. */
export const SYNTAX_TARGET = 'es2024';

const MODULE_GENERATORS = {
  esm: generateInlinedModules,
  workerd: (family: string, withScalar: boolean) => generateImportedModules(family, '', withScalar),
  'edge-light': (family: string, withScalar: boolean) =>
    generateImportedModules(family, '?module', withScalar),
};
type Condition = keyof typeof MODULE_GENERATORS;

/**
 * Returns the name of the shared chunk for the module `path`. Stateful or large modules are not
 * copied into each entry point. package.json does not export the chunks.
 */
function getChunkName(path: string, withScalar: boolean): string {
  const name = path.startsWith(WASM_PREFIX)
    ? path.slice(WASM_PREFIX.length)
    : basename(path, '.ts');
  return `chunk-${name}${withScalar && name !== 'core' ? '-with-scalar' : ''}`;
}
const CHUNK_PATTERN = /^wasm:|\/(core|all)\.ts$/;

function createChunkPlugin(condition: Condition, withScalar: boolean): Plugin {
  return {
    name: 'chunks',
    setup(bundler) {
      bundler.onResolve({ filter: CHUNK_PATTERN }, ({ path, kind }) => {
        if (kind !== 'entry-point')
          return { path: `./${getChunkName(path, withScalar)}.js`, external: true };
        return path.startsWith(WASM_PREFIX) ? { path, namespace: 'generated' } : undefined;
      });
      bundler.onResolve({ filter: /\.wasm(\?module)?$/ }, ({ path }) => ({ path, external: true }));
      bundler.onResolve({ filter: /^worker:/ }, ({ path }) => ({ path, namespace: 'generated' }));
      bundler.onLoad({ filter: /./, namespace: 'generated' }, ({ path }) => ({
        contents:
          path === WORKER_SOURCE
            ? generateWorkerSourceModule()
            : MODULE_GENERATORS[condition](path.slice(WASM_PREFIX.length), withScalar),
        resolveDir: resolveFromRoot(),
      }));
      if (condition === 'esm') return;
      bundler.onResolve({ filter: /\/(host|event-loop)\.ts$/ }, ({ path, resolveDir }) => ({
        path: join(resolveDir, path.replace(/\.ts$/, '.edge.ts')),
      }));
    },
  };
}

async function bundleEntries(
  condition: Condition,
  entries: string[],
  shared: string[],
  withScalar = false,
) {
  await build({
    absWorkingDir: resolveFromRoot(),
    entryPoints: [
      ...entries.map((name) => ({ in: `./src/entries/${name}`, out: basename(name, '.ts') })),
      ...shared.map((path) => ({ in: path, out: getChunkName(path, withScalar) })),
    ],
    outdir: resolveFromRoot('dist', condition),
    bundle: true,
    format: 'esm',
    platform: 'neutral',
    external: ['http-message-sig'],
    target: SYNTAX_TARGET,
    plugins: [createChunkPlugin(condition, withScalar)],
    logLevel: 'warning',
  });
}

export async function bundleLibrary(condition: Condition): Promise<void> {
  const entries = (await readdir(resolveFromRoot('src/entries'))).filter(
    (name) => name !== 'worker.ts',
  );
  const families = (await readdir(resolveFromRoot('wasm')))
    .filter((name) => name.endsWith('-simd.wasm'))
    .map((name) => WASM_PREFIX + basename(name, '-simd.wasm'));
  const tables = ['./src/families/all.ts', ...families];
  await bundleEntries(condition, entries, ['./src/core.ts', ...tables]);
  // Only hazmat accepts the option `build`, so no other entry point imports the scalar modules.
  if (condition !== 'esm') await bundleEntries(condition, ['hazmat.ts'], tables, true);
  // worker.js has no import, so that a site can serve it without a bundler.
  await writeFile(
    resolveFromRoot('dist', condition, 'worker.js'),
    bundleWorkerScript({ minify: false }),
  );
}
