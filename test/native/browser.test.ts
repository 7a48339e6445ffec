// Compares the .rsp output of the SIMD and scalar modules, in Node and Chromium, with the output of
// the avx2 build.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { generateRspText } from '../../scripts/kat/targets.ts';
import { openTab, serveDirectory } from '../../scripts/lib/browsers.ts';
import { loadBuiltPackage } from '../../scripts/lib/built.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { BUILDS } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { levelSets, variantSets } from '../support/targets.ts';

const RECORDS = 2;
const directory = createScratchDirectory();
let server, tab;

beforeAll(async () => {
  await loadBuiltPackage();
  await build({
    stdin: {
      contents: `import { algorithms } from './dist/esm/index.js';
        import * as hazmat from './dist/esm/hazmat.js';
        import { generateRsp } from './src/kat/generate.ts';
        globalThis.generateRspText = (id, build) => generateRsp({ hazmat, algorithm: algorithms[id], build }, ${RECORDS});`,
      resolveDir: resolveFromRoot(),
    },
    bundle: true,
    outfile: `${directory}/page.js`,
  });
  writeFileSync(`${directory}/index.html`, '<!doctype html><script src="page.js"></script>');
  server = await serveDirectory(directory);
  tab = await openTab('chromium', server.url);
});

afterAll(async () => {
  await tab?.close();
  server?.close();
});

describe.each([...new Set([...levelSets, ...variantSets])])('$id', ({ id }) => {
  let expected;
  beforeAll(async () => {
    expected = await generateRspText('avx2', id, RECORDS);
  });

  test.each(BUILDS)('the %s module matches in Node', async (build) => {
    expect(await generateRspText(`wasm-${build}`, id, RECORDS)).toBe(expected);
  });

  test.each(BUILDS)('the %s module matches in Chromium', async (build) => {
    expect(await tab.evaluate(`generateRspText('${id}', '${build}')`)).toBe(expected);
  });
});
