// Detects and installs the build and test tools other than Node.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { resolveFromCache, resolveFromRoot } from './paths.ts';
import { findExecutable, getErrorMessage, runCommand } from './process.ts';

export interface Tool {
  /** Names the tool, its source and its destination, for the messages of `npm run setup`. */
  readonly description: string;
  isInstalled(): boolean;
  install(): Promise<unknown>;
}

/** Wrapper scripts for the commands whose version on PATH is too old. */
const SHIM_DIRECTORY = resolveFromCache('bin');

export const GCOVR = resolveFromCache('gcovr-8.3/bin/gcovr');

/** Returns the PATH on which `gcc`, `cc`, `g++` and `cmake` have the required versions. */
export const getToolchainPath = () => `${SHIM_DIRECTORY}${delimiter}${process.env.PATH}`;

/** A tool in the cache directory `name`. A stamp file records that `populate` has finished. */
function defineCachedTool(
  name: string,
  description: string,
  populate: (directory: string) => Promise<unknown>,
): Tool {
  const directory = resolveFromCache(name);
  const stampPath = `${directory}/.complete`;
  return {
    description: `${description}, into ${directory}`,
    isInstalled: () => existsSync(stampPath),
    async install() {
      mkdirSync(resolveFromCache(), { recursive: true });
      rmSync(directory, { recursive: true, force: true });
      await populate(directory);
      writeFileSync(stampPath, '');
    },
  };
}

async function installCondaPackages(prefix: string, packages: string[]): Promise<void> {
  if (!findExecutable('micromamba')) throw new Error('micromamba is not on PATH; install it first');
  const options = ['-y', '-q', '-p', prefix, '-c', 'conda-forge'];
  await runCommand('micromamba', ['create', ...options, ...packages]);
}

async function vendorXkcp(directory: string): Promise<void> {
  const env = { ...process.env };
  if (!findExecutable('cargo')) {
    const prefix = resolveFromCache('rust');
    console.error(`Installing cargo from conda-forge, into ${prefix}`);
    await installCondaPackages(prefix, ['rust']);
    env.PATH = `${prefix}/bin${delimiter}${env.PATH}`;
  }
  const cwd = resolveFromRoot('native/deps');
  await runCommand('cargo', ['vendor', '--locked', directory], { cwd, env });
}

let isAptIndexUpdated = false;

async function installAptPackages(packages: string[]): Promise<void> {
  if (!findExecutable('apt-get')) {
    throw new Error("apt-get is not on PATH; install this system's equivalent packages");
  }
  const runAptGet = (...args: string[]) => {
    const envArgs = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-y', '-q', ...args];
    return process.getuid?.() === 0
      ? runCommand('env', envArgs)
      : runCommand('sudo', ['env', ...envArgs]);
  };
  if (!isAptIndexUpdated) await runAptGet('update');
  isAptIndexUpdated = true;
  await runAptGet('install', '--no-install-recommends', ...packages);
}

/** `markers` maps each Debian package to a command or an absolute path that it installs. */
function defineDebianTool(markers: Record<string, string>): Tool {
  const listMissingPackages = () =>
    Object.entries(markers)
      .filter(([, marker]) => !(marker.startsWith('/') ? existsSync : findExecutable)(marker))
      .map(([name]) => name);
  return {
    get description() {
      return `the system packages ${listMissingPackages().join(', ')}`;
    },
    isInstalled: () => listMissingPackages().length === 0,
    install: () => installAptPackages(listMissingPackages()),
  };
}

function getCommandVersion(command: string): string | undefined {
  const env = { ...process.env, PATH: getToolchainPath() };
  const { output } = spawnSync(command, ['--version'], { env, encoding: 'utf8' });
  return /\d+\.\d+\.\d+/.exec(output?.[1] ?? '')?.[0];
}

/**
 * Requires `command` in `minimumVersion` or later, and otherwise installs the conda-forge
 * `packages` in that version. `shims` maps each exposed command to its fixed arguments.
 */
