// Checks the size limits in docs/jose.md, "Where a token fits".
import { once } from 'node:events';
import { createServer } from 'node:http';
import { algorithms } from 'headsign';
import { signJwt } from 'headsign/jose';
import { afterAll, expect, test } from 'vitest';
import { allSets } from '../support/library.ts';
import { encodePart, createKeyPair, replacePart } from './support.ts';

const COOKIE_BYTES = 4096;
/** With `iat` and `exp`, these claims serialize to 200 bytes of JSON. */
const CLAIMS = { sub: 'x'.repeat(156) };

const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => server.close());

async function getStatus(token) {
  const headers = { authorization: `Bearer ${token}` };
  return (await fetch(`http://127.0.0.1:${server.address().port}/`, { headers })).status;
}

const signToken = async (id) =>
  signJwt((await createKeyPair('alice', id)).secretKey, CLAIMS, { expiresIn: 60 });
// This algorithm id has the maximum length, so it produces the longest header.
const template = await signToken('mirith-hypercube-Ia-shorter+ed25519');
const buildTokenOfSize = (signatureBytes) =>
  replacePart(template, 2, () => encodePart(new Uint8Array(signatureBytes)));

test('each transport accepts signatures up to the stated size', async () => {
  expect(`session=${buildTokenOfSize(2700)}`.length).toBeLessThanOrEqual(COOKIE_BYTES);
  expect(`Authorization: Bearer ${buildTokenOfSize(5750)}\r\n`.length).toBeLessThanOrEqual(8192);
  expect(await getStatus(buildTokenOfSize(11_500))).toBe(200);
  expect(await getStatus(buildTokenOfSize(12_000))).toBe(431);
});

test("outside MQOM, not even a token's signature fits a cookie", () => {
  const sizes = allSets
    .filter(({ family }) => family !== 'mqom')
    .map((set) => set.maxSignatureBytes);
  expect(encodePart(new Uint8Array(Math.min(...sizes))).length).toBeGreaterThan(COOKIE_BYTES);
});

test.each([
  [2700, ['mqom3-cat1-gf2-shorter-ot']],
  [5750, ['mqom3-cat1-gf16-fast-ot', 'mirith-hypercube-Ia-short', 'faest3-128f']],
  [11_500, ['mirith-hypercube-Ib-fast', 'mirith-hypercube-IIIb-shorter', 'mesquite-I-fast']],
])('the examples for %i bytes are within that, as hybrids too', (limit, ids) => {
  const sizes = ids.map((id) => algorithms[`${id}+ed25519`].maxSignatureBytes);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(limit);
});

test('Node accepts a token of Ia-fast, and not one of IIIa-short', async () => {
  expect(await getStatus(await signToken('mirith-hypercube-Ia-fast+ed25519'))).toBe(200);
  expect(await getStatus(await signToken('mirith-hypercube-IIIa-short'))).toBe(431);
});
