import { algorithms, generateKeyPair, importPublicKey } from 'headsign';
import { expect, test, vi } from 'vitest';
import {
  allSets,
  BUILDS,
  createSampleBytes,
  expectError,
  familySets,
  getModuleSizes,
  ID,
  importFreshLibrary,
  readModuleBytes,
} from '../support/library.ts';

test.each(allSets)('the row of $id has the sizes of both modules', (set) => {
  for (const build of BUILDS) {
    const sizes = getModuleSizes(set, build);
    expect(set).toMatchObject({
      publicKeyBytes: sizes.publicKey,
      secretKeyBytes: sizes.secretKey,
      maxSignatureBytes: sizes.signature,
      deterministic: sizes.coins === 0,
    });
  }
});

test('MiRitH has 36 parameter sets, whose categories match their ids', () => {
  const sets = allSets.filter(({ family }) => family === 'mirith');
  expect(sets).toHaveLength(36);
  for (const { id, category } of sets) {
    expect(category, id).toBe({ I: 1, III: 3, V: 5 }[/-([IV]+)[ab]-/.exec(id)[1]]);
  }
});

test('the table is frozen plain data, and importing loads no WebAssembly', async () => {
  const library = await importFreshLibrary();
  expect(library.algorithms).toEqual(JSON.parse(JSON.stringify(algorithms)));
  expect([algorithms, ...allSets].every(Object.isFrozen)).toBe(true);
  expect(library.instances).toHaveLength(0);
});

test.each(familySets)(
  'the entry point of $family has the same exports, and only its own algorithms',
  async ({ family }) => {
    const entry = await import(`../../src/entries/${family}.ts`);
    expect(Object.keys(entry).sort()).toEqual(Object.keys(await import('headsign')).sort());
    expect(Object.values(entry.algorithms)).toEqual(allSets.filter((set) => set.family === family));
  },
);

test.each(familySets)(
  'the modules of $family import nothing, and are inlined exactly',
  async ({ family }) => {
    const { default: inlined } = await import(/* @vite-ignore */ `wasm:${family}`);
    for (const build of BUILDS) {
      const bytes = readModuleBytes(family, build);
      expect(WebAssembly.Module.imports(new WebAssembly.Module(bytes))).toEqual([]);
      const compile = vi.spyOn(WebAssembly, 'Module');
      inlined[build]();
      expect(bytes.equals(compile.mock.lastCall[0])).toBe(true);
      compile.mockRestore();
    }
  },
);

test('the error for an unknown id suggests the nearest id, and does not quote the input', async () => {
  const typo = await expectError(generateKeyPair('mirith-hypercube-ia-fst'), 'UNKNOWN_ALGORITHM');
  expect(typo.message).toContain(`'${ID}'`);
  for (const id of ['constructor', '__proto__', 'x'.repeat(1e6)]) {
    const error = await expectError(
      importPublicKey(id, createSampleBytes(129)),
      'UNKNOWN_ALGORITHM',
    );
    expect(error.message).not.toContain(id.slice(0, 8));
  }
  await expectError(generateKeyPair(), 'INVALID_ARGUMENT');
});
