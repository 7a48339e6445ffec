// Implements the hybrid of docs/hybrids.md with node:crypto and a non-hybrid key.
import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { generateKeyPair } from 'headsign';
import {
  computeDigest,
  computeShake256,
  concatBytes,
  encodeUtf8,
  fromHex,
  OIDS,
} from './library.ts';

export async function composeHybrid(postQuantumId, seed) {
  const id = `${postQuantumId}+ed25519`;
  const seeds = computeShake256(64, 'headsign hybrid', [id.length], id, seed);
  const postQuantum = await generateKeyPair(postQuantumId, { seed: seeds.subarray(0, 32) });
  const key = Buffer.from(
    concatBytes(fromHex('302e020100300506032b657004220420'), seeds.subarray(32)),
  );
  const ed25519 = createPrivateKey({ key, format: 'der', type: 'pkcs8' });
  const point = createPublicKey(ed25519).export({ format: 'der', type: 'spki' }).subarray(-32);

  /** Returns M' and Label for `message`. If `hash` is defined, M' is that of a stream signature. */
  function buildRepresentative({ message, context = [], hash }) {
    const label = encodeUtf8(
      `COMPSIG-headsign-${postQuantumId}-Ed25519-${hash ? 'prehash' : 'SHA512'}`,
    );
    const D = concatBytes(hash ? OIDS[hash] : [], computeDigest(hash ?? 'SHA-512', message));
    return [
      concatBytes('CompositeAlgorithmSignatures2025', label, [context.length], context, D),
      label,
    ];
  }
  return {
    id,
    postQuantum,
    publicKey: concatBytes(postQuantum.publicKey.toBytes(), point),
    secretKey: concatBytes(postQuantum.secretKey.toBytes(), seeds.subarray(32)),
    async sign(input) {
      const [M, context] = buildRepresentative(input);
      return concatBytes(await postQuantum.secretKey.sign(M, { context }), sign(null, M, ed25519));
    },
    async verify(input, signature) {
      const [message, context] = buildRepresentative(input);
      return (
        verify(null, message, ed25519, signature.subarray(-64)) &&
        postQuantum.publicKey.verify({ message, context, signature: signature.subarray(0, -64) })
      );
    },
  };
}
