// Builds native/ with its CMake presets, and runs the resulting programs.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { getBuildEnvironment } from './build-environment.ts';
import { resolveFromRoot } from './paths.ts';
import { runCommand } from './process.ts';
import { requireTools, type ToolName, UnavailableError } from './toolchain.ts';

function getRequiredTools(preset: string): ToolName[] {
  if (preset.startsWith('wasm')) return ['python', 'emscripten'];
  if (preset === 'neon') return ['aarch64'];
  if (preset === 'm4') return ['m4'];
  return /clang|valgrind/.test(preset) ? ['libc', 'gcc', 'checkers'] : ['libc', 'gcc'];
}

const buildCache = new Map<string, Promise<string>>();

/** Builds `target` of `preset` in the checkout `root`, and resolves to the build directory. */
export function buildPreset(
  preset: string,
  target = 'all',
  root = resolveFromRoot(),
): Promise<string> {
  return buildCache.getOrInsertComputed([preset, target, root].join(), () =>
    runBuild(preset, target, root),
  );
}

async function runBuild(preset: string, target: string, root: string): Promise<string> {
  requireTools(['cmake', 'ninja', 'xkcp', ...getRequiredTools(preset)]);
  if (preset.startsWith('avx2') && process.arch !== 'x64') {
    throw new UnavailableError(`The preset ${preset} requires an x64 CPU; found ${process.arch}`);
  }
  const directory = join(root, 'build', preset);
  mkdirSync(directory, { recursive: true });
  const options = { cwd: join(root, 'native'), env: getBuildEnvironment(root) };
  // Test files run in separate processes, and two builds must not write to one directory
  // concurrently.
  const runCmake = (...args: string[]) =>
    runCommand('flock', [`${directory}.lock`, 'cmake', ...args], options);
  if (!existsSync(`${directory}/build.ninja`)) await runCmake('--preset', preset);
  await runCmake('--build', directory, '--target', target);
  return directory;
}

/** Returns the command line that runs `program` with `args`, directly or under an emulator. */
type Launcher = (program: string, args: string[]) => [command: string, args: string[]];

const getHostCommandLine: Launcher = (program, args) => [program, args];

export const createQemuUserLauncher =
  (architecture: string, cpu: string): Launcher =>
  (program, args) => [`qemu-${architecture}`, ['-cpu', cpu, program, ...args]];

export const createQemuBoardLauncher =
  (...options: string[]): Launcher =>
  (program, args) => [
    'qemu-system-arm',
    [
      ...'-M mps2-an386 -nographic -monitor none -serial none -nic none'.split(' '),
      ...options,
      ...['-kernel', program, '-semihosting-config'],
      ['enable=on,target=native', ...['tool', ...args].map((arg) => `arg=${arg}`)].join(),
    ],
  ];

export interface NativeTarget {
  readonly preset: string;
  /** The expected result of `headsign_kernels`. */
  readonly kernels: string;
  readonly flags: readonly string[];
  readonly launch: Launcher;
}

// `neon` runs on a CPU without the SHA3 extension, so that an accidental use of it raises SIGILL.
export const nativeTargets = {
  ref: { preset: 'ref', kernels: 'ref', flags: [], launch: getHostCommandLine },
  avx2: { preset: 'avx2', kernels: 'avx2', flags: ['--baseline'], launch: getHostCommandLine },
  avx512: { preset: 'avx2', kernels: 'avx512', flags: [], launch: getHostCommandLine },
  neon: {
    preset: 'neon',
    kernels: 'neon',
    flags: [],
    launch: createQemuUserLauncher('aarch64', 'cortex-a72'),
  },
  'neon-sha3': {
    preset: 'neon',
    kernels: 'neon-sha3',
    flags: [],
    launch: createQemuUserLauncher('aarch64', 'max'),
  },
  m4: { preset: 'm4', kernels: 'm4', flags: ['--low-memory'], launch: createQemuBoardLauncher() },
} satisfies Record<string, NativeTarget>;

export type NativeName = keyof typeof nativeTargets;

/** Caches the output of `headsign-kat --kernels` by command line, because QEMU starts slowly. */
const kernelsCache = new Map<string, Promise<string>>();

/**
 * Builds and runs `program`, a tool or test from native/, and resolves to its standard output.
 * @throws `UnavailableError` if a tool is missing, or if the CPU selects other kernels than
 * `target`'s.
 */
export async function runTool(
  target: NativeTarget,
  program: string,
  args: string[] = [],
): Promise<string> {
  const directory = await buildPreset(target.preset);
  const getCommandLine = (name: string, programArgs: string[]) =>
    target.launch(`${directory}/${name}`, [...target.flags, ...programArgs]);
  const probe = getCommandLine('headsign-kat', ['--kernels']);
  const kernels = await kernelsCache.getOrInsertComputed(probe.join(), () => runCommand(...probe));
  if (kernels.trim() !== target.kernels) {
    throw new UnavailableError(`This CPU does not support the ${target.kernels} kernels`);
  }
  return runCommand(...getCommandLine(program, args));
}

/** Whether the CPU has AVX-512, which QEMU cannot emulate. Warns if AVX-512 is unavailable. */
export async function hasAvx512(launch: Launcher = getHostCommandLine): Promise<boolean> {
  try {
    await runTool({ ...nativeTargets.avx512, launch }, 'headsign-kat', ['--kernels']);
    return true;
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    console.warn(`avx512: not run. ${error.message}`);
    return false;
  }
}
