// Tests each family's metadata.c, and the tables generated from it.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildPreset } from '../../scripts/lib/native.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { generateTables } from '../../scripts/lib/tables.ts';
import { getConventions } from '../../src/families/nist.ts';
import { allSets, familySets } from '../support/library.ts';

test('the generated tables match the C sources', async () => {
  const tables = await generateTables();
  for (const [path, text] of tables) {
    expect(readFileSync(resolveFromRoot(path), 'utf8'), `${path}: run npm run build:wasm`).toBe(
      text,
    );
  }
  const files = familySets.map(({ family }) => `${family}.ts`).sort();
  expect(readdirSync(resolveFromRoot('scripts/families/parameters')).sort()).toEqual(files);
  expect(tables.size).toBe(2 * files.length + 1);
});

test('a caution is one sentence, and marks the parameter sets with a known weakness', () => {
  const expected = [
    [/^mirith-/, /7 to 8 bits/],
    [/^rainier3-/, /prefer rainier4/],
    [/^banquet-/, /nobody else has reviewed/],
  ];
  for (const set of allSets) {
    const [, pattern] = expected.find(([ids]) => ids.test(set.id)) ?? [];
    if (pattern) expect(set.caution, set.id).toMatch(pattern);
    if (/^(rainier4|mesquite|sofia)-/.test(set.id)) expect(set).not.toHaveProperty('caution');
    if ('caution' in set) expect(set.caution).toMatch(/^[A-Z](?!.*\. ).*\.$/);
  }
});

test('getConventions returns the lengths of the DRBG requests', () => {
  expect(getConventions('mirith-Ia-short')).toEqual({
    title: 'MiRitH',
    seedRequestLengths: [16, 16],
    retryFirstRequestOnly: false,
    coinRequestLengths: [32, ...Array(19).fill(16)],
    messageFirst: false,
  });
  expect(getConventions('sofia-4-128')).toMatchObject({
    title: 'sofia-4-128',
    seedRequestLengths: [32],
    coinRequestLengths: [],
  });
  expect(() => getConventions('sofia')).toThrow('no known-answer tests');
});

// DRBG request n returns bytes of value n. The mock scheme rejects a seed if `seed[0]` < 4.
const MESSAGE = 'A1A2A3A4A5A6';
test.each([
  [[], '05'.repeat(96) + '06'.repeat(32), `07070809${MESSAGE}`],
  [['message-first'], '05'.repeat(96) + '06'.repeat(32), `${MESSAGE}07070809`],
  [
    ['retry-first-request-only', 'message-first'],
    '04'.repeat(96) + '05'.repeat(32),
    `${MESSAGE}06060708`,
  ],
])("NIST's layer follows the conventions %j", async (conventions, seed, sm) => {
  const directory = await buildPreset('ref', 'test-conventions');
  expect(
    (await runCommand(`${directory}/test-conventions`, conventions)).trim().split('\n'),
  ).toEqual([
    `seed = ${seed}`,
    `sm = ${sm}`,
    `signature = ${sm.replace(MESSAGE, '')}`,
    `message = ${MESSAGE}`,
    `opened = ${MESSAGE}`,
  ]);
});
