// Checks the short list, the cautions and the families in the docs.
import { readFileSync } from 'node:fs';
import { algorithms } from 'headsign';
import { expect, test } from 'vitest';
import { formatCautionTable, formatShortListSummary } from '../../scripts/docs/guidance.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { SHORT_LIST } from '../../src/short-list.ts';

const readText = (path) => readFileSync(resolveFromRoot(path), 'utf8');
const shortList = SHORT_LIST.map(({ id, audience }) => ({ ...algorithms[id], audience }));
const removePadding = (table) => table.replace(/ +/g, ' ');

test('the short list has at most 8 entries, and only the last, for research, is not a hybrid', () => {
  const ids = shortList.map(({ id }) => id);
  expect(ids).toEqual([...new Set(SHORT_LIST.map(({ id }) => id))]);
  expect(ids.length).toBeLessThanOrEqual(8);
  expect(ids.filter((id) => !id.endsWith('+ed25519'))).toEqual(ids.slice(-1));
  expect(shortList.at(-1).audience).toMatch(/^Research/);
  // Every MiRitH parameter set has a caution, as does the parameter set with the smallest
  // signatures.
  expect(shortList.filter(({ family, caution }) => caution && family !== 'mirith')).toMatchObject([
    { id: 'mqom3-cat1-gf2-shorter-ot+ed25519' },
  ]);
});

test("the README's example uses the short list's first entry, which is MiRitH", () => {
  expect(/generateKeyPair\('(.*?)'/.exec(readText('README.md'))[1]).toBe(shortList[0].id);
  expect(shortList[0].family).toBe('mirith');
});

test('formatShortListSummary gives each caution its own mark and footnote', () => {
  const summary = formatShortListSummary([
    { id: 'a', audience: 'A', caution: 'First.' },
    { id: 'b', audience: 'B' },
    { id: 'c', audience: 'C', caution: 'Second.' },
  ]);
  expect(removePadding(summary)).toContain(
    '| `a` † | A |\n| `b` | B |\n| `c` †† | C |\n\n† First.\n\n†† Second.',
  );
});

test('formatCautionTable describes the ids of each caution by a glob and its exceptions', () => {
  const table = formatCautionTable([
    { id: 'a-1-fast', caution: 'First.' },
    { id: 'a-2-short', caution: 'First.' },
    { id: 'a-1-tiny', caution: 'Second.' },
    { id: 'a-2-tiny', caution: 'Second.' },
    { id: 'b-1-fast' },
  ]);
  expect(removePadding(table).split('\n').slice(2)).toEqual([
    '| 1 | `a-*`, except `a-*-tiny` | First. |',
    '| 2 | `a-*-tiny` | Second. |',
  ]);
});

test('formatCautionTable throws if its globs would omit an id', () => {
  const rows = [
    { id: 'a-1', caution: 'Weak.' },
    { id: 'a-2', caution: 'Weak.' },
    { id: 'a-3' },
    { id: 'a-4' },
  ];
  expect(() => formatCautionTable(rows)).toThrow('omits a-1, a-2');
});

test.each([
  ['docs/choosing.md', 'The families'],
  ['docs/formats.md', 'Who else can verify'],
  ['docs/security.md', 'The schemes'],
])('%s has a row for each family under "%s"', (path, heading) => {
  const [table] = /^(\|.*\n)+/m.exec(readText(path).split(`## ${heading}\n`)[1]);
  const names = table
    .toLowerCase()
    .match(/(?<=^\| \[?)\w+/gm)
    .slice(1);
  const families = new Set(Object.values(algorithms).map(({ family }) => family));
  expect(names.sort()).toEqual([...families].sort());
});
