import { mkdirSync, rmSync, utimesSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { generateKeyPair, importSecretKey } from 'headsign';
import { signFile } from 'headsign/files';
import { encodePem } from 'headsign/pem';
import { familySets, createSampleBytes } from '../support/library.ts';
import { FAST_ID, SHORT_ID, signWithCli, useSite } from './site.ts';
import {
  selectFiles,
  getButton,
  dropFiles,
  dropFromDisk,
  clickButton,
  expectText,
  useBrowser,
  getDropZone,
} from './browser.ts';

const site = useSite();
const { reusePage } = useBrowser(site);
const ANY_FILE_ZONE = 'Drop any of the three here';
const ACCEPT_NAME = 'Verify under the signed name';
const DATA = createSampleBytes(5000);
const VALID_PATHS = ['data', 'data.sig', 'alice.pub'].map(site.getPath);
const ORDERS = ['012', '021', '102', '120', '201', '210'];
const getResult = (page) => page.locator('.verify-result');

beforeAll(() => {
  site.writeFile('data', DATA);
  site.writeFile('empty', '');
  signWithCli(site, 'bob', FAST_ID);
  signWithCli(site, 'carol', SHORT_ID);
  signWithCli(site, 'alice', FAST_ID, 'data', 'empty', 'bob.pub');
});

async function clearInputs() {
  const page = await reusePage();
  await clickButton(page, 'Clear');
  await expectText(getResult(page), /^$/);
  return page;
}

async function loadValidFiles() {
  const page = await clearInputs();
  await selectFiles(page, ANY_FILE_ZONE, VALID_PATHS);
  await expectText(getResult(page), /^Valid signature/);
  return page;
}

test('a file signed with the command line verifies, dropped in any order', async () => {
  for (const order of ORDERS) {
    const page = await clearInputs();
    for (const index of order)
      await dropFiles(getDropZone(page, ANY_FILE_ZONE), VALID_PATHS[index]);
    const { kid } = JSON.parse(site.readFile('data.sig'));
    await expectText(getResult(page), `Valid signature The key ${kid} signed data,`);
  }
});

test('detects roles by content, including a signed file that is itself a key', async () => {
  const page = await clearInputs();
  site.runCli('sign', '--key', 'alice.key', '--hash', 'SHA-512', '--out', 'a.txt', 'data');
  const pretty = JSON.stringify(JSON.parse(site.readFile('alice.pub')), null, 2);
  const key = site.writeFile('b.txt', Buffer.from(`\ufeff${pretty}`, 'utf16le'));
  await dropFiles(getDropZone(page, ANY_FILE_ZONE), site.getPath('a.txt'), key, VALID_PATHS[0]);
  await expectText(getResult(page), /^Valid signature.* signed data,/);
  await dropFiles(
    getDropZone(page, ANY_FILE_ZONE),
    site.getPath('bob.pub'),
    site.getPath('bob.pub.sig'),
  );
  await expectText(getResult(page), /^Valid signature.* signed bob.pub,/);
});

test('flipping one bit invalidates the signature, and restoring it makes it valid', async () => {
  const page = await loadValidFiles();
  const signature = Buffer.from(JSON.parse(site.readFile('data.sig')).sig, 'base64url');
  for (const [target, bytes] of Object.entries({ message: DATA, signature })) {
    await clickButton(page, `Flip a bit of the ${target}`);
    await expectText(getResult(page), /^Rejected/);
    const text = await getResult(page).textContent();
    const [, offset, before, after] = /Byte ([\d,]+) was changed from (\d+) to (\d+)/.exec(text);
    expect(parseInt(before, 2)).toBe(bytes[Number(offset.replace(',', ''))]);
    expect((parseInt(before, 2) ^ parseInt(after, 2)).toString(2)).toMatch(/^10*$/);
    await clickButton(page, `Flip a bit of the ${target}`);
    await expectText(getResult(page), /^Valid signature/);
  }
  await selectFiles(page, ANY_FILE_ZONE, ['empty', 'empty.sig'].map(site.getPath));
  await expectText(getResult(page), /^Valid signature.* signed empty,/);
  await clickButton(page, 'Flip a bit of the message');
  await expectText(getResult(page), 'no bit to flip');
});

test('a rejection reports a wrong algorithm, key or signature length', async () => {
  const page = await loadValidFiles();
  const file = JSON.parse(site.readFile('data.sig'));
  const writeSignatureFile = (name, sig) => site.writeFile(name, JSON.stringify({ ...file, sig }));
  for (const [path, cause] of [
    [site.getPath('carol.pub'), `algorithm is ${FAST_ID}, but the key’s is ${SHORT_ID}`],
    [site.getPath('bob.pub'), `key id does not match the public key; it is ${file.kid}`],
    [site.writeFile('changed', DATA.subarray(1)), 'The file or the signature was modified'],
    [
      writeSignatureFile('truncated.sig', file.sig.slice(0, 4000)),
      'malformed: its length is 3,000 bytes, which does not match',
    ],
    [
      writeSignatureFile('long.sig', 'A'.repeat(12000)),
      'malformed: its length is 9,000 bytes.* at most 7,877 bytes',
    ],
    [writeSignatureFile('none.sig', ''), 'malformed: its length is 0 bytes'],
  ]) {
    await selectFiles(page, ANY_FILE_ZONE, path);
    await expectText(getResult(page), new RegExp(`^Rejected .*${cause}`));
    await selectFiles(page, ANY_FILE_ZONE, VALID_PATHS);
    await expectText(getResult(page), /^Valid signature/);
  }
});

test('no bit is flipped if the signature is already invalid', async () => {
  const page = await loadValidFiles();
  await selectFiles(page, 'Signed file', site.writeFile('changed', DATA.subarray(1)));
  for (const target of ['message', 'signature']) {
    await clickButton(page, 'Verify again');
    await expectText(getResult(page), /^Rejected The file or the signature was modified. $/);
    await clickButton(page, `Flip a bit of the ${target}`);
    await expectText(
      getResult(page),
      /^Rejected The file or the signature was modified. No bit was flipped/,
    );
  }
});

test('in every family, only a truncated signature gets the length error', async () => {
  const page = await clearInputs();
  const other = site.writeFile('other', 'other');
  for (const id of [...familySets.map((set) => set.id), 'rainier4-128-n31+ed25519']) {
    const { publicKey, secretKey } = await generateKeyPair(id);
    const file = JSON.parse(await signFile(secretKey, [DATA]));
    const key = site.writeFile('family.pub', JSON.stringify(publicKey.toJwk()));
    await dropFiles(
      getDropZone(page, ANY_FILE_ZONE),
      other,
      key,
      site.writeFile('whole.sig', JSON.stringify(file)),
    );
    await expectText(getResult(page), /^Rejected The file or the signature was modified/);
    const truncated = JSON.stringify({ ...file, sig: file.sig.slice(0, 2000) });
    await dropFiles(
      getDropZone(page, ANY_FILE_ZONE),
      VALID_PATHS[0],
      site.writeFile('truncated.sig', truncated),
    );
    await expectText(
      getResult(page),
      /^Rejected The signature is malformed: its length is 1,500 bytes/,
    );
    if (id.startsWith('mesquite'))
      await expectText(getResult(page), /expected at least [\d,]+ bytes for mesquite/);
  }
});

test('two files for one input produce an error and no result', async () => {
  const page = await clearInputs();
  for (const [label, validName, noun] of [
    ['Signed file', 'data', 'signed file'],
    ['Signature', 'data.sig', 'signature'],
    ['Public key', 'alice.pub', 'key'],
  ]) {
    await selectFiles(page, ANY_FILE_ZONE, VALID_PATHS);
    await expectText(getResult(page), /^Valid signature/);
    await dropFiles(getDropZone(page, label), site.getPath(validName), [
      'second',
      site.getPath(validName),
    ]);
    await expectText(
      getResult(page),
      new RegExp(`^second: more than one ${noun} was added; expected one.$`),
    );
  }
});

test('a malformed file produces an error that names the cause, and no result', async () => {
  const page = await loadValidFiles();
  const [signature, key] = ['data.sig', 'alice.pub'].map(site.readFile);
  for (const [label, name, content, reason] of [
    [
      ANY_FILE_ZONE,
      'secret',
      site.readFile('alice.key'),
      'a secret key; expected a public key (.pub file)',
    ],
    [ANY_FILE_ZONE, 'x.pub', '', 'empty; expected a key file'],
    [ANY_FILE_ZONE, 'x.sig', '', 'empty; expected a signature file'],
    [ANY_FILE_ZONE, 'truncated-key', key.slice(0, 80), 'not valid JSON; the text may be truncated'],
    [
      ANY_FILE_ZONE,
      'truncated-signature',
      signature.slice(0, 900),
      'not valid JSON; the text may be truncated',
    ],
    [ANY_FILE_ZONE, 'id_ed25519.pub', 'ssh-ed25519 AAAAC3Nz', 'not a key file'],
    [ANY_FILE_ZONE, 'gpg.sig', '-----BEGIN PGP SIGNATURE-----', 'PEM or PGP text'],
    [ANY_FILE_ZONE, 'raw.sig', createSampleBytes(64), 'not a signature file'],
    [
      ANY_FILE_ZONE,
      'ml.sig',
      signature.replace(FAST_ID, 'ML-DSA-44'),
      '"alg" is not a supported algorithm',
    ],
    [
      ANY_FILE_ZONE,
      'proto.sig',
      signature.replace(FAST_ID, '__proto__'),
      '"alg" is not a supported algorithm',
    ],
    [ANY_FILE_ZONE, 'short.pub', key.replace(/"pub":".{4}/, '"pub":"'), 'invalid key'],
    [ANY_FILE_ZONE, 'enc.pub', key.replace('{', '{"use":"enc",'), 'invalid key'],
    [ANY_FILE_ZONE, 'ops.pub', key.replace('{', '{"key_ops":["sign"],'), 'invalid key'],
    ['Signature', 'swapped.pub', key, 'a key file; expected a signature file'],
    ['Public key', 'swapped.sig', signature, 'a signature file; expected a key file'],
  ]) {
    await selectFiles(page, label, site.writeFile(name, content));
    await expectText(getResult(page), `${name}: ${reason}`);
    expect(await getResult(page).textContent()).not.toContain('Valid');
  }
  await selectFiles(page, ANY_FILE_ZONE, ['data.sig', 'alice.pub', 'carol.pub'].map(site.getPath));
  await expectText(getResult(page), 'carol.pub: more than one key');
  await clickButton(page, 'Verify again');
  await expectText(getResult(page), /^Valid signature/);
});

test('a rejected file clears its input, so the previous file is not verified', async () => {
  const page = await loadValidFiles();
  for (const [roleLabel, name, placeholder] of [
    ['Signature', 'data.sig', 'A .sig file'],
    ['Public key', 'alice.pub', 'A .pub file'],
  ]) {
    const truncated = site.writeFile('truncated', site.readFile(name).slice(0, 120));
    for (const label of [ANY_FILE_ZONE, roleLabel]) {
      await dropFiles(getDropZone(page, label), [name, truncated]);
      await expectText(getResult(page), `${name}: not valid JSON`);
      await expectText(getDropZone(page, roleLabel), placeholder);
      expect(await getButton(page, 'Verify again').isDisabled()).toBe(true);
      await dropFiles(getDropZone(page, ANY_FILE_ZONE), site.getPath(name));
      await expectText(getResult(page), /^Valid signature/);
    }
  }
});

test('a key file NAME is treated as the message of NAME.sig, in any order', async () => {
  const page = await reusePage();
  const files = ['alice.pub', 'bob.pub.sig', 'bob.pub'].map(site.getPath);
  for (const order of ORDERS) {
    await clearInputs();
    for (const index of order) await dropFiles(getDropZone(page, ANY_FILE_ZONE), files[index]);
    await expectText(getResult(page), /^Valid signature.* signed bob.pub,/);
  }
  await dropFiles(getDropZone(page, ANY_FILE_ZONE), site.getPath('data'), site.getPath('data.sig'));
  await expectText(getResult(page), /^Valid signature.* signed data,/);
});

test('a message that is detected as a key gets a hint to use the “Signed file” drop zone', async () => {
  const page = await clearInputs();
  await dropFiles(
    getDropZone(page, ANY_FILE_ZONE),
    site.getPath('alice.pub'),
    site.getPath('bob.pub.sig'),
  );
  await dropFiles(getDropZone(page, ANY_FILE_ZONE), ['renamed.json', site.getPath('bob.pub')]);
  await expectText(
    getResult(page),
    /^renamed.json has replaced alice.pub as the key.* on “Signed file”/,
  );
  await dropFiles(getDropZone(page, ANY_FILE_ZONE), site.writeFile('ec.json', '{"kty":"EC"}'));
  await expectText(getResult(page), /^ec.json: not a headsign key.* on “Signed file”/);
  await dropFiles(getDropZone(page, ANY_FILE_ZONE), site.getPath('alice.pub'));
  await dropFiles(getDropZone(page, 'Signed file'), ['renamed.json', site.getPath('bob.pub')]);
  await clickButton(page, ACCEPT_NAME);
  await expectText(getResult(page), /^Valid signature.* signed bob.pub,.*named "renamed.json"/);
});

test('a modified file, a deleted file, a directory and multiple files each report the cause', async () => {
  const page = await loadValidFiles();
  const notices = page.locator('#verify .notice');
  for (const modifyFile of [() => utimesSync(site.writeFile('copy', 'edited'), 1, 1), rmSync]) {
    await selectFiles(page, 'Signed file', site.writeFile('copy', DATA));
    await clickButton(page, ACCEPT_NAME);
    await expectText(getResult(page), /^Valid signature.*named "copy"/);
    modifyFile(site.getPath('copy'));
    for (const label of ['Verify again', 'Flip a bit of the message']) {
      await clickButton(page, label);
      await expectText(
        notices,
        /^copy: read failed: it is a directory, or was modified or deleted[^\n]*$/,
      );
    }
  }
  mkdirSync(site.getPath('directory'));
  for (const label of [ANY_FILE_ZONE, 'Signed file', 'Signature', 'Public key']) {
    await selectFiles(page, ANY_FILE_ZONE, VALID_PATHS);
    await expectText(getResult(page), /^Valid signature/);
    await dropFromDisk(getDropZone(page, label), site.getPath('directory'));
    await expectText(notices, /^directory: read failed: it is a directory[^\n]*$/);
  }
  await dropFiles(page.locator('textarea'), VALID_PATHS[0]);
  for (const [card, label] of [
    ['#sign .card:first-child', 'Or load a secret key'],
    ['#sign .card:last-child', 'File to sign'],
    ['#check', 'A .rsp file'],
  ]) {
    await dropFromDisk(getDropZone(page, label), site.getPath('directory'));
    await expectText(page.locator(`${card} .notice`), 'directory: read failed: it is a directory');
    await dropFiles(getDropZone(page, label), site.getPath('alice.key'), site.getPath('bob.key'));
    await expectText(page.locator(`${card} .notice`), /^Expected one file, but received 2/);
    expect(await getDropZone(page, label).textContent()).toContain('or browse');
  }
});

test('a comment is displayed only after verification, and as text', async () => {
  const page = await loadValidFiles();
  const comment = '<i>Edition 1</i>\u202e';
  site.runCli('sign', '--key', 'alice.key', '--comment', comment, '--out', 'comment.sig', 'data');
  await selectFiles(page, 'Signature', site.getPath('comment.sig'));
  await expectText(getResult(page), /^Valid signature.*Signed comment: <i>Edition 1<\/i>\ufffd$/);
  expect(await page.locator('i').count()).toBe(0);

  const replaceComment = (name) =>
    site.writeFile(
      'edited.sig',
      JSON.stringify({ ...JSON.parse(site.readFile(name)), comment: 'Edition 2' }),
    );
  await selectFiles(page, 'Signature', replaceComment('comment.sig'));
  await expectText(
    getResult(page),
    /^Rejected The file, the signature or its comment was modified/,
  );
  expect(await page.content()).not.toContain('Edition');
  await selectFiles(page, 'Signature', replaceComment('data.sig'));
  await expectText(getDropZone(page, 'Signature'), 'edited.sig');
  await expectText(getResult(page), /^Rejected/);

  // Version 1 signs no comment, so an added comment is ignored.
  using secretKey = await importSecretKey(JSON.parse(site.readFile('alice.key')));
  site.writeFile('v1.sig', await signFile(secretKey, [DATA]));
  await selectFiles(page, 'Signature', replaceComment('v1.sig'));
  await expectText(getResult(page), /^Valid signature.*does not cover the file’s name.$/);
  expect(await page.content()).not.toContain('Edition');
});

test('a renamed file is rejected with both names, until the user accepts the signed name', async () => {
  const page = await loadValidFiles();
  const dropFileWithName = (name) =>
    dropFiles(getDropZone(page, 'Signed file'), [name, VALID_PATHS[0]]);
  await expectText(getResult(page), /Signed name: "data"$/);
  await dropFileWithName('data (1)');
  await expectText(getResult(page), /^Rejected .* name "data", but the file is named "data \(1\)"/);
  expect(await getButton(page.locator('#verify'), 'Look inside').count()).toBe(0);
  await clickButton(page, ACCEPT_NAME);
  await expectText(
    getResult(page),
    /^Valid signature.*Signed name: "data". Your copy is named "data \(1\)".$/,
  );
  await clickButton(page, 'Flip a bit of the message');
  await expectText(getResult(page), /^Rejected One bit of the message/);

  // Accepting a signed name does not apply to the next file. An invisible character is escaped.
  await dropFileWithName('da\u200bta');
  await expectText(getResult(page), /^Rejected .* the file is named "da\\u200bta"/);
});

test('a name is compared in NFC, and displayed only after verification, and as text', async () => {
  const page = await loadValidFiles();
  const name = '<i>Résumé';
  site.runCli('sign', '--key', 'alice.key', '--name', name, '--out', 'named.sig', 'data');
  await selectFiles(page, 'Signature', site.getPath('named.sig'));
  await expectText(getResult(page), `signed under the name "${name}"`);
  await dropFiles(getDropZone(page, 'Signed file'), [name.normalize('NFD'), VALID_PATHS[0]]);
  await expectText(getResult(page), new RegExp(`^Valid signature.*Signed name: "${name}"$`));
  expect(await page.locator('i').count()).toBe(0);

  const edited = JSON.stringify({ ...JSON.parse(site.readFile('named.sig')), name: 'Unsigned' });
  await selectFiles(page, 'Signature', site.writeFile('edited.sig', edited));
  await expectText(getResult(page), /^Rejected The file or the signature was modified/);
  expect(await page.content()).not.toContain('Unsigned');
});

test('a public key in PEM is detected as the key', async () => {
  const page = await clearInputs();
  const { publicKey, secretKey } = await generateKeyPair('mqom3-cat1-gf16-fast-ot');
  const signature = site.writeFile('mqom.sig', await signFile(secretKey, [DATA], { name: 'data' }));
  await selectFiles(page, ANY_FILE_ZONE, [
    VALID_PATHS[0],
    signature,
    site.writeFile('mqom.pem', encodePem(publicKey)),
  ]);
  await expectText(getResult(page), /^Valid signature/);
});
