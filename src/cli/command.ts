// Declares the `Command` interface, and parses a command's arguments.
import { parseArgs } from 'node:util';
import { UsageError } from './errors.ts';
import { pathExists } from './paths.ts';
import { containsSecretKeyFile, redactSecret } from './secrets.ts';

export interface Arguments {
  /** The first value of each option that was passed. A boolean option has the empty string. */
  options: ReadonlyMap<string, string>;
  /** All values of each option, in order. */
  values: ReadonlyMap<string, readonly string[]>;
  operands: string[];
}

interface OptionDefinition {
  type: 'string' | 'boolean';
  short?: string;
  multiple?: boolean;
  allowEmpty?: boolean;
}

export interface Command {
  summary: string;
  help: string;
  options: Record<string, OptionDefinition>;
  /** Returns the exit status. */
  run(args: Arguments): number | Promise<number>;
}

const isOption = (arg: string) => arg.startsWith('-') && arg !== '-';

/** Rejects a secret key in `args`, and an option that may be a file name from a shell glob. */
export function rejectUnsafeArguments(args: string[]): void {
  if (containsSecretKeyFile(args)) {
    throw new UsageError(
      'an argument contains a secret key, which other processes can read; ' +
        'pass it as --key PATH, --key - or --key env:NAME',
    );
  }
  // A single `--` is checked like an option, because a glob can also match a file named `--`.
  const separatorIndex = args.indexOf('--');
  const optionCount = separatorIndex + (args.includes('--', separatorIndex + 1) ? 0 : 1);
  const options = separatorIndex < 0 ? args : args.slice(0, optionCount);
  const name = options.find((arg) => isOption(arg) && pathExists(arg));
  if (name !== undefined) {
    throw new UsageError(
      `${name} is both an option and a file in the working directory; put -- before the files`,
    );
  }
}

function validateOptionValue(
  definition: OptionDefinition,
  rawName: string,
  value: string | undefined,
  allowsLeadingDash: boolean | undefined,
): void {
  if (definition.type === 'boolean') {
    if (value === undefined) return;
    throw new UsageError(`${rawName} accepts no value; received ${redactSecret(value)}`);
  }
  if (value === undefined) throw new UsageError(`${rawName} requires a value`);
  if (value === '' && !definition.allowEmpty) {
    throw new UsageError(`${rawName} requires a value; received an empty string`);
  }
  if (!allowsLeadingDash && isOption(value)) {
    const prefix = rawName.startsWith('--') ? `${rawName}=` : rawName;
    throw new UsageError(
      `${rawName} requires a value; pass a value that starts with - as ${prefix}-...`,
    );
  }
}

export function parseArguments(command: Command, args: string[]): Arguments {
  const definitions: Command['options'] = {
    ...command.options,
    help: { type: 'boolean', short: 'h' },
  };
  // `strict` is false, because the errors of `parseArgs` quote arguments without redaction.
  const { tokens, positionals } = parseArgs({
    args,
    options: definitions,
    strict: false,
    tokens: true,
  });
  const values = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    const definition = Object.hasOwn(definitions, name) ? definitions[name] : undefined;
    if (!definition) throw new UsageError(`unknown option ${redactSecret(rawName)}`);
    if (values.has(name) && !definition.multiple) {
      throw new UsageError(`--${name} is repeated; expected at most one occurrence`);
    }
    // PEM text starts with dashes. `rejectUnsafeArguments` has already rejected a secret key.
    const isPemKey = name === 'key' && value?.startsWith('-----BEGIN');
    validateOptionValue(definition, rawName, value, inlineValue || isPemKey);
    values.set(name, [...(values.get(name) ?? []), value ?? '']);
  }
  if (positionals.includes('')) {
    throw new UsageError(`operand ${positionals.indexOf('') + 1} is an empty string`);
  }
  const options = new Map([...values].map(([name, [first]]) => [name, first!]));
  return { options, values, operands: positionals };
}

export function getRequiredOption({ options }: Arguments, name: string): string {
  const value = options.get(name);
  if (value === undefined) throw new UsageError(`--${name} is required`);
  return value;
}

export function getFileOperands({ operands }: Arguments): string[] {
  if (operands.length === 0) throw new UsageError('expected at least one FILE operand');
  return operands;
}

/**
 * Throws `UsageError` if `operands` is not empty. `hint` names the option that was probably
 * intended.
 */
export function rejectOperands({ operands: [operand] }: Arguments, hint: string): void {
  if (operand === undefined) return;
  throw new UsageError(`unexpected operand ${redactSecret(operand)}; ${hint}`);
}

export function rejectConflictingOptions({ options }: Arguments, first: string, second: string) {
  if (!options.has(first) || !options.has(second)) return;
  throw new UsageError(`--${first} cannot be combined with --${second}`);
}
