import { createCipheriv } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { algorithms, generateKeyPair, importPublicKey, importSecretKey } from 'headsign/faest';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import { getMetadata } from '../../scripts/families/index.ts';
import { getExpectedDigest, generateRspText, computeSha256Hex } from '../../scripts/kat/targets.ts';
import { checkRsp, formatCheckResult } from '../../src/kat/check.ts';
import { parseRsp } from '../../src/kat/rsp.ts';
import {
  allSets,
  BUILDS,
  concatBytes,
  expectError,
  flipBit,
  toHex,
  MiB,
  readModuleBytes,
  createSampleBytes,
  encodeUtf8,
  fromHex,
  getVectors,
} from '../support/library.ts';

const [AES_ID, EM_ID] = ['faest3-128f', 'faest3-em-128f'];
const parameterSets = Object.values(algorithms);
const readVectorFile = (name) =>
  JSON.parse(readFileSync(new URL(`../vectors/${name}`, import.meta.url)));
const vectors = readVectorFile('faest.json');
const digests = readVectorFile('faest-nist-kat.json').sha256;

// Values of enum hs_wasm_size_kind and of headsign_status.
const [EXPANDED_KEY_BYTES, WORKSPACE_BYTES] = [5, 7];
const [STATUS_OK, STATUS_INVALID_ARGUMENT] = [0, -5];

function decodeRecord({ publicKey, message, signature }) {
  return {
    publicKey: fromHex(publicKey),
    message: fromHex(message),
    signature: fromHex(signature),
  };
}

/** Returns the test vector of `id` that includes its signature, rather than only a digest. */
const getSignedRecord = (id) =>
  decodeRecord(getVectors(algorithms[id]).find((record) => record.signature));

/** Returns a copy of `bytes` in which the low two bits of byte `index` are `bits`. */
const replaceLowBits = (bytes, index, bits) => bytes.with(index, (bytes[index] & ~3) | bits);

/** Returns the offsets of chall_3 and of the revealed nodes. `id` must end in 128f. */
function getOpeningLayout(id) {
  const { T_open } = getMetadata(algorithms[id]).parameters;
  const chall3Offset = algorithms[id].maxSignatureBytes - 36;
  return { T_open, chall3Offset, nodesOffset: chall3Offset - 16 * T_open };
}

/** Returns the number of nodes that BAVC.Open reveals for `chall3`. `id` must end in 128f. */
function countRevealedNodes(id, chall3) {
  const { L, tau } = getMetadata(algorithms[id]).parameters;
  let bits = BigInt(`0x${toHex(chall3.toReversed())}`);
  const hiddenNodes = new Set();
  for (let i = 0; i < tau; i++) {
    const depth = i === 0 ? 8n : 7n;
    const j = Number(bits % (1n << depth));
    bits >>= depth;
    const leaf = L + tau * Math.min(j, 128) + Math.max(j - 128, 0) + i;
    for (let node = leaf; node > 1; node >>= 1) hiddenNodes.add(node);
  }
  return [...hiddenNodes].filter((node) => !hiddenNodes.has(node ^ 1)).length;
}

/**
 * Instantiates the SIMD module. `allocateBuffer` accepts bytes or a length, and returns the new
 * buffer's address.
 */
function instantiateModule() {
  const module = new WebAssembly.Module(readModuleBytes('faest', 'simd'));
  const wasm = new WebAssembly.Instance(module).exports;
  let heapTop = wasm.heap_base();
  wasm.memory.grow(64);
  const allocateBuffer = (content) => {
    const bytes = typeof content === 'number' ? new Uint8Array(content) : content;
    new Uint8Array(wasm.memory.buffer).set(bytes, heapTop);
    return (heapTop += bytes.length) - bytes.length;
  };
  return {
    wasm,
    allocateBuffer,
    findAlgorithm: (id) => wasm.find(allocateBuffer(encodeUtf8(`${id}\0`))),
  };
}

