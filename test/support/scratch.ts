import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Creates a directory outside the checkout, which is removed after the test file. */
export function createScratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'headsign-'));
  afterAll(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
