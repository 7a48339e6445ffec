// Tests decodePem on the text variants that editors write, and on malformed text.
import { generateKeyPairSync } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import * as fc from 'fast-check';
import { HeadsignError } from 'headsign';
import { decodePem } from 'headsign/pem';
import { expect, test } from 'vitest';
import { expectError } from '../support/library.ts';
import {
  buildElement,
  buildPkcs8,
  FAEST,
  FAEST_OID,
  formatPem,
  getBase64,
  getDer,
  MQOM,
  openssl,
} from './support.ts';

const PEM = FAEST.secretPem;
const DER = getDer(PEM);
const EXPECTED = {
  algorithm: 'faest3-128f',
  type: 'secret',
  bytes: new Uint8Array(DER.subarray(-64, -32)),
};
const arbitraryPem = fc.constantFrom(
  ...openssl.keys.flatMap((key) => [key.publicPem, key.secretPem]),
);
const getLabel = (pem) => /BEGIN (.*?)-/.exec(pem)[1];

test.each([
  ['CRLF', PEM.replaceAll('\n', '\r\n')],
  ['CR', PEM.replaceAll('\n', '\r')],
  ['no final line ending', PEM.trimEnd()],
  ['a byte order mark', `\ufeff${PEM}`],
  ['indentation and trailing spaces', PEM.replace(/^.+$/gm, '\t  $&  ')],
  ['no-break spaces', PEM.replaceAll(' ', '\u00a0')],
  ['one line with spaces', PEM.replaceAll('\n', ' ')],
  ['one line without spaces', PEM.replaceAll('\n', '')],
  ['escaped line endings in quotes', `KEY=${JSON.stringify(PEM.replaceAll('\n', '\r\n'))}`],
  ['explanatory text', `Bag Attributes\n  name: clé\n-----\n${PEM}faest128f private key:\npriv:\n`],
  ['text up to the size limit', PEM.padStart(65_536, '#\n')],
  ['the fields of buildPkcs8', buildPkcs8()],
])('decodePem reads a key with %s', (_, text) => {
  expect(decodePem(text)).toEqual(EXPECTED);
});

const ed25519 = generateKeyPairSync('ed25519');
const ecdsa = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const exportPem = (key, type, options) => key.export({ type, format: 'pem', ...options });
const encryption = { cipher: 'aes-256-cbc', passphrase: 'passphrase' };

test.each([
  ['an encrypted key', exportPem(ed25519.privateKey, 'pkcs8', encryption), 'decrypt it with'],
  ['a certificate', rootCertificates[0], 'received "CERTIFICATE"; extract its key'],
  ['a SEC 1 key', exportPem(ecdsa.privateKey, 'sec1', encryption), 'received "EC PRIVATE KEY"'],
  ['an Ed25519 key', exportPem(ed25519.privateKey, 'pkcs8'), 'the OID 1.3.101.112'],
  ['an ECDSA key', exportPem(ecdsa.publicKey, 'spki'), 'the OID 1.2.840.10045.2.1'],
  [
    'an ML-DSA key',
    exportPem(generateKeyPairSync('ml-dsa-44').publicKey, 'spki'),
    'the OID 2.16.840.1.101.3.4.3.17',
  ],
])('%s is UNSUPPORTED', async (_, text, cause) => {
  expect((await expectError(() => decodePem(text), 'UNSUPPORTED')).message).toContain(cause);
});

const lines = PEM.split('\n');
const PADDED = MQOM.secretPem;
const buildSpki = (...content) =>
  formatPem(
    'PUBLIC KEY',
    buildElement(0x30, buildElement(0x30, FAEST_OID), buildElement(0x03, ...content)),
  );
const replaceHeader = (hex) =>
  formatPem('PRIVATE KEY', Buffer.concat([Buffer.from(hex, 'hex'), DER.subarray(2)]));
const buildPkcs8WithOid = (hex) =>
  buildPkcs8({ identifier: buildElement(0x30, buildElement(6, hex)) });

