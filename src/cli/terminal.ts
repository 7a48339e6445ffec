// Writes to standard output and standard error. Text is escaped, so that no input can control the
// terminal.
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { describeError, getErrorCode } from './errors.ts';
import { EXIT_ERROR } from './exit-status.ts';
import { STANDARD_OUTPUT } from './paths.ts';

/** Control characters, and invisible characters that reorder or break a line. */
const UNSAFE_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

export const escapeControlCharacters = (text: string) =>
  text.replace(UNSAFE_CHARACTERS, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes all of `content` unescaped, or rejects. */
export async function writeStandardOutput(content: string | Uint8Array): Promise<void> {
  // For a file, `process.stdout` ignores a partial write. `process.stdout` is required for a pipe
  // or a terminal, whose descriptor may be non-blocking.
  if (!(process.stdout instanceof Socket)) return writeFileSync(STANDARD_OUTPUT, content);
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  process.stdout.write(content, (error) => (error ? reject(error) : resolve()));
  return promise;
}

let hasOutputFailed = false;

/**
 * Reports `error` for the first failed write. A reader that exits early, such as `head`, is not a
 * failure.
 */
export function reportOutputError(error: unknown): void {
  if (!hasOutputFailed && getErrorCode(error) !== 'EPIPE') {
    printDiagnostic(`standard output: ${describeError(error)}`);
    process.exitCode ||= EXIT_ERROR;
  }
  hasOutputFailed = true;
}

/** A failed write sets the exit status but does not throw, so the remaining files are processed. */
export function printLines(...lines: string[]): void {
  if (hasOutputFailed) return;
  const text = lines.map((line) => `${escapeControlCharacters(line)}\n`).join('');
  writeStandardOutput(text).catch(reportOutputError);
}

/** Prints `message`, an error or a warning, on standard error. */
export function printDiagnostic(message: string): void {
  process.stderr.write(`headsign: ${escapeControlCharacters(message)}\n`);
}

/**
 * Pads `cells` to `widths`. The first column is left-aligned, and all other columns are
 * right-aligned.
 */
export function formatRow(cells: readonly string[], widths: readonly number[]): string {
  return cells
    .map((cell, i) => (i === 0 ? cell.padEnd(widths[i]!) : cell.padStart(widths[i]!)))
    .join('  ');
}
