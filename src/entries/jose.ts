// `headsign/jose`: exports key ids, JWK Sets, tokens and protected keys, for keys from any entry
// point. It imports no family.
export type { PoolOption } from '../jose/arguments.ts';
export type { JwtClaims, RegisteredClaims } from '../jose/claims.ts';
export {
  type ProtectedHeader,
  signJws,
  type SignJwsOptions,
  type Verified,
  verifyJws,
} from '../jose/jws.ts';
export { keyId } from '../jose/key-id.ts';
export type { KeyHint, KeyResolver, Keys } from '../jose/key-selection.ts';
export { exportKeySet, type KeySet } from '../jose/key-set.ts';
export { decryptKey, encryptKey } from '../jose/protected-key.ts';
export { createRemoteKeySet, type RemoteKeySetOptions } from '../jose/remote-key-set.ts';
export { signJwt, type SignJwtOptions } from '../jose/sign-jwt.ts';
export { verifyJwt, type VerifyJwtOptions } from '../jose/verify-jwt.ts';
export type { WrappingKey } from '../jose/wrapping-key.ts';