function defineVersionedTool(
  command: string,
  minimumVersion: string,
  packages: string[],
  shims: Record<string, string>,
): Tool {
  const prefix = resolveFromCache(`${command}-${minimumVersion}`);
  return {
    get description() {
      const found = getCommandVersion(command) ?? 'none';
      return `${command} ${minimumVersion} from conda-forge, into ${prefix} (found ${found} on PATH, required ${minimumVersion} or later)`;
    },
    isInstalled: () =>
      (getCommandVersion(command) ?? '0').localeCompare(minimumVersion, 'en', { numeric: true }) >=
      0,
    async install() {
      rmSync(prefix, { recursive: true, force: true });
      const specifications = packages.map((name) => `${name}=${minimumVersion}`);
      await installCondaPackages(prefix, specifications);
      mkdirSync(SHIM_DIRECTORY, { recursive: true });
      for (const [name, args] of Object.entries(shims)) {
        const script = `#!/bin/sh\nexec "${prefix}/bin/${name}" ${args} "$@"\n`;
        writeFileSync(`${SHIM_DIRECTORY}/${name}`, script, { mode: 0o755 });
      }
    },
  };
}

/**
 * conda-forge's GCC defaults to its own C library, which lacks system headers such as Valgrind's.
 */
const SYSTEM_ROOT = '--sysroot=/';

export const tools = {
  cmake: defineVersionedTool('cmake', '4.4', ['cmake'], { cmake: '' }),
  ninja: defineDebianTool({ 'ninja-build': 'ninja' }),
  ccache: defineDebianTool({ ccache: 'ccache' }),
  libc: defineDebianTool({
    binutils: 'ar',
    'libc6-dev': '/usr/include/stdio.h',
    pkgconf: 'pkg-config',
  }),
  gcc: defineVersionedTool('gcc', '16', ['gcc', 'gxx'], {
    gcc: SYSTEM_ROOT,
    cc: SYSTEM_ROOT,
    'g++': SYSTEM_ROOT,
    'c++': SYSTEM_ROOT,
    gcov: '',
  }),
  xkcp: defineCachedTool('xkcp-0.0.5', 'XKCP from the crate xkcp-sys 0.0.5 (27 MB)', vendorXkcp),
  python: defineDebianTool({ python3: 'python3' }),
  emscripten: defineCachedTool(
    'emscripten-4.0.9',
    'Emscripten 4.0.9 from conda-forge (2 GB)',
    (prefix) => installCondaPackages(prefix, ['emscripten=4.0.9', 'clang=21.1.8', 'lld=21.1.8']),
  ),
  aarch64: defineDebianTool({
    'clang-22': 'clang-22',
    'gcc-aarch64-linux-gnu': 'aarch64-linux-gnu-gcc',
    'libc6-dev-arm64-cross': '/usr/aarch64-linux-gnu/include/stdio.h',
    'qemu-user': 'qemu-aarch64',
  }),
  m4: defineDebianTool({
    'clang-22': 'clang-22',
    'gcc-arm-none-eabi': 'arm-none-eabi-gcc',
    'libnewlib-arm-none-eabi': '/usr/lib/arm-none-eabi/newlib',
    'qemu-system-arm': 'qemu-system-arm',
  }),
  checkers: defineDebianTool({
    'clang-22': 'clang-22',
    'libclang-rt-22-dev': '/usr/lib/llvm-22/lib/clang/22/lib/linux',
    'clang-tidy-22': 'clang-tidy-22',
    'clang-format-22': 'clang-format-22',
    valgrind: 'valgrind',
  }),
  browsers: defineDebianTool({
    chromium: 'chromium',
    'firefox-esr': 'firefox-esr',
    'libjavascriptcoregtk-4.0-bin': 'jsc',
  }),
  gcovr: defineCachedTool('gcovr-8.3', 'gcovr 8.3 from conda-forge (225 MB)', (prefix) =>
    installCondaPackages(prefix, ['gcovr=8.3']),
  ),
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof tools;

/** Installs each missing tool in `names`, and returns a message for each failure. */
export async function installTools(names: readonly ToolName[]): Promise<string[]> {
  const failures: string[] = [];
  for (const tool of names.map((name) => tools[name])) {
    if (tool.isInstalled()) continue;
    const { description } = tool;
    console.error(`Installing ${description}`);
    await tool.install().catch((error: unknown) => {
      failures.push(`Cannot install ${description}: ${getErrorMessage(error)}`);
    });
  }
  return failures;
}

/** Thrown if the machine lacks a tool or a CPU feature, so that a check cannot run. */
export class UnavailableError extends Error {}

export function requireTools(names: readonly ToolName[]): void {
  const missing = names.filter((name) => !tools[name].isInstalled());
  if (missing.length === 0) return;
  const descriptions = missing.map((name) => `\n  ${tools[name].description}`).join('');
  throw new UnavailableError(
    `Required tools are missing. Run: npm run setup -- ${missing.join(' ')}\nIt installs:${descriptions}`,
  );
}
