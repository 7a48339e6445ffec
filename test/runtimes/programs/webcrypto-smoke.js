// Runs the calls that use the host's WebCrypto and streams. The test checks the returned values.
import { generateKeyPair, importPublicKey, importSecretKey } from 'headsign/mirith';
import { signFile, verifyFile } from 'headsign/files';
import { createMemoryReplayStore, signRequest, verifyRequest } from 'headsign/http';
import { decryptKey, encryptKey, keyId, signJwt, verifyJwt } from 'headsign/jose';
import { fromHex, toHex } from './known-answers.js';

const getOutcome = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.code ?? String(error),
  );
const replaceSuffix = (bytes, end) =>
  Uint8Array.of(...bytes.slice(0, -end.length / 2), ...fromHex(end));

async function runEdgeCases({ id, publicKeys, signatures }, publicKey, message, signature) {
  const results = {};
  for (const { comment, point } of publicKeys) {
    results[`key: ${comment}`] = await getOutcome(
      importPublicKey(id, replaceSuffix(publicKey.toBytes(), point)),
    );
  }
  for (const { comment, half: ed25519Signature } of signatures) {
    results[`signature: ${comment}`] = await publicKey.verify({
      message,
      signature: replaceSuffix(signature, ed25519Signature),
    });
  }
  return results;
}

async function signConsumedStreams(secretKey) {
  const { signal } = new AbortController();
  const signSource = (source) => getOutcome(secretKey.signStream(source, { signal }));
  const [twice, piped, empty] = ['x', 'x', ''].map((text) => new Response(text).body);
  await piped.pipeTo(new WritableStream());
  return {
    first: await signSource(twice),
    second: await signSource(twice),
    piped: await signSource(piped),
    empty: await signSource(empty),
  };
}

/** Non-canonical encodings of a valid signature, which a lenient base64 decoder would accept. */
async function verifyNonCanonicalTokens(secretKey) {
  let token;
  do token = await signJwt(secretKey, {}, { expiresIn: 3600 });
  while (token.split('.')[2].length % 4 !== 2);
  const spareBit = String.fromCharCode(token.charCodeAt(token.length - 1) + 1);
  const encodings = [token, `${token}==`, `${token}\n`, token.slice(0, -1) + spareBit];
  encodings.push(token.replace(/_(?=[^.]*$)/, '/'));
  return Promise.all(encodings.map((text) => getOutcome(verifyJwt(secretKey.publicKey, text))));
}

async function verifySignedRequests(secretKey) {
  const options = { replayStore: createMemoryReplayStore() };
  const verifyWithKey = (request) => verifyRequest(secretKey.publicKey, request, options);
  const url = 'https://api.example/a?b';
  const post = await signRequest(secretKey, new Request(url, { method: 'POST', body: 'smoke' }));
  return [
    await getOutcome(verifyWithKey(new Request(post.clone(), { body: 'other' }))),
    await (await verifyWithKey(post.clone())).request.text(),
    await getOutcome(verifyWithKey(post)),
    await getOutcome(verifyWithKey(await signRequest(secretKey, new Request(url)))),
  ];
}

export async function runWebCryptoSmokeTest(cases) {
  const { publicKey, secretKey } = await generateKeyPair(cases.id, { seed: fromHex(cases.seed) });
  const message = fromHex(cases.message);
  const signature = await secretKey.sign(message);
  const reopened = await importSecretKey(await decryptKey(await encryptKey(secretKey, 'é'), 'é'));
  const token = await signJwt(reopened, { sub: 'smoke' }, { expiresIn: 3600 });
  const file = await signFile(reopened, new Blob([message]), { comment: 'smoke' });
  return {
    point: toHex(publicKey.toBytes().slice(-32)),
    keyId: await keyId(publicKey),
    edgeCases: await runEdgeCases(cases, publicKey, message, signature),
    streams: await signConsumedStreams(secretKey),
    nonCanonical: await verifyNonCanonicalTokens(secretKey),
    requests: await verifySignedRequests(secretKey),
    verified: [
      (await verifyJwt(publicKey, token)).payload.sub,
      (await verifyFile(publicKey, { source: [message], signature: file })).comment,
    ],
    artifacts: { signature: toHex(signature), token, file },
  };
}
