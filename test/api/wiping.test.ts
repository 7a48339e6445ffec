import { describe, expect, test, vi } from 'vitest';
import {
  computeShake256,
  concatBytes,
  createSampleBytes,
  deriveCoins,
  encodeLittleEndian,
  encodeUtf8,
  expectError,
  familySets,
  flipBit,
  getModuleSizes,
  ID,
  importFreshLibrary,
  stubRandom,
  TAG,
} from '../support/library.ts';

const message = encodeUtf8('wiping');
const isAllZero = (bytes) => bytes.every((byte) => byte === 0);

/** Returns the names of the `secrets` that have an aligned 8-byte word in `memory`. */
const findSecrets = (memory, secrets) =>
  Object.keys(secrets).filter((name) => {
    const words = Array.from({ length: secrets[name].length >> 3 }, (_, i) =>
      secrets[name].subarray(8 * i, 8 * i + 8),
    );
    return words.some((word) => memory.includes(word));
  });

describe.each(familySets)('$id', (set) => {
  test.each([true, false])('no call leaves a secret in linear memory (SIMD: %s)', async (simd) => {
    vi.spyOn(WebAssembly, 'validate').mockReturnValue(simd);
    const library = await importFreshLibrary();
    const { id } = set;
    const sizes = getModuleSizes(set);
    const seed = createSampleBytes(32, 'seed');
    const { secretKey } = await library.generateKeyPair(id, { seed });
    const bytes = secretKey.toBytes();
    const randomBytes = createSampleBytes(32, 'request 0');
    // MiRitH's coins start with a public salt of at most 64 bytes, and MQOM's coins end with a
    // public salt.
    const isThirdRound = ['mqom', 'faest'].includes(set.family);
    const getSecretPart = (coins) => (isThirdRound ? coins.subarray(0, 16) : coins.subarray(64));
    const secrets = {
      seed,
      randomBytes,
      // The last 16 key bytes are secret in MQOM and FAEST, and the first 16 in other families.
      key: isThirdRound ? bytes.subarray(-16) : bytes.subarray(0, 16),
      coins: getSecretPart(
        deriveCoins(set, sizes.coins, 'headsign coins', bytes, randomBytes, message),
      ),
      preparedCoins: getSecretPart(
        deriveCoins(
          set,
          sizes.coins,
          'headsign prepared coins',
          bytes,
          randomBytes,
          encodeLittleEndian(0, 8),
        ),
      ),
    };
    if (id === ID) secrets.witness = computeShake256(128, new Uint8Array(32), secrets.key);
    const expectNoSecrets = () => {
      expect(findSecrets(library.getMemory(), secrets)).toEqual([]);
      expect(isAllZero(library.getMemory().subarray(0, library.instances[0].stack_bytes()))).toBe(
        true,
      );
    };
    expectNoSecrets();

    // Positive control: findSecrets must find the secrets while the core signs.
    let secretsWhileSigning;
    library.hooks.sign = (original, ...args) => (
      (secretsWhileSigning = findSecrets(library.getMemory(), secrets)),
      original(...args)
    );
    stubRandom(() => randomBytes);
    await secretKey.sign(message);
    expect(secretsWhileSigning).toEqual(
      set.deterministic ? ['key'] : ['randomBytes', 'key', 'coins'],
    );

    const calls = [
      () => library.importSecretKey(id, bytes),
      () => library.importSecretKey(id, flipBit(bytes, 8 * bytes.length - 8)).catch(() => {}),
      () => expectError(secretKey.sign(TAG), 'RESERVED_PREFIX'),
      () => secretKey.signStream([message]),
      () => secretKey.sign(concatBytes(message, new Uint8Array(1 << 20))),
      () =>
        library.hazmat.sign(
          id,
          bytes,
          message,
          deriveCoins(set, sizes.coins, 'headsign coins', bytes, randomBytes, message),
        ),
      () =>
        expectError(
          library.hazmat.sign(id, bytes, message, createSampleBytes(1)),
          'INVALID_ARGUMENT',
        ),
    ];
    if (sizes.prepared > 0) {
      let prepared;
      calls.push(
        async () => (
          stubRandom((n) => createSampleBytes(32, `request ${n}`)),
          (prepared = await library.hazmat.prepareSigner(secretKey))
        ),
        () => prepared.sign(message),
      );
    }
    expectNoSecrets();
    for (const call of calls) {
      await call();
      expectNoSecrets();
    }
  });
});

test('signing changes no linear memory except the expanded public key', async () => {
  const library = await importFreshLibrary();
  const { secretKey } = await library.generateKeyPair(ID);
  await secretKey.sign(message);
  const before = Buffer.from(library.getMemory());
  await secretKey.sign(createSampleBytes(500));
  expect(library.getMemory().equals(before)).toBe(true);
  const prepared = await library.hazmat.prepareSigner(secretKey);
  expect(library.getMemory().equals(before)).toBe(true);
  await prepared.sign(message);
  expect(library.getMemory().equals(before)).toBe(true);
});

test("the library's own copies are wiped by use, discard and destroy", async () => {
  const library = await importFreshLibrary();
  const { secretKey } = await library.generateKeyPair(ID);
  const sizes = getModuleSizes({ id: ID, family: 'mirith' }, 'simd');
  const [used, discarded] = [
    await library.hazmat.prepareSigner(secretKey),
    await library.hazmat.prepareSigner(secretKey),
    await library.hazmat.prepareSigner(secretKey),
  ];

  const wiped = [];
  const { fill } = Uint8Array.prototype;
  vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'fill').mockImplementation(function (
    value,
    ...range
  ) {
    if (value === 0 && range.length === 0 && !isAllZero(this)) wiped.push(this.length);
    return fill.call(this, value, ...range);
  });
  await secretKey.sign(message);
  expect(wiped.splice(0)).toEqual([32]);
  await used.sign(message);
  expect(wiped.splice(0)).toEqual([sizes.prepared]);
  discarded.discard();
  expect(wiped.splice(0)).toEqual([sizes.prepared]);
  secretKey.destroy();
  expect(wiped.splice(0)).toEqual([sizes.secretKey, sizes.prepared]);
});
