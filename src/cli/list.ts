import { SHORT_LIST } from '../short-list.ts';
import {
  type AlgorithmInfo,
  findAlgorithm,
  NON_HYBRID_ALGORITHMS,
  printCautions,
  resolveAlgorithms,
} from './algorithms.ts';
import type { Arguments, Command } from './command.ts';
import { UsageError } from './errors.ts';
import { EXIT_SUCCESS } from './exit-status.ts';
import { formatRow, printLines } from './terminal.ts';

const SHORT_LIST_ROWS = SHORT_LIST.map(({ id, audience }) => ({ ...findAlgorithm(id)!, audience }));

const COLUMN_TITLES = {
  id: 'algorithm',
  category: 'category',
  publicKeyBytes: 'public key',
  secretKeyBytes: 'secret key',
  maxSignatureBytes: 'max signature',
};
type Column = keyof typeof COLUMN_TITLES;
const ALL_COLUMNS = Object.keys(COLUMN_TITLES) as Column[];

/** Returns the header line, followed by one line for each of `rows`. */
function formatTable(rows: readonly AlgorithmInfo[], columns: readonly Column[]): string[] {
  const cells = [COLUMN_TITLES, ...rows].map((row) => columns.map((column) => String(row[column])));
  const widths = columns.map((_, i) => Math.max(...cells.map((line) => line[i]!.length)));
  return cells.map((line) => formatRow(line, widths));
}

function formatShortList(): string[] {
  const columns = ALL_COLUMNS.filter((column) => column !== 'secretKeyBytes');
  const [header, ...lines] = formatTable(SHORT_LIST_ROWS, columns);
  return [
    'None of these is a standard. For production use, choose a hybrid, whose id ends',
    'in +ed25519. A hybrid is never easier to forge than Ed25519.',
    '',
    header!,
    ...lines.flatMap((line, i) => [line, `    ${SHORT_LIST_ROWS[i]!.audience}`]),
    '',
    `"headsign list --all" shows all ${NON_HYBRID_ALGORITHMS.length}, and "headsign list mqom" one family.`,
  ];
}

function shouldPrintShortList({ options, operands }: Arguments): boolean {
  const selectors = [options.has('short'), options.has('all'), operands.length > 0].filter(Boolean);
  if (selectors.length > 1) {
    throw new UsageError('expected only one of --short, --all and ID or FAMILY operands');
  }
  if (selectors.length > 0) return options.has('short');
  // Piped or JSON output is parsed by a program, so it lists every algorithm by default.
  return process.stdout.isTTY && !options.has('json');
}

export const list: Command = {
  summary: 'list the recommended algorithms, or all of them',
  help: `Usage: headsign list [--json] [--short | --all | ID... | FAMILY...]

Prints algorithms with the NIST security category that their authors claim, from 1 to 5 (the
strongest), and their sizes in bytes. Known weaknesses are printed on standard error.

      --short  the recommended algorithms and their uses (default on a terminal)
      --all    every non-hybrid algorithm (default in a pipe and with --json). Each ID
               also has a hybrid, ID+ed25519
      --json   print JSON`,
  options: { short: { type: 'boolean' }, all: { type: 'boolean' }, json: { type: 'boolean' } },
  run(args) {
    const isShort = shouldPrintShortList(args);
    let rows = isShort ? SHORT_LIST_ROWS : NON_HYBRID_ALGORITHMS;
    if (args.operands.length > 0) rows = resolveAlgorithms(args.operands);
    if (args.options.has('json')) {
      printLines(JSON.stringify(rows));
      return EXIT_SUCCESS;
    }
    printLines(...(isShort ? formatShortList() : formatTable(rows, ALL_COLUMNS)));
    printCautions(rows);
    return EXIT_SUCCESS;
  },
};
