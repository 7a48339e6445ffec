// A service that verifies the issuer's tokens, with the key set at the URL in KEY_SET_URL.
import { createRemoteKeySet, verifyJwt } from 'headsign/jose';
import { importKeySet } from 'headsign/mqom';

const algorithms = ['mqom3-cat1-gf16-fast-ot+ed25519'];
const keys = createRemoteKeySet(process.env.KEY_SET_URL!, { importKeySet, algorithms });
export const verify = (jwt: string) => verifyJwt(keys, jwt, { issuer: 'sso', audience: 'orders' });
