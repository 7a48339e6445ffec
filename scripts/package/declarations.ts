// Bundles the entry points' type declarations, which omits every internal type.
import { readdir } from 'node:fs/promises';
import { build } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import { resolveFromRoot } from '../lib/paths.ts';

export async function bundleDeclarations(outputDirectory: string): Promise<void> {
  const entries = await readdir(resolveFromRoot('src/entries'));
  await build({
    cwd: resolveFromRoot(),
    input: entries.map((name) => `./src/entries/${name}`),
    checks: { bundlerTimings: false },
    plugins: [
      dts({
        logger: { ...console, info() {} },
        dtsOnly: true,
        typecheck: true,
        tsconfig: 'tsconfig.build.json',
      }),
    ],
    output: {
      dir: outputDirectory,
      chunkFileNames: '[name].js',
      // The plugin requires the suffix `.d` in the name of a chunk of declarations.
      codeSplitting: { groups: [{ name: 'chunk-types.d', test: /[\\/]src[\\/](?!entries)/ }] },
      // Declares `Symbol.dispose` in projects whose `lib` is older than ESNext.
      postBanner: '/// <reference lib="esnext.disposable" />',
      minifyInternalExports: false,
    },
  });
}
