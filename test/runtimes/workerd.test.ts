import { beforeAll, expect, test } from 'vitest';
import { createAppDirectory, installPackageAndRuntimes } from '../package/installed.ts';
import { ID } from '../support/library.ts';
import {
  buildPrelude,
  expectKnownAnswers,
  expectWebCryptoResults,
  PROGRAMS,
  WEB_PRELUDE,
} from './expected.ts';
import { bundlers, NEW_DATE, OLD_DATE, withWorkerd } from './workerd.ts';

beforeAll(installPackageAndRuntimes);

const WORKER = `${buildPrelude()} ${WEB_PRELUDE}
  import { createPool } from 'headsign/workers';
  const routes = {
    '/answers': () => computeKnownAnswers(library, records),
    '/web': runWebCryptoCases,
    '/pool': () => createPool().generateKeyPair('${ID}').catch((error) => error.code),
    async '/sign'() {
      const { publicKey, secretKey } = await headsign.generateKeyPair('${ID}');
      const message = new Uint8Array(5);
      return publicKey.verify({ message, signature: await secretKey.sign(message) });
    },
  };
  export default {
    fetch: async ({ url }) => Response.json(await routes[new URL(url).pathname]()),
  };`;

test.each(Object.keys(bundlers))(
  'bundled by %s, the worker reproduces the known answers at an old and a new compatibility date',
  async (name) => {
    const script = await bundlers[name](
      createAppDirectory({ ...PROGRAMS, 'main.js': WORKER }),
      'main.js',
    );
    for (const compatibilityDate of [OLD_DATE, NEW_DATE]) {
      await withWorkerd(script, { compatibilityDate }, async (url) => {
        const fetchJson = async (path) => {
          const response = await fetch(new URL(path, url));
          const body = await response.text();
          expect(response.status, body).toBe(200);
          return JSON.parse(body);
        };
        // Concurrent requests share the first module load, and must not block each other.
        const cold = await Promise.all(Array.from({ length: 8 }, () => fetchJson('/sign')));
        expect(cold).toEqual(Array(8).fill(true));
        expectKnownAnswers(await fetchJson('/answers'));
        await expectWebCryptoResults(await fetchJson('/web'));
        expect(await fetchJson('/pool')).toBe('WORKER_UNAVAILABLE');
      });
    }
  },
);
