import { HeadsignError } from '../errors.ts';
import type { Build } from '../types.ts';
import { copyBytes } from './bytes.ts';
import { Instance } from './instance.ts';

/** Returns a `WebAssembly.Module`. */
export type ModuleSource = () => object | Promise<object>;

const CSP_VIOLATION = /CSP|Content.Security.Policy|unsafe-eval|disallowed by embedder/i;

function createLoadError(cause: unknown): HeadsignError {
  if (cause instanceof HeadsignError) return cause;
  const text = String(cause);
  if (/^RangeError|out of memory/i.test(text)) {
    return new HeadsignError('OUT_OF_MEMORY', `Cannot load the module: ${text}`, { cause });
  }
  const reason = CSP_VIOLATION.test(text)
    ? "a Content Security Policy must allow 'wasm-unsafe-eval' in script-src"
    : text;
  return new HeadsignError('WASM_UNAVAILABLE', `WebAssembly is unavailable: ${reason}`, { cause });
}

let cachedBuild: Build | undefined;

/**
 * Returns the build that key operations use: `'simd'` if the runtime supports WebAssembly SIMD.
 * @throws `HeadsignError`: `WASM_UNAVAILABLE` if the runtime has no WebAssembly.
 * @example
 * ```ts
 * console.log(selectedBuild()); // 'simd'
 * ```
 */
export function selectedBuild(): Build {
  try {
    return (cachedBuild ??= WebAssembly.validate(createSimdProbe()) ? 'simd' : 'scalar');
  } catch (cause) {
    throw createLoadError(cause);
  }
}

/** `(module (func (result v128) (i8x16.popcnt (i8x16.splat (i32.const 0)))))` */
function createSimdProbe(): Uint8Array<ArrayBuffer> {
  // prettier-ignore
  return Uint8Array.of(
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0,
    10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
  );
}

/** Compiles one module on first use and caches a usable instance. Failures are not cached. */
export class Loader {
  readonly #source: ModuleSource;
  #module: WebAssembly.Module | undefined;
  #instance: Instance | undefined;
  #loading: Promise<void> | undefined;

  constructor(source: ModuleSource) {
    this.#source = source;
  }

  /**
   * Runs `operation` on the current content of `inputs`. If an instance is loaded, `operation` runs
   * synchronously. Otherwise it runs after loading, on copies that are then wiped.
   */
  run<T, const Inputs extends readonly Uint8Array[]>(
    inputs: Inputs,
    operation: (instance: Instance, inputs: Inputs) => T,
  ): T | Promise<T> {
    const instance = this.#instance;
    if (!instance) return this.#runAfterLoading(inputs, operation);
    try {
      return operation(instance, inputs);
    } finally {
      if (!instance.usable) this.#instance = undefined;
    }
  }

  async #runAfterLoading<T, Inputs extends readonly Uint8Array[]>(
    inputs: Inputs,
    operation: (instance: Instance, inputs: Inputs) => T,
  ): Promise<T> {
    const copies: Uint8Array[] = [];
    try {
      for (const input of inputs) copies.push(copyBytes(input));
      // An earlier pending call may have discarded the new instance.
      while (!this.#instance) {
        await (this.#loading ??= this.#loadInstance().finally(() => (this.#loading = undefined)));
      }
      return await this.run(copies as unknown as Inputs, operation);
    } finally {
      for (const input of copies) input.fill(0);
    }
  }

  /** The compiled module, which a pool sends to its workers. */
  async getModule(): Promise<WebAssembly.Module> {
    try {
      if (this.#module) return this.#module;
      const module = await this.#source();
      return (this.#module ??= module);
    } catch (cause) {
      throw createLoadError(cause);
    }
  }

  async #loadInstance(): Promise<void> {
    try {
      // Synchronous instantiation avoids an event-loop turn, which can be slower than the
      // operation.
      this.#instance = new Instance(new WebAssembly.Instance(await this.getModule()));
    } catch (cause) {
      throw createLoadError(cause);
    }
  }
}
