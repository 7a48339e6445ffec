// headsign_sign_message must reject a JWS signing input, so that a chosen message cannot forge a
// token.
import { generateKeyPair } from 'headsign';
import { expect, test } from 'vitest';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { encodeUtf8, expectError, ID } from '../support/library.ts';

const [OK, INVALID_ARGUMENT] = [0, -5];
const target = { ...nativeTargets.ref, preset: 'ref-sanitize-gcc' };
const encodeBase64url = (text) => Buffer.from(text).toString('base64url');
const HEADER = encodeBase64url(`{"alg":"${ID}"}`);
const PAYLOAD = encodeBase64url('{"admin":true}');

const encodeUnicodeEscapes = (text, formatHex) =>
  text.replace(/./g, (character) => `\\u00${formatHex(character.charCodeAt(0).toString(16))}`);

async function expectStatus(messages, status) {
  const lines = (await runTool(target, 'test-jws-input', [ID, ...messages])).trim().split('\n');
  expect(messages.map((message, i) => [message, Number(lines[i])])).toEqual(
    messages.map((message) => [message, status]),
  );
}

test('C rejects each signing input that JavaScript rejects', async () => {
  const headers = [
    // `padding` shifts `ID` to each of the three byte offsets within a base64url group.
    ...['', ' ', '  '].map((padding) => `${padding}{"alg":"${ID}"}`),
    `\uFEFF{ "typ" : "JWT",\n"alg" :\t"${ID}" }`,
    `{"alg":"none","kid":"\\"\\\\~~~???","alg":"${ID}"}`,
    `{"\\u0061lg":"${encodeUnicodeEscapes(ID, (hex) => hex)}"}`,
    `{"alg":"${encodeUnicodeEscapes(ID, (hex) => hex.toUpperCase())}"}`,
    `{"x5c":["${'A'.repeat(50_000)}"],"alg":"${ID}"}`,
  ];
  const messages = [
    ...headers.map((header) => `${encodeBase64url(header)}.${PAYLOAD}`),
    `${HEADER}.`,
  ];
  const { secretKey } = await generateKeyPair(ID);
  for (const message of messages) {
    await expectError(secretKey.sign(encodeUtf8(message)), 'RESERVED_PREFIX');
  }
  await expectStatus(messages, INVALID_ARGUMENT);
});

test('C signs messages that are not a signing input for the key', async () => {
  const headers = [
    '{"alg":"EdDSA"}',
    `{"alg":"${ID}+ed25519"}`,
    `{"alg":"${ID.slice(0, -1)}"}`,
    `{"alg":"${ID}`,
    '{"alg":"\\u00',
  ];
  await expectStatus(
    [
      ...headers.map((header) => `${encodeBase64url(header)}.${PAYLOAD}`),
      ...['', '.', 'a.b', 'release-1.tar', `"${ID}".txt`],
      ...[HEADER, `${HEADER}.${PAYLOAD}.c2ln`, `${HEADER}.${PAYLOAD}\n`, ` ${HEADER}.${PAYLOAD}`],
    ],
    OK,
  );
});
