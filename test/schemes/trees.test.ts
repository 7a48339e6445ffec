import { expect, test } from 'vitest';
import { buildPreset } from '../../scripts/lib/native.ts';
import { runCommand } from '../../scripts/lib/process.ts';

test('GGM trees of every small shape match their definition, under the sanitizers', async () => {
  const directory = await buildPreset('ref-sanitize-gcc', 'test-trees');
  expect(await runCommand(`${directory}/test-trees`, [])).toMatch(/^[1-9]\d+ checks passed/);
});
