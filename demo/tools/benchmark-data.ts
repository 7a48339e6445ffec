import type { Results } from '../../bench/results.ts';
import targets from '../../bench/targets.json' with { type: 'json' };
import type { BenchmarkData } from '../page/choose/benchmark-data.ts';

const REFERENCE_RUNNERS = ['noble', 'liboqs-js'];

/** NIST categories by the number in a parameter set's name, from FIPS 204 and FIPS 205. */
const CATEGORIES: Record<string, number> = { 44: 2, 65: 3, 87: 5, 128: 1, 192: 3, 256: 5 };

function getCategory(name: string): number {
  const category = CATEGORIES[/^(?:ML|SLH)-DSA.*-(\d+)[sf]?$/.exec(name)?.[1] ?? ''];
  if (!category) throw new Error(`CATEGORIES has no entry for the reference algorithm ${name}`);
  return category;
}

/** Extracts the library's times in Chromium, and the standardised schemes' times in Node. */
export function extractBenchmarkData({ machine, rows }: Results): BenchmarkData {
  const timedRows = rows.flatMap(({ sign, verify, ...row }) =>
    sign && verify ? [{ ...row, times: { sign: sign.ms, verify: verify.ms } }] : [],
  );
  const libraryRows = timedRows.filter(({ runner }) => runner === 'chromium');
  const referenceRows = timedRows.filter(({ runner }) => REFERENCE_RUNNERS.includes(runner));
  const sizes = new Map(referenceRows.map((row) => [row.algorithm, row.signatureBytes]));
  const formatRuntimeName = (name: string) =>
    `${name} ${machine.versions[name.toLowerCase()]?.split('.')[0] ?? ''}`.trim();
  return {
    machine: `${machine.processor}, ${machine.cores} cores`,
    browser: formatRuntimeName('Chromium'),
    node: formatRuntimeName('Node'),
    grindingFamilies: targets.grinding,
    times: Object.fromEntries(libraryRows.map((row) => [row.algorithm, row.times])),
    references: [...sizes].map(([name, signatureBytes]) => ({
      name,
      category: getCategory(name),
      signatureBytes,
      libraries: referenceRows
        .filter((row) => row.algorithm === name)
        .map((row) => ({ name: row.runner, ...row.times })),
    })),
  };
}
