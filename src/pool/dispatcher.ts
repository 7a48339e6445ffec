// Queues tasks, and dispatches them to workers in FIFO order.
import { yieldToEventLoop } from '../core.ts';
import type { Loader } from '../engine/loader.ts';
import { type Task, wipeTask } from './protocol.ts';
import { Thread } from './thread.ts';

/** The queue length above which copying the tasks' inputs may already have blocked the thread. */
const SMALL_QUEUE_SIZE = 8;

export interface Job {
  readonly loader: Loader;
  readonly task: Task;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

export class Dispatcher {
  readonly #size: number;
  readonly #createWorker: (() => unknown) | undefined;
  readonly #queue = new Set<Job>();
  readonly #running = new Map<Job, Thread>();
  readonly #threads = new Set<Thread>();
  readonly #idle = new Set<Thread>();
  readonly #stopping = new Set<Promise<unknown>>();
  #isScheduled = false;
  /**
   * Starting a worker blocks this thread for milliseconds, so the event loop runs between starts.
   */
  #isSpawningPaused = false;

  constructor(size: number, createWorker: (() => unknown) | undefined) {
    this.#size = size;
    this.#createWorker = createWorker;
  }

  addJob(job: Job): void {
    this.#queue.add(job);
    if (this.#threads.size === 0 && this.#queue.size > SMALL_QUEUE_SIZE) this.#pauseSpawning();
    this.#scheduleDispatch();
  }

  cancelJob(job: Job, reason: unknown): void {
    this.#queue.delete(job);
    this.#running.get(job)?.abandonTask(reason);
    wipeTask(job.task);
    job.reject(reason);
  }

  /** Terminates every worker after it has wiped its secret. The caller has cancelled the jobs. */
  async close(reason: unknown): Promise<void> {
    await Promise.all(Array.from(this.#threads, (thread) => thread.close(reason)));
    await Promise.all(this.#stopping);
  }

  /** Dispatches in a microtask, so that cancelling many jobs synchronously spawns no worker. */
  #scheduleDispatch(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    void Promise.resolve().then(() => {
      this.#isScheduled = false;
      for (const job of this.#queue) {
        if (this.#idle.size === 0 && !this.#canSpawnThread()) return;
        this.#queue.delete(job);
        void this.#runJob(job);
      }
    });
  }

  #canSpawnThread(): boolean {
    const { size } = this.#threads;
    if (size === 0 && this.#queue.size <= SMALL_QUEUE_SIZE) return true;
    return size < this.#size && !this.#isSpawningPaused;
  }

  #pauseSpawning(): void {
    if (this.#isSpawningPaused) return;
    this.#isSpawningPaused = true;
    void yieldToEventLoop().then(() => {
      this.#isSpawningPaused = false;
      this.#scheduleDispatch();
    });
  }

  async #runJob(job: Job): Promise<void> {
    let [thread] = this.#idle;
    try {
      thread ??= this.#spawnThread();
      this.#idle.delete(thread);
      this.#running.set(job, thread);
      job.resolve(await thread.runTask(job.loader, job.task));
    } catch (error) {
      wipeTask(job.task);
      job.reject(error);
    } finally {
      this.#running.delete(job);
      if (thread && this.#threads.has(thread)) this.#idle.add(thread);
      this.#scheduleDispatch();
    }
  }

  #spawnThread(): Thread {
    const thread = new Thread(this.#createWorker, (stopped) => {
      this.#threads.delete(thread);
      this.#idle.delete(thread);
      this.#stopping.add(stopped);
      void stopped.then(() => this.#stopping.delete(stopped));
      this.#scheduleDispatch();
    });
    this.#threads.add(thread);
    this.#pauseSpawning();
    return thread;
  }
}
