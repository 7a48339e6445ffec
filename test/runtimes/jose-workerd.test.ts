// Unlike other runtimes, workerd scopes I/O objects and promises to the request that created them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildToken, createKeyPair } from '../jose/support.ts';
import { createAppDirectory, installPackageAndRuntimes } from '../package/installed.ts';
import { ID } from '../support/library.ts';
import { bundlers, withWorkerd } from './workerd.ts';

const alice = await createKeyPair('alice');
const token = await buildToken(alice, { sub: 'ada' });

let requestCount = 0;
const keyServer = createServer((_, response) => {
  requestCount++;
  void delay(200).then(() => response.end(JSON.stringify({ keys: [alice.publicKey.toJwk()] })));
});
await once(keyServer.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void keyServer.close().closeAllConnections());

const WORKER = `
  import { createRemoteKeySet, decryptKey, encryptKey, verifyJwt } from 'headsign/jose';
  import { generateKeyPair, importKeySet } from 'headsign/mirith';
  const url = 'http://127.0.0.1:${keyServer.address().port}/';
  const keys = createRemoteKeySet(url, { importKeySet, algorithms: ['${ID}'], cooldown: 0 });
  const verifyToken = () => verifyJwt(keys, '${token}').then(({ payload }) => payload.sub, ({ code }) => code);
  const routes = {
    '/verify': verifyToken,
    '/unawaited': () => (verifyToken(), scheduler.wait(20).then(() => 'started')),
    async '/encrypt'() {
      const { secretKey } = await generateKeyPair('${ID}');
      const key = await crypto.subtle.generateKey({ name: 'AES-KW', length: 256 }, false, ['wrapKey', 'unwrapKey']);
      const { priv } = await decryptKey(await encryptKey(secretKey, key), key);
      return String(priv === secretKey.toJwk().priv);
    },
  };
  export default { fetch: async (request) => new Response(await routes[new URL(request.url).pathname]()) };`;

let scriptPath;
beforeAll(async () => {
  await installPackageAndRuntimes();
  scriptPath = await bundlers.esbuild(createAppDirectory({ 'worker.js': WORKER }), 'worker.js');
});

const withWorker = (use) =>
  withWorkerd(scriptPath, {}, (url) =>
    use(async (path) => (await fetch(new URL(path, url))).text()),
  );

test('concurrent requests share one fetch of a remote key set', () =>
  withWorker(async (getText) => {
    requestCount = 0;
    const subjects = await Promise.all(Array.from({ length: 20 }, () => getText('/verify')));
    expect(subjects).toEqual(Array(20).fill('ada'));
    expect(requestCount).toBe(1);
  }));

test('a remote key set recovers if the request that started its fetch has ended', () =>
  withWorker(async (getText) => {
    expect(await getText('/unawaited')).toBe('started');
    expect(await getText('/verify')).toMatch(/^(ada|KEY_SET_UNAVAILABLE)$/);
    expect(await getText('/verify')).toBe('ada');
  }));

test('a key round-trips under a CryptoKey', () =>
  withWorker(async (getText) => expect(await getText('/encrypt')).toBe('true')));
