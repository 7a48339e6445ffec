import { mkdtempSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { getBuildEnvironment } from '../../scripts/lib/build-environment.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { createScratchDirectory } from './scratch.ts';
import { levelSets } from './targets.ts';

/** Runs test-wiping in a project that adds native/ as a subdirectory, once for each of `builds`. */
export function defineStackWipeTests(builds) {
  const directory = createScratchDirectory();
  const ids = levelSets.map(({ id }) => id);
  test.each(builds)(
    '$backend leaves no secret on the stack with $compiler and CMAKE_BUILD_TYPE=$buildType',
    async ({ backend, compiler, buildType }) => {
      const cwd = mkdtempSync(`${directory}/project-`);
      writeFileSync(
        `${cwd}/CMakeLists.txt`,
        `cmake_minimum_required(VERSION 4.4)
         project(app C)
         add_subdirectory("${resolveFromRoot('native')}" headsign)`,
      );
      const runCmake = (...args) =>
        runCommand('cmake', args, { cwd, env: getBuildEnvironment(cwd) });
      await runCmake(
        ...['-B', 'out', '-G', 'Ninja', '-DHEADSIGN_TOOLS=ON', `-DHEADSIGN_BACKEND=${backend}`],
        ...[`-DCMAKE_C_COMPILER=${compiler}`, `-DCMAKE_BUILD_TYPE=${buildType}`],
      );
      await runCmake('--build', 'out', '--target', 'test-wiping');
      for (const flags of [[], ['--baseline', '--low-memory']]) {
        expect(await runCommand(`${cwd}/out/headsign/test-wiping`, [...flags, ...ids])).toContain(
          `${ids.length} algorithms`,
        );
      }
    },
    1_200_000,
  );
}
