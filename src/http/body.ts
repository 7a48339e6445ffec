// Reads a request's body, and checks it against Content-Digest (RFC 9530).
import { computeDigest } from './digest.ts';
import { createMalformedError, createRequestError } from './errors.ts';
import { decodeByteSequence, splitMembers } from './fields.ts';

/** The algorithms that RFC 9530 does not deprecate. */
const DIGEST_ALGORITHMS = ['sha-256', 'sha-512'];

export type Digests = [algorithm: string, digest: Uint8Array][];

export function checkBodyLength(length: number, maxBodyBytes: number): void {
  if (length > maxBodyBytes) {
    const message = `The body must be at most ${maxBodyBytes} bytes; received at least ${length}`;
    throw createRequestError('MESSAGE_TOO_LARGE', message);
  }
}

/**
 * Reads the body of `request`. Throws `MESSAGE_TOO_LARGE` at the first chunk that exceeds a total
 * of `maxBodyBytes`, regardless of Content-Length. The chunks are copied into one growing buffer,
 * because workerd allocates kilobytes even for a one-byte chunk.
 */
export async function readBody(request: Request, maxBodyBytes: number) {
  // Firefox has no `Request.body`. In Firefox, `request` is constructed locally, so its body is
  // already in memory.
  const stream = request.body === undefined ? (await request.blob()).stream() : request.body;
  let buffer = new Uint8Array(0);
  let length = 0;
  const reader = stream?.getReader();
  while (reader) {
    const { done, value } = await reader.read().catch((cause: unknown) => {
      throw createMalformedError('request.body could not be read', { cause });
    });
    if (done) break;
    const end = length + value.length;
    checkBodyLength(end, maxBodyBytes);
    if (end > buffer.length) {
      const larger = new Uint8Array(Math.min(Math.ceil(end * 1.25), maxBodyBytes));
      larger.set(buffer);
      buffer = larger;
    }
    buffer.set(value, length);
    length = end;
  }
  return buffer.subarray(0, length);
}

export function parseContentDigest(field: string | null): Digests {
  // As RFC 8941 requires, the last member of each name replaces the earlier members of that name.
  const members = new Map(splitMembers(field).map(({ name, value }) => [name, value]));
  const digests = DIGEST_ALGORITHMS.filter((name) => members.has(name)).map(
    (name) => [name, decodeByteSequence(members.get(name)!)] as const,
  );
  if (digests.length > 0 && digests.every(([, digest]) => digest)) return digests as Digests;
  throw createMalformedError('Content-Digest must have sha-256 or sha-512 as a byte sequence');
}

export async function checkContentDigest(
  digests: Digests,
  body: Uint8Array<ArrayBuffer>,
): Promise<void> {
  for (const [algorithm, expected] of digests) {
    const actual = await computeDigest(algorithm, body);
    if (actual.toHex() !== expected.toHex()) {
      const message = `The body does not match the ${algorithm} of Content-Digest`;
      throw createRequestError('INVALID_SIGNATURE', message);
    }
  }
}
