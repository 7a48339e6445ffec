#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { bench } from './bench.ts';
import { type Command, parseArguments, rejectUnsafeArguments } from './command.ts';
import { describeError, UsageError } from './errors.ts';
import { EXIT_ERROR, EXIT_SUCCESS } from './exit-status.ts';
import { inspect } from './inspect.ts';
import { kat } from './kat.ts';
import { keygen } from './keygen.ts';
import { list } from './list.ts';
import { pubkey } from './pubkey.ts';
import { redactSecret } from './secrets.ts';
import { sign } from './sign.ts';
import { printDiagnostic, printLines } from './terminal.ts';
import { verify } from './verify.ts';

const commands = new Map<string, Command>(
  Object.entries({ keygen, sign, verify, pubkey, inspect, list, bench, kat }),
);

const HELP = `Usage: headsign COMMAND [OPTION]...

Post-quantum signatures for files.

${[...commands].map(([name, { summary }]) => `  ${name.padEnd(8)} ${summary}`).join('\n')}

"headsign COMMAND --help" describes a command, and "headsign --version" prints the version.`;

function printText(text: string): number {
  printLines(...text.split('\n'));
  return EXIT_SUCCESS;
}

function readVersion(): string {
  // The path is relative to dist/cli.js, the bundle of this file.
  const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

function getCommand(name: string): Command {
  const command = commands.get(name);
  if (command) return command;
  const expected = `expected one of ${[...commands.keys()].join(', ')}`;
  if (name.startsWith('-'))
    throw new UsageError(`the command must precede its options; ${expected}`);
  throw new UsageError(`unknown command ${redactSecret(name)}; ${expected}`);
}

async function main(argv: string[]): Promise<number> {
  const [name, ...rest] = argv;
  try {
    rejectUnsafeArguments(argv);
    if (name === undefined) {
      process.stderr.write(`${HELP}\n`);
      return EXIT_ERROR;
    }
    if (['help', '--help', '-h'].includes(name)) {
      return printText(rest[0] ? getCommand(rest[0]).help : HELP);
    }
    if (name === '--version') return printText(readVersion());
    const command = getCommand(name);
    const args = parseArguments(command, rest);
    return args.options.has('help') ? printText(command.help) : await command.run(args);
  } catch (error) {
    const topic = commands.has(name!) ? `${name} ` : '';
    const hint = error instanceof UsageError ? ` (see "headsign ${topic}--help")` : '';
    printDiagnostic(describeError(error) + hint);
    return EXIT_ERROR;
  }
}

// An unhandled 'error' event would exit with status 1, which means an invalid signature.
// `writeStandardOutput` receives the same error through its callback.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

const status = await main(process.argv.slice(2));
// `EXIT_SUCCESS` must not overwrite an exit code that `reportOutputError` has set.
if (status !== EXIT_SUCCESS) process.exitCode = status;
