// Defines the expected results of the programs in programs/. The known answers are from
// test/vectors/.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { generateKeyPair } from 'headsign';
import { verifyFile } from 'headsign/files';
import { keyId, verifyJwt } from 'headsign/jose';
import { expect } from 'vitest';
import { familySets, fromHex, getVectors } from '../support/library.ts';

const readText = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
export const PROGRAMS = Object.fromEntries(
  readdirSync(new URL('programs', import.meta.url)).map((name) => [
    name,
    readText(`programs/${name}`),
  ]),
);

export const getFirstRecords = (sets) => sets.map((set) => getVectors(set)[0]);
export const RECORDS = getFirstRecords(familySets);

/** Module source that defines `library`, `records`, `computeKnownAnswers` and `warmUpModules`. */
export const buildPrelude = (records = RECORDS) => `
  import * as headsign from 'headsign';
  import * as hazmat from 'headsign/hazmat';
  import { computeKnownAnswers, warmUpModules } from './known-answers.js';
  const library = { headsign, hazmat };
  const records = ${JSON.stringify(records)};`;

export function expectKnownAnswers(results, records = RECORDS) {
  const computeSha256 = (text) => createHash('sha256').update(fromHex(text)).digest('hex');
  expect(
    results.map((result) => ({ ...result, signature: computeSha256(result.signature) })),
  ).toEqual(
    records.flatMap(({ set, publicKey, signatureSha256: signature }) =>
      ['simd', 'scalar', 'simd'].map((build) => ({
        set,
        build,
        publicKey,
        signature,
        results: [true, false],
      })),
    ),
  );
}

const CASES = JSON.parse(readText('../vectors/ed25519-edge-cases.json'));

/** Module source that defines `runWebCryptoCases`, whose result is for `expectWebCryptoResults`. */
export const WEB_PRELUDE = `
  import { runWebCryptoSmokeTest } from './webcrypto-smoke.js';
  const runWebCryptoCases = () => runWebCryptoSmokeTest(${JSON.stringify(CASES)});`;

export async function expectWebCryptoResults({ artifacts, ...results }) {
  const { publicKey } = await generateKeyPair(CASES.id, { seed: fromHex(CASES.seed) });
  expect(results).toEqual({
    point: CASES.point,
    keyId: await keyId(publicKey),
    edgeCases: Object.fromEntries([
      ...CASES.publicKeys.map(({ comment }) => [`key: ${comment}`, 'INVALID_KEY']),
      ...CASES.signatures.map(({ comment, valid }) => [`signature: ${comment}`, valid]),
    ]),
    streams: {
      first: 'accepted',
      second: 'INVALID_ARGUMENT',
      piped: 'INVALID_ARGUMENT',
      empty: 'accepted',
    },
    nonCanonical: ['accepted', ...Array(4).fill('INVALID_TOKEN')],
    requests: ['INVALID_SIGNATURE', 'smoke', 'REQUEST_REPLAYED', 'accepted'],
    verified: ['smoke', 'smoke'],
  });
  expect(Object.keys(results.edgeCases)).toHaveLength(
    CASES.publicKeys.length + CASES.signatures.length,
  );
  const message = fromHex(CASES.message);
  expect(await publicKey.verify({ message, signature: fromHex(artifacts.signature) })).toBe(true);
  await verifyJwt(publicKey, artifacts.token);
  await verifyFile(publicKey, { source: [message], signature: artifacts.file });
}

export const POOL_RESULTS = {
  signed: true,
  many: [true, false],
  streamed: true,
  progress: [2 ** 20, 2 ** 21, 2 ** 21 + 3],
  aborted: 'stopped',
};
