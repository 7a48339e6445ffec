// Verifies a request's bearer token against the JWK Set in the environment variable TOKEN_KEYS.
import { HeadsignError, importKeySet, type PublicKey } from 'headsign/mqom';
import { type JwtClaims, verifyJwt } from 'headsign/jose';

const REJECTION_CODES = ['INVALID_TOKEN', 'UNKNOWN_KEY', 'TOKEN_EXPIRED', 'CLAIM_MISMATCH'];

let keys: PublicKey[] | undefined;

/** @returns The token's claims, or the response that rejects the request. */
export async function authenticate(request: Request): Promise<JwtClaims | Response> {
  if (!process.env.TOKEN_KEYS) throw new Error('TOKEN_KEYS is not set');
  keys ??= await importKeySet(JSON.parse(process.env.TOKEN_KEYS) as { keys: unknown[] }, {
    algorithms: ['mqom3-cat1-gf16-fast-ot+ed25519'],
  });
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1] ?? '';
  try {
    const expected = { issuer: 'sso', audience: 'orders' };
    return (await verifyJwt(keys, token, expected)).payload;
  } catch (error) {
    if (!(error instanceof HeadsignError && REJECTION_CODES.includes(error.code))) throw error;
    return new Response(error.code, { status: 401, headers: { 'www-authenticate': 'Bearer' } });
  }
}
