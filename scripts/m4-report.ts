// npm run m4 [-- ID...]: instructions, memory and code size on the Cortex-M4.
// With --write it also writes the report to docs/native.md.
import { parseArgs } from 'node:util';
import { selectLowestCost, fitsInM4Memory, getVariantKey } from './families/selection.ts';
import { loadBuiltPackage } from './lib/built.ts';
import { measureM4 } from './lib/m4.ts';
import { buildPreset } from './lib/native.ts';
import { resolveFromRoot } from './lib/paths.ts';
import { mapItemsConcurrently, runMain, runCommand } from './lib/process.ts';
import { writeSections } from './lib/sections.ts';
import { formatTable, formatInteger } from './lib/table.ts';

/**
 * Matches the ids that are reported by default, in addition to the lowest-cost parameter set of
 * each variant.
 */
const MIRITH_DEFAULTS = /^mirith-(hypercube-\w+|Ia)-(fast|short)$/;

async function formatCostTable(ids: string[]): Promise<string> {
  const rows = await mapItemsConcurrently(ids, async (id) => {
    const { keygen, sign, verify } = await measureM4(id);
    return [
      id,
      ...[keygen, sign, verify].map((cost) => (cost.instructions / 1e6).toFixed(1)),
      ...[sign, verify].map((cost) => formatInteger(cost.stackBytes + cost.workspaceBytes)),
    ];
  });
  return formatTable(
    [
      'algorithm',
      'keygen, M instr.',
      'sign, M instr.',
      'verify, M instr.',
      'sign, bytes',
      'verify, bytes',
    ],
    rows,
  );
}

/** Formats the size of code and constants for each source directory. */
async function formatCodeSizeTable(): Promise<string> {
  const buildDirectory = await buildPreset('m4');
  // Removes the stale objects of renamed sources, which would otherwise be counted.
  await runCommand('ninja', ['-t', 'cleandead'], { cwd: buildDirectory });
  const listing = await runCommand(
    'find',
    [
      'CMakeFiles/headsign.dir',
      'CMakeFiles/headsign-xkcp.dir',
      '-name',
      '*.obj',
      '-exec',
      'arm-none-eabi-size',
      '{}',
      '+',
    ],
    { cwd: buildDirectory },
  );
  const sizes = new Map<string, number>();
  for (const [, text, path] of listing.matchAll(/^\s*(\d+)\s.*\.dir\/(\S+)$/gm)) {
    const directory = path!.includes('XKCP') ? 'XKCP' : `native/${path!.replace(/\/[^/]+$/, '')}`;
    sizes.set(directory, (sizes.get(directory) ?? 0) + Number(text));
  }
  return formatTable(
    ['part', 'code and constants, bytes'],
    [...sizes]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([directory, bytes]) => [directory, formatInteger(bytes)]),
  );
}

await runMain(async () => {
  const { values, positionals } = parseArgs({
    options: { write: { type: 'boolean' } },
    allowPositionals: true,
  });
  const all = Object.values((await loadBuiltPackage()).headsign.algorithms).filter(fitsInM4Memory);
  const defaults = all.filter(
    (algorithm) =>
      MIRITH_DEFAULTS.test(algorithm.id) ||
      selectLowestCost(all, getVariantKey).includes(algorithm),
  );
  const ids = positionals.length > 0 ? positionals : defaults.map(({ id }) => id);
  const report = `${await formatCostTable(ids)}\n\n${await formatCodeSizeTable()}`;
  console.log(report);
  if (values.write) await writeSections(resolveFromRoot('docs/native.md'), { m4: report });
  return 0;
});
