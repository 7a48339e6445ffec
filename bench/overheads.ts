// Measures the overhead of hybrid keys, tokens and signed requests over the signature operations
// that they contain. Bundled for Node and for a browser.
import { generateKeyPair, type KeyPair } from 'headsign';
import { signRequest, verifyRequest } from 'headsign/http';
import { signJwt, verifyJwt } from 'headsign/jose';
import { DEFAULT_ID, HEADLINE_IDS } from './algorithms.ts';
import { assertValid, selectMedianOverhead, type Overhead, collectSamples } from './sample.ts';

const TRIAL_COUNT = 21;
const TRIAL_MS = 15;
const SHORT_MESSAGE = new Uint8Array(32).fill(1);

/** `createInput` runs before each call, and is not timed. */
type Operation = ((input: unknown) => Promise<unknown>) & { createInput?: () => Promise<unknown> };

/**
 * Alternates short trials of `operations` (the composite operation, then its components), so that
 * all run under the same system load.
 */
async function measureOverhead(
  algorithm: string,
  call: Overhead['call'],
  ...operations: Operation[]
): Promise<Overhead> {
  const trials: Overhead[] = [];
  while (trials.length < TRIAL_COUNT) {
    const minima: number[] = [];
    for (const operation of operations)
      minima.push(Math.min(...(await collectSamples(TRIAL_MS, operation, operation.createInput))));
    trials.push({ algorithm, call, wholeMs: minima[0]!, partsMs: minima.slice(1) });
  }
  return selectMedianOverhead(trials);
}

async function measureHybrid(id: (typeof HEADLINE_IDS)[number]): Promise<Overhead[]> {
  const message = SHORT_MESSAGE;
  const ed25519 = await crypto.subtle.generateKey('Ed25519', false, ['sign', 'verify']);
  const pairs = [await generateKeyPair(`${id}+ed25519`), await generateKeyPair(id)];
  const signOperations: Operation[] = [];
  const verifyOperations: Operation[] = [];
  for (const { publicKey, secretKey } of pairs) {
    const signature = await secretKey.sign(message);
    signOperations.push(() => secretKey.sign(message));
    verifyOperations.push(async () => assertValid(await publicKey.verify({ message, signature })));
  }
  const signEd25519 = () => crypto.subtle.sign('Ed25519', ed25519.privateKey, message);
  const signature = await signEd25519();
  const verifyEd25519 = async () =>
    assertValid(await crypto.subtle.verify('Ed25519', ed25519.publicKey, signature, message));
  return [
    await measureOverhead(`${id}+ed25519`, 'sign', ...signOperations, signEd25519),
    await measureOverhead(`${id}+ed25519`, 'verify', ...verifyOperations, verifyEd25519),
  ];
}

async function measureTokens({ publicKey, secretKey }: KeyPair): Promise<Overhead[]> {
  const signToken = () => signJwt(secretKey, { sub: 'someone', aud: 'bench' }, { expiresIn: 3600 });
  const jwt = await signToken();
  const [header, payload, encoded] = jwt.split('.') as [string, string, string];
  const message = new TextEncoder().encode(`${header}.${payload}`);
  const signature = Uint8Array.fromBase64(encoded, { alphabet: 'base64url' });
  const { algorithm } = publicKey;
  return [
    await measureOverhead(algorithm, 'signJwt', signToken, () => secretKey.sign(SHORT_MESSAGE)),
    await measureOverhead(
      algorithm,
      'verifyJwt',
      () => verifyJwt(publicKey, jwt, { audience: 'bench' }),
      async () => assertValid(await publicKey.verify({ message, signature })),
    ),
  ];
}

/** Measures a signed 1 kB POST. The time excludes request construction and the replay store. */
async function measureRequest({ publicKey, secretKey }: KeyPair): Promise<Overhead> {
  const init = { method: 'POST', body: 'x'.repeat(1000) };
  const { url, headers } = await signRequest(secretKey, new Request('https://a.example/b', init));
  const options = { replayStore: { addIfAbsent: () => true } };
  const input = { message: SHORT_MESSAGE, signature: await secretKey.sign(SHORT_MESSAGE) };
  const verifyOneRequest = Object.assign(
    (request: unknown) => verifyRequest(publicKey, request as Request, options),
    { createInput: () => Promise.resolve(new Request(url, { ...init, headers })) },
  );
  return measureOverhead(publicKey.algorithm, 'verifyRequest', verifyOneRequest, async () =>
    assertValid(await publicKey.verify(input)),
  );
}

export async function measureOverheads(): Promise<Overhead[]> {
  const rows: Overhead[] = [];
  for (const id of HEADLINE_IDS) rows.push(...(await measureHybrid(id)));
  for (const id of [DEFAULT_ID, 'mqom3-cat1-gf16-fast-ot+ed25519'] as const) {
    const pair = await generateKeyPair(id);
    rows.push(...(await measureTokens(pair)), await measureRequest(pair));
  }
  return rows;
}
