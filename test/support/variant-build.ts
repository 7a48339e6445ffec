// Builds the C sources with options that no preset has, or with injected faults.
import { cpSync, globSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { getBuildEnvironment } from '../../scripts/lib/build-environment.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';

/**
 * Replaces the `HS_INJECTION_POINT` named `point` under `nativeDirectory` by the C statements
 * `code`, which refer to the point's operands by the names in `operands`.
 */
export function injectFault(nativeDirectory, { point, operands = [], code }) {
  const marker = RegExp(`HS_INJECTION_POINT\\(\\s*${point}\\b,?`);
  const paths = globSync(`${nativeDirectory}/**/*.[ch]`).filter((path) =>
    marker.test(readFileSync(path, 'utf8')),
  );
  if (paths.length !== 1) {
    throw new Error(`${paths.length} files contain the injection point ${point}; expected 1`);
  }
  const macro = `INJECT_${point}(`;
  const definition = `#define ${macro}${operands.join(', ')}) { ${code.replaceAll('\n', ' ')} }\n`;
  writeFileSync(paths[0], definition + readFileSync(paths[0], 'utf8').replace(marker, macro));
}

/** Builds under `directory`, and returns the build path. With `faults`, builds only MiRitH. */
export async function buildVariant(directory, { preset, targets, options = [], faults = [] }) {
  const root = mkdtempSync(`${directory}/variant-`);
  cpSync(resolveFromRoot('native'), `${root}/native`, { recursive: true });
  for (const fault of faults) injectFault(`${root}/native`, fault);
  const settings = { cwd: `${root}/native`, env: getBuildEnvironment(root) };
  const faultOptions =
    faults.length > 0 ? ['-DHEADSIGN_WERROR=OFF', '-DHEADSIGN_FAMILIES=mirith'] : [];
  await runCommand('cmake', ['--preset', preset, ...faultOptions, ...options], settings);
  await runCommand('cmake', ['--build', '--preset', preset, '--target', ...targets], settings);
  return `${root}/build/${preset}`;
}

const createLeak = (statement) => ({
  point: 'mirith_witness',
  operands: ['secret'],
  code: `static volatile uint8_t sink[256]; ${statement}`,
});

/** Faults that make a branch or a memory access depend on MiRitH's witness. */
export const LEAKS = {
  branch: createLeak('if ((secret)[0] & 1) { sink[0] = 1; }'),
  index: createLeak('sink[0] = sink[(secret)[0]];'),
};
