import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { buildPreset } from './native.ts';
import { resolveFromRoot } from './paths.ts';

export const BUILDS = ['simd', 'scalar'] as const;

const families = readdirSync(resolveFromRoot('native/schemes')).filter((name) =>
  existsSync(resolveFromRoot('native/schemes', name, 'scheme.cmake')),
);

/** Builds every family's modules from the sources. The keys are their names in wasm/. */
export async function buildModules(): Promise<Map<string, Buffer>> {
  const modules = new Map<string, Buffer>();
  for (const build of BUILDS) {
    const directory = await buildPreset(`wasm-${build}`);
    for (const family of families) {
      modules.set(`${family}-${build}.wasm`, readFileSync(`${directory}/${family}.wasm`));
    }
  }
  return modules;
}

/** Builds the module that exports the kernel tests and the Keccak probe of `build`. */
export async function buildKernelModule(build: (typeof BUILDS)[number]): Promise<Buffer> {
  return readFileSync(`${await buildPreset(`wasm-${build}`, 'test-kernels')}/test-kernels.wasm`);
}
