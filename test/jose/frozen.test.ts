// Every release must decrypt and verify the output of earlier releases. Never edit frozen.json.
import { readFileSync } from 'node:fs';
import { generateKeyPair, importKeySet } from 'headsign';
import { verifyFile } from 'headsign/files';
import { decryptKey, keyId, verifyJwt } from 'headsign/jose';
import { describe, expect, test } from 'vitest';
import { encodeUtf8 } from '../support/library.ts';

const samples = JSON.parse(readFileSync(new URL('frozen.json', import.meta.url)));

describe.each(samples)('$id', ({ id, keySet, protectedKey, token, signatureFile }) => {
  test('the key keeps its id', async () => {
    const [key] = await importKeySet(keySet);
    expect(await keyId(key)).toBe(keySet.keys[0].kid);
  });

  test('the protected key decrypts', async () => {
    const { secretKey } = await generateKeyPair(id, { seed: new Uint8Array(32).fill(7) });
    expect(await decryptKey(protectedKey, 'frozen für immer')).toEqual(secretKey.toJwk());
  });

  test('the token verifies', async () => {
    const options = { issuer: 'frozen', audience: 'test', currentDate: new Date(1.7e12) };
    const { payload } = await verifyJwt(await importKeySet(keySet), token, options);
    expect(payload.sub).toBe('Zoë');
  });

  test('the signature file verifies, with its comment', async () => {
    const request = {
      source: [encodeUtf8('Signed once, valid for good.')],
      signature: signatureFile,
    };
    const { comment } = await verifyFile(await importKeySet(keySet), request);
    expect(comment).toBe('Für immer 🔑\n');
  });
});
