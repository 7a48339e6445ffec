// Creates the errors for a rejected request. They have an HTTP `status`, unlike the errors for the
// server's invalid arguments.
import { HeadsignError } from '../errors.ts';

const STATUS_BY_CODE = {
  INVALID_ARGUMENT: 400,
  UNKNOWN_KEY: 401,
  INVALID_SIGNATURE: 401,
  REQUEST_EXPIRED: 401,
  REQUEST_REPLAYED: 401,
  MESSAGE_TOO_LARGE: 413,
};

/** Creates a `HeadsignError` whose `status` is the HTTP response status for `code`. */
export const createRequestError = (
  code: keyof typeof STATUS_BY_CODE,
  message: string,
  options?: ErrorOptions,
) => Object.assign(new HeadsignError(code, message, options), { status: STATUS_BY_CODE[code] });

export const createMalformedError = (message: string, options?: ErrorOptions) =>
  createRequestError('INVALID_ARGUMENT', message, options);

/**
 * Returns the plain-text response, with status 400, 401 or 413, for an `error` of `verifyRequest`.
 * @throws `error` itself if it is a server-side error, such as an invalid option or
 * `KEY_SET_UNAVAILABLE`.
 * @example
 * ```ts
 * return verifyRequest(keys, request, { replayStore }).then(handleRequest, createErrorResponse);
 * ```
 */
export function createErrorResponse(error: unknown): Response {
  if (!(error instanceof HeadsignError && 'status' in error)) throw error;
  const status = error.status as number;
  // RFC 9110 requires a challenge with status 401.
  const headers: Record<string, string> = status === 401 ? { 'www-authenticate': 'Headsign' } : {};
  return new Response(`${error.code}: ${error.message}\n`, { status, headers });
}
