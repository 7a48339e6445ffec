// Reads a passphrase from the environment or the terminal. Standard input is reserved for data.
import { closeSync, openSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ReadStream } from 'node:tty';
import { getErrorCode } from './errors.ts';
import { PASSPHRASE_VARIABLE } from './secrets.ts';
import { escapeControlCharacters } from './terminal.ts';

const [TERMINAL_INPUT_PATH, TERMINAL_OUTPUT_PATH] =
  process.platform === 'win32' ? ['\\\\.\\CONIN$', '\\\\.\\CONOUT$'] : ['/dev/tty', '/dev/tty'];

/** `hint` is appended to the error if there is no terminal. */
function openTerminal(hint: string) {
  try {
    const input = new ReadStream(openSync(TERMINAL_INPUT_PATH, 'r+'));
    return { input, output: openSync(TERMINAL_OUTPUT_PATH, 'r+') };
  } catch (cause) {
    const reason =
      getErrorCode(cause) === 'ERR_ACCESS_DENIED'
        ? `node --permission denies access to ${TERMINAL_INPUT_PATH}`
        : 'no terminal is available';
    throw new Error(`cannot prompt for a passphrase: ${reason}; ${hint}`, { cause });
  }
}

/** Reads one line for each of `prompts`. Echo is disabled before the first prompt is written. */
async function promptWithoutEcho(prompts: string[], noTerminalHint: string): Promise<string[]> {
  const { input, output } = openTerminal(noTerminalHint);
  using cleanup = new DisposableStack();
  cleanup.adopt(output, closeSync);
  cleanup.defer(() => input.destroy());
  // Without an output stream, readline edits the line and echoes nothing. Closing `editor` restores
  // the terminal's modes.
  using editor = createInterface({ input, terminal: true, historySize: 0 });
  // Ctrl-Z would suspend only this process, and npx or a parent script would wait indefinitely.
  editor.on('SIGTSTP', () => undefined);
  editor.on('SIGINT', () => {
    editor.close();
    writeSync(output, '\n');
    // Signals the process group, as the terminal driver does, so that a parent script also stops.
    process.kill(0, 'SIGINT');
  });
  const lines = editor[Symbol.asyncIterator]();
  const responses: string[] = [];
  for (const prompt of prompts) {
    writeSync(output, escapeControlCharacters(prompt));
    const line = await lines.next();
    writeSync(output, '\n');
    if (line.done || line.value === '') throw new Error('no passphrase was entered');
    responses.push(line.value);
  }
  return responses;
}

function getEnvironmentPassphrase(): string | undefined {
  const passphrase = process.env[PASSPHRASE_VARIABLE];
  if (passphrase !== '') return passphrase;
  throw new Error(`${PASSPHRASE_VARIABLE} is an empty string; expected a passphrase`);
}

/**
 * Appends `PASSPHRASE_VARIABLE` to the message of a passphrase `error`, if that variable is set.
 */
export function addPassphraseOrigin(error: unknown): unknown {
  const isAboutPassphrase = ['WRONG_PASSPHRASE', 'INVALID_ARGUMENT'].includes(getErrorCode(error));
  if (!isAboutPassphrase || !(PASSPHRASE_VARIABLE in process.env)) return error;
  const message = `${(error as Error).message} (read from ${PASSPHRASE_VARIABLE})`;
  return new Error(message, { cause: error });
}

export async function readPassphrase(keyName: string): Promise<string> {
  return (
    getEnvironmentPassphrase() ??
    (await promptWithoutEcho([`Passphrase for ${keyName}: `], `set ${PASSPHRASE_VARIABLE}`))[0]!
  );
}

export async function readNewPassphrase(keyName: string): Promise<string> {
  const environmentPassphrase = getEnvironmentPassphrase();
  if (environmentPassphrase !== undefined) return environmentPassphrase;
  const [passphrase, confirmation] = await promptWithoutEcho(
    [`New passphrase for ${keyName}: `, 'Confirm the passphrase: '],
    `set ${PASSPHRASE_VARIABLE}, or pass --no-encrypt to write an unencrypted key`,
  );
  if (passphrase !== confirmation) throw new Error('the passphrase and its confirmation differ');
  return passphrase!;
}