test('each of the 12 parameter sets needs less than 16 MiB of linear memory', () => {
  const { wasm, findAlgorithm } = instantiateModule();
  expect(parameterSets).toHaveLength(12);
  for (const { id, category } of parameterSets) {
    expect(id).toContain({ 1: '128', 3: '192', 5: '256' }[category]);
    const getSize = (kind) => wasm.size(findAlgorithm(id), kind);
    const totalBytes = wasm.heap_base() + getSize(EXPANDED_KEY_BYTES) + getSize(WORKSPACE_BYTES);
    expect(totalBytes).toBeLessThan(16 * MiB);
  }
});

test.each([
  // ell, tau, w_grind, T_open, n_mult, and the bytes of a public key and of a signature
  ['128s', [960, 11, 7, 102, 312, 32, 4066]],
  ['128f', [960, 17, 8, 108, 312, 32, 5170]],
  ['192s', [1728, 16, 12, 162, 504, 48, 9410]],
  ['192f', [1728, 24, 8, 163, 504, 48, 11738]],
  ['256s', [2208, 22, 6, 225, 696, 48, 16626]],
  ['256f', [2208, 33, 8, 229, 704, 48, 20856]],
  ['em-128s', [640, 11, 7, 103, 312, 32, 3466]],
  ['em-128f', [640, 17, 8, 105, 312, 32, 4170]],
  ['em-192s', [1152, 16, 8, 162, 504, 48, 7874]],
  ['em-192f', [1152, 25, 8, 171, 504, 48, 9818]],
  ['em-256s', [1792, 22, 6, 218, 696, 64, 14554]],
  ['em-256f', [1792, 33, 8, 229, 704, 64, 18084]],
])("faest3-%s has the parameters of the specification's Table 3.2", (name, expected) => {
  const algorithm = algorithms[`faest3-${name}`];
  const { ell, tau, w_grind, T_open, n_mult } = getMetadata(algorithm).parameters;
  const { publicKeyBytes, maxSignatureBytes } = algorithm;
  expect([ell, tau, w_grind, T_open, n_mult, publicKeyBytes, maxSignatureBytes]).toEqual(expected);
});

test.each(parameterSets)('$id matches the published digest of KAT record 0', async ({ id }) => {
  const rspText = await generateRspText('wasm-simd', id, 1);
  expect(computeSha256Hex(rspText.slice(rspText.indexOf('count = '), -1))).toBe(digests[id].record);
});

