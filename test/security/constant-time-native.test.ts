import { describe, expect, test } from 'vitest';
import { buildPreset } from '../../scripts/lib/native.ts';
import { ID } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { variantSets } from '../support/targets.ts';
import { runUnderValgrind } from '../support/valgrind.ts';
import { buildVariant, LEAKS } from '../support/variant-build.ts';

const directory = createScratchDirectory();
const ids = variantSets.map(({ id }) => id);

describe.each(['ref', 'avx2'])('%s has no secret-dependent branch or address', (name) => {
  test.each([[[]], [['--low-memory']]])('with the flags %j', async (flags) => {
    const buildDirectory = await buildPreset(`${name}-valgrind`, 'test-constant-time');
    expect(await runUnderValgrind(buildDirectory, [...flags, ...ids])).toContain(
      `${ids.length} algorithms`,
    );
  });
});

test.each([
  ['branch', 'Conditional jump or move depends on uninitialised'],
  ['index', 'Use of uninitialised value'],
])('an injected secret-dependent %s is detected', async (kind, report) => {
  const buildDirectory = await buildVariant(directory, {
    preset: 'ref-valgrind',
    targets: ['test-constant-time'],
    faults: [LEAKS[kind]],
  });
  await expect(runUnderValgrind(buildDirectory, [ID])).rejects.toThrow(report);
});
