import { expect, test } from 'vitest';
import { createScratchDirectory } from '../support/scratch.ts';
import { levelSets, variantSets } from '../support/targets.ts';
import { runUnderValgrind } from '../support/valgrind.ts';
import { buildVariant } from '../support/variant-build.ts';

const directory = createScratchDirectory();
const ids = [...new Set([...levelSets, ...variantSets])].map(({ id }) => id);

const builds = ['ref', 'avx2'].flatMap((backend) =>
  ['gcc', 'clang-22'].flatMap((compiler) =>
    ['-O2', '-O3', '-Os'].map((level) => [backend, compiler, level]),
  ),
);

test.each(builds)('%s is constant time with %s %s', async (backend, compiler, level) => {
  const buildDirectory = await buildVariant(directory, {
    preset: `${backend}-valgrind`,
    targets: ['test-constant-time'],
    options: [`-DCMAKE_C_COMPILER=${compiler}`, `-DCMAKE_C_FLAGS_RELEASE=${level}`],
  });
  expect(await runUnderValgrind(buildDirectory, ids)).toContain(`${ids.length} algorithms`);
});
