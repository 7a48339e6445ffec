// A Cloudflare Worker that accepts requests signed by a trusted key, and rejects replays.
import { createErrorResponse, type VerifiedRequest, verifyRequest } from 'headsign/http';
import { keyId } from 'headsign/jose';
import { importKeySet, type PublicKey } from 'headsign/mqom';
import { createReplayStore, type ReplayNamespace } from './replay-store.ts';

export { ReplayRecord } from './replay-store.ts';

const algorithms = ['mqom3-cat1-gf16-fast-ot+ed25519'];
let keys: PublicKey[] | undefined;

/** Handles a verified request. Replace this function with the application's handler. */
async function handleRequest({ key, request }: VerifiedRequest): Promise<Response> {
  const { length } = await request.bytes();
  return new Response(`${request.method} of ${length} bytes, signed by ${await keyId(key)}\n`);
}

export default {
  async fetch(request: Request, env: { PUBLIC_KEYS: string; REPLAYS: ReplayNamespace }) {
    keys ??= await importKeySet(JSON.parse(env.PUBLIC_KEYS) as { keys: [] }, { algorithms });
    const replayStore = createReplayStore(env.REPLAYS);
    return verifyRequest(keys, request, { replayStore }).then(handleRequest, createErrorResponse);
  },
};
