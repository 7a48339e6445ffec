import { mkdtempSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { fuzzKernels, fuzzParsers, groupIdsByFamily } from '../../scripts/lib/fuzzers.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { allSets, ID } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { buildVariant } from '../support/variant-build.ts';

const INPUTS = 60;
const directory = createScratchDirectory();
const runFuzzer = (ids, inputs, build) =>
  fuzzParsers(ids, { seed: 1, inputs, build, corpus: mkdtempSync(`${directory}/corpus-`) });

// parsers.test.ts runs the file parsers' fuzzer with a small input count.
test.each([...groupIdsByFamily(allSets)])('a short run on %s finds no fault', async (_, ids) => {
  expect(await runFuzzer(ids, INPUTS)).toBeGreaterThanOrEqual(INPUTS);
});

test('a short run on the kernels finds no fault', async () => {
  expect(await fuzzKernels({ seconds: 3, seed: 1 })).toBeGreaterThan(1000);
});

describe('with injected faults', () => {
  let build;
  beforeAll(async () => {
    build = await buildVariant(directory, {
      preset: 'ref-sanitize-clang',
      targets: ['fuzz-parsers', 'headsign-kat'],
      faults: [
        // Injected fault: verification accepts every invalid signature.
        {
          point: 'scheme_status',
          operands: ['status'],
          code: 'if (status == HEADSIGN_INVALID_SIGNATURE) { return HEADSIGN_OK; }',
        },
        // Signing accesses the last byte of the salt if PAST is 0, or one byte beyond if PAST is 1.
        {
          point: 'mirith_salt_allocated',
          operands: ['salt', 'length'],
          code: `char *getenv(const char *); const char *past = getenv("PAST");
            if (past && salt) { ((volatile uint8_t *)salt)[length + *past - '1'] ^= 0; }`,
        },
      ],
    });
  });

  test('the fuzzer detects a faulty verifier that passes on the initial corpus', async () => {
    expect(await runFuzzer([ID], 0, build)).toBeLessThanOrEqual(2);
    await expect(runFuzzer([ID], INPUTS, build)).rejects.toThrow(/INITED[^]*deadly signal/);
  });

  test('AddressSanitizer detects an access one byte past an arena allocation', async () => {
    const runKatProgram = (PAST) =>
      runCommand(`${build}/headsign-kat`, [ID, '1'], { env: { ...process.env, PAST } });
    expect(await runKatProgram('0')).toContain('count = 0');
    await expect(runKatProgram('1')).rejects.toThrow('use-after-poison');
  });
});
