// Tests the recipes of docs/recipes.md, from examples/, on the installed package.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { decodeProtectedHeader } from 'jose';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { launchChromium, serveDirectory } from '../../scripts/lib/browsers.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import {
  runProgram,
  createAppDirectory,
  installed,
  installPackage,
  requireInstalled,
  writeFiles,
} from '../package/installed.ts';
import { expectError } from '../support/library.ts';

const HYBRID = 'mqom3-cat1-gf16-fast-ot+ed25519';
const MINUTE = 60_000;
const COOLDOWN = 10_000;

beforeAll(installPackage);

function copyExample(example) {
  const directory = createAppDirectory({ 'package.json': '{ "type": "module" }' });
  cpSync(resolveFromRoot('examples', example), directory, { recursive: true });
  return directory;
}

async function startFileServer(directory) {
  const server = await serveDirectory(directory);
  onTestFinished(() => server.close());
  return server.url;
}

describe('tokens with rotation', () => {
  let createIssuer, oldPair, newPair;
  const generatePair = (id = HYBRID) => requireInstalled('headsign').generateKeyPair(id);

  /** Imports a new copy of a module of the example, so that no test shares its cached key set. */
  async function importExample(name) {
    const directory = copyExample('tokens');
    await build({ absWorkingDir: directory, entryPoints: [`${name}.ts`], outdir: '.' });
    return import(pathToFileURL(join(directory, `${name}.js`)).href);
  }

  beforeAll(async () => {
    ({ createIssuer } = await importExample('issuer'));
    [oldPair, newPair] = [await generatePair(), await generatePair()];
  });

  async function startServices() {
    vi.useFakeTimers({ toFake: ['Date'] });
    const directory = createAppDirectory();
    vi.stubEnv('KEY_SET_URL', `${await startFileServer(directory)}keys.json`);
    onTestFinished(() => vi.useRealTimers().unstubAllEnvs());
    const { verify } = await importExample('verifier');
    const publishKeySet = (keySet) =>
      writeFiles(directory, { 'keys.json': JSON.stringify(keySet) });
    async function deployIssuer({ secretKey }, ...otherPairs) {
      const publicJwks = otherPairs.map(({ publicKey }) => publicKey.toJwk());
      const issuer = await createIssuer(secretKey.toJwk(), publicJwks);
      publishKeySet(issuer.keySet);
      return issuer;
    }
    const getSubject = async (token) => (await verify(token)).payload.sub;
    return { publishKeySet, deployIssuer, getSubject };
  }

  test('the verifier has at most 5 lines of code', () => {
    const lines = readFileSync(join(installed, 'examples/tokens/verifier.ts'), 'utf8').split('\n');
    expect(lines.filter((line) => line && !line.startsWith('//')).length).toBeLessThanOrEqual(5);
  });

  test('the documented rotation rejects no unexpired token, and retires the old key', async () => {
    const { deployIssuer, getSubject } = await startServices();
    const oldIssuer = await deployIssuer(oldPair);
    expect(await getSubject(await oldIssuer.issueToken('ann'))).toBe('ann');

    await deployIssuer(oldPair, newPair);
    vi.advanceTimersByTime(COOLDOWN);
    const lastOldToken = await oldIssuer.issueToken('ben');
    const newIssuer = await deployIssuer(newPair, oldPair);
    expect(await getSubject(await newIssuer.issueToken('cy'))).toBe('cy');
    vi.advanceTimersByTime(14 * MINUTE);
    expect(await getSubject(lastOldToken)).toBe('ben');
    vi.advanceTimersByTime(MINUTE);
    await expectError(getSubject(lastOldToken), 'TOKEN_EXPIRED');

    await deployIssuer(newPair);
    vi.advanceTimersByTime(5 * MINUTE);
    await expectError(getSubject(await oldIssuer.issueToken('eve')), 'UNKNOWN_KEY');
    expect(await getSubject(await newIssuer.issueToken('dot'))).toBe('dot');
  });

  test('an emergency rotation takes effect within the cooldown', async () => {
    const { deployIssuer, getSubject } = await startServices();
    const leakedToken = await (await deployIssuer(oldPair)).issueToken('eve');
    expect(await getSubject(leakedToken)).toBe('eve');
    const newIssuer = await deployIssuer(newPair);
    vi.advanceTimersByTime(COOLDOWN);
    expect(await getSubject(await newIssuer.issueToken('ann'))).toBe('ann');
    await expectError(getSubject(leakedToken), 'UNKNOWN_KEY');
  });

  test('a failed fetch is retried, and another algorithm, issuer or audience is rejected', async () => {
    const { publishKeySet, getSubject } = await startServices();
    const { exportKeySet, signJwt } = requireInstalled('headsign/jose');
    const nonHybridPair = await generatePair('mqom3-cat1-gf16-fast-ot');
    const signClaims = ({ secretKey }, claims) =>
      signJwt(secretKey, { iss: 'sso', aud: 'orders', sub: 'ann', ...claims }, { expiresIn: 60 });
    const token = await signClaims(oldPair);
    await expectError(getSubject(token), 'KEY_SET_UNAVAILABLE');

    publishKeySet(await exportKeySet([nonHybridPair.publicKey, oldPair.publicKey]));
    vi.advanceTimersByTime(COOLDOWN);
    expect(await getSubject(token)).toBe('ann');
    await expectError(getSubject(await signClaims(nonHybridPair)), 'UNKNOWN_KEY');
    for (const claims of [{ aud: 'billing' }, { iss: 'other' }]) {
      await expectError(getSubject(await signClaims(oldPair, claims)), 'CLAIM_MISMATCH');
    }
  });

  test("its token fits Node's headers, and no cookie", async () => {
    const token = await (await createIssuer(oldPair.secretKey.toJwk())).issueToken('ann');
    const headers = { authorization: `Bearer ${token}` };
    expect((await fetch(await startFileServer(createAppDirectory()), { headers })).status).toBe(
      200,
    );
    expect(token.length).toBeGreaterThan(4096);
  });
});

