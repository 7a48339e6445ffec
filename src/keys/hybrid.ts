// Implements the composite of draft-ietf-lamps-pq-composite-sigs-19, with custom labels
// (docs/hybrids.md):
//
//     M'        = Prefix || Label || u8(length of context) || context || D
//     signature = post-quantum signature of M' in the context Label || Ed25519 signature of M'
import { concatBytes, copyBytes, encodeAscii } from '../engine/bytes.ts';
import { buildFrameHeader, getHashOid } from '../engine/frame.ts';
import { computeSha512 } from '../engine/hasher.ts';
import type { Algorithm } from '../types.ts';
import type {
  Backend,
  LoadedKey,
  MaybePromise,
  RawVerifyInput,
  SigningInput,
  VerifyInput,
} from './backend.ts';
import * as ed25519 from './ed25519.ts';
import type { SecretMaterial } from './secret-material.ts';
import { getSubtleCrypto } from './webcrypto.ts';

const PREFIX = 'CompositeAlgorithmSignatures2025';
/** The maximum message length for which hashing in the module is faster than a WebCrypto call. */
const MAX_INLINE_HASH_BYTES = 8192;

/** Safari's Ed25519 signatures are randomised, so no hybrid is deterministic. */
export function describeHybrid(postQuantum: Algorithm): Algorithm {
  return Object.freeze({
    ...postQuantum,
    id: `${postQuantum.id}+ed25519`,
    deterministic: false,
    publicKeyBytes: postQuantum.publicKeyBytes + ed25519.KEY_BYTES,
    secretKeyBytes: postQuantum.secretKeyBytes + ed25519.KEY_BYTES,
    maxSignatureBytes: postQuantum.maxSignatureBytes + ed25519.SIGNATURE_BYTES,
  });
}

function hashMessage({ loader, id }: LoadedKey, message: Uint8Array): MaybePromise<Uint8Array> {
  if (message.length <= MAX_INLINE_HASH_BYTES) {
    return loader.run([message], (instance, inputs) => computeSha512(instance, id, ...inputs));
  }
  return getSubtleCrypto()
    .digest('SHA-512', copyBytes(message))
    .then((digest) => new Uint8Array(digest));
}

/** Maps each Label to its frame header (with Label as the context) and to Prefix || Label. */
const encodedLabels = /* @__PURE__ */ new Map<string, { header: Uint8Array; prefix: Uint8Array }>();

function encodeLabel(label: string) {
  const encoded = encodedLabels.get(label) ?? {
    header: buildFrameHeader(concatBytes(encodeAscii(label))),
    prefix: concatBytes(encodeAscii(PREFIX + label)),
  };
  encodedLabels.set(label, encoded);
  return encoded;
}

/**
 * Resolves to M' as `body`, with the frame header for the context Label. Reads `body`
 * synchronously.
 */
async function buildMessageRepresentative(key: LoadedKey, { context, hash, body }: SigningInput) {
  const { header, prefix } = encodeLabel(
    `COMPSIG-headsign-${key.id}-Ed25519-${hash ? 'prehash' : 'SHA512'}`,
  );
  const D = hash ? concatBytes(getHashOid(hash), body) : await hashMessage(key, body);
  return { header, body: concatBytes(prefix, [context.length], context, D) };
}

export async function signHybrid(
  signPostQuantum: Backend['sign'],
  secret: SecretMaterial,
  input: SigningInput,
): Promise<Uint8Array<ArrayBuffer>> {
  // Both components are captured before the first await, so that destroy() cannot affect this call.
  const postQuantumKey = copyBytes(secret.getPostQuantumBytes());
  const { key, ed25519: signingKey } = secret;
  try {
    const { header, body } = await buildMessageRepresentative(key, input);
    // `ed25519.sign` starts first, because WebCrypto may run it concurrently on another thread.
    const [ed25519Signature, postQuantumSignature] = await Promise.all([
      ed25519.sign(signingKey!, body),
      (async () => signPostQuantum(key, postQuantumKey, header, body))(),
    ]);
    return concatBytes(postQuantumSignature, ed25519Signature);
  } finally {
    postQuantumKey.fill(0);
  }
}

/** The components of a signature. The signature is valid only if every component is valid. */
export interface Components {
  readonly postQuantum: RawVerifyInput;
  readonly verifyEd25519?: () => Promise<boolean>;
}

/** Splits `input.signature` into its components. Reads or copies `input` before it returns. */
export async function splitHybrid(input: VerifyInput): Promise<Components> {
  const { key } = input;
  const signature = copyBytes(input.signature);
  const { header, body } = await buildMessageRepresentative(key, input);
  return {
    postQuantum: { key, header, body, signature: signature.subarray(0, -ed25519.SIGNATURE_BYTES) },
    verifyEd25519: () =>
      ed25519.verify(key.ed25519!, body, signature.subarray(-ed25519.SIGNATURE_BYTES)),
  };
}
