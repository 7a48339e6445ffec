// Runs in a Firefox content script, where Web APIs return buffers from the page's realm.
import { generateKeyPair, importPublicKey, importSecretKey } from 'headsign/mirith';
import { signFile, verifyFile } from 'headsign/files';
import { decryptKey, encryptKey, signJwt, verifyJwt } from 'headsign/jose';
import { toHex } from './known-answers.js';

const copyThroughBlob = (bytes) => new Blob([bytes]).arrayBuffer();
const computeSha2 = (bits, text) =>
  crypto.subtle.digest(`SHA-${bits}`, new TextEncoder().encode(text));

/** Each case generates its own key pair, so that the cases fail independently. */
export async function runCrossRealmCases(id, text) {
  const createKeyPair = () => generateKeyPair(id, { seed: new Uint8Array(32).fill(1) });
  const derivePublicKeyHex = async (seed) =>
    toHex((await generateKeyPair(id, { seed })).publicKey.toBytes());
  const signSource = async (source) =>
    toHex(await (await createKeyPair()).secretKey.signStream(source));
  async function signTextDigest() {
    const request = { hash: 'SHA-512', digest: await computeSha2(512, text) };
    return toHex(await (await createKeyPair()).secretKey.signDigest(request));
  }

  async function verifyWithImportedKeys() {
    const { publicKey, secretKey } = await createKeyPair();
    const signer = await importSecretKey(id, await copyThroughBlob(secretKey.toBytes()));
    const verifier = await importPublicKey(id, await copyThroughBlob(publicKey.toBytes()));
    const [message, context] = [await copyThroughBlob(text), await copyThroughBlob('context')];
    const messageSignature = await copyThroughBlob(await signer.sign(message, { context }));
    const signature = await copyThroughBlob(await signer.signStream([message]));
    return [
      await verifier.verify({ message, signature: messageSignature, context }),
      await verifier.verifyStream({ source: new Blob([text]), signature }),
      await verifier.verifyStream({ source: new Blob(['other']), signature }),
    ];
  }

  async function signAndVerifyToken() {
    const { publicKey, secretKey } = await createKeyPair();
    return (
      await verifyJwt(publicKey, await signJwt(secretKey, { sub: text }, { expiresIn: 3600 }))
    ).payload.sub;
  }

  async function encryptAndDecryptKey() {
    const { secretKey } = await createKeyPair();
    const jwk = await decryptKey(await encryptKey(secretKey, text), text);
    return jwk.priv === secretKey.toJwk().priv;
  }

  async function signAndVerifyFile() {
    const { publicKey, secretKey } = await createKeyPair();
    const source = new Blob([text]);
    const signature = await copyThroughBlob(await signFile(secretKey, source, { comment: text }));
    return (await verifyFile(publicKey, { source, signature })).comment;
  }

  const cases = {
    seedBuffer: async () => derivePublicKeyHex(await computeSha2(256, text)),
    seedView: async () => derivePublicKeyHex(new Uint8Array(await computeSha2(256, text))),
    blob: () => signSource(new Blob([text])),
    blobStream: () => signSource(new Blob([text]).stream()),
    response: () => signSource(new Response(text).body),
    digest: signTextDigest,
    imported: verifyWithImportedKeys,
    token: signAndVerifyToken,
    protectedKey: encryptAndDecryptKey,
    file: signAndVerifyFile,
  };
  const results = {};
  for (const [name, runCase] of Object.entries(cases)) {
    results[name] = await runCase().catch((error) => ({ error: `${error} (${error.cause})` }));
  }
  return results;
}