test.each([
  ['empty text', '', 'no "-----BEGIN" line'],
  ['bare base64', getBase64(PEM), 'no "-----BEGIN" line'],
  ['UTF-16 decoded as UTF-8', Buffer.from(PEM, 'utf16le').toString(), 'UTF-16'],
  ['two blocks', PEM + FAEST.publicPem, 'has 2 blocks'],
  ['a block after a partial one', lines.slice(1).join('\n') + PEM, 'has 2 blocks'],
  ['no END line', lines.slice(0, -2).join('\n'), 'is truncated'],
  ['a truncated END line', PEM.slice(0, -3), 'malformed END line'],
  ['a BEGIN line without dashes', PEM.replace('KEY-----', 'KEY'), 'malformed BEGIN line'],
  ['another END label', PEM.replace('END PRIVATE', 'END PUBLIC'), 'received "PUBLIC KEY"'],
  ['a missing line', lines.toSpliced(2, 1).join('\n'), 'PrivateKeyInfo is truncated'],
  ['a missing character', PEM.replace('\nM', '\n'), 'truncated or non-canonical base64'],
  ['missing padding', PADDED.replaceAll('=', ''), 'padding'],
  ['extra padding', PADDED.replace('=', '=='), 'padding'],
  ['non-zero trailing bits', PADDED.replace(/[^=]=/, '/='), 'non-canonical base64'],
  ['data after the padding', PADDED.replace('\n-----END', 'AAAA$&'), 'after its padding'],
  ['quotation marks of an email', PEM.replace(/^/gm, '> '), 'not base64 in line 2'],
  ['base64url', lines.with(2, `_${lines[2].slice(1)}`).join('\n'), 'not base64 in line 3'],
  ['PKCS#8 as a public key', formatPem('PUBLIC KEY', DER), 'must have the type SEQUENCE'],
  ['SPKI as a secret key', formatPem('PRIVATE KEY', getDer(FAEST.publicPem)), 'type INTEGER'],
  ['trailing bytes', formatPem('PRIVATE KEY', [...DER, 0, 0]), 'followed by 2 unexpected bytes'],
  ['a non-minimal length', replaceHeader(`3081${DER[1].toString(16)}`), 'definite and minimal'],
  ['an indefinite length', replaceHeader('3080'), 'definite and minimal'],
  ['a length of 4 GiB', replaceHeader('3084ffffffff'), 'is truncated'],
  ['version 1', buildPkcs8({ version: '020101' }), 'version must be 0'],
  ['a non-minimal version', buildPkcs8({ version: '02020000' }), 'version must be 0'],
  ['parameters', buildPkcs8({ identifier: buildElement(0x30, FAEST_OID, '0500') }), 'absent'],
  ['a non-minimal OID', buildPkcs8WithOid('2b800601040181b01a020c0203'), 'minimal encoding'],
  ['an OID as long as a key', buildPkcs8WithOid('01'.repeat(32)), 'at most 20 bytes'],
  ['attributes', buildPkcs8({ suffix: 'a000' }), 'privateKey is followed by 2'],
  ['one OCTET STRING', buildPkcs8({ privateKey: buildElement(4, '01'.repeat(64)) }), 'content of'],
  ['a short secret key', buildPkcs8({ keys: DER.subarray(-64, -1) }), 'or 64 with its public key'],
  ['a short public key', buildSpki('00', DER.subarray(-31)), 'must be 32 bytes; received 31'],
  ['unused bits', buildSpki('01', DER.subarray(-32)), 'no unused bits'],
])('text with %s is INVALID_KEY', async (_, text, cause) => {
  expect((await expectError(() => decodePem(text), 'INVALID_KEY')).message).toContain(cause);
});

test.each([
  [PEM.padStart(65_537), 'a string of length 65537'],
  [Buffer.from(PEM), 'type Uint8Array'],
  [undefined, 'undefined'],
])('an oversized or non-string argument is INVALID_ARGUMENT (%#)', async (value, received) => {
  const error = await expectError(() => decodePem(value), 'INVALID_ARGUMENT');
  expect(error.message).toContain(`at most 65536; received ${received}`);
});

test('the line width, the white space and the surrounding text do not change the result', async () => {
  const whiteSpace = fc.string({ unit: fc.constantFrom(' ', '\t', '\r', '\n'), maxLength: 4 });
  const comment = fc.string({ unit: 'binary' }).filter((text) => !text.includes('-----'));
  const width = fc.integer({ min: 1, max: 100 });
  await fc.assert(
    fc.property(arbitraryPem, width, whiteSpace, comment, (pem, width, separator, comment) => {
      const rows = getBase64(pem).match(new RegExp(`.{1,${width}}`, 'g'));
      const block = [`-----BEGIN ${getLabel(pem)}-----`, ...rows, `-----END ${getLabel(pem)}-----`];
      expect(decodePem(comment + block.join(separator) + comment)).toEqual(decodePem(pem));
    }),
    { numRuns: 300 },
  );
});

/** Returns `undefined` if `decodePem` rejects `text` with a message that quotes no part of `pem`. */
function tryDecodePem(text, pem) {
  try {
    return decodePem(text);
  } catch (error) {
    expect(error).toBeInstanceOf(HeadsignError);
    expect(['INVALID_KEY', 'UNSUPPORTED']).toContain(error.code);
    const fragments = getBase64(pem).match(/.{8}/g);
    expect(fragments.filter((fragment) => error.message.includes(fragment))).toEqual([]);
  }
}

test('edited text decodes or causes a coded error that does not quote it', async () => {
  const insertion = fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom('-----', '=', '\\', ''));
  await fc.assert(
    fc.property(arbitraryPem, fc.nat(), fc.nat(40), insertion, (pem, offset, count, inserted) => {
      const start = offset % pem.length;
      const result = tryDecodePem(pem.slice(0, start) + inserted + pem.slice(start + count), pem);
      if (result) expect(result.type).toBe(decodePem(pem).type);
    }),
    { numRuns: 2000 },
  );
});

test('a key has one DER encoding: no edit before the key bytes decodes to the same key', async () => {
  const insertion = fc.uint8Array({ maxLength: 2 });
  await fc.assert(
    fc.property(arbitraryPem, fc.nat(18), fc.nat(2), insertion, (pem, offset, count, inserted) => {
      const der = [...getDer(pem)];
      const edited = der.toSpliced(offset, count, ...inserted);
      fc.pre(edited.join() !== der.join());
      expect(tryDecodePem(formatPem(getLabel(pem), edited), pem)).not.toEqual(decodePem(pem));
    }),
    { numRuns: 2000 },
  );
});

test('every truncation of a block is rejected', () => {
  for (let length = 0; length < PEM.trimEnd().length; length++) {
    expect(tryDecodePem(PEM.slice(0, length), PEM)).toBeUndefined();
  }
  for (let length = 0; length < DER.length; length++) {
    expect(tryDecodePem(formatPem('PRIVATE KEY', DER.subarray(0, length)), PEM)).toBeUndefined();
  }
});
