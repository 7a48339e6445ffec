// Generates the TypeScript algorithm tables from the C parameter tables.
import type { DrbgRequests } from '../../src/families/conventions-types.ts';
import { buildPreset } from './native.ts';
import { runCommand } from './process.ts';

/** One output line of native/tools/catalog.c. */
interface CatalogRow {
  id: string;
  family: string;
  category: number;
  publicKeyBytes: number;
  secretKeyBytes: number;
  maxSignatureBytes: number;
  lowMemoryBytes: number;
  caution?: string;
  title: string;
  seed: DrbgRequests;
  coins: DrbgRequests;
  retryFirstRequestOnly: boolean;
  messageFirst: boolean;
  parameters: Record<string, number>;
}

const formatBanner = (source: string) =>
  `// Written by \`npm run build:wasm\` from native/${source}. Do not edit.`;

const formatObject = (entries: [string, unknown][]) =>
  `{ ${entries.map(([name, value]) => `${name}: ${String(value)}`).join(', ')} }`;

/** Groups consecutive `rows` for which `getKey` returns the same string. */
function groupConsecutiveRows(
  rows: CatalogRow[],
  getKey: (row: CatalogRow) => string,
): [sharedText: string, rows: CatalogRow[]][] {
  const runs: [string, CatalogRow[]][] = [];
  for (const row of rows) {
    if (runs.at(-1)?.[0] !== getKey(row)) runs.push([getKey(row), []]);
    runs.at(-1)![1].push(row);
  }
  return runs;
}

function formatFamilyModule(family: string, rows: CatalogRow[]): string {
  const cautions = [...new Set(rows.flatMap(({ caution }) => caution ?? []))];
  const groups = groupConsecutiveRows(
    rows,
    ({ category, publicKeyBytes, secretKeyBytes, caution }) => {
      const name = caution ? `caution${cautions.indexOf(caution) + 1}` : 'undefined';
      return [category, publicKeyBytes, secretKeyBytes, name].join(', ');
    },
  );
  return [
    formatBanner(`schemes/${family}`),
    `import { defineTable, type Table } from '../core.ts';`,
    '',
    '// prettier-ignore',
    `export type Id =${rows.map(({ id }) => `\n  | '${id}'`).join('')};`,
    '',
    ...cautions.map(
      (text, i) => `// prettier-ignore\nconst caution${i + 1} = ${JSON.stringify(text)};\n`,
    ),
    '// prettier-ignore',
    `export const ${family}: Table<Id> = defineTable<Id>({ family: '${family}', deterministic: ${rows[0]!.coins[0] === 0} }, [`,
    ...groups.flatMap(([sharedText, groupRows]) => [
      `  [${sharedText}, {`,
      ...groupRows.map(({ id, maxSignatureBytes }) => `    '${id}': ${maxSignatureBytes},`),
      '  }],',
    ]),
    ']);\n',
  ].join('\n');
}

function formatParametersModule(family: string, rows: CatalogRow[]): string {
  return [
    formatBanner(`schemes/${family}`),
    '// prettier-ignore',
    'export const parameterSets = {',
    ...rows.map(({ id, parameters, lowMemoryBytes }) => {
      return `  '${id}': ${formatObject(Object.entries({ ...parameters, lowMemoryBytes }))},`;
    }),
    '};\n',
  ].join('\n');
}

function formatConventionsModule(rows: CatalogRow[]): string {
  const groups = groupConsecutiveRows(
    rows,
    ({ id, title, seed, coins, retryFirstRequestOnly, messageFirst }) =>
      [
        title !== id && `title: '${title}'`,
        `seed: [${seed.join(', ')}]`,
        `coins: [${coins.join(', ')}]`,
        retryFirstRequestOnly && 'retryFirstRequestOnly: true',
        messageFirst && 'messageFirst: true',
      ]
        .filter(Boolean)
        .join(', '),
  );
  return [
    formatBanner('schemes/*/metadata.c'),
    `import type { ConventionGroup } from './conventions-types.ts';`,
    '',
    '// prettier-ignore',
    'export const groups: readonly ConventionGroup[] = [',
    ...groups.map(
      ([sharedText, groupRows]) =>
        `  { ${sharedText}, ids: [${groupRows.map(({ id }) => `'${id}'`).join(', ')}] },`,
    ),
    '];\n',
  ].join('\n');
}

/** Returns the text of each generated file, keyed by its path. */
export async function generateTables(): Promise<Map<string, string>> {
  const directory = await buildPreset('ref', 'headsign-catalog');
  const lines = (await runCommand(`${directory}/headsign-catalog`, [])).trim().split('\n');
  const all = lines.map((line) => JSON.parse(line) as CatalogRow);
  const files = new Map([['src/families/conventions.ts', formatConventionsModule(all)]]);
  for (const [family, rows] of groupConsecutiveRows(all, (row) => row.family)) {
    files.set(`src/families/${family}.ts`, formatFamilyModule(family, rows));
    files.set(`scripts/families/parameters/${family}.ts`, formatParametersModule(family, rows));
  }
  return files;
}
