// Implements the runners: the JavaScript engines, native builds and external programs that time an
// algorithm.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';
import { build } from 'esbuild';
import { openTab, serveDirectory } from '../scripts/lib/browsers.ts';
import { buildPreset, type NativeName, nativeTargets } from '../scripts/lib/native.ts';
import { resolveFromRoot } from '../scripts/lib/paths.ts';
import { getErrorMessage, runCommand } from '../scripts/lib/process.ts';
import { UnavailableError } from '../scripts/lib/toolchain.ts';
import { buildKernelModule } from '../scripts/lib/wasm.ts';
import type { Build } from '../src/types.ts';
import type { Job } from './api.ts';
import { OPERATIONS, type Overhead, type Samples } from './sample.ts';
import { getEntryUrl, type Tree } from './tree.ts';

export interface Runner {
  readonly version?: string;
  /** Resolves to `undefined` if the runner does not implement `job.id`. */
  measure(job: Job): Promise<Samples | undefined>;
  measureOverheads?(): Promise<Overhead[]>;
  close?(): Promise<void>;
}

/**
 * Returns an expression that evaluates to the exports of bench/`file`, with a new package instance.
 */
async function bundleScript(file: string, tree: Tree): Promise<string> {
  const getEntryPath = (name: string) => fileURLToPath(getEntryUrl(tree.root, name));
  const { outputFiles } = await build({
    entryPoints: [resolveFromRoot('bench', file)],
    alias: {
      headsign: getEntryPath('index'),
      'headsign/hazmat': getEntryPath('hazmat'),
      'headsign/http': getEntryPath('http'),
      'headsign/jose': getEntryPath('jose'),
    },
    bundle: true,
    globalName: 'page',
    write: false,
  });
  return `(() => {${outputFiles[0]!.text}; return page;})()`;
}

/** Resolves to `undefined` if the C toolchain is missing. The results then have no `floorMs`. */
const loadKernelModule = (wasmBuild: Build) =>
  buildKernelModule(wasmBuild).then(
    (bytes) => [...bytes],
    (error: unknown) =>
      error instanceof UnavailableError ? undefined : Promise.reject(error as Error),
  );

/** Creates a runner that executes the built package in a JavaScript engine through `evaluate`. */
async function createEngineRunner(
  tree: Tree,
  wasmBuild: Build,
  evaluate: (expression: string) => unknown,
): Promise<Runner> {
  const script = await bundleScript('page.ts', tree);
  let kernelModulePromise: ReturnType<typeof loadKernelModule> | undefined;
  const instanceVariable = `globalThis['${randomUUID()}']`;
  let instanceCreation: Promise<unknown> | undefined;
  return {
    async measure(job) {
      const kernels = job.includePermutation
        ? await (kernelModulePromise ??= loadKernelModule(wasmBuild))
        : undefined;
      if (job.reuseInstance)
        await (instanceCreation ??= Promise.resolve(
          evaluate(`void (${instanceVariable} = ${script})`),
        ));
      const args = JSON.stringify([job, wasmBuild === 'scalar', kernels]);
      return (await evaluate(
        `${job.reuseInstance ? instanceVariable : script}.measureJob(...${args})`,
      )) as Samples;
    },
    ...(wasmBuild === 'simd' && {
      measureOverheads: async () =>
        (await evaluate(
          `${await bundleScript('overheads.ts', tree)}.measureOverheads()`,
        )) as Overhead[],
    }),
  };
}

const createNodeRunner = async (tree: Tree, wasmBuild: Build): Promise<Runner> => ({
  ...(await createEngineRunner(tree, wasmBuild, runInThisContext)),
  version: process.versions.node,
});

type Browser = 'chromium' | 'firefox';

