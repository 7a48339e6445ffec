// npm run coverage [-- c | src]: reports the lines that no test executes, and fails below 95%.
import { globSync, rmSync } from 'node:fs';
import { getVariantKey, selectLowestCost, selectRepresentatives } from './families/selection.ts';
import { getBuildEnvironment } from './lib/build-environment.ts';
import { loadBuiltPackage } from './lib/built.ts';
import { buildPreset } from './lib/native.ts';
import { resolveFromRoot } from './lib/paths.ts';
import { createChoiceError, getErrorMessage, runCommand, runMain } from './lib/process.ts';
import { GCOVR, installTools } from './lib/toolchain.ts';

const MIN_LINE_PERCENT = 95;
const SOURCE_SUITES = ['api', 'cli', 'files', 'http', 'jose', 'pem', 'pool', 'security/parsers'];

const root = resolveFromRoot();
const options = { cwd: root, env: getBuildEnvironment(root), stdio: 'inherit' } as const;

/** Measures native/ except the kernels and back ends, which depend on the CPU. */
async function measureNativeCoverage(): Promise<void> {
  const [failure] = await installTools(['gcovr']);
  if (failure) throw new Error(failure);
  const cwd = await buildPreset('avx2-coverage');
  for (const counterFile of globSync('**/*.gcda', { cwd })) rmSync(`${cwd}/${counterFile}`);

  const all = Object.values((await loadBuiltPackage()).headsign.algorithms);
  const byCategory = selectLowestCost(all, (each) => `${getVariantKey(each)} ${each.category}`);
  const ids = [...new Set([...selectRepresentatives(all), ...byCategory])].map(({ id }) => id);
  await runCommand('./test-api', ids, { cwd });
  for (const id of ids) await runCommand('./headsign-kat', [id, '1'], { cwd });
  await runCommand('sh', ['-c', './test-sha512 < test-sha512'], { cwd });

  const filter = '--filter=native/(api|core|schemes|vole)/';
  // By default gcovr treats a hit count above 2^32 as a gcov bug, but the inner loops exceed 2^32.
  const args = [filter, '--gcov-suspicious-hits-threshold=0', '--merge-mode-functions=separate'];
  await runCommand(GCOVR, [...args, `--fail-under-line=${MIN_LINE_PERCENT}`, cwd], options);
}

/** Measures src/, with the settings of `coverage` in vitest.config.ts. */
async function measureTypeScriptCoverage(): Promise<void> {
  const vitest = resolveFromRoot('node_modules/vitest/vitest.mjs');
  const args = ['run', '--coverage', `--coverage.thresholds.lines=${MIN_LINE_PERCENT}`];
  const hook = new URL('lib/run-cli-from-source.ts', import.meta.url).href;
  const env = { ...options.env, NODE_OPTIONS: `--import=${hook}` };
  const suites = SOURCE_SUITES.map((name) => `test/${name}`);
  await runCommand(process.execPath, [vitest, ...args, ...suites], { ...options, env });
}

await runMain(async () => {
  const parts: Record<string, () => Promise<void>> = {
    c: measureNativeCoverage,
    src: measureTypeScriptCoverage,
  };
  let status = 0;
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    if (!Object.hasOwn(parts, name)) throw createChoiceError('part', name, Object.keys(parts));
    await parts[name]!().catch((error: unknown) => {
      console.error(getErrorMessage(error));
      status = 1;
    });
  }
  return status;
});
