// Encodes a `SigningInput` as the post-quantum scheme's message: a frame, or a hybrid's M'.
import { copyBytes } from '../engine/bytes.ts';
import { buildFrameHeader } from '../engine/frame.ts';
import { HeadsignError } from '../errors.ts';
import { getTypeTag } from './arguments.ts';
import type {
  Backend,
  LoadedKey,
  MaybePromise,
  RawVerifyInput,
  SigningInput,
  VerifyInput,
} from './backend.ts';
import { type Components, signHybrid, splitHybrid } from './hybrid.ts';
import { isJwsSigningInput } from './jws-input.ts';
import type { SecretMaterial } from './secret-material.ts';

/** The maximum number of concurrent Ed25519 verifications. Each start blocks this thread. */
const ED25519_BATCH_SIZE = 32;

/**
 * Throws `RESERVED_PREFIX` if a signature of the message `input` would form a valid token for
 * `key`. Returns the input to sign: shared memory is copied, so that it cannot change after the
 * check.
 */
export function rejectJwsInput(key: LoadedKey, input: SigningInput): SigningInput {
  const { context, body } = input;
  if (context.length > 0) return input;
  const isUnshared =
    body.buffer instanceof ArrayBuffer || getTypeTag(body.buffer) === 'ArrayBuffer';
  const message = isUnshared ? body : copyBytes(body);
  if (!isJwsSigningInput(message, key.algorithm.id)) return { context, body: message };
  throw new HeadsignError(
    'RESERVED_PREFIX',
    'message is a JWS signing input for this key; sign it with a context, or use signJws',
  );
}

export function signInput(
  signPostQuantum: Backend['sign'],
  secret: SecretMaterial,
  input: SigningInput,
): MaybePromise<Uint8Array<ArrayBuffer>> {
  if (secret.key.ed25519) return signHybrid(signPostQuantum, secret, input);
  const { context, hash, body } = input;
  return signPostQuantum(secret.key, secret.getBytes(), buildFrameHeader(context, hash), body);
}

function addFrameHeader({ key, context, hash, body, signature }: VerifyInput): RawVerifyInput {
  return { key, header: buildFrameHeader(context, hash), body, signature };
}

/** Copies the buffers of `input`, so that the caller may reuse them. */
export function copyVerifyInput(input: VerifyInput): VerifyInput {
  return { ...input, body: copyBytes(input.body), signature: copyBytes(input.signature) };
}

async function verifyComponents(backend: Backend, items: Components[]): Promise<boolean[]> {
  const ed25519Results: boolean[] = [];
  let isSettled = false;
  const verifyEd25519Components = async () => {
    while (!isSettled && ed25519Results.length < items.length) {
      const batch = items.slice(ed25519Results.length, ed25519Results.length + ED25519_BATCH_SIZE);
      const results = batch.map(async (item) => item.verifyEd25519?.() ?? true);
      ed25519Results.push(...(await Promise.all(results)));
    }
  };
  try {
    const inputs = items.map((item) => item.postQuantum);
    const [, results] = await Promise.all([verifyEd25519Components(), backend.verify(inputs)]);
    return results.map((isValid, i) => isValid && ed25519Results[i]!);
  } finally {
    isSettled = true;
  }
}

/**
 * Resolves to the results in order. It consumes or copies the bytes of `inputs` before it returns.
 */
export async function verifyInputs(
  backend: Backend,
  inputs: readonly VerifyInput[],
): Promise<boolean[]> {
  if (!inputs.some(({ key }) => key.ed25519)) return backend.verify(inputs.map(addFrameHeader));
  const items = inputs.map(async (input) =>
    input.key.ed25519
      ? splitHybrid(input)
      : { postQuantum: addFrameHeader(copyVerifyInput(input)) },
  );
  return verifyComponents(backend, await Promise.all(items));
}
