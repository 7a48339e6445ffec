// Tests a Firefox extension, whose content script receives buffers from the page's realm.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchFirefox, serveDirectory } from '../../scripts/lib/browsers.ts';
import { createAppDirectory, installPackage, requireInstalled } from '../package/installed.ts';
import { encodeUtf8, fromHex, ID, toHex } from '../support/library.ts';
import { PROGRAMS } from './expected.ts';

const IDS = [ID, `${ID}+ed25519`];
const TEXT = 'from the page';
let results, browser, server;

beforeAll(async () => {
  await installPackage();
  const directory = createAppDirectory({
    ...PROGRAMS,
    'main.js': `import { runCrossRealmCases } from './content-script.js';
      Promise.all(${JSON.stringify(IDS)}.map((id) => runCrossRealmCases(id, '${TEXT}')))
        .then((results) => (document.documentElement.dataset.results = JSON.stringify(results)));`,
    'extension/manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'test',
      version: '1',
      content_scripts: [{ matches: ['http://127.0.0.1/*'], js: ['main.js'] }],
    }),
  });
  await build({
    absWorkingDir: directory,
    entryPoints: ['main.js'],
    bundle: true,
    outdir: 'extension',
  });
  [server, browser] = [await serveDirectory(directory), await launchFirefox()];
  await browser.installExtension(join(directory, 'extension'));
  const page = await browser.newPage();
  await page.goto(server.url);
  const found = await page.waitForFunction('document.documentElement.dataset.results', {
    timeout: 300_000,
  });
  results = JSON.parse(await found.jsonValue());
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

test.each(IDS.map((id, index) => [id, index]))(
  '%s has the same results in a content script as in Node',
  async (id, index) => {
    const { generateKeyPair } = requireInstalled('headsign');
    const seeded = await generateKeyPair(id, { seed: createHash('sha256').update(TEXT).digest() });
    const signature = expect.any(String);
    expect(results[index]).toEqual({
      seedBuffer: toHex(seeded.publicKey.toBytes()),
      seedView: toHex(seeded.publicKey.toBytes()),
      blob: signature,
      blobStream: signature,
      response: signature,
      digest: signature,
      imported: [true, true, false],
      token: TEXT,
      protectedKey: true,
      file: TEXT,
    });
    const { publicKey } = await generateKeyPair(id, { seed: new Uint8Array(32).fill(1) });
    for (const [name, hash] of [['blob'], ['blobStream'], ['response'], ['digest', 'SHA-512']]) {
      const request = {
        source: [encodeUtf8(TEXT)],
        signature: fromHex(results[index][name]),
        hash,
      };
      expect(await publicKey.verifyStream(request), name).toBe(true);
    }
  },
);
