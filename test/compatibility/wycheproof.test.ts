import { readdirSync, readFileSync } from 'node:fs';
import * as hazmat from 'headsign/hazmat';
import { describe, expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { BUILDS, familySets, fromHex } from '../support/library.ts';

const directory = resolveFromRoot('test/vectors/wycheproof');
const files = readdirSync(directory).map((name) =>
  JSON.parse(readFileSync(`${directory}/${name}`)),
);

test.each(familySets)('$family has rejection vectors', ({ family }) => {
  expect(files.some(({ algorithm }) => algorithm.startsWith(family))).toBe(true);
});

describe.each(files)('$algorithm', ({ algorithm, testGroups }) => {
  const cases = testGroups.flatMap(({ publicKey, tests }) =>
    tests.map((testCase) => ({ ...testCase, publicKey })),
  );
  test.each(cases)('$tcId: $comment', async ({ publicKey, msg, sig, flags, result }) => {
    for (const build of BUILDS) {
      const outcome = await hazmat
        .verify(algorithm, fromHex(publicKey), fromHex(msg), fromHex(sig), { build })
        .catch(({ code }) => code);
      expect(outcome).toBe(flags.includes('MalformedKey') ? 'INVALID_KEY' : result === 'valid');
    }
  });
});
