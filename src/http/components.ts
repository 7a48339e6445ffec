// Lists the components that a signature must cover, and builds a request's `RequestDescriptor`.
import type { RequestDescriptor } from 'http-message-sig';
import { createTypeError } from '../keys/arguments.ts';

/** These headers change the meaning of a request, so they must be covered when they are present. */
const SENSITIVE_HEADERS = ['content-type', 'content-encoding', 'authorization'];

export const URL_COMPONENTS = ['@authority', '@path', '@query'];

export const getRequiredComponents = ({ headers }: Request) => [
  '@method',
  ...URL_COMPONENTS,
  'content-digest',
  ...SENSITIVE_HEADERS.filter((name) => headers.has(name)),
];

/** Whether `method` is GET or HEAD, for which the Fetch standard allows no body. */
export const isBodilessMethod = ({ method }: Request) => method === 'GET' || method === 'HEAD';

export function checkRequest(request: unknown): asserts request is Request {
  // `instanceof` would reject a Request of another realm or of a framework.
  const { url, bodyUsed, body } = (request ?? {}) as Partial<Request>;
  if (typeof url !== 'string' || typeof bodyUsed !== 'boolean') {
    throw createTypeError('request', 'a Request', request);
  }
  if (bodyUsed) throw createTypeError('request.bodyUsed', 'false', true);
  if (body?.locked) throw createTypeError('request.body.locked', 'false', true);
}

/**
 * Returns the descriptor of `request` with `headers` as its only fields. It omits the URL's
 * fragment, which is never sent.
 */
export function describeRequest(request: Request, headers: [string, string][]): RequestDescriptor {
  return {
    kind: 'request',
    method: request.method,
    targetUri: request.url.split('#', 1)[0]!,
    fields: headers.map(([name, value]) => ({ name, value })),
  };
}
