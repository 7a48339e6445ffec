// A snapshot of the public API. Update it with -u; a removal requires an entry in CHANGELOG.md.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadBuiltPackage } from '../../scripts/lib/built.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { allSets } from '../support/library.ts';

const stripComments = (code) => code.replace(/\/\*[^]*?\*\/|(?<!:)\/\/.*/g, '');

/** Matches the algorithm ids, which have a separate snapshot. */
const ID_UNION = /'[\w-]+'( \| '[\w-]+')+/g;

test('the type declarations of every entry point', async () => {
  await loadBuiltPackage();
  const directory = resolveFromRoot('dist/types/esm');
  const sections = readdirSync(directory)
    .sort()
    .map((name) => {
      const lines = stripComments(readFileSync(`${directory}/${name}`, 'utf8'))
        .replace(ID_UNION, 'Ids')
        .split('\n')
        .filter((line) => line.trim() && !line.startsWith('import '));
      return `// ${name}\n${lines.join('\n')}\n`;
    });
  await expect(sections.join('\n')).toMatchFileSnapshot('surface/types.txt');
});

test('the algorithms', async () => {
  const rows = allSets.map((set) =>
    [
      set.id,
      set.family,
      set.category,
      set.deterministic,
      set.publicKeyBytes,
      set.secretKeyBytes,
      set.maxSignatureBytes,
    ].join(' '),
  );
  await expect(`${rows.sort().join('\n')}\n`).toMatchFileSnapshot('surface/algorithms.txt');
});

test('the C headers', async () => {
  const source = ['headsign.h', 'headsign_hazmat.h']
    .map((name) => readFileSync(resolveFromRoot('native/include', name), 'utf8'))
    .join('');
  const header = stripComments(source).replace(/\s+/g, ' ').trim();
  await expect(`${header.replaceAll('; ', ';\n')}\n`).toMatchFileSnapshot('surface/headsign.txt');
});