describe.each(BUILDS)('strict verification in the %s module', (build) => {
  const verifyRecord = (id, { publicKey, message, signature }) =>
    hazmat.verify(id, publicKey, message, signature, { build });

  test.each(vectors.rejected)('rejects the invalid test vector: $why', async (vector) => {
    expect(await verifyRecord(vector.set, decodeRecord(vector))).toBe(false);
  });

  test.each(vectors.accepted)('accepts the valid test vector: $why', async (vector) => {
    expect(await verifyRecord(vector.set, decodeRecord(vector))).toBe(true);
  });

  describe.each([AES_ID, EM_ID])('%s', (id) => {
    const record = getSignedRecord(id);
    const { signature, publicKey } = record;
    const { T_open, chall3Offset, nodesOffset } = getOpeningLayout(id);
    const verifySignature = (candidate) => verifyRecord(id, { ...record, signature: candidate });

    test('rejects a signature or public key of any other length', async () => {
      expect(await verifySignature(signature)).toBe(true);
      for (const resized of [
        signature.subarray(0, 0),
        signature.subarray(0, -1),
        concatBytes(signature, [0]),
      ]) {
        expect(await verifySignature(resized)).toBe(false);
      }
      for (const resized of [publicKey.subarray(0, -1), concatBytes(publicKey, [0])]) {
        await expectError(verifyRecord(id, { ...record, publicKey: resized }), 'INVALID_KEY');
      }
    });

    test('rejects a chall_3 whose opening has more than T_open nodes', async () => {
      const testedCounts = new Set();
      for (let i = 0; !testedCounts.has(T_open + 1) || !testedCounts.has(T_open + 8); i++) {
        const chall3 = createSampleBytes(16, `chall_3 ${i}`).with(15, 0);
        const nodeCount = countRevealedNodes(id, chall3);
        if (nodeCount <= T_open || testedCounts.has(nodeCount)) continue;
        testedCounts.add(nodeCount);
        const altered = concatBytes(
          signature.subarray(0, chall3Offset),
          chall3,
          signature.subarray(chall3Offset + 16),
        );
        expect(await verifySignature(altered)).toBe(false);
      }
    });

    test('accepts exactly T_open nodes, and rejects nonzero padding in decom_I', async () => {
      const { secretKey, publicKey } = await hazmat.keygen(
        id,
        replaceLowBits(createSampleBytes(32), 0, 0),
      );
      const remainingCases = new Set(['full', 'padded']);
      for (let i = 0; remainingCases.size > 0; i++) {
        const message = encodeUtf8(`opening ${i}`);
        const signature = await hazmat.sign(id, secretKey, message, createSampleBytes(16));
        const chall3 = signature.subarray(chall3Offset, chall3Offset + 16);
        const nodesEnd = nodesOffset + 16 * countRevealedNodes(id, chall3);
        if (!remainingCases.delete(nodesEnd === chall3Offset ? 'full' : 'padded')) continue;
        expect(await verifyRecord(id, { publicKey, message, signature })).toBe(true);
        const lastOffset = chall3Offset - 1;
        for (const offset of new Set([nodesEnd - 1, Math.min(nodesEnd, lastOffset), lastOffset])) {
          const altered = flipBit(signature, 8 * offset);
          expect(await verifyRecord(id, { publicKey, message, signature: altered })).toBe(false);
        }
      }
    });

    test('rejects a flipped last bit in each signature field', async () => {
      const { tau, ell, n_mult, em } = getMetadata(algorithms[id]).parameters;
      const fieldBytes = {
        c: ((tau - 1) * ell) / 8,
        c_mult: (10 * n_mult) / 8,
        u_tilde: 64,
        d: ell / 8,
        a_tilde: 96,
        hidden_coms: tau * (em ? 32 : 48),
        revealed_nodes: 16 * T_open,
        chall_3: 16,
        iv_pre: 16,
        ctr: 4,
      };
      let endOffset = 0;
      for (const [field, byteCount] of Object.entries(fieldBytes)) {
        endOffset += byteCount;
        expect(await verifySignature(flipBit(signature, 8 * endOffset - 1)), field).toBe(false);
      }
      expect(endOffset).toBe(signature.length);
    });
  });
});