describe('in Chromium', () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  const runCli = (directory, line) =>
    runProgram(directory, process.execPath, [join(installed, 'dist/cli.js'), ...line.split(' ')]);
  const expectText = (page, selector, text) =>
    expect.poll(() => page.locator(selector).textContent(), { timeout: 90_000 }).toMatch(text);

  async function openPage(profile, url) {
    const page = await profile.newPage();
    page.setDefaultTimeout(90_000);
    await page.goto(url);
    return page;
  }

  /** This function is evaluated in the browser page. */
  async function readStoredRecord() {
    const getResult = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await getResult(globalThis.indexedDB.open('signing'));
    const record = await getResult(database.transaction('keys').objectStore('keys').get('key'));
    const { algorithm, extractable } = record.wrappingKey;
    return { ...record, wrappingKey: { name: algorithm.name, extractable } };
  }

  test('the web app stores its key encrypted, signs with it, and moves it to another browser', async () => {
    const directory = writeFiles(copyExample('web-app'), { data: 'a contract' });
    await build({
      absWorkingDir: directory,
      entryPoints: ['main.ts'],
      bundle: true,
      splitting: true,
      format: 'esm',
      outdir: '.',
    });
    const url = await startFileServer(directory);
    const getKeyId = async (page) => {
      await expectText(page, '[role=status]', 'The key is ready');
      return page.locator('#key-id').textContent();
    };
    const saveDownload = async (page, trigger) => {
      const [file] = await Promise.all([page.waitForEvent('download'), trigger()]);
      await file.saveAs(join(directory, file.suggestedFilename()));
    };

    const profile = await browser.newContext();
    const [page, secondTab] = await Promise.all([openPage(profile, url), openPage(profile, url)]);
    const id = await getKeyId(page);
    expect(id).toMatch(/^[\w-]{43}$/);
    expect(await getKeyId(secondTab)).toBe(id);
    await page.reload();
    expect(await getKeyId(page)).toBe(id);
    const record = await page.evaluate(readStoredRecord);
    expect(record.wrappingKey).toEqual({ name: 'AES-KW', extractable: false });
    expect(Object.keys(record).sort()).toEqual(['protectedKey', 'wrappingKey']);
    expect(decodeProtectedHeader(record.protectedKey)).toMatchObject({ alg: 'A256KW', key_id: id });
    await page.click('#back-up');
    await expectText(page, '[role=status]', /passphrase/i);
    await page.fill('#passphrase', 'correct horse');
    await saveDownload(page, () => page.click('#back-up'));
    await saveDownload(page, () => page.click('#public'));
    const { decryptKey } = requireInstalled('headsign/jose');
    const [backup, pub] = ['my.key', 'my.pub'].map((name) =>
      readFileSync(join(directory, name), 'utf8'),
    );
    expect(await decryptKey(backup, 'correct horse')).toMatchObject(JSON.parse(pub));

    const other = await openPage(await browser.newContext(), url);
    other.on('dialog', (dialog) => dialog.accept());
    const otherId = await getKeyId(other);
    expect(otherId).not.toBe(id);
    const restoreBackup = async (passphrase) => {
      await other.fill('#passphrase', passphrase);
      await other.setInputFiles('#restore', join(directory, 'my.key'));
    };
    await restoreBackup('wrong horse');
    await expectText(other, '[role=status]', /passphrase/i);
    await other.reload();
    expect(await getKeyId(other)).toBe(otherId);
    await restoreBackup('correct horse');
    await expectText(other, '#key-id', id);
    await other.reload();
    await getKeyId(other);
    await saveDownload(other, () => other.setInputFiles('#file', join(directory, 'data')));
    expect(await runCli(directory, 'verify --key my.pub data')).toMatchObject({ status: 0 });
  });

  test('the page with no bundler verifies a file, and displays only a signed comment', async () => {
    const directory = writeFiles(copyExample('no-bundler'), {
      app: 'version 1',
      other: 'version 2',
    });
    cpSync(join(installed, 'dist/esm'), join(directory, 'headsign'), { recursive: true });
    const [algorithm] = /[\w-]+\+ed25519/.exec(readFileSync(join(directory, 'index.html'), 'utf8'));
    const { publicKey, secretKey } = await requireInstalled('headsign').generateKeyPair(algorithm);
    const { signFile } = requireInstalled('headsign/files');
    writeFiles(directory, {
      'release.pub': JSON.stringify(publicKey.toJwk()),
      'app.sig': await signFile(secretKey, new Blob(['version 1']), { comment: '<i>App 1' }),
    });

    const page = await openPage(browser, await startFileServer(directory));
    await page.setInputFiles('[name=signature]', join(directory, 'app.sig'));
    for (const [name, expectedText] of [
      ['app', /^Valid\. <i>App 1$/],
      ['other', /^Not valid\. (?!.*App 1)/],
    ]) {
      await page.setInputFiles('[name=download]', join(directory, name));
      await expectText(page, 'output', /^$/);
      await page.click('button');
      await expectText(page, 'output', expectedText);
    }
  });
});
