// Implements the operations that keys and pools share: each validates its arguments and runs on
// `executor`.
import { copyBytes } from '../engine/bytes.ts';
import {
  readContext,
  readDigest,
  readHash,
  readMessage,
  readOptions,
  readSignature,
} from './arguments.ts';
import type { Backend, Executor, LoadedKey, SigningInput, VerifyInput } from './backend.ts';
import { ALLOW_JWS } from './brands.ts';
import type { SecretMaterial } from './secret-material.ts';
import { rejectJwsInput, signInput, verifyInputs } from './signing.ts';
import { readStreamOptions, STREAM_OPTIONS } from './stream.ts';

type Members<Name extends string> = Partial<Record<Name, unknown>>;

export const VERIFY_OPTIONS = ['message', 'signature', 'context'] as const;
const DIGEST_OPTIONS = ['hash', 'digest', 'context'] as const;

// Destructuring runs the caller's getters first, so no getter can detach a validated buffer.

function readMessageInput({ message, context }: Members<'message' | 'context'>): SigningInput {
  return { context: readContext(context), body: readMessage(message) };
}

function readDigestInput(request: Members<(typeof DIGEST_OPTIONS)[number]>): SigningInput {
  const { hash, digest, context } = request;
  return { context: readContext(context), hash: readHash(hash), body: readDigest(digest) };
}

function addSignature(key: LoadedKey, signature: unknown, input: SigningInput): VerifyInput {
  const { context, hash, body } = input;
  return { key, context, hash, body, signature: readSignature(signature, key.algorithm) };
}

export function readVerifyInput(key: LoadedKey, request: Members<(typeof VERIFY_OPTIONS)[number]>) {
  return addSignature(key, request.signature, readMessageInput(request));
}

const verifySingleInput = async (backend: Backend, input: VerifyInput) =>
  (await verifyInputs(backend, [input]))[0]!;

export function sign(
  executor: Executor,
  secret: SecretMaterial,
  message: unknown,
  options: unknown,
) {
  const parsed = readOptions(options, ['context', ...executor.optionNames]);
  const { context, signal } = parsed;
  const allowsJws = ALLOW_JWS in parsed;
  return executor.run(signal, ({ sign }) => {
    const input = readMessageInput({ message, context });
    return signInput(sign, secret, allowsJws ? input : rejectJwsInput(secret.key, input));
  });
}

export function signDigest(executor: Executor, secret: SecretMaterial, request: unknown) {
  const parsed = readOptions(request, [...DIGEST_OPTIONS, ...executor.optionNames]);
  return executor.run(parsed.signal, ({ sign }) =>
    signInput(sign, secret, readDigestInput(parsed)),
  );
}

export function signStream(
  executor: Executor,
  secret: SecretMaterial,
  source: unknown,
  options: unknown,
) {
  const parsed = readOptions(options, ['context', ...STREAM_OPTIONS]);
  const context = readContext(parsed.context);
  const settings = readStreamOptions(parsed, () => secret.getBytes());
  return executor.run(settings.signal, async ({ sign, computeDigest }) => {
    const body = await computeDigest(secret.key, source, settings);
    return signInput(sign, secret, { context, hash: settings.hash, body });
  });
}

export function verify(executor: Executor, key: LoadedKey, request: unknown) {
  const parsed = readOptions(request, [...VERIFY_OPTIONS, ...executor.optionNames]);
  return executor.run(parsed.signal, (backend) =>
    verifySingleInput(backend, readVerifyInput(key, parsed)),
  );
}

export function verifyDigest(executor: Executor, key: LoadedKey, request: unknown) {
  const parsed = readOptions(request, [...DIGEST_OPTIONS, 'signature', ...executor.optionNames]);
  return executor.run(parsed.signal, (backend) =>
    verifySingleInput(backend, addSignature(key, parsed.signature, readDigestInput(parsed))),
  );
}

export function verifyStream(executor: Executor, key: LoadedKey, request: unknown) {
  const parsed = readOptions(request, ['source', 'signature', 'context', ...STREAM_OPTIONS]);
  const context = readContext(parsed.context);
  const signature = copyBytes(readSignature(parsed.signature, key.algorithm));
  const settings = readStreamOptions(parsed);
  return executor.run(settings.signal, async (backend) => {
    const body = await backend.computeDigest(key, parsed.source, settings);
    return verifySingleInput(backend, { key, context, hash: settings.hash, body, signature });
  });
}

export function hashSource(executor: Executor, key: LoadedKey, source: unknown, options: unknown) {
  const settings = readStreamOptions(readOptions(options, STREAM_OPTIONS));
  return executor.run(settings.signal, (backend) => backend.computeDigest(key, source, settings));
}
