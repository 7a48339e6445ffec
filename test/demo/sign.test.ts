import { readFileSync, rmSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { createSampleBytes } from '../support/library.ts';
import { FAST_ID, PASSPHRASE, SHORT_ID, signWithCli, useSite } from './site.ts';
import {
  selectFiles,
  getButton,
  downloadFile,
  dropFiles,
  generateKey,
  checkRadio,
  clickButton,
  dismissDialogs,
  signText,
  expectText,
  signFile,
  useBrowser,
  getDropZone,
} from './browser.ts';

const site = useSite();
const { loadPage, reusePage } = useBrowser(site);
const getNotices = (page) => page.locator('#sign .notice');

beforeAll(() => signWithCli(site, 'cli', SHORT_ID));

test('the page and the command line import each other’s secret keys', async () => {
  const page = await reusePage();
  await checkRadio(page.locator('#sign'), 'Text');
  await dropFiles(getDropZone(page, 'Or load a secret key'), site.getPath('cli.key'));
  const [, id] = /key id: (.*)/.exec(site.runCli('inspect', 'cli.pub').stdout);
  await expectText(page.locator('.key-info'), `${SHORT_ID}Key id${id}`);
  await page.getByLabel('Message', { exact: true }).fill('Grüße\n🚋');
  await clickButton(page, 'Sign the message');
  await downloadFile(page, site, 'Signature');
  expect(site.readFile(await downloadFile(page, site, 'Message'))).toBe('Grüße\n🚋');
  expect(site.runCli('verify', '--key', 'cli.pub', 'message.txt')).toMatchObject({ status: 0 });

  await generateKey(page, FAST_ID);
  await page.getByLabel('Save it unencrypted').check();
  const secret = await downloadFile(page, site, 'Secret key');
  const key = await downloadFile(page, site, 'Public key');
  expect(JSON.parse(site.readFile(secret))).toHaveProperty('priv');
  expect(site.runCli('sign', '--force', '--key', secret, 'message.txt')).toMatchObject({
    status: 0,
  });
  expect(site.runCli('verify', '--key', key, 'message.txt')).toMatchObject({ status: 0 });
});

test('typed text is signed as message.txt, and the command line checks that name', async () => {
  const page = await reusePage();
  await generateKey(page, FAST_ID);
  await signText(page);
  const signature = await downloadFile(page, site, 'Signature');
  const key = await downloadFile(page, site, 'Public key');
  site.writeFile('message (1).txt', site.readFile(await downloadFile(page, site, 'Message')));
  expect(JSON.parse(site.readFile(signature))).toMatchObject({ v: 3, name: 'message.txt' });
  const verifyCopy = (...args) =>
    site.runCli('verify', '--key', key, '--signature', signature, ...args, 'message (1).txt')
      .status;
  expect(verifyCopy()).toBe(1);
  expect(verifyCopy('--name', 'message.txt')).toBe(0);
});

test('a protected hybrid key from the page signs a file that the command line verifies', async () => {
  const hybrid = 'mqom3-cat1-gf16-fast-ot+ed25519';
  const page = await reusePage();
  await generateKey(page, hybrid);
  await clickButton(page, 'Download Secret key');
  await expectText(getNotices(page), 'Enter a passphrase, or select “Save it unencrypted”.');
  for (const label of ['New passphrase', 'Confirm the passphrase'])
    await page.getByLabel(label).fill('pasted\t');
  await clickButton(page, 'Download Secret key');
  await expectText(getNotices(page), /^The passphrase must not contain a control character/);
  await page.getByLabel('New passphrase').fill(PASSPHRASE);
  await page.getByLabel('Confirm the passphrase').fill(`${PASSPHRASE}!`);
  await clickButton(page, 'Download Secret key');
  await expectText(getNotices(page), 'The passphrase and its confirmation do not match.');
  await page.getByLabel('Confirm the passphrase').fill(PASSPHRASE);
  const secret = await downloadFile(page, site, 'Secret key');
  const key = await downloadFile(page, site, 'Public key');
  const [header, ...parts] = site.readFile(secret).split('.');
  expect(JSON.parse(Buffer.from(header, 'base64url'))).toMatchObject({
    alg: 'PBES2-HS512+A256KW',
    key_alg: hybrid,
  });
  expect(parts).toHaveLength(4);

  await page.getByLabel('Comment').fill('Für dich');
  await signFile(page, site.writeFile('gift', createSampleBytes(3_000_000)));
  await expectText(getNotices(page), 'Signed gift (2.86 MiB)');
  expect(await downloadFile(page, site, 'Signature')).toBe('gift.sig');
  const [result] = JSON.parse(site.runCli('verify', '--json', '--key', key, 'gift').stdout);
  expect(result).toMatchObject({ valid: true, comment: 'Für dich' });
  expect(JSON.parse(site.readFile('gift.sig'))).toMatchObject({ v: 3, name: 'gift' });
  await expectText(page.locator('.key-info'), result.kid);
  await clickButton(page, 'Verify it');
  await expectText(page.locator('.verify-result'), /^Valid signature.*Signed comment: Für dich$/);

  site.runCli('sign', '--key', secret, '--comment', 'Danke', 'gift');
  await selectFiles(page, 'Signature', site.getPath('gift.sig'));
  await expectText(page.locator('.verify-result'), /^Valid signature.*Signed comment: Danke$/);

  await page.getByLabel('Comment').fill('x'.repeat(4097));
  await expectText(getNotices(page), /^$/);
  await clickButton(page, 'Sign the file');
  await expectText(getNotices(page), 'at most 4096 bytes');
  await page.getByLabel('Comment').fill('');
  rmSync(site.getPath('gift'));
  await clickButton(page, 'Sign the file');
  await expectText(
    getNotices(page),
    /^gift: read failed: it is a directory, or was modified or deleted[^\n]*$/,
  );
});

test('the page signs and verifies with a protected hybrid key from the command line', async () => {
  const hybrid = 'faest3-em-128f+ed25519';
  site.runCli('keygen', '--algorithm', hybrid, '--out', 'locked');
  const letter = site.writeFile('letter', 'Dear page');
  site.runCli('sign', '--key', 'locked.key', 'letter');
  const page = await reusePage();
  await selectFiles(page, 'Drop any of the three here', [
    letter,
    `${letter}.sig`,
    site.getPath('locked.pub'),
  ]);
  await expectText(page.locator('.verify-result'), /^Valid signature.* signed letter,/);

  await page.getByLabel('Hybrid with Ed25519').uncheck();
  await selectFiles(page, 'Or load a secret key', site.getPath('locked.key'));
  const field = page.getByLabel('Passphrase of locked.key');
  await field.fill('wrong');
  await field.press('Enter');
  await expectText(getNotices(page), 'locked.key: decryption failed: the passphrase is incorrect');
  await field.fill(PASSPHRASE);
  await field.press('Enter');
  await expectText(page.locator('.key-info'), hybrid);
  await expectText(page.locator('.summary'), hybrid);
  expect(await field.count()).toBe(0);
  expect(await page.getByLabel('Hybrid with Ed25519').isChecked()).toBe(true);
  await signFile(page, site.writeFile('reply', 'Dear shell'));
  await downloadFile(page, site, 'Signature');
  expect(site.runCli('verify', '--key', 'locked.pub', 'reply')).toMatchObject({ status: 0 });
});

test('discarding a key that was not downloaded requires confirmation', async () => {
  const page = await reusePage();
  await generateKey(page, FAST_ID);
  const keyInfo = await page.locator('.key-info').textContent();
  await downloadFile(page, site, 'Public key');
  const [tab] = await Promise.all([
    page.waitForEvent('popup'),
    page.getByText('Licences and notices').click(),
  ]);
  await expectText(tab.locator('body'), 'Apache License');
  await tab.close();
  for (const [action, expectedMessage] of [
    [() => page.evaluate('location.reload()'), 'beforeunload'],
    [() => clickButton(page, 'Forget the key'), 'not downloaded your secret key. Forget'],
    [() => clickButton(page, 'Replace the key'), 'not downloaded your secret key. Replace'],
    [() => selectFiles(page, 'Or load a secret key', site.getPath('cli.key')), 'Replace'],
  ]) {
    expect(await dismissDialogs(page, action)).toEqual([expect.stringContaining(expectedMessage)]);
    expect(await page.locator('.key-info').textContent()).toBe(keyInfo);
  }

  await page.getByLabel('Save it unencrypted').check();
  await downloadFile(page, site, 'Secret key');
  const loadKey = () => selectFiles(page, 'Or load a secret key', site.getPath('cli.key'));
  expect(
    await dismissDialogs(page, loadKey, () => expectText(page.locator('.key-info'), SHORT_ID)),
  ).toEqual([]);
  const reloadPage = () => page.evaluate('location.reload()');
  expect(
    await dismissDialogs(page, reloadPage, () => getButton(page, 'Generate a key').waitFor()),
  ).toEqual([]);
});

test('reports a missing input, and clears the signature when the message or key changes', async () => {
  const page = await loadPage();
  await clickButton(page, 'Sign the message');
  await expectText(getNotices(page), 'No secret key is loaded.');
  await generateKey(page, FAST_ID);
  await signFile(page, []);
  await expectText(getNotices(page), 'No file is selected.');
  await signFile(page, site.writeFile('empty', ''));
  await expectText(getNotices(page), 'Signed empty (0 bytes). The signature has');
  await dropFiles(getDropZone(page, 'File to sign'), site.writeFile('next', 'next'));
  await expectText(getNotices(page), /^$/);
  await expectText(getDropZone(page, 'File to sign'), 'next');
  await clickButton(page, 'Sign the file');
  await expectText(getNotices(page), 'Signed next (4 bytes)');
  await clickButton(page, 'Forget the key');
  await expectText(getNotices(page), /^$/);
  expect(await getButton(page, /^Download/).count()).toBe(0);
});

test('an invalid key file reports the cause, and the active key is kept', async () => {
  const page = await reusePage();
  await generateKey(page, FAST_ID);
  const keyInfo = await page.locator('.key-info').textContent();
  const text = site.readFile('cli.key');
  const jwk = JSON.parse(text);
  for (const [name, content, reason] of [
    ['empty.key', '', 'empty'],
    ['pem.key', '-----BEGIN PRIVATE KEY-----\nAAAA', 'The PEM text is truncated'],
    ['truncated.key', text.slice(0, 90), 'not valid JSON; the text may be truncated'],
    ['ec.key', '{"kty":"EC","crv":"P-256"}', 'not a headsign key'],
    ['ml.key', JSON.stringify({ ...jwk, alg: 'ML-DSA-44' }), '"alg" is not a supported algorithm'],
    ['short.key', JSON.stringify({ ...jwk, priv: jwk.priv.slice(4) }), 'invalid key'],
    ['zero.key', JSON.stringify({ ...jwk, priv: jwk.priv.replace(/./g, 'A') }), 'invalid key'],
    ['enc.key', JSON.stringify({ ...jwk, use: 'enc' }), /^enc.key: .*"use".* allow "sign"/],
    [
      'ops.key',
      JSON.stringify({ ...jwk, key_ops: ['verify'] }),
      /^ops.key: .*"key_ops" allow "sign"/,
    ],
    ['public.key', site.readFile('cli.pub'), 'a public key'],
    ['large.key', Buffer.alloc(5 << 20), 'too large'],
  ]) {
    await selectFiles(page, 'Or load a secret key', site.writeFile(name, content));
    await expectText(getNotices(page), reason instanceof RegExp ? reason : `${name}: ${reason}`);
  }
  expect(await page.locator('.key-info').textContent()).toBe(keyInfo);
  await signText(page);
  await expectText(getNotices(page), 'Signed');
});

test('markup in file names and messages is rendered as text', async () => {
  const markup = '<img src=x onerror=alert(1)><i>&amp;';
  const page = await reusePage();
  await checkRadio(page.locator('#sign'), 'Text');
  await dropFiles(getDropZone(page, 'Or load a secret key'), [
    `${markup}.key`,
    site.writeFile('nothing', ''),
  ]);
  await expectText(getNotices(page), `${markup}.key: empty`);
  await dropFiles(getDropZone(page, 'Or load a secret key'), [
    `${markup}.key`,
    site.getPath('cli.key'),
  ]);
  await expectText(page.locator('.key-info'), SHORT_ID);
  await page.getByLabel('Message', { exact: true }).fill(`</textarea>${markup}`);
  await clickButton(page, 'Sign the message');
  const message = site.getPath(await downloadFile(page, site, 'Message'));
  expect(readFileSync(message, 'utf8')).toBe(`</textarea>${markup}`);

  await dropFiles(page.getByLabel('Message', { exact: true }), [`${markup}\u202egpj.exe`, message]);
  await expectText(getDropZone(page, 'File to sign'), markup);
  await clickButton(page, 'Sign the file');
  await expectText(getNotices(page), `Signed ${markup}\ufffdgpj.exe`);
  await clickButton(page, 'Verify it');
  await expectText(page.locator('.verify-result'), `signed ${markup}`);
  await expectText(getDropZone(page, 'Public key'), `${markup}.pub`);
  await clickButton(page.locator('#verify'), 'Look inside');
  await expectText(page.locator('.inspected'), `The signature of ${markup}`);
  await dropFiles(getDropZone(page, 'A .rsp file'), [markup, message]);
  await expectText(getDropZone(page, 'A .rsp file'), markup);
  expect(await page.locator('img, i').count()).toBe(0);
});

test('a secret key is not displayed, stored or sent in a request', async () => {
  const requests = [];
  (await reusePage()).on('request', (request) => requests.push(request.url()));
  const page = await loadPage();
  await selectFiles(page, 'Or load a secret key', site.getPath('cli.key'));
  await expectText(page.locator('.key-info'), SHORT_ID);
  await clickButton(page, 'Sign the message');
  await expectText(getNotices(page), 'Signed');
  expect(await page.content()).not.toContain(
    JSON.parse(site.readFile('cli.key')).priv.slice(0, 16),
  );
  expect(await page.context().storageState({ indexedDB: true })).toEqual({
    cookies: [],
    origins: [],
  });
  expect(await page.evaluate(async () => [sessionStorage.length, await caches.keys()])).toEqual([
    0,
    [],
  ]);
  expect(requests).toContain(`${site.url}pool-worker.js`);
  for (const url of requests) expect(url.slice(site.url.length)).toMatch(/^([\w-]+\.\w+)?$/);
  await page.reload();
  await clickButton(page, 'Sign the message');
  await expectText(getNotices(page), 'No secret key is loaded.');
});
