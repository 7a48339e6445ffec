import { expect, test } from 'vitest';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { hostTargets, variantSets } from './targets.ts';

const ids = variantSets.map(({ id }) => id);

/** `compilers` maps each preset to its compiler. */
export function defineSanitizerTests(compilers) {
  test.each(hostTargets.map((name) => [name, compilers[nativeTargets[name].preset]]))(
    '%s satisfies the contracts of headsign.h under ASan and UBSan with %s',
    async (name, compiler) => {
      const target = {
        ...nativeTargets[name],
        preset: `${nativeTargets[name].preset}-sanitize-${compiler}`,
      };
      expect(await runTool(target, 'test-kernels')).toMatch(/comparisons agree/);
      expect(await runTool(target, 'test-api', ids)).toMatch(/^\d+ checks passed/);
      expect(await runTool(target, 'headsign-kat', [ids[0], '2'])).toContain('count = 1');
    },
    1_200_000,
  );
}
