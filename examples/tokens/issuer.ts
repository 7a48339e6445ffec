// The service that issues tokens. It serves `keySet` as JSON, at the verifiers' KEY_SET_URL.
import { exportKeySet, signJwt } from 'headsign/jose';
import { importPublicKey, importSecretKey, type JwkInput } from 'headsign/mqom';

const ALGORITHM = 'mqom3-cat1-gf16-fast-ot+ed25519';
const LIFETIME_SECONDS = 15 * 60;

/**
 * @param secretJwk The key that signs.
 * @param publicJwks Other keys to publish during a rotation: the next one or the previous one.
 */
export async function createIssuer(secretJwk: JwkInput, publicJwks: JwkInput[] = []) {
  const secretKey = await importSecretKey(ALGORITHM, secretJwk);
  const otherKeys = await Promise.all(publicJwks.map((jwk) => importPublicKey(ALGORITHM, jwk)));
  return {
    keySet: await exportKeySet([secretKey.publicKey, ...otherKeys]),
    issueToken(user: string) {
      const claims = { iss: 'sso', aud: 'orders', sub: user };
      return signJwt(secretKey, claims, { expiresIn: LIFETIME_SECONDS });
    },
  };
}
