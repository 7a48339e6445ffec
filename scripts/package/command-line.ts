// Bundles dist/cli.js. It imports the library from dist/esm, and loads `kat` from a separate chunk.
import { basename } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { resolveFromRoot } from '../lib/paths.ts';

const externalLibrary: Plugin = {
  name: 'library',
  setup(bundler) {
    bundler.onResolve({ filter: /\/entries\/\w+\.ts$/ }, ({ path }) => ({
      path: `./esm/${basename(path, '.ts')}.js`,
      external: true,
      sideEffects: false,
    }));
  },
};

export async function bundleCommandLine(outputDirectory: string): Promise<void> {
  await build({
    absWorkingDir: resolveFromRoot(),
    entryPoints: { cli: 'src/cli/main.ts' },
    outdir: outputDirectory,
    chunkNames: 'cli-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node26',
    plugins: [externalLibrary],
    logLevel: 'warning',
  });
}
