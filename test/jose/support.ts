// Creates keys, and builds tokens manually. Expected values come from Node and the package jose.
import { generateKeyPair } from 'headsign';
import { calculateJwkThumbprint } from 'jose';
import { ALLOW_JWS } from '../../src/keys/brands.ts';
import { ID, createSampleBytes, encodeUtf8 } from '../support/library.ts';

export const OTHER_ID = 'mirith-Ia-fast';
export const HYBRID_ID = `${ID}+ed25519`;

/** Returns a key pair whose seed is derived from `name`, and its JWK thumbprint `kid`. */
export async function createKeyPair(name, id = ID) {
  const pair = await generateKeyPair(id, { seed: createSampleBytes(32, name) });
  return { ...pair, kid: await calculateJwkThumbprint(pair.publicKey.toJwk()) };
}

export const createPublicKeys = (count) =>
  Promise.all(
    Array.from({ length: count }, async (_, i) => (await createKeyPair(`${i}`)).publicKey),
  );

export const encodePart = (value) =>
  Buffer.from(value.constructor === Object ? JSON.stringify(value) : value).toString('base64url');
export const decodePart = (part) => Buffer.from(part, 'base64url');

/** Signs the encoded `header` and `payload` without validating them. */
export async function signParts({ secretKey }, header, payload) {
  const signingInput = `${header}.${payload}`;
  return `${signingInput}.${encodePart(await secretKey.sign(encodeUtf8(signingInput), { [ALLOW_JWS]: true }))}`;
}

export const buildToken = (pair, payload, header = {}) =>
  signParts(pair, encodePart({ alg: ID, kid: pair.kid, ...header }), encodePart(payload));

export const replacePart = (compact, index, change) =>
  compact
    .split('.')
    .map((part, i) => (i === index ? change(part) : part))
    .join('.');

/** A mock pool that records the keys passed to `verify`. */
export function createRecordingPool() {
  const triedKeys = [];
  const verify = (key, request) => (triedKeys.push(key), key.verify(request));
  return { triedKeys, pool: { verify, verifyMany: verify } };
}
