// Selects the algorithms and runners that the benchmark measures by default.
import targets from './targets.json' with { type: 'json' };

/** The algorithm for cold starts, long messages, large files and the pool. */
export const DEFAULT_ID = 'mirith-hypercube-Ia-fast';

/** The algorithms for which every operation is measured, on every runner. */
export const HEADLINE_IDS = [DEFAULT_ID, 'mirith-hypercube-Ia-short'] as const;

/** The runners that by default also measure algorithms outside `HEADLINE_IDS`. */
export const MAIN_RUNNERS = ['node-simd', 'chromium', 'avx2', 'peer'];

export const isHeadline = (id: string) => HEADLINE_IDS.some((headlineId) => headlineId === id);

export const hasTarget = (id: string) => id in targets.wasm;
