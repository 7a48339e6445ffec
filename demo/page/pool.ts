import { createPool } from 'headsign/workers';

/**
 * The pool has one worker each for signing, verifying and the sample signature. A script URL avoids
 * the need for `blob:` in the CSP.
 */
export const pool = createPool({
  size: 3,
  createWorker: () => new Worker('pool-worker.js', { type: 'module' }),
});
