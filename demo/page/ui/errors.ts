// Creates error messages for end users, which replace the library's developer-oriented environment
// errors.
import { type ErrorCode, HeadsignError } from 'headsign';
import { hasWasm, NO_WASM_MESSAGE, NO_WEBCRYPTO_MESSAGE } from '../browser-support.ts';

const RETRY_HINT =
  'Check your connection and try again. If that fails, download any key that you want to keep, and reload the page.';

export const NO_WORKER_MESSAGE = `A Web Worker of this page could not start. ${RETRY_HINT}`;

const MESSAGES: Partial<Record<ErrorCode, string>> = {
  WORKER_UNAVAILABLE: NO_WORKER_MESSAGE,
  WASM_UNAVAILABLE: hasWasm
    ? `The WebAssembly module for this algorithm failed to load. ${RETRY_HINT}`
    : NO_WASM_MESSAGE,
  WEBCRYPTO_UNAVAILABLE: isSecureContext
    ? 'This browser’s WebCrypto does not support a required algorithm. Hybrid keys require Ed25519 support.'
    : NO_WEBCRYPTO_MESSAGE,
  OUT_OF_MEMORY: 'The browser is out of memory. Close some tabs and try again.',
  INTERNAL: 'An internal error stopped the operation. Try again.',
};

export function getErrorMessage(error: unknown): string {
  const mappedMessage = error instanceof HeadsignError && MESSAGES[error.code];
  const message = mappedMessage || (error instanceof Error ? error.message : String(error));
  // An argument error starts with the argument's name, such as "passphrase must not".
  const sentence = message.replace(/^(?=(comment|name|passphrase) must )/, 'The ');
  return /[.?]$/.test(sentence) ? sentence : `${sentence}.`;
}
