// The user's key: generated on the first visit, stored encrypted, and backed up under a passphrase.
import { decryptKey, encryptKey } from 'headsign/jose';
import { generateKeyPair, importSecretKey, type SecretKey } from 'headsign/mqom';
import { readKeyRecord, writeKeyRecord } from './storage.ts';

const ALGORITHM = 'mqom3-cat1-gf16-fast-ot+ed25519';

async function storeKey(secretKey: SecretKey) {
  const aesKw = { name: 'AES-KW', length: 256 };
  const wrappingKey = await crypto.subtle.generateKey(aesKw, false, ['wrapKey', 'unwrapKey']);
  await writeKeyRecord({ wrappingKey, protectedKey: await encryptKey(secretKey, wrappingKey) });
}

/** The lock prevents two new tabs from generating different keys. */
export const loadKey = async () =>
  navigator.locks.request('signing key', async () => {
    const record = await readKeyRecord();
    if (record) {
      return importSecretKey(ALGORITHM, await decryptKey(record.protectedKey, record.wrappingKey));
    }
    const { secretKey } = await generateKeyPair(ALGORITHM);
    await storeKey(secretKey);
    return secretKey;
  });

export const backUpKey = async (passphrase: string) => encryptKey(await loadKey(), passphrase);

/** Replaces the stored key only after `backup` has been decrypted and validated. */
export async function restoreKey(backup: string, passphrase: string) {
  await storeKey(await importSecretKey(ALGORITHM, await decryptKey(backup, passphrase)));
}
