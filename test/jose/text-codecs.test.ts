// Jest's jsdom environment has no TextEncoder or TextDecoder.
import { signFile, verifyFile } from 'headsign/files';
import * as jose from 'headsign/jose';
import { describe, expect, test, vi } from 'vitest';
import { encodeUtf8, expectError } from '../support/library.ts';
import { createKeyPair } from './support.ts';

const { secretKey, publicKey } = await createKeyPair('alice');
const unhashedKey = (await createKeyPair('bob')).publicKey;
const token = await jose.signJwt(secretKey, {}, { expiresIn: 600 });
const protectedKey = await jose.encryptKey(secretKey, 'passphrase');
const signature = await signFile(secretKey, []);
const signatureBytes = encodeUtf8(signature);

describe.each(['TextEncoder', 'TextDecoder'])('without %s', (name) => {
  test.each([
    ['keyId', () => jose.keyId(unhashedKey)],
    ['signJws', () => jose.signJws(secretKey, signatureBytes)],
    ['signJwt', () => jose.signJwt(secretKey, {}, { expiresIn: 600 })],
    ['verifyJws', () => jose.verifyJws(publicKey, token)],
    ['verifyJwt', () => jose.verifyJwt(publicKey, token)],
    ['encryptKey', () => jose.encryptKey(secretKey, 'passphrase')],
    ['decryptKey', () => jose.decryptKey(protectedKey, 'passphrase')],
    ['signFile', () => signFile(secretKey, [])],
    ['verifyFile with text', () => verifyFile(publicKey, { source: [], signature })],
    [
      'verifyFile with bytes',
      () => verifyFile(publicKey, { source: [], signature: signatureBytes }),
    ],
  ])('%s rejects with an error that names it', async (_, call) => {
    vi.stubGlobal(name, undefined);
    expect((await expectError(call, 'UNSUPPORTED')).message).toContain(name);
  });
});
