// The linter enforces the layers of src/. Each case lints one injected import.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { writeFiles } from './installed.ts';

const scratchDirectory = createScratchDirectory();

function lintImport(file, specifier) {
  const cwd = mkdtempSync(join(scratchDirectory, 'lint-'));
  cpSync(resolveFromRoot('oxlint.config.ts'), join(cwd, 'oxlint.config.ts'));
  symlinkSync(resolveFromRoot('node_modules'), join(cwd, 'node_modules'), 'junction');
  writeFiles(cwd, {
    'package.json': '{ "type": "module" }',
    [file]: `export { value } from '${specifier}';\n`,
  });
  const oxlint = resolveFromRoot('node_modules/oxlint/bin/oxlint');
  return spawnSync(process.execPath, [oxlint, '--format=unix', file], { cwd, encoding: 'utf8' });
}

test('an import from a lower layer passes', () => {
  expect(lintImport('src/keys/injected.ts', '../engine/bytes.ts').status).toBe(0);
});

test.each([
  ['src/engine/injected.ts', '../keys/arguments.ts'],
  ['src/keys/injected.ts', '../core.ts'],
  ['src/errors.ts', './engine/bytes.ts'],
  ['src/kat/injected.ts', '../entries/index.ts'],
  ['src/files/injected.ts', 'node:fs'],
  ['src/pool/injected.ts', '../engine/bytes.ts'],
])('%s may not import %s', (file, specifier) => {
  const { status, stdout } = lintImport(file, specifier);
  expect(stdout).toContain('no-restricted-imports');
  expect(status).toBe(1);
});
