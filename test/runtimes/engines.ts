// Tests the three browser engines before and after JIT optimisation, for the default and long
// suites.
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { openTab, serveDirectory } from '../../scripts/lib/browsers.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { requireTools } from '../../scripts/lib/toolchain.ts';
import { createAppDirectory, installPackage } from '../package/installed.ts';
import { ID } from '../support/library.ts';
import {
  buildPrelude,
  expectKnownAnswers,
  expectWebCryptoResults,
  POOL_RESULTS,
  PROGRAMS,
  WEB_PRELUDE,
} from './expected.ts';

export function defineEngineTests(records) {
  let directory;

  beforeAll(async () => {
    requireTools(['browsers']);
    await installPackage();
    const reportSource = `${buildPrelude(records)}
      const buildReport = async () => JSON.stringify({
        cold: await computeKnownAnswers(library, records),
        changed: await warmUpModules(library, records),
        warm: await computeKnownAnswers(library, records),
      });`;
    directory = createAppDirectory({
      ...PROGRAMS,
      'index.html': '<!doctype html><script src="out/page.js"></script>',
      'page.js': `${reportSource} ${WEB_PRELUDE}
        import { createPool } from 'headsign/workers';
        import { runPoolSmokeTest } from './pool-smoke.js';
        Object.assign(globalThis, { buildReport, runWebCryptoCases, runSmokeTest: () => runPoolSmokeTest(createPool(), '${ID}') });`,
      'shell.js': `${reportSource} buildReport().then(print, (error) => print(error));`,
    });
    const entryPoints = ['page.js', 'shell.js'];
    await build({ absWorkingDir: directory, entryPoints, bundle: true, outdir: 'out' });
  });

  function expectReport(text) {
    const { cold, changed, warm } = JSON.parse(text);
    expectKnownAnswers(cold, records);
    expect(changed).toEqual([]);
    expectKnownAnswers(warm, records);
  }

  test.for(['chromium', 'firefox'])(
    'the known-answer, pool and hybrid tests pass in %s',
    async (engine, { onTestFinished }) => {
      const server = await serveDirectory(directory);
      onTestFinished(() => server.close());
      const tab = await openTab(engine, server.url);
      onTestFinished(() => tab.close());
      expectReport(await tab.evaluate('buildReport()'));
      expect(await tab.evaluate('runSmokeTest()')).toEqual(POOL_RESULTS);
      await expectWebCryptoResults(await tab.evaluate('runWebCryptoCases()'));
    },
  );

  test('the known-answer tests pass in JavaScriptCore', async () => {
    expectReport(await runCommand('jsc', [join(directory, 'out/shell.js')]));
  });
}