async function openIsolatedTab(name: Browser) {
  // A cross-origin isolated page has a higher timer resolution.
  const server = await serveDirectory(resolveFromRoot('bench'), {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
  return openTab(name, server.url).finally(() => server.close());
}

/**
 * Both source trees of `--against` share a tab, because the timing variance between browser
 * processes can exceed the difference between the trees.
 */
const tabs = new Map<Browser, Awaited<ReturnType<typeof openTab>>>();

async function createBrowserRunner(tree: Tree, name: Browser): Promise<Runner> {
  const runner = await createEngineRunner(tree, 'simd', (expression) => tab.evaluate(expression));
  const tab = tabs.get(name) ?? (await openIsolatedTab(name));
  tabs.set(name, tab);
  const close = async () => (tabs.delete(name) ? tab.close() : undefined);
  return { ...runner, version: tab.version, close };
}

async function createNativeRunner(tree: Tree, name: NativeName): Promise<Runner> {
  const { preset, flags, kernels } = nativeTargets[name];
  const buildProgram = async (target: string) =>
    join(await buildPreset(preset, target, tree.root), target);
  if (
    (await runCommand(await buildProgram('headsign-kat'), [...flags, '--kernels'])).trim() !==
    kernels
  ) {
    throw new UnavailableError(`This CPU does not support the ${kernels} kernels`);
  }
  const bench = await buildProgram('headsign-bench');
  return {
    async measure({ id, budgetMs, messageCount }) {
      const numbers = [budgetMs / 2, ...(messageCount ? [messageCount] : [])];
      return JSON.parse(await runCommand(bench, [...flags, id, ...numbers.map(String)])) as Samples;
    },
  };
}

/** Runs the external program `command`. docs/performance.md specifies its output. */
export function createPeerRunner(command: string): Runner {
  return {
    async measure({ id }) {
      const output = (
        await runCommand(`${command} ${id}`, [], { shell: true, cwd: process.env.INIT_CWD })
      ).trim();
      if (output === '') return undefined;
      const createOutputError = () =>
        new Error(
          `--peer printed ${JSON.stringify(output.slice(0, 80))} for ${id}; expected JSON such as {"sign": 1.5, "verify": [1.2, 1.3]}`,
        );
      let times: Record<string, unknown>;
      try {
        times = { ...(JSON.parse(output) as object) };
      } catch {
        throw createOutputError();
      }
      const samples: Samples = {};
      for (const operation of OPERATIONS.filter(
        (name) => name in times || /^(sign|verify)$/.test(name),
      )) {
        const values: unknown[] = [times[operation]].flat();
        if (values.length === 0 || !values.every((ms) => typeof ms === 'number' && ms > 0))
          throw createOutputError();
        samples[operation] = values as number[];
      }
      return samples;
    },
  };
}

/** A factory throws `UnavailableError` if this machine cannot provide its runner. */
export const runnerFactories: Record<string, (tree: Tree) => Promise<Runner>> = {
  'node-simd': (tree) => createNodeRunner(tree, 'simd'),
  'node-scalar': (tree) => createNodeRunner(tree, 'scalar'),
  chromium: (tree) => createBrowserRunner(tree, 'chromium'),
  firefox: (tree) => createBrowserRunner(tree, 'firefox'),
  ref: (tree) => createNativeRunner(tree, 'ref'),
  avx2: (tree) => createNativeRunner(tree, 'avx2'),
  avx512: (tree) => createNativeRunner(tree, 'avx512'),
};

/** Opens the runners `names` while `callback` runs. `notRun` lists the unavailable runners. */
export async function withRunners<T>(
  tree: Tree,
  names: readonly string[],
  callback: (runners: Map<string, Runner>, notRun: string[]) => Promise<T>,
): Promise<T> {
  const runners = new Map<string, Runner>();
  const notRun: string[] = [];
  try {
    for (const name of names) {
      try {
        runners.set(name, await runnerFactories[name]!(tree));
      } catch (error) {
        if (!(error instanceof UnavailableError)) throw error;
        notRun.push(`${name}: ${getErrorMessage(error)}`);
      }
    }
    return await callback(runners, notRun);
  } finally {
    for (const runner of runners.values()) await runner.close?.();
  }
}
