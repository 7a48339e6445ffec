// The compiler cache must never return a stale object file.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { getCcacheEnvironment } from '../../scripts/lib/build-environment.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const directory = createScratchDirectory();
beforeAll(() => vi.stubEnv('HEADSIGN_CACHE', join(directory, 'cache')));
afterAll(() => vi.unstubAllEnvs());

const TREE = {
  'native/main.c': '#include <divisor.h>\nint main(void) { int d = DIVISOR; return 12 / d != 12; }',
  'native/ref/divisor.h': '#ifndef DIVISOR\n#define DIVISOR 1\n#endif',
};

/** Writes `TREE` with `changes` into a new directory, and returns its path. */
function createCheckout(changes = {}) {
  const root = mkdtempSync(join(directory, 'a checkout '));
  for (const [name, text] of Object.entries({ ...TREE, ...changes })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

const getIncludeFlags = (root) => ['avx2', 'ref'].map((name) => `-I${root}/native/${name}`);
const getHeaderChanges = (divisor) => [
  { 'native/ref/divisor.h': `#define DIVISOR ${divisor}` },
  { 'native/avx2/divisor.h': `#define DIVISOR ${divisor}` },
];

test('ccache hits for a copy in another directory, and misses for a changed or shadowing header', async () => {
  const roots = [{}, {}, ...getHeaderChanges(2)].map(createCheckout);
  // ccache does not cache files whose modification time is in the current second.
  await sleep(1100);
  const outcomes = [];
  for (const root of roots) {
    const options = { cwd: root, env: { ...process.env, ...getCcacheEnvironment(root) } };
    await runCommand('ccache', ['--zero-stats'], options);
    await runCommand(
      'ccache',
      ['cc', '-MD', ...getIncludeFlags(root), '-c', `${root}/native/main.c`],
      options,
    );
    const [, hits] = /^direct_cache_hit\s(\d+)/m.exec(
      await runCommand('ccache', ['--print-stats'], options),
    );
    const status = await runCommand('sh', ['-c', 'cc main.o && ./a.out; echo $?'], options);
    outcomes.push(`${hits} hits, status ${status.trim()}`);
  }
  expect(outcomes).toEqual([
    '0 hits, status 0',
    '1 hits, status 0',
    '0 hits, status 1',
    '0 hits, status 1',
  ]);
});
