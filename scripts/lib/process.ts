import { spawn, type SpawnOptions } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join } from 'node:path';

/** Maximum length of the output tail that a failed command's error message includes. */
const MAX_ERROR_OUTPUT_LENGTH = 4000;

/** Returns the first match for `command` on PATH. */
export function findExecutable(command: string): string | undefined {
  const directories = (process.env.PATH ?? '').split(delimiter);
  return directories.map((directory) => join(directory, command)).find((path) => existsSync(path));
}

/** Resolves to the standard output of `command`, or rejects with its exit status and output. */
export function runCommand(
  command: string,
  args: readonly string[],
  options: SpawnOptions = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
    let stdout = '';
    let stderr = '';
    child.stdout?.setEncoding('utf8').on('data', (text: string) => (stdout += text));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (stderr += text));
    child.on('error', reject);
    child.on('close', (code, signal) => {
      const output = (stdout + stderr).slice(-MAX_ERROR_OUTPUT_LENGTH).trim();
      if (code === 0) resolve(stdout);
      else reject(new Error(`${command} exited with ${code ?? signal}\n${output}`));
    });
  });
}

/** Maps `items` through `callback`, with at most one pending call for each CPU core. */
export async function mapItemsConcurrently<T, R>(
  items: readonly T[],
  callback: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const drainQueue = async () => {
    for (const [index, item] of queue) results[index] = await callback(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, drainQueue));
  return results;
}

export const getErrorMessage = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/**
 * Runs `main` and uses its result as the exit status. If `main` throws, prints the error message
 * and sets the exit status to 2.
 */
export async function runMain(main: () => Promise<number | undefined>): Promise<void> {
  try {
    process.exitCode = (await main()) ?? 0;
  } catch (error) {
    console.error(getErrorMessage(error));
    process.exitCode = 2;
  }
}

/** Creates the error for a command-line `value` of `name` that is not one of `choices`. */
export const createChoiceError = (name: string, value: string, choices: Iterable<string>) =>
  new Error(`Unknown ${name} "${value}"; expected one of ${[...choices].join(', ')}`);
