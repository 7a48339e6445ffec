// Each injected failure throws its error code, and the next call succeeds.
import { prepareSigner } from 'headsign/hazmat';
import { expect, test, vi } from 'vitest';
import {
  createSampleBytes,
  disableNodeHashes,
  encodeUtf8,
  expectError,
  failInstantiationOnce,
  ID,
  importFreshLibrary,
  MiB,
  readModuleBytes,
} from '../support/library.ts';

const message = encodeUtf8('faults');

async function createFixture() {
  const library = await importFreshLibrary();
  const { publicKey, secretKey } = await library.generateKeyPair(ID);
  const expectRoundTrip = async () =>
    expect(await publicKey.verify({ message, signature: await secretKey.sign(message) })).toBe(
      true,
    );
  return { ...library, publicKey, secretKey, expectRoundTrip };
}

/** Replaces the call's first buffer pointer with an out-of-bounds address, so the module traps. */
const causeTrap = (original, algorithm, _, ...rest) => original(algorithm, 0x7000_0000, ...rest);

test.each(['sign', 'verify'])(
  'a trap in %s is INTERNAL, and wipes and discards the instance',
  async (name) => {
    const { publicKey, secretKey, hooks, getMemory, instances, expectRoundTrip } =
      await createFixture();
    const signature = await secretKey.sign(message);
    hooks[name] = causeTrap;
    const attempt =
      name === 'sign' ? secretKey.sign(message) : publicKey.verify({ message, signature });
    expect((await expectError(attempt, 'INTERNAL')).cause).toBeInstanceOf(WebAssembly.RuntimeError);
    expect(getMemory().every((byte) => byte === 0)).toBe(true);
    delete hooks[name];
    await expectRoundTrip();
    expect(instances).toHaveLength(2);
  },
);

test('an unexpected status is INTERNAL, never a result', async () => {
  const { publicKey, hooks } = await createFixture();
  hooks.verify = () => -6;
  await expectError(publicKey.verify({ message, signature: createSampleBytes(9) }), 'INTERNAL');
});

test('a stream outlives an instance that another call discarded', async () => {
  disableNodeHashes();
  const { publicKey, secretKey, hooks } = await createFixture();
  async function* generateChunks() {
    yield message.subarray(0, 2);
    hooks.sign = causeTrap;
    await expectError(secretKey.sign(message), 'INTERNAL');
    delete hooks.sign;
    yield message.subarray(2);
  }
  const signature = await secretKey.signStream(generateChunks());
  expect(await publicKey.verifyStream({ source: [message], signature })).toBe(true);
});

test('a random source that returns only zeros is NO_RANDOMNESS for key generation', async () => {
  const { generateKeyPair } = await createFixture();
  vi.stubGlobal('crypto', { getRandomValues: (array) => array });
  await expectError(generateKeyPair(ID), 'NO_RANDOMNESS');
});

test('memory that cannot grow is OUT_OF_MEMORY', async () => {
  const { publicKey, secretKey, instances, expectRoundTrip } = await createFixture();
  const { memory } = instances[0];
  memory.grow = () => WebAssembly.Memory.prototype.grow.call(memory, 0x10000);
  const large = new Uint8Array(4 * MiB);
  await expectError(secretKey.sign(large), 'OUT_OF_MEMORY');
  await expectError(
    publicKey.verify({ message: large, signature: createSampleBytes(9) }),
    'OUT_OF_MEMORY',
  );
  await expectRoundTrip();
});

test.each([
  ['missing', undefined],
  [
    'throwing',
    {
      getRandomValues: () => {
        throw new Error('no entropy');
      },
    },
  ],
])('a %s random source is NO_RANDOMNESS, only in the calls that use it', async (_, source) => {
  const { publicKey, secretKey, generateKeyPair, expectRoundTrip } = await createFixture();
  const prepared = await prepareSigner(secretKey);
  vi.stubGlobal('crypto', source);
  await expectError(generateKeyPair(ID), 'NO_RANDOMNESS');
  await expectError(secretKey.sign(message), 'NO_RANDOMNESS');
  await expectError(prepareSigner(secretKey), 'NO_RANDOMNESS');
  await generateKeyPair(ID, { seed: createSampleBytes(32) });
  expect(await publicKey.verify({ message, signature: await prepared.sign(message) })).toBe(true);
  vi.unstubAllGlobals();
  await expectRoundTrip();
});

/** Passes each module's bytes to `inspect` before compilation. `inspect` may throw. */
function spyOnCompile(inspect) {
  const { Module } = WebAssembly;
  return vi.spyOn(WebAssembly, 'Module').mockImplementation(function (bytes) {
    inspect(bytes);
    return new Module(bytes);
  });
}

test('a rejection by a CSP names the directive, and is not cached', async () => {
  const { generateKeyPair } = await importFreshLibrary();
  const compileSpy = spyOnCompile(() => {
    throw new WebAssembly.CompileError('call to WebAssembly.Module() blocked by CSP');
  });
  const errors = await Promise.all(
    [1, 2].map(() => expectError(generateKeyPair(ID), 'WASM_UNAVAILABLE')),
  );
  for (const error of errors) expect(error.message).toContain("'wasm-unsafe-eval'");
  compileSpy.mockRestore();
  expect((await generateKeyPair(ID)).publicKey.algorithm).toBe(ID);
});

test('an instance that cannot be allocated is OUT_OF_MEMORY', async () => {
  const library = await importFreshLibrary();
  failInstantiationOnce(library);
  await expectError(library.generateKeyPair(ID), 'OUT_OF_MEMORY');
});

test('without WebAssembly, calls are WASM_UNAVAILABLE', async () => {
  const { generateKeyPair, hazmat } = await importFreshLibrary();
  vi.stubGlobal('WebAssembly', undefined);
  await expectError(generateKeyPair(ID), 'WASM_UNAVAILABLE');
  await expectError(
    hazmat.keygen(ID, createSampleBytes(32), { build: 'scalar' }),
    'WASM_UNAVAILABLE',
  );
});

test('keys run on the SIMD module if the engine supports SIMD', async () => {
  const compile = spyOnCompile(() => {});
  const { selectedBuild } = await createFixture();
  expect(selectedBuild()).toBe('simd');
  expect(
    compile.mock.calls.map(([bytes]) => readModuleBytes('mirith', 'simd').equals(bytes)),
  ).toEqual([true]);
});

test('without SIMD, keys fall back to the scalar module and hazmat does not', async () => {
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
  spyOnCompile((bytes) => {
    if (readModuleBytes('mirith', 'scalar').equals(bytes)) return;
    throw new WebAssembly.CompileError('invalid opcode 0xfd');
  });
  const { selectedBuild, hazmat, expectRoundTrip } = await createFixture();
  expect(selectedBuild()).toBe('scalar');
  await expectRoundTrip();
  await expectError(
    hazmat.keygen(ID, createSampleBytes(32), { build: 'simd' }),
    'WASM_UNAVAILABLE',
  );
});
