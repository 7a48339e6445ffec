// Every value derived from a secret differs between keys. If linear memory is identical after the
// same call with two different keys, it therefore contains no seed or share.
import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { runCommand } from '../../scripts/lib/process.ts';
import {
  importFreshLibrary,
  flipBit,
  ID,
  createSampleBytes,
  TAG,
  encodeUtf8,
} from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { variantSets } from '../support/targets.ts';
import { buildVariant } from '../support/variant-build.ts';

const directory = createScratchDirectory();
const message = encodeUtf8('wiping');
const ignoreResult = () => {};

async function* createFailingSource() {
  yield message;
  throw new Error('injected read failure');
}

/** Each function receives the library and a secret key. */
const CALLS = {
  generateKeyPair: ignoreResult,
  importSecretKey: (library, key) => library.importSecretKey(key.algorithm, key.toBytes()),
  'a corrupted import': (library, key) =>
    library.importSecretKey(key.algorithm, flipBit(key.toBytes(), 3)).catch(ignoreResult),
  sign: (_, key) => key.sign(message),
  'a rejected sign': (_, key) => key.sign(TAG).catch(ignoreResult),
  signStream: (_, key) => key.signStream([message]),
  'a failed stream': (_, key) => key.signStream(createFailingSource()).catch(ignoreResult),
  prepareSigner: ({ hazmat }, key) => hazmat.prepareSigner(key).catch(ignoreResult),
  'a prepared sign': ({ hazmat }, key) =>
    hazmat.prepareSigner(key).then((signer) => signer.sign(message), ignoreResult),
  'a failed random source': async (_, key) => {
    vi.stubGlobal('crypto', {});
    await key.sign(message).catch(ignoreResult);
    vi.unstubAllGlobals();
  },
  'memory that cannot grow': async (library, key) => {
    const grow = vi.spyOn(library.instances[0].memory, 'grow').mockImplementation(() => {
      throw new RangeError('injected memory.grow failure');
    });
    await expect(key.sign(new Uint8Array(20 << 20))).rejects.toMatchObject({
      code: 'OUT_OF_MEMORY',
    });
    grow.mockRestore();
  },
};

/** Returns linear memory after each call, with the expanded key zeroed because it is public. */
async function captureMemories(id, label, module) {
  const library = await importFreshLibrary();
  if (module) {
    const instantiate = library.instantiate.getMockImplementation();
    library.instantiate.mockImplementation(function () {
      return instantiate(module);
    });
  }
  let workspace;
  library.hooks.keygen = (original, ...args) => ((workspace = args.at(-1)), original(...args));
  const { secretKey } = await library.generateKeyPair(id, { seed: createSampleBytes(32, label) });
  const memories = {};
  for (const [name, call] of Object.entries(CALLS)) {
    await call(library, secretKey);
    memories[name] = Buffer.from(library.getMemory()).fill(
      0,
      library.instances[0].heap_base(),
      workspace,
    );
  }
  return memories;
}

async function findLeakingCalls(id, module) {
  const [first, second] = [
    await captureMemories(id, 'first', module),
    await captureMemories(id, 'second', module),
  ];
  return Object.keys(CALLS).filter((name) => !first[name].equals(second[name]));
}

describe.each(variantSets)('$id', ({ id }) => {
  test.each([true, false])('leaves no secret in linear memory (SIMD: %s)', async (simd) => {
    vi.spyOn(WebAssembly, 'validate').mockReturnValue(simd);
    expect(await findLeakingCalls(id)).toEqual([]);
  });
});

describe('a removed wipe is detected', () => {
  const skipFunction = (point) => ({ point, code: 'return;' });

  test('in linear memory', async () => {
    const buildDirectory = await buildVariant(directory, {
      preset: 'wasm-simd',
      targets: ['mirith'],
      faults: [skipFunction('wipe_workspace')],
    });
    const module = new WebAssembly.Module(readFileSync(`${buildDirectory}/mirith.wasm`));
    expect(await findLeakingCalls(ID, module)).toContain('sign');
  });

  test('in the C workspace, and on the stack', async () => {
    const buildDirectory = await buildVariant(directory, {
      preset: 'ref',
      targets: ['test-api', 'test-wiping'],
      faults: ['wipe_workspace', 'wipe_stack'].map(skipFunction),
    });
    await expect(runCommand(`${buildDirectory}/test-api`, [ID])).rejects.toThrow(
      'is_all_zero(f.context.workspace',
    );
    await expect(runCommand(`${buildDirectory}/test-wiping`, [ID])).rejects.toThrow(
      'secret-dependent bytes remain on the stack',
    );
  });
});
