// `headsign/http`: signed requests (RFC 9421 and RFC 9530), for keys from any entry point. It
// contains no family, and requires the package http-message-sig.
export { createErrorResponse } from '../http/errors.ts';
export {
  createMemoryReplayStore,
  type MemoryReplayStoreOptions,
  type ReplayStore,
} from '../http/replay-store.ts';
export { signRequest, type SignRequestOptions } from '../http/sign.ts';
export { type VerifiedRequest, verifyRequest, type VerifyRequestOptions } from '../http/verify.ts';
