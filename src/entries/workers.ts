// `headsign/workers`: exports `createPool`, which runs key operations on worker threads.
export { type ErrorCode, HeadsignError } from '../core.ts';
export { createPool } from '../pool/pool.ts';
export type * from '../pool/types.ts';
