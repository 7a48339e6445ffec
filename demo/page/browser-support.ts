// Detects the browser features that the page requires.
import { type Build, selectedBuild } from 'headsign';

export const BUILDS = [
  ['simd', 'SIMD'],
  ['scalar', 'Scalar'],
] as const;

export const hasWasm = typeof WebAssembly === 'object';

export const isBuildSupported = (build: Build) =>
  hasWasm && (build === 'scalar' || selectedBuild() === 'simd');

export const NO_WASM_MESSAGE =
  'WebAssembly is unsupported or disabled in this browser. Key generation, signing, verification, measurements and the checks require it.';

export const NO_WEBCRYPTO_MESSAGE =
  'WebCrypto is unavailable, because this page is not served over HTTPS or from localhost. Key generation, signing, verification and the checks require it.';

export const NO_SIMD_MESSAGE =
  'This browser does not support WebAssembly SIMD. All operations use the slower scalar module.';

/** Returns a message for the first missing feature, or `undefined` if none is missing. */
export function describeBrowserLimitation(): string | undefined {
  if (!hasWasm)
    return `${NO_WASM_MESSAGE} The short list, the chart and the docs remain available.`;
  if (!isSecureContext)
    return `${NO_WEBCRYPTO_MESSAGE} The chart, measurements and sample signatures remain available.`;
  return isBuildSupported('simd') ? undefined : NO_SIMD_MESSAGE;
}
