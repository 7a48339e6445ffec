// Vitest's global set-up: one directory outside the checkout, which the test files of a run share.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup(project) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'headsign-')));
  project.provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
