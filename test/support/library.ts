// Helpers of the API tests. Expected values are computed with node:crypto, not with the library.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { algorithms } from 'headsign';
import { expect, vi } from 'vitest';
import { isSlow } from '../../scripts/families/selection.ts';

export const ID = 'mirith-hypercube-Ia-fast';
export const BUILDS = ['simd', 'scalar'];
export const MiB = 1 << 20;

export const allSets = Object.values(algorithms);
export const fastSets = allSets.filter((set) => !isSlow(set));
/** The first parameter set of each family. */
export const familySets = allSets.filter(
  (set) => set === allSets.find(({ family }) => family === set.family),
);

export const encodeUtf8 = (value) => new TextEncoder().encode(value);
export const toHex = (bytes) => Buffer.from(bytes).toString('hex');
export const fromHex = (value) => new Uint8Array(Buffer.from(value, 'hex'));
export const concatBytes = (...parts) =>
  new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));
export const computeShake256 = (length, ...parts) =>
  new Uint8Array(
    createHash('shake256', { outputLength: length })
      .update(concatBytes(...parts))
      .digest(),
  );
export const computeDigest = (hash, data) =>
  hash === 'SHA-512'
    ? new Uint8Array(createHash('sha512').update(data).digest())
    : computeShake256(64, data);
/** Pseudorandom bytes that are the same in every run. */
export const createSampleBytes = (length, label = 'sample') => computeShake256(length, label);

export function flipBit(bytes, bit) {
  const copy = Uint8Array.from(bytes);
  copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
}

export const TAG = concatBytes([0xff], 'headsign frame', [0x01]);
export const OIDS = {
  'SHA-512': fromHex('0609608648016503040203'),
  SHAKE256: fromHex('060960864801650304020C'),
};
export const buildMessageFrame = (context, message) =>
  concatBytes(TAG, [0, context.length], context, message);
export const buildDigestFrame = (context, hash, digest) =>
  concatBytes(TAG, [1, context.length], context, OIDS[hash], digest);

export function encodeLittleEndian(value, length) {
  const bytes = Buffer.alloc(length);
  bytes.writeUInt32LE(value);
  return bytes;
}

export const deriveCoins = ({ id }, length, label, secretKey, randomBytes, suffix) =>
  computeShake256(
    length,
    [label.length],
    label,
    [id.length],
    id,
    encodeLittleEndian(secretKey.length, 4),
    secretKey,
    randomBytes,
    suffix,
  );

const readProjectFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
export const readModuleBytes = (family, build) => readProjectFile(`wasm/${family}-${build}.wasm`);
export const getVectors = ({ id, family }) =>
  JSON.parse(readProjectFile(`test/vectors/${family}.json`)).records.filter(
    (record) => record.set === id,
  );

/** The original constructor, which `importFreshLibrary` mocks. */
const { Instance } = WebAssembly;

/** The sizes that the module's `size()` export reports, read without the library. */
export function getModuleSizes({ id, family }, build = 'scalar') {
  const wasm = new Instance(new WebAssembly.Module(readModuleBytes(family, build))).exports;
  wasm.memory.grow(1);
  new Uint8Array(wasm.memory.buffer).set(encodeUtf8(`${id}\0`), wasm.heap_base());
  const algorithm = wasm.find(wasm.heap_base());
  expect(algorithm).not.toBe(0);
  const names = ['seed', 'publicKey', 'secretKey', 'signature', 'coins', 'expanded', 'prepared'];
  return Object.fromEntries(
    names.map((name, sizeIndex) => [name, wasm.size(algorithm, sizeIndex)]),
  );
}

/** Asserts that `attempt`, a promise or a function, fails with `code`, and returns the error. */
export async function expectError(attempt, code) {
  const error = await (async () => (typeof attempt === 'function' ? attempt() : attempt))().then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toMatchObject({ name: 'HeadsignError', code });
  return error;
}

/** Mocks the random source, so that request number `n` returns `getBytes(n)`. */
export function stubRandom(getBytes) {
  let requestCount = 0;
  vi.stubGlobal('crypto', {
    getRandomValues: (array) => (array.set(getBytes(requestCount++)), array),
  });
}

/** Mocks the next instantiation to throw an out-of-memory `RangeError`. */
export function failInstantiationOnce({ instantiate }) {
  instantiate.mockImplementationOnce(function () {
    throw new RangeError('Out of memory: Cannot allocate Wasm memory for new instance');
  });
}

/**
 * Imports a copy of the library that has loaded no module, and records its WebAssembly instances.
 * If `hooks[name]` is set, `hooks[name](original, ...args)` replaces the export `name`.
 */
export async function importFreshLibrary() {
  vi.resetModules();
  const instances = [];
  const hooks = {};
  const instantiate = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (module) {
    const { exports } = new Instance(module);
    instances.push(exports);
    const hooked = Object.entries(exports).map(([name, value]) => [
      name,
      typeof value === 'function'
        ? (...args) => (hooks[name] ? hooks[name](value, ...args) : value(...args))
        : value,
    ]);
    return { exports: Object.fromEntries(hooked) };
  });
  return {
    ...(await import('headsign')),
    hazmat: await import('headsign/hazmat'),
    instances,
    instantiate,
    hooks,
    getMemory: (index = -1) => Buffer.from(instances.at(index).memory.buffer),
  };
}

/** Hides node:crypto from the library, so that streams are hashed in the module, as in a browser. */
export function disableNodeHashes() {
  vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
}