describe.each(parameterSets.filter(({ id }) => id.endsWith('f')))('keys of $id', (algorithm) => {
  const { id, publicKeyBytes, secretKeyBytes } = algorithm;
  const { lambda, em } = getMetadata(algorithm).parameters;
  const lambdaBytes = lambda / 8;
  const blockBytes = secretKeyBytes - lambdaBytes;

  test('a seed or secret key is rejected if and only if k[0] = k[1] = 1', async () => {
    const seed = createSampleBytes(secretKeyBytes);
    for (const bits of [0, 1, 2]) {
      const validSeed = replaceLowBits(seed, 0, bits);
      const { secretKey } = await hazmat.keygen(id, validSeed);
      expect(secretKey).toEqual(
        concatBytes(seed.subarray(lambdaBytes), validSeed.subarray(0, lambdaBytes)),
      );
      await importSecretKey(id, secretKey);
    }
    await expectError(hazmat.keygen(id, replaceLowBits(seed, 0, 3)), 'SEED_REJECTED');
    const invalidKey = replaceLowBits(seed, blockBytes, 3);
    await expectError(importSecretKey(id, invalidKey), 'INVALID_KEY');
    await expectError(
      hazmat.sign(id, invalidKey, encodeUtf8('m'), createSampleBytes(lambdaBytes)),
      'INVALID_KEY',
    );
  });

  test('importPublicKey accepts all-zero and all-one bytes of the correct length', async () => {
    for (const byte of [0, 255]) {
      const key = new Uint8Array(publicKeyBytes).fill(byte);
      expect((await importPublicKey(id, key)).toBytes()).toEqual(key);
    }
  });

  // OpenSSL implements Rijndael only with 16-byte blocks.
  if (blockBytes !== 16) return;
  test("generated keys satisfy y = E_k(x) with OpenSSL's AES, and have a valid k", async () => {
    const encryptBlocks = (key, blocks) =>
      createCipheriv(`aes-${lambda}-ecb`, key, null).update(blocks);
    for (let i = 0; i < 16; i++) {
      const { publicKey, secretKey } = await generateKeyPair(id, {
        seed: createSampleBytes(32, `key ${i}`),
      });
      const x = secretKey.toBytes().subarray(0, blockBytes);
      const k = secretKey.toBytes().subarray(blockBytes);
      const y = em
        ? encryptBlocks(x, k).map((byte, index) => byte ^ k[index])
        : encryptBlocks(k, lambda === 128 ? x : concatBytes(x, flipBit(x, 0)));
      expect(publicKey.toBytes()).toEqual(concatBytes(x, y));
      expect(k[0] & 3).not.toBe(3);
    }
  });
});

test('verify accepts CRT tables expanded for another key, but not for other parameters', () => {
  const { wasm, allocateBuffer, findAlgorithm } = instantiateModule();
  const { publicKey, message, signature } = getSignedRecord(AES_ID);
  const workspace = allocateBuffer(wasm.size(findAlgorithm('faest3-128s'), WORKSPACE_BYTES));
  const verifyWithTables = (tablesId) => {
    const tables = allocateBuffer(wasm.size(findAlgorithm(tablesId), EXPANDED_KEY_BYTES));
    expect(wasm.expand(findAlgorithm(tablesId), tables, allocateBuffer(32), workspace)).toBe(
      STATUS_OK,
    );
    const signatureArgs = [
      allocateBuffer(signature),
      signature.length,
      allocateBuffer(publicKey),
      tables,
    ];
    const messageArgs = [allocateBuffer(message), message.length];
    return wasm.verify(findAlgorithm(AES_ID), ...signatureArgs, ...messageArgs, workspace);
  };
  expect(verifyWithTables(AES_ID)).toBe(STATUS_OK);
  expect(verifyWithTables('faest3-128s')).toBe(STATUS_INVALID_ARGUMENT);
});

describe('known-answer tests', () => {
  test('100 records, including ones that resample k, match the reference model', async () => {
    const rspText = await generateRspText('wasm-simd', EM_ID, 100);
    expect(computeSha256Hex(rspText)).toBe(getExpectedDigest(EM_ID, 100));
  });

  test('checkRsp identifies a FAEST version 2 file by its signature length', async () => {
    const rspText = await generateRspText('wasm-simd', AES_ID, 1);
    const checkWithSignatureLength = async (byteCount) => {
      const file = parseRsp(
        encodeUtf8(
          rspText
            .replace(/smlen = \d+/, `smlen = ${33 + byteCount}`)
            .replace(/(sm = \w{66})\w+/, `$1${toHex(createSampleBytes(byteCount))}`),
        ),
      );
      return formatCheckResult(await checkRsp(file, allSets, { hazmat, build: 'simd' }), file);
    };
    await expect(checkWithSignatureLength(5924)).rejects.toThrow(/5924 bytes of FAEST version 2/);
    expect(await checkWithSignatureLength(5923)).toMatch(/^faest3-128f: record 0 differs in sm/);
  });
});
