// Compiles WebAssembly modules. This file is separate from loader.ts, because Next.js rejects an
// edge bundle that compiles WebAssembly.

/**
 * Compiles `hex` synchronously, which for modules of this size is faster than asynchronous
 * compilation.
 */
export const compileModule = (hex: string) => new WebAssembly.Module(Uint8Array.fromHex(hex));
