// Bundles apps with no configuration, and runs them in Chromium.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, serveDirectory } from '../../scripts/lib/browsers.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { resolveRuntimeBinary } from '../../scripts/package/runtimes.ts';
import {
  createAppDirectory,
  installPackageAndRuntimes,
  project,
  requireInstalled,
  requireTool,
  runProgram,
  writeFiles,
} from '../package/installed.ts';
import { ID, readModuleBytes } from '../support/library.ts';
import { buildPrelude, expectKnownAnswers, POOL_RESULTS, PROGRAMS } from './expected.ts';

let browser;
beforeAll(async () => {
  await installPackageAndRuntimes();
  browser = await launchChromium();
});
afterAll(() => browser?.close());

const buildPageHtml = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

async function bundleWithEsbuild(directory) {
  const options = { entryPoints: ['src/index.js'], bundle: true, outfile: 'dist/main.js' };
  const { warnings } = await build({ absWorkingDir: directory, ...options });
  writeFiles(directory, { 'dist/index.html': buildPageHtml('main.js') });
  return warnings.map(({ text }) => text);
}

async function bundleWithVite(directory) {
  writeFiles(directory, { 'index.html': buildPageHtml('/src/index.js') });
  const { status, stderr } = await runProgram(directory, resolveRuntimeBinary('vite'), ['build']);
  expect(status, stderr).toBe(0);
  return stderr.split(/\n\n+/).filter((text) => text.trim());
}

async function bundleWithWebpack(directory) {
  const options = {
    context: directory,
    mode: 'production',
    output: { path: join(directory, 'dist') },
  };
  const { errors, warnings } = (await promisify(requireTool('webpack'))(options)).toJson();
  expect(errors).toEqual([]);
  writeFiles(directory, { 'dist/index.html': buildPageHtml('main.js') });
  return warnings.map(({ message }) => message);
}

/** Each function builds src/index.js of `directory` into dist/, and returns the warnings. */
const bundlers = {
  esbuild: bundleWithEsbuild,
  vite: bundleWithVite,
  webpack: bundleWithWebpack,
};

async function buildAndRunApp(bundler, files, afterBuild) {
  const programs = Object.entries({ ...PROGRAMS, ...files });
  const directory = createAppDirectory(
    Object.fromEntries(programs.map(([n, code]) => [`src/${n}`, code])),
  );
  const warnings = await bundlers[bundler](directory);
  afterBuild?.(join(directory, 'dist'));
  const server = await serveDirectory(join(directory, 'dist'));
  const tab = await browser.newPage();
  try {
    await tab.goto(server.url);
    return { warnings, result: await tab.evaluate('result') };
  } finally {
    await tab.close();
    server.close();
  }
}

const POOL_APP = `
  import { createPool } from 'headsign/workers';
  import { runPoolSmokeTest } from './pool-smoke.js';`;

describe.each(Object.keys(bundlers))('%s', (bundler) => {
  test('builds an app with a family and the pool, without a warning', async () => {
    const app = `${POOL_APP}
      import { generateKeyPair } from 'headsign/mirith';
      globalThis.result = generateKeyPair('${ID}').then(() => runPoolSmokeTest(createPool(), '${ID}'));`;
    expect(await buildAndRunApp(bundler, { 'index.js': app })).toEqual({
      warnings: [],
      result: POOL_RESULTS,
    });
  });

  test('builds an app with the pool alone, without a warning', async () => {
    const app = `${POOL_APP} globalThis.result = runPoolSmokeTest(createPool(), '${ID}');`;
    expect(await buildAndRunApp(bundler, { 'index.js': app })).toEqual({
      warnings: [],
      result: POOL_RESULTS,
    });
  });

  test('builds an app with every family, without a warning', async () => {
    const app = `${buildPrelude()} globalThis.result = computeKnownAnswers(library, records);`;
    const { warnings, result } = await buildAndRunApp(bundler, { 'index.js': app });
    expect(warnings).toEqual([]);
    expectKnownAnswers(result);
  });
});

test.each(['vite', 'webpack'])('%s bundles headsign/worker for createWorker', async (bundler) => {
  const app = `${POOL_APP}
    const createWorker = () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    globalThis.result = runPoolSmokeTest(createPool({ createWorker }), '${ID}');`;
  const files = { 'index.js': app, 'worker.js': "import 'headsign/worker';" };
  expect(await buildAndRunApp(bundler, files)).toEqual({ warnings: [], result: POOL_RESULTS });
});

describe.each(['vite', 'webpack'])('%s splits `headsign`', (bundler) => {
  const keygenSource = `import { generateKeyPair } from 'headsign';
    const tryKeygen = (id) =>
      generateKeyPair(id).then(({ publicKey }) => publicKey.algorithm, (error) => error.code);`;

  test('so that a missing chunk affects only its own family', async () => {
    const app = `${keygenSource} globalThis.result = Promise.all(['${ID}', 'sofia-4-128'].map(tryKeygen));`;
    const sofia = readModuleBytes('sofia', 'simd').toString('hex');
    const removeSofia = (dist) => {
      for (const name of readdirSync(dist, { recursive: true })) {
        const path = join(dist, name);
        if (name.endsWith('.js') && readFileSync(path, 'utf8').includes(sofia)) rmSync(path);
      }
    };
    const { result } = await buildAndRunApp(bundler, { 'index.js': app }, removeSofia);
    expect(result).toEqual([ID, 'WASM_UNAVAILABLE']);
  });

  test("or inlines it, in an app's own worker", async () => {
    const app = `const worker = new Worker(new URL('./own.js', import.meta.url), { type: 'module' });
      globalThis.result = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));`;
    const files = {
      'index.js': app,
      'own.js': `${keygenSource} tryKeygen('${ID}').then(postMessage);`,
    };
    expect(await buildAndRunApp(bundler, files)).toEqual({ warnings: [], result: ID });
  });
});

const entries = readdirSync(resolveFromRoot('src/entries'))
  .map((file) => `headsign/${parse(file).name}`.replace('/index', ''))
  .filter((entry) => entry !== 'headsign/workers');

test.each(entries)('%s bundles to an IIFE at ES2020 that needs no host', async (entry) => {
  const { outputFiles, warnings } = await build({
    stdin: { contents: `export * from '${entry}'`, resolveDir: project },
    bundle: true,
    format: 'iife',
    globalName: 'library',
    target: 'es2020',
    write: false,
  });
  expect(warnings).toEqual([]);
  // http-message-sig creates a TextEncoder when it is loaded.
  const globals = entry === 'headsign/http' ? { TextEncoder } : {};
  const library = runInNewContext(`${outputFiles[0].text}; library`, globals);
  expect(Object.keys(library).sort()).toEqual(Object.keys(requireInstalled(entry)).sort());
  if (!library.generateKeyPair) return;
  const [id] = Object.keys(library.algorithms);
  const seed = new Uint8Array(32).fill(1);
  const expected = await requireInstalled(entry).generateKeyPair(id, { seed });
  const { publicKey } = await library.generateKeyPair(id, { seed });
  expect(publicKey.toJwk().pub).toBe(expected.publicKey.toJwk().pub);
});
