// Builds dist/ from src/ and wasm/. Each file of src/entries/ becomes an entry point, which the
// "./*" pattern of package.json exports.
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { resolveFromRoot } from './lib/paths.ts';
import { bundleCommandLine } from './package/command-line.ts';
import { bundleDeclarations } from './package/declarations.ts';
import { bundleLibrary, SYNTAX_TARGET } from './package/library.ts';

const dist = resolveFromRoot('dist');

const markCommonJs = (directory: string) =>
  writeFile(
    join(directory, 'package.json'),
    '{ "type": "commonjs", "sideEffects": ["./worker.js"] }\n',
  );

/**
 * Converts each file of dist/esm separately, so that the CommonJS entry points share the same
 * chunks.
 */
async function convertToCommonJs(): Promise<void> {
  await mkdir(join(dist, 'cjs'));
  await markCommonJs(join(dist, 'cjs'));
  for (const name of await readdir(join(dist, 'esm'))) {
    const source = await readFile(join(dist, 'esm', name), 'utf8');
    const { code } = await transform(source, {
      format: 'cjs',
      platform: 'node',
      target: SYNTAX_TARGET,
      // Jest supports import() only with a flag.
      supported: { 'dynamic-import': false },
    });
    await writeFile(join(dist, 'cjs', name), `'use strict';\n${code}`);
  }
}

async function writeDeclarations(): Promise<void> {
  await bundleDeclarations(join(dist, 'types/esm'));
  await cp(join(dist, 'types/esm'), join(dist, 'types/cjs'), { recursive: true });
  await markCommonJs(join(dist, 'types/cjs'));
}

await rm(dist, { recursive: true, force: true });
await Promise.all([
  bundleLibrary('esm').then(convertToCommonJs),
  bundleLibrary('workerd'),
  bundleLibrary('edge-light'),
  bundleCommandLine(dist),
  writeDeclarations(),
]);
