// Runs the jobs of handlers.ts in a dedicated worker.
import { hasWasm, NO_WASM_MESSAGE } from '../browser-support.ts';
import { NO_WORKER_MESSAGE } from '../ui/errors.ts';
import type { Jobs, Reply } from './handlers.ts';

type RunJob = <Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0],
) => Promise<Awaited<ReturnType<Jobs[Job]>>>;

/**
 * `operation` must run its jobs sequentially. The worker is terminated when `operation` settles or
 * `signal` aborts.
 */
export async function withJobWorker(
  signal: AbortSignal,
  operation: (runJob: RunJob) => Promise<void>,
): Promise<void> {
  if (!hasWasm) throw new Error(NO_WASM_MESSAGE);
  const worker = new Worker('job-worker.js', { type: 'module' });
  const runJob: RunJob = (job, input) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        'error' in data ? reject(new Error(data.error)) : resolve(data.result as never);
      worker.postMessage({ job, input });
    });
  const terminated = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error(NO_WORKER_MESSAGE));
    signal.addEventListener('abort', () => reject(signal.reason as Error));
  });
  try {
    await Promise.race([terminated, operation(runJob)]);
  } finally {
    worker.terminate();
  }
}
