// Tests restricted hosts: Content Security Policies, and engines without SIMD.
import { copyFileSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, launchFirefox, serveDirectory } from '../../scripts/lib/browsers.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import {
  createAppDirectory,
  installPackage,
  requireInstalled,
  runProgram,
} from '../package/installed.ts';
import { ID } from '../support/library.ts';
import { buildPrelude, POOL_RESULTS, PROGRAMS, RECORDS } from './expected.ts';

const WASM = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
let directory;

beforeAll(async () => {
  await installPackage();
  directory = createAppDirectory({
    ...PROGRAMS,
    'index.html': '<!doctype html><script src="out/page.js"></script>',
    'page.js': `
      import { generateKeyPair } from 'headsign/mirith';
      import { createPool } from 'headsign/workers';
      import { runPoolSmokeTest } from './pool-smoke.js';
      const catchError = (promise) => promise.catch(({ code, message }) => ({ code, message }));
      const runSmokeTest = (createWorker) => catchError(runPoolSmokeTest(createPool({ createWorker }), '${ID}'));
      async function signOnMainThread() {
        const { publicKey, secretKey } = await generateKeyPair('${ID}');
        const message = new Uint8Array(1);
        return publicKey.verify({ message, signature: await secretKey.sign(message) });
      }
      // The page's script starts these calls, because scripts that the browser driver evaluates are
      // exempt from the Content Security Policy.
      globalThis.result = (async () => ({
        direct: await catchError(signOnMainThread()),
        inlined: await runSmokeTest(),
        served: await runSmokeTest(() => new Worker('worker.js')),
        missing: await runSmokeTest(() => new Worker('missing.js')),
      }))();`,
    'scalar.js': `${buildPrelude()}
      const getPublicKey = async ({ set, secretKey }) =>
        [...(await headsign.importSecretKey(set, Uint8Array.fromHex(secretKey))).publicKey.toBytes()];
      (async () => print(JSON.stringify({
        build: headsign.selectedBuild(),
        keys: await Promise.all(records.map(getPublicKey)),
        forced: await hazmat.keygen(records[0].set, Uint8Array.fromHex(records[0].seed), { build: 'simd' })
          .catch((error) => error.code),
      })))();`,
  });
  copyFileSync(requireInstalled.resolve('headsign/worker'), join(directory, 'worker.js'));
  const entryPoints = ['page.js', 'scalar.js'];
  await build({ absWorkingDir: directory, entryPoints, bundle: true, outdir: 'out' });
});

const matchError = (code, directive) => ({ code, message: expect.stringContaining(directive) });
const NO_WORKER = matchError('WORKER_UNAVAILABLE', 'worker-src');
const NO_TRUST = {
  code: 'WORKER_UNAVAILABLE',
  message: expect.stringMatching(/^(?!.*blob:).*Under Trusted Types/),
};
const NO_WASM = matchError('WASM_UNAVAILABLE', "'wasm-unsafe-eval'");

describe.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])('%s', (_, launch) => {
  let browser;
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser?.close());

  test.each([
    [WASM, { direct: true, inlined: NO_WORKER, served: POOL_RESULTS, missing: NO_WORKER }],
    [`${WASM}; worker-src blob:`, { direct: true, inlined: POOL_RESULTS, served: NO_WORKER }],
    ["require-trusted-types-for 'script'", { direct: true, inlined: NO_TRUST, served: NO_TRUST }],
    ["default-src 'self'", { direct: NO_WASM, served: NO_WASM }],
  ])('under %s', async (policy, expected) => {
    const server = await serveDirectory(directory, { 'content-security-policy': policy });
    const tab = await browser.newPage();
    try {
      await tab.goto(server.url);
      expect(await tab.evaluate('result')).toMatchObject(expected);
    } finally {
      await tab.close();
      server.close();
    }
  });
});

test('JavaScriptCore with SIMD disabled falls back to the scalar modules', async () => {
  const output = await runCommand('jsc', ['--useWasmSIMD=false', join(directory, 'out/scalar.js')]);
  expect(JSON.parse(output)).toEqual({
    build: 'scalar',
    keys: RECORDS.map(({ publicKey }) => [...Buffer.from(publicKey, 'hex')]),
    forced: 'WASM_UNAVAILABLE',
  });
});

test('a key pair is generated under ulimit -v, with no flag', async () => {
  const app = createAppDirectory({
    'main.cjs': `require('headsign/mirith').generateKeyPair('${ID}')
      .then(() => console.log('generated'), (error) => console.log(error.message));`,
  });
  const args = ['-c', 'ulimit -v 4000000 && "$0" main.cjs', process.execPath];
  expect(await runProgram(app, 'sh', args)).toMatchObject({ stdout: 'generated\n' });
});

test('no entry point changes a global or a process listener, loaded or in use', async () => {
  const entries = readdirSync(resolveFromRoot('src/entries')).map((file) =>
    `headsign/${parse(file).name}`.replace('/index', ''),
  );
  const script = `
    import assert from 'node:assert';
    import { createRequire } from 'node:module';
    import { runPoolSmokeTest } from './pool-smoke.mjs';
    // Node replaces its lazy globals when they are first read. Reading localStorage prints a warning.
    const getNames = (object) => Reflect.ownKeys(object).filter((name) => name !== 'localStorage');
    for (const name of getNames(globalThis)) globalThis[name];
    const objects = [globalThis, WebAssembly, Object.prototype, Uint8Array.prototype, Symbol];
    const takeSnapshot = () => [
      objects.map((object) => getNames(object).map((name) => [name, object[name]])),
      process.eventNames().map((name) => [name, process.listeners(name)]),
    ].flat(3);
    const before = takeSnapshot();
    for (const entry of ${JSON.stringify(entries)}) {
      await import(entry);
      createRequire(import.meta.url)(entry);
    }
    const smokeTest = await runPoolSmokeTest((await import('headsign/workers')).createPool(), '${ID}');
    assert.deepStrictEqual(takeSnapshot(), before);
    console.log(JSON.stringify(smokeTest));`;
  const app = createAppDirectory({
    'main.mjs': script,
    'pool-smoke.mjs': PROGRAMS['pool-smoke.js'],
  });
  const { stdout, stderr } = await runProgram(app, process.execPath, ['main.mjs']);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual(POOL_RESULTS);
});
