// npm run vectors: writes test/vectors/wycheproof/, the strict-verification cases in Wycheproof's
// format. Each expected result is derived from the case's construction, without the verifier.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { AlgorithmId, HeadsignError } from '../src/entries/index.ts';
import { getConventions } from '../src/families/nist.ts';
import { loadBuiltPackage } from './lib/built.ts';
import { resolveFromRoot } from './lib/paths.ts';
import { runMain } from './lib/process.ts';

const NOTES = {
  ValidSignature: ['BASIC', 'The signature from which the other cases are made.'],
  SignatureLength: ['SIGNATURE_MALLEABILITY', 'A signature has exactly one valid length.'],
  ModifiedSignature: ['AUTH_BYPASS', 'One bit of the signature is flipped.'],
  ModifiedMessage: ['AUTH_BYPASS', 'The signature is that of another message.'],
  UnusedBits: ['SIGNATURE_MALLEABILITY', 'Bits that reach no hash must be zero.'],
  MalformedKey: ['MODIFIED_PARAMETER', 'The public key has the wrong length or a set padding bit.'],
} as const;

type Flag = keyof typeof NOTES;

/** Returns the index of a byte of `signature` that has unused bits, or -1 if there is none. */
type UnusedBitsFinder = (signature: Buffer) => number;

const findEmptySlot: UnusedBitsFinder = (signature) => {
  const start = signature.indexOf(Buffer.alloc(16));
  return start < 0 ? start : start + 8;
};

const PARAMETER_SETS: [id: string, findUnusedBits?: UnusedBitsFinder][] = [
  // The longest signature has an odd number of nibbles.
  ['mirith-hypercube-Ia-fast', (signature) => (signature.length === 7877 ? 7876 : -1)],
  ['mesquite-I-fast'],
  ['sofia-4-128'],
  ['rainier4-128-n31', findEmptySlot],
  ['banquet-emlsaes-128-n31', findEmptySlot],
  ['mqom3-cat1-gf16-fast-ct'],
  ['mqom3-cat1-gf16-fast-ot'],
  ['faest3-128f', findEmptySlot],
];

const deriveBytes = (label: string | Buffer, lengths: readonly number[]) =>
  createHash('shake256', { outputLength: lengths.reduce((a, b) => a + b, 0) })
    .update(label)
    .digest();

function flipBit(bytes: Buffer, index: number): Buffer {
  const copy = Buffer.from(bytes);
  copy[index]! ^= 0x80;
  return copy;
}

const appendZero = (bytes: Buffer) => Buffer.concat([bytes, Buffer.alloc(1)]);

/**
 * The vectors' keys are derived from a seed of 32 zero bytes. `generateKeyPair` rejects that seed,
 * so this function repeats the seed derivation and calls the specification's key generation.
 */
async function generateSampleKeyPair(id: AlgorithmId) {
  const { hazmat } = await loadBuiltPackage();
  const prefix = Buffer.from(`headsign keygen${String.fromCharCode(id.length)}${id}`);
  for (let attempt = 0; ; attempt++) {
    const input = Buffer.concat([prefix, Buffer.alloc(32 + 4)]);
    input.writeUint32LE(attempt, input.length - 4);
    try {
      return await hazmat.keygen(id, deriveBytes(input, getConventions(id).seedRequestLengths));
    } catch (error) {
      if ((error as HeadsignError).code !== 'SEED_REJECTED') throw error;
    }
  }
}

async function signSample(id: AlgorithmId, findUnusedBits: UnusedBitsFinder | undefined) {
  const { hazmat } = await loadBuiltPackage();
  const { publicKey, secretKey } = await generateSampleKeyPair(id);
  for (let attempt = 0; ; attempt++) {
    const message = Buffer.from(`message ${attempt}`);
    const coins = deriveBytes(`coins ${attempt}`, getConventions(id).coinRequestLengths);
    const signature = Buffer.from(await hazmat.sign(id, secretKey, message, coins));
    const unusedIndex = findUnusedBits?.(signature);
    if (unusedIndex !== -1) return { key: Buffer.from(publicKey), message, signature, unusedIndex };
  }
}

async function createTestFile(id: AlgorithmId, findUnusedBits: UnusedBitsFinder | undefined) {
  const { key, message, signature, unusedIndex } = await signSample(id, findUnusedBits);
  const lastIndex = signature.length - 1;
  let tcId = 0;
  const createTest = (comment: string, flag: Flag, sig: Buffer, msg: Buffer = message) => ({
    tcId: ++tcId,
    comment,
    flags: [flag],
    msg: msg.toString('hex'),
    sig: sig.toString('hex'),
    result: flag === 'ValidSignature' ? 'valid' : 'invalid',
  });
  const createGroup = (publicKey: Buffer, tests: ReturnType<typeof createTest>[]) => ({
    type: 'SignatureVerify',
    publicKey: publicKey.toString('hex'),
    tests,
  });

  const testGroups = [
    createGroup(key, [
      createTest('valid', 'ValidSignature', signature),
      createTest('another message', 'ModifiedMessage', signature, appendZero(message)),
      createTest('empty', 'SignatureLength', Buffer.alloc(0)),
      createTest('cut within its first digest', 'SignatureLength', signature.subarray(0, 31)),
      createTest('one byte short', 'SignatureLength', signature.subarray(0, lastIndex)),
      createTest('a zero byte appended', 'SignatureLength', appendZero(signature)),
      createTest('byte 31 changed', 'ModifiedSignature', flipBit(signature, 31)),
      createTest(
        'the last byte but one changed',
        'ModifiedSignature',
        flipBit(signature, lastIndex - 1),
      ),
      ...(unusedIndex === undefined
        ? []
        : [createTest('an unused bit set', 'UnusedBits', flipBit(signature, unusedIndex))]),
    ]),
    createGroup(appendZero(key), [
      createTest('a zero byte appended to the key', 'MalformedKey', signature),
    ]),
  ];
  if (id.startsWith('mirith')) {
    testGroups.push(
      createGroup(flipBit(key, key.length - 1), [
        createTest("the key's closing nibble set", 'MalformedKey', signature),
      ]),
    );
  }
  return {
    algorithm: id,
    header: [
      'Signatures over the bare message, with no frame. A malformed key makes a case invalid.',
    ],
    numberOfTests: tcId,
    notes: Object.fromEntries(
      Object.entries(NOTES).map(([flag, [bugType, description]]) => [
        flag,
        { bugType, description },
      ]),
    ),
    testGroups,
  };
}

await runMain(async () => {
  const directory = resolveFromRoot('test/vectors/wycheproof');
  mkdirSync(directory, { recursive: true });
  for (const [id, findUnusedBits] of PARAMETER_SETS) {
    const file = await createTestFile(id as AlgorithmId, findUnusedBits);
    writeFileSync(`${directory}/${id}_test.json`, `${JSON.stringify(file, null, 2)}\n`);
  }
  return 0;
});
