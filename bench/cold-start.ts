// Measures the time from importing the package to the first verified signature, in a new Node
// process.
import { runCommand } from '../scripts/lib/process.ts';
import { DEFAULT_ID } from './algorithms.ts';
import { getEntryUrl, type Tree } from './tree.ts';

/** FAEST is included because it derives its tables on first use. */
const IDS = [DEFAULT_ID, 'faest3-128f'] as const;
const PROCESS_COUNT = 7;

/** Times in milliseconds. */
export interface ColdStart {
  algorithm: string;
  total: number;
  import: number;
  /** The time to compile the module and import the public key. */
  key: number;
  verify: number;
}

const selectFastestStart = (runs: ColdStart[]) => runs.toSorted((a, b) => a.total - b.total)[0]!;

const formatBytesLiteral = (bytes: Uint8Array) => `Uint8Array.of(${bytes.join()})`;

/** Returns the times of the fastest of `processCount` cold starts. */
export async function measureColdStart(
  tree: Tree,
  algorithm: (typeof IDS)[number],
  processCount: number,
): Promise<ColdStart> {
  const { publicKey, secretKey } = await tree.headsign.generateKeyPair(algorithm);
  const { family } = tree.headsign.algorithms[algorithm];
  const message = new Uint8Array(32);
  const inputs = [publicKey.toBytes(), message, await secretKey.sign(message)];
  const script = `
    const [bytes, message, signature] = [${inputs.map(formatBytesLiteral).join()}];
    const timestamps = [performance.now()];
    const { importPublicKey } = await import(${JSON.stringify(getEntryUrl(tree.root, family))});
    timestamps.push(performance.now());
    const key = await importPublicKey('${algorithm}', bytes);
    timestamps.push(performance.now());
    if (!(await key.verify({ message, signature }))) process.exit(1);
    timestamps.push(performance.now());
    console.log(JSON.stringify(timestamps));`;
  const runs: ColdStart[] = [];
  for (let i = 0; i < processCount; i++) {
    const output = await runCommand(process.execPath, ['--input-type=module', '--eval', script]);
    const [start, imported, keyLoaded, end] = JSON.parse(output) as [
      number,
      number,
      number,
      number,
    ];
    runs.push({
      algorithm,
      total: end - start,
      import: imported - start,
      key: keyLoaded - imported,
      verify: end - keyLoaded,
    });
  }
  return selectFastestStart(runs);
}

/** Runs one round, and returns each algorithm's fastest cold start, including `previous`. */
export async function measureColdStarts(
  tree: Tree,
  previous: ColdStart[] = [],
): Promise<ColdStart[]> {
  const rows: ColdStart[] = [];
  for (const [i, id] of IDS.entries()) {
    const current = await measureColdStart(tree, id, PROCESS_COUNT);
    rows.push(selectFastestStart([current, ...previous.slice(i, i + 1)]));
  }
  return rows;
}
