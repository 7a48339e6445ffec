import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import type { Reporter } from 'vitest/node';
import { getToolchainPath } from './scripts/lib/toolchain.ts';
import { generateInlinedModules, WASM_PREFIX } from './scripts/package/wasm-modules.ts';
import { WORKER_SOURCE, generateWorkerSourceModule } from './scripts/package/worker-script.ts';

const entriesDirectory = fileURLToPath(new URL('src/entries', import.meta.url));
const LONG_TESTS = 'test/**/*.long.test.ts';
const SHELL_TEST = 'test/compatibility/frozen.test.ts';

function getTestGlobs(mode: string) {
  if (mode === 'long') return { include: [LONG_TESTS], exclude: [] };
  if (mode !== 'quick') return { include: ['test/**/*.test.ts'], exclude: [LONG_TESTS] };
  // The tests that need only Node, on any operating system, except the slowest files.
  return {
    include: ['test/{api,compatibility,files,http,jose,pem}/*.test.ts'],
    exclude: [
      LONG_TESTS,
      'test/api/{every-set,memory,properties,strict,wiping}.test.ts',
      'test/pem/cli.test.ts',
      SHELL_TEST,
    ],
  };
}

/** Fails the run if a test is skipped, unless `-t` filters the tests. */
function createSkipReporter(): Reporter {
  let hasNameFilter = false;
  return {
    onInit(vitest) {
      hasNameFilter = vitest.config.testNamePattern !== undefined;
    },
    onTestRunEnd(modules) {
      if (hasNameFilter) return;
      for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
        console.error(`A skipped test fails the run: ${test.fullName}`);
        process.exitCode = 1;
      }
    },
  };
}

export default defineConfig(({ mode }) => ({
  plugins: [
    {
      name: 'wasm-modules',
      resolveId: (id) => (id.startsWith(WASM_PREFIX) ? `\0${id}` : null),
      load: (id) =>
        id.startsWith(`\0${WASM_PREFIX}`)
          ? generateInlinedModules(id.slice(1 + WASM_PREFIX.length))
          : null,
    },
    {
      name: 'worker-source',
      resolveId: (id) => (id === WORKER_SOURCE ? `\0${id}` : null),
      load: (id) => (id === `\0${WORKER_SOURCE}` ? generateWorkerSourceModule() : null),
    },
  ],
  // The package's specifiers resolve to the sources. test/package/ tests the built package.
  resolve: {
    alias: [
      { find: /^headsign$/, replacement: `${entriesDirectory}/index.ts` },
      { find: /^headsign\/(\w+)$/, replacement: `${entriesDirectory}/$1.ts` },
    ],
  },
  test: {
    include: getTestGlobs(mode).include,
    exclude: ['**/node_modules/**', ...getTestGlobs(mode).exclude],
    // The first test that needs a preset waits for its build, possibly with an empty ccache.
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
    globalSetup: ['test/package/scratch.ts'],
    // One extra worker in the default run, where a file is usually blocked on a browser or a build.
    maxWorkers: availableParallelism() + (mode === 'test' ? 1 : 0),
    env: { PATH: getToolchainPath() },
    coverage: {
      provider: 'v8',
      include: ['src/**/*.ts'],
      // These run only inside the worker's bundle, which V8 cannot attribute to its sources.
      exclude: ['src/entries/worker.ts', 'src/pool/worker-main.ts'],
      reportOnFailure: true,
      reporter: [['text', { skipFull: true }], 'html'],
      autoAttachSubprocess: true,
    },
    allowOnly: false,
    expect: { requireAssertions: true },
    restoreMocks: true,
    unstubGlobals: true,
    reporters: ['default', createSkipReporter()],
  },
}));
