// Creates the error for a worker that did not start, with a hint for its cause.
import { HeadsignError } from '../core.ts';

/** The fallback reason: a browser's error event for a script load failure has no `message`. */
const NOT_LOADED = 'its script was blocked or did not load';

/** Returns the message of `cause`, an error or an error event. */
export function getErrorMessage(cause: unknown): string {
  return (cause as Partial<Error> | null | undefined)?.message || NOT_LOADED;
}

function getStartHint(isCustom: boolean, reason: string, cause: unknown): string {
  const { name, code, permission } = (cause ?? {}) as Record<string, unknown>;
  if (code === 'ERR_ACCESS_DENIED') {
    const flag = permission === 'FileSystemRead' ? '--allow-fs-read' : '--allow-worker';
    return `Node's permission model requires ${flag}`;
  }
  // Chromium and Safari report "TrustedScriptURL", and Firefox reports "Sink type mismatch".
  if (/TrustedScriptURL|Sink type/.test(reason)) {
    return 'Under Trusted Types, createWorker must start headsign/worker from a TrustedScriptURL';
  }
  if (reason === NOT_LOADED || name === 'SecurityError') {
    return isCustom
      ? 'Serve headsign/worker from this origin, at a URL that any Content Security Policy allows in worker-src'
      : 'A Content Security Policy must allow blob: in worker-src; under a stricter one, serve headsign/worker and pass createWorker';
  }
  return isCustom
    ? 'createWorker must start a new worker on the headsign/worker of this version'
    : 'The methods of PublicKey and SecretKey run without a worker';
}

export function createStartError(
  isCustom: boolean,
  reason: string,
  cause?: unknown,
): HeadsignError {
  const hint = getStartHint(isCustom, reason, cause);
  const message = `A worker could not start: ${reason.replace(/\.$/, '')}. ${hint}`;
  return new HeadsignError('WORKER_UNAVAILABLE', message, { cause });
}
