// npm run kat:matrix: checks the known-answer tests of each algorithm on each target.
// The exit status is 1 if any cell differs, fails or cannot run.
import { parseArgs } from 'node:util';
import { parseRecordCount } from '../src/kat/generate.ts';
import { fitsInM4Memory, isLowCost } from './families/selection.ts';
import {
  getExpectedDigest,
  generateRspText,
  MAIN_TARGETS,
  resolveAlgorithm,
  parseTarget,
  computeSha256Hex,
  type Target,
} from './kat/targets.ts';
import { loadBuiltPackage } from './lib/built.ts';
import { mapItemsConcurrently, runMain, getErrorMessage } from './lib/process.ts';
import { formatTable } from './lib/table.ts';
import { UnavailableError } from './lib/toolchain.ts';

const failureReasons = new Set<string>();

async function checkCell(target: Target, id: string, recordCount: number): Promise<string> {
  if (target === 'm4' && !fitsInM4Memory(await resolveAlgorithm(id))) return 'too large';
  try {
    const digest = computeSha256Hex(await generateRspText(target, id, recordCount));
    // Without a stored digest, the output of `ref` is the expected value and is itself unchecked.
    const expected = getExpectedDigest(id, recordCount);
    if (!expected && target === 'ref') return 'basis';
    return digest === (expected ?? computeSha256Hex(await generateRspText('ref', id, recordCount)))
      ? 'ok'
      : 'DIFFERS';
  } catch (error) {
    failureReasons.add(`${target}: ${getErrorMessage(error).slice(0, 300)}`);
    return error instanceof UnavailableError ? 'not run' : 'FAILED';
  }
}

async function selectAlgorithms(
  requestedIds: string[] | undefined,
  all: boolean,
): Promise<string[]> {
  if (requestedIds)
    return (await Promise.all(requestedIds.map(resolveAlgorithm))).map(({ id }) => id);
  const algorithms = Object.values((await loadBuiltPackage()).headsign.algorithms);
  const selected = algorithms.filter((algorithm) => all || isLowCost(algorithm));
  if (!all)
    console.error(
      `${selected.length} of ${algorithms.length} algorithms; --all adds the slow ones.`,
    );
  return selected.map(({ id }) => id);
}

await runMain(async () => {
  const { values } = parseArgs({
    options: {
      target: { type: 'string', multiple: true },
      algorithm: { type: 'string', multiple: true },
      count: { type: 'string', default: '1' },
      all: { type: 'boolean', default: false },
    },
  });
  const targets = values.target?.map(parseTarget) ?? MAIN_TARGETS;
  const recordCount = parseRecordCount(values.count);
  const rows = await mapItemsConcurrently(
    await selectAlgorithms(values.algorithm, values.all),
    async (id) => {
      const cells: string[] = [];
      for (const target of targets) cells.push(await checkCell(target, id, recordCount));
      return { id, cells };
    },
  );
  console.log(
    formatTable(
      ['algorithm', ...targets],
      rows.map(({ id, cells }) => [id, ...cells]),
    ),
  );
  for (const reason of failureReasons) console.error(reason);
  return rows.every(({ cells }) =>
    cells.every((text) => ['ok', 'basis', 'too large'].includes(text)),
  )
    ? 0
    : 1;
});
