import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';

async function bundleEntry(entry) {
  const entryPoints = [resolveFromRoot(`src/entries/${entry}.ts`)];
  const options = { bundle: true, minify: true, format: 'esm', target: 'es2022', write: false };
  return (await build({ entryPoints, ...options })).outputFiles[0].text;
}

test.each(['jose', 'files'])('headsign/%s contains no family and no WebAssembly', async (entry) => {
  expect(await bundleEntry(entry)).not.toMatch(/WebAssembly|mirith|node:/);
});
