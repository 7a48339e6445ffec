import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { buildModules } from '../../scripts/lib/wasm.ts';

test('a rebuild reproduces the committed modules', async () => {
  const rebuilt = await buildModules();
  expect([...rebuilt.keys()].sort()).toEqual(readdirSync(resolveFromRoot('wasm')).sort());
  const stale = [...rebuilt].filter(
    ([name, bytes]) => !bytes.equals(readFileSync(resolveFromRoot('wasm', name))),
  );
  expect(
    stale.map(([name]) => name),
    'Run npm run build:wasm',
  ).toEqual([]);
});
