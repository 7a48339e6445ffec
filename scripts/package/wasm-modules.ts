// Generates the `wasm:<family>` modules that src/ imports, for the bundler and for Vitest.
import { readFileSync } from 'node:fs';
import { resolveFromRoot } from '../lib/paths.ts';

export const WASM_PREFIX = 'wasm:';

/** Length of the byte prefix by which matches in the base module are indexed. */
const KEY_BYTES = 6;

/** The approximate gzipped size, in bytes, of a copy instruction with this `gap`. */
const estimateCopyCost = (gap: number) => 4 + 0.4 * Math.log2(1 + Math.abs(gap));

/** Encodes `bytes` as a delta against `base`, in the format that `applyDelta` reads. */
function encodeDelta(bytes: Buffer, base: Buffer): string {
  const getKey = (buffer: Buffer, offset: number) =>
    buffer.toString('latin1', offset, offset + KEY_BYTES);
  const starts = new Map<string, number[]>();
  for (let offset = 0; offset + KEY_BYTES <= base.length; offset++) {
    const key = getKey(base, offset);
    if (!starts.get(key)?.push(offset)) starts.set(key, [offset]);
  }
  let text = '';
  for (let offset = 0, cursor = 0; offset < bytes.length;) {
    let best = { gap: 0, length: 0, saving: 0 };
    for (const start of [cursor, ...(starts.get(getKey(bytes, offset)) ?? [])]) {
      let length = 0;
      while (offset + length < bytes.length && bytes[offset + length] === base[start + length])
        length++;
      const saving = length - estimateCopyCost(start - cursor);
      if (saving > best.saving) best = { gap: start - cursor, length, saving };
    }
    const { gap, length } = best;
    text += length
      ? ` ${gap ? gap.toString(16) : ''} ${length.toString(16)} `
      : bytes.toString('hex', offset, offset + 1);
    offset += length || 1;
    cursor += gap + (length || 1);
  }
  return text;
}

/**
 * Returns the source of a module that inlines the WebAssembly of `family` as hex, which gzips smaller
 * than base64. The scalar module is stored as a delta against the SIMD module: about half of their
 * bytes match, but the matches are further apart than gzip's 32 KiB window.
 */
export function generateInlinedModules(family: string): string {
  const readModule = (build: string) =>
    readFileSync(resolveFromRoot(`wasm/${family}-${build}.wasm`));
  const simd = readModule('simd');
  return `import { compileModule } from ${JSON.stringify(resolveFromRoot('src/engine/compile.ts'))};
import { applyDelta } from ${JSON.stringify(resolveFromRoot('src/engine/delta.ts'))};
const simd = '${simd.toString('hex')}';
export default {
  simd: () => compileModule(simd),
  scalar: () => compileModule(applyDelta('${encodeDelta(readModule('scalar'), simd)}', simd)),
};`;
}

/**
 * Returns the source of a module that imports .wasm files, which the host compiles. The importing
 * file must be in dist/<condition>/. These hosts support SIMD and compile every .wasm file in each
 * new isolate, so the scalar module is included only if `withScalar` is true.
 */
export function generateImportedModules(
  family: string,
  suffix: string,
  withScalar: boolean,
): string {
  const builds = withScalar ? ['simd', 'scalar'] : ['simd'];
  const imports = builds.map(
    (build) => `import ${build} from '../../wasm/${family}-${build}.wasm${suffix}';`,
  );
  return `${imports.join('\n')}\nexport default { simd: () => simd, scalar: () => ${builds.at(-1)} };`;
}
