// Tests Node, Deno, Bun and Jest, which each load the installed package with their own module
// resolution.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { resolveFromRuntimes, resolveRuntimeBinary } from '../../scripts/package/runtimes.ts';
import { createAppDirectory, installPackageAndRuntimes, runProgram } from '../package/installed.ts';
import { ID } from '../support/library.ts';
import {
  buildPrelude,
  expectKnownAnswers,
  expectWebCryptoResults,
  POOL_RESULTS,
  PROGRAMS,
  WEB_PRELUDE,
} from './expected.ts';

beforeAll(installPackageAndRuntimes);

const SETUP = `${buildPrelude()}
  import { createPool } from 'headsign/workers';
  import { runPoolSmokeTest } from './pool-smoke.js';
  const buildReport = async () => JSON.stringify({
    answers: await computeKnownAnswers(library, records),
    smokeTest: await runPoolSmokeTest(createPool({ size: 2 }), '${ID}'),
  });`;

function createApp(format, files) {
  const convertFile = ([name, code]) => [name, transformSync(code, { format }).code];
  return createAppDirectory({
    ...Object.fromEntries(Object.entries({ ...PROGRAMS, ...files }).map(convertFile)),
    'package.json': JSON.stringify({ type: format === 'esm' ? 'module' : 'commonjs' }),
  });
}

function expectReport(text) {
  const { answers, smokeTest } = JSON.parse(text);
  expectKnownAnswers(answers);
  expect(smokeTest).toEqual(POOL_RESULTS);
}

/** Finds Bun's binary directly, because the install script that links `bun` is disabled. */
function findBunExecutable() {
  const builds = resolveFromRuntimes('node_modules/@oven');
  return join(builds, readdirSync(builds).sort()[0], 'bin/bun');
}

test.each([
  ['Node with import', 'esm', () => [process.execPath]],
  ['Node with require', 'cjs', () => [process.execPath, '--no-experimental-require-module']],
  ['Deno, with no permission', 'esm', () => [resolveRuntimeBinary('deno'), 'run', '--no-prompt']],
  ['Bun', 'esm', () => [findBunExecutable(), '--no-install']],
])('the known-answer, pool and hybrid tests pass in %s', async (_, format, getCommandLine) => {
  const directory = createApp(format, {
    'main.js': `${SETUP} ${WEB_PRELUDE}
    buildReport().then(console.log).then(runWebCryptoCases).then(JSON.stringify).then(console.log);`,
  });
  const [command, ...args] = getCommandLine();
  const env = { DENO_DIR: join(directory, 'cache') };
  const { status, stdout, stderr } = await runProgram(
    directory,
    command,
    [...args, 'main.js'],
    env,
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const [report, web] = stdout.split('\n');
  expectReport(report);
  await expectWebCryptoResults(JSON.parse(web));
});

test.each(['node', 'jsdom'])(
  'the known-answer and pool tests pass in Jest with --env=%s',
  async (environment) => {
    const directory = createApp('cjs', {
      'main.test.js': `${SETUP}
      test('report', async () => {
        expect(typeof document).toBe('${environment === 'node' ? 'undefined' : 'object'}');
        process.stdout.write(await buildReport());
      }, 100_000);`,
    });
    const args = [`--env=${environment}`, `--cacheDirectory=${join(directory, 'cache')}`];
    const { status, stdout, stderr } = await runProgram(
      directory,
      resolveRuntimeBinary('jest'),
      args,
    );
    expect(status, stderr).toBe(0);
    expectReport(stdout);
  },
);
