// Tracks one call of the pool: any number of tasks, which are cancelled together.
import { addAbortListener } from '../core.ts';
import type { Loader } from '../engine/loader.ts';
import type { Dispatcher, Job } from './dispatcher.ts';
import { type Results, type Task, wipeTask } from './protocol.ts';

export class Call {
  readonly #dispatcher: Dispatcher;
  readonly #jobs = new Set<Job>();
  readonly #controller = new AbortController();
  #reject: ((reason: unknown) => void) | undefined;

  constructor(dispatcher: Dispatcher) {
    this.#dispatcher = dispatcher;
  }

  /** Aborts when the call is cancelled or fails. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Starts `body` synchronously and settles with its result, unless the call is cancelled first. */
  async execute<T>(signal: AbortSignal | undefined, body: () => T | Promise<T>): Promise<T> {
    const removeAbortListener = addAbortListener(signal, (reason) => this.cancel(reason));
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#reject = reject;
        Promise.resolve(body()).then(resolve, reject);
      });
    } catch (error) {
      this.cancel(error);
      throw error;
    } finally {
      removeAbortListener();
    }
  }

  /** Takes ownership of the buffers of `task`. */
  runTask<T extends Task>(loader: Loader, task: T): Promise<Results[T['kind']]> {
    return new Promise((resolve, reject) => {
      if (this.signal.aborted) {
        wipeTask(task);
        throw this.signal.reason;
      }
      const job: Job = {
        loader,
        task,
        resolve: (result) => {
          this.#jobs.delete(job);
          resolve(result as Results[T['kind']]);
        },
        reject: (reason: Error) => {
          this.#jobs.delete(job);
          reject(reason);
          this.cancel(reason);
        },
      };
      this.#jobs.add(job);
      this.#dispatcher.addJob(job);
    });
  }

  cancel(reason: unknown): void {
    if (this.signal.aborted) return;
    this.#reject?.(reason);
    this.#controller.abort(reason);
    for (const job of this.#jobs) this.#dispatcher.cancelJob(job, reason);
  }
}
