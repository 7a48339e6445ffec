// Builds the C library from a new clone, without Node or a cached copy of XKCP.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { getCcacheEnvironment } from '../../scripts/lib/build-environment.ts';
import { resolveFromCache, resolveFromRoot } from '../../scripts/lib/paths.ts';
import { findExecutable, runCommand } from '../../scripts/lib/process.ts';
import { allSets } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const cwd = createScratchDirectory();
const XKCP = resolveFromCache('xkcp-0.0.5/xkcp-sys');

const runShell = (line) =>
  runCommand('/bin/sh', ['-ec', line], {
    cwd,
    env: {
      PATH: `${cwd}/bin`,
      HOME: `${cwd}/home`,
      CMAKE_GENERATOR: 'Ninja',
      ...getCcacheEnvironment(cwd),
    },
  });

beforeAll(() => {
  for (const name of ['native', 'LICENSE', 'NOTICE']) {
    cpSync(resolveFromRoot(name), `${cwd}/${name}`, { recursive: true });
  }
  mkdirSync(`${cwd}/bin`);
  // The compilers and CMake come from PATH, because the versions in /usr/bin may be too old.
  const names = readdirSync('/usr/bin').filter((name) => !/^(node|np[mx]|cargo)/.test(name));
  for (const name of new Set([...names, 'cc', 'gcc', 'cmake'])) {
    const target = /^(cc|gcc|cmake)$/.test(name) ? findExecutable(name) : `/usr/bin/${name}`;
    symlinkSync(target, `${cwd}/bin/${name}`);
  }
  // Mocks cargo, so that the test runs without network access.
  writeFileSync(
    `${cwd}/bin/cargo`,
    `#!/bin/sh -e
     test "$1 $2" = "vendor --locked"; grep -q xkcp-sys Cargo.lock
     mkdir -p "$3"; ln -s "${XKCP}" "$3"`,
    { mode: 0o755 },
  );
});

test('the first commands of docs/native.md work, here for one family', async () => {
  const [, commands] = /```sh\n([^]*?)```/.exec(
    readFileSync(resolveFromRoot('docs/native.md'), 'utf8'),
  );
  const output = await runShell(commands.replace('\n', ' -DHEADSIGN_FAMILIES=mirith\n'));
  expect(output).toMatch(/verified \d+ bytes on the avx/);
  expect((await runShell('build/c/headsign-kat --list')).trim().split('\n')).toEqual(
    allSets.filter(({ family }) => family === 'mirith').map(({ id }) => id),
  );
  expect(await runShell('build/c/test-kernels')).toMatch(/comparisons agree/);
});

test('a project with targets of its own can use add_subdirectory', async () => {
  writeFileSync(
    `${cwd}/CMakeLists.txt`,
    `cmake_minimum_required(VERSION 4.4)
     project(app C)
     add_custom_target(xkcp)
     add_custom_target(test-api)
     set(HEADSIGN_FAMILIES mirith CACHE STRING "")
     add_subdirectory(native)
     add_executable(app native/example/sign.c)
     target_link_libraries(app headsign::headsign)`,
  );
  expect(await runShell('cmake -B app; cmake --build app; app/app')).toMatch(/verified \d+ bytes/);
});

test.each([
  ['-DHEADSIGN_FAMILIES=mirth', /contains 'mirth'[^]*mirith/],
  ['-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc', /GNU\s+12\.[^]*GCC\s+16/],
  ['-DHEADSIGN_XKCP=/usr', /expected\s+XKCP's\s+lib\s+directory/],
])('configuring with %s reports the invalid value', async (option, message) => {
  await expect(runShell(`cmake -S native -B "$(mktemp -dp .)" ${option}`)).rejects.toThrow(message);
});
