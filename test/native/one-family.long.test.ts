import { expect, test } from 'vitest';
import { getExpectedDigest, computeSha256Hex } from '../../scripts/kat/targets.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { familySets } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { buildVariant } from '../support/variant-build.ts';

const directory = createScratchDirectory();

test.each(familySets)(
  '$family builds as the only family, with the tools',
  async ({ id, family }) => {
    const options = [`-DHEADSIGN_FAMILIES=${family}`];
    const build = await buildVariant(directory, { preset: 'avx2', targets: ['all'], options });
    expect(await runCommand(`${build}/test-kernels`, [])).toMatch(/comparisons agree/);
    expect(computeSha256Hex(await runCommand(`${build}/headsign-kat`, [id, '1']))).toBe(
      getExpectedDigest(id, 1),
    );
  },
);
