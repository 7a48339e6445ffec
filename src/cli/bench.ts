import { type AlgorithmId, generateKeyPair, selectedBuild } from '../entries/index.ts';
import { DEFAULT_ALGORITHM, NON_HYBRID_ALGORITHMS, resolveAlgorithms } from './algorithms.ts';
import type { Command } from './command.ts';
import { EXIT_SUCCESS } from './exit-status.ts';
import { formatRow, printLines } from './terminal.ts';

const WARM_UP_MS = 100;
const MEASURE_MS = 300;

async function measureMedianMs(operation: () => Promise<unknown>): Promise<number> {
  for (const end = performance.now() + WARM_UP_MS; performance.now() < end;) await operation();
  const samples: number[] = [];
  for (const end = performance.now() + MEASURE_MS; samples.length < 3 || performance.now() < end;) {
    const start = performance.now();
    await operation();
    samples.push(performance.now() - start);
  }
  return samples.sort((a, b) => a - b)[samples.length >> 1]!;
}

async function measureAlgorithm(id: AlgorithmId) {
  const { publicKey, secretKey } = await generateKeyPair(id);
  const message = new Uint8Array(32);
  const signature = await secretKey.sign(message);
  return {
    id,
    keygenMs: await measureMedianMs(() => generateKeyPair(id)),
    signMs: await measureMedianMs(() => secretKey.sign(message)),
    verifyMs: await measureMedianMs(async () => {
      if (!(await publicKey.verify({ message, signature }))) {
        throw new Error(`${id} rejected its own signature`);
      }
    }),
  };
}

function getDefaultIds(): AlgorithmId[] {
  const families = Map.groupBy(NON_HYBRID_ALGORITHMS, ({ family }) => family);
  return [...families.values().map(([first]) => first!.id), DEFAULT_ALGORITHM];
}

export const bench: Command = {
  summary: 'benchmark algorithms on this machine',
  help: `Usage: headsign bench [--json] [ID | FAMILY]...

Prints median times in milliseconds, on one thread and for a 32-byte message. With no operand, it
measures the first algorithm of each family and the default algorithm of keygen.

      --json   print JSON`,
  options: { json: { type: 'boolean' } },
  async run({ options, operands }) {
    const ids =
      operands.length > 0 ? resolveAlgorithms(operands).map(({ id }) => id) : getDefaultIds();
    if (options.has('json')) {
      const results = await Array.fromAsync(ids, measureAlgorithm);
      printLines(JSON.stringify({ build: selectedBuild(), results }));
      return EXIT_SUCCESS;
    }
    const header = [`algorithm (${selectedBuild()})`, 'keygen ms', 'sign ms', 'verify ms'];
    const widths = [Math.max(header[0]!.length, ...ids.map((id) => id.length)), 9, 9, 9];
    printLines(formatRow(header, widths));
    for (const id of ids) {
      const { keygenMs, signMs, verifyMs } = await measureAlgorithm(id);
      const times = [keygenMs, signMs, verifyMs].map((ms) => ms.toFixed(3));
      printLines(formatRow([id, ...times], widths));
    }
    return EXIT_SUCCESS;
  },
};
