// Manages one Web Worker or Node worker thread, which runs tasks sequentially.
import { HeadsignError } from '../core.ts';
import type { NodeEmitter, Port } from '../engine/host.ts';
import type { Loader } from '../engine/loader.ts';
import {
  getSecretKey,
  getTransferList,
  PROTOCOL_VERSION,
  type Reply,
  type Request,
  type Task,
} from './protocol.ts';
import { spawnInlinedWorker } from './spawn.ts';
import { createStartError, getErrorMessage } from './start-failure.ts';

/** The handshake timeout. A script other than headsign/worker sends no handshake and no error. */
const START_TIMEOUT_MS = 30_000;
/**
 * The timeout of a cancelled task in a worker. In a long queue, every task may time out just after
 * it starts, and restarting a worker for each task would be far slower than finishing the tasks.
 */
const CANCEL_TIMEOUT_MS = 200;
/**
 * The timeout of a cancelled task with a secret. A terminated worker cannot wipe its memory, so the
 * timeout far exceeds any signing time, and expires only for a hung worker.
 */
const SECRET_CANCEL_TIMEOUT_MS = 60_000;

interface Handle extends Port, Partial<NodeEmitter>, Partial<EventTarget> {
  terminate(): unknown;
  ref?(): void;
  unref?(): void;
}

/** Workers that a pool already owns. Two owners would read each other's replies. */
const ownedWorkers = new WeakSet<object>();

function createHandle(createWorker: () => unknown): Handle {
  const worker = createWorker() as Partial<Handle> | undefined;
  if (!worker?.postMessage || !worker.terminate || !(worker.on ?? worker.addEventListener)) {
    throw new Error(`createWorker must return a Worker; received type ${typeof worker}`);
  }
  if (ownedWorkers.has(worker))
    throw new Error('createWorker must return a new Worker; received one that a pool already owns');
  ownedWorkers.add(worker);
  return worker as Handle;
}

export class Thread {
  readonly #worker: Handle;
  readonly #isCustom: boolean;
  readonly #onEnd: (stopped: Promise<unknown>) => void;
  readonly #moduleIndices = new Map<Loader, number>();
  readonly #handshake: Promise<unknown>;
  #state: 'created' | 'online' | 'ready' | 'ended' = 'created';
  #task: 'none' | 'waiting' | 'sent' | 'abandoned' = 'none';
  /** Pending while the worker has a secret. It never rejects. */
  #secretTask: Promise<unknown> | undefined;
  /** Terminates a worker whose handshake or abandoned task times out. */
  #timer: ReturnType<typeof setTimeout>;
  #failure: unknown;
  #pendingReply: { resolve(value: unknown): void; reject(reason: unknown): void } | undefined;

  /** `onEnd` is called once, when the worker exits or is terminated. */
  constructor(createWorker: (() => unknown) | undefined, onEnd: (stop: Promise<unknown>) => void) {
    this.#isCustom = createWorker !== undefined;
    this.#onEnd = onEnd;
    try {
      this.#worker = createHandle(createWorker ?? spawnInlinedWorker);
    } catch (cause) {
      throw createStartError(this.#isCustom, getErrorMessage(cause), cause);
    }
    this.#handshake = this.#waitForReply();
    this.#handshake.catch(() => undefined);
    this.#timer = setTimeout(
      () => this.#handleError(`it sent no handshake within ${START_TIMEOUT_MS} ms`),
      START_TIMEOUT_MS,
    );
    this.#addListeners();
  }

  async runTask(loader: Loader, task: Task): Promise<unknown> {
    this.#task = 'waiting';
    this.#worker.ref?.();
    try {
      const module = await loader.getModule();
      await this.#handshake;
      if (this.#state === 'ended') throw this.#failure;
      if (this.#isAbandoned()) return undefined;
      const moduleIndex = this.#moduleIndices.get(loader);
      const request: Request = {
        task,
        moduleIndex: moduleIndex ?? this.#moduleIndices.size,
        module: moduleIndex === undefined ? module : undefined,
      };
      this.#sendRequest(request);
      this.#moduleIndices.set(loader, request.moduleIndex);
      this.#task = 'sent';
      const reply = this.#waitForReply();
      if ('secret' in task) this.#secretTask = reply.catch(() => undefined);
      const result = await reply;
      if (this.#isAbandoned()) getSecretKey(result)?.fill(0);
      return result;
    } finally {
      this.#task = 'none';
      this.#secretTask = undefined;
      if (this.#state === 'ready') {
        clearTimeout(this.#timer);
        // An idle worker does not keep the process alive.
        this.#worker.unref?.();
      }
    }
  }

  /**
   * Discards the task's result. A worker cannot be interrupted, so it is terminated on a timeout.
   */
  abandonTask(reason: unknown): void {
    if (this.#state === 'ended' || this.#task === 'none') return;
    if (this.#task === 'sent') {
      const timeout = this.#secretTask ? SECRET_CANCEL_TIMEOUT_MS : CANCEL_TIMEOUT_MS;
      this.#timer = setTimeout(() => this.#terminateWorker(reason), timeout);
    }
    this.#task = 'abandoned';
  }

  #isAbandoned(): boolean {
    return this.#task === 'abandoned';
  }

  /** Terminates the worker once it has wiped its secret. The caller has abandoned its task. */
  async close(reason: unknown): Promise<void> {
    if (this.#secretTask) await this.#secretTask;
    this.#terminateWorker(reason);
  }

  /** Terminates the worker immediately. A pending task rejects with `reason`. */
  #terminateWorker(reason: unknown): void {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    this.#failure = reason;
    clearTimeout(this.#timer);
    this.#pendingReply?.reject(reason);
    this.#worker.ref?.();
    const stopped = new Promise((resolve) => resolve(this.#worker.terminate()));
    this.#onEnd(stopped.catch(() => undefined));
  }

  #waitForReply(): Promise<unknown> {
    return new Promise((resolve, reject) => (this.#pendingReply = { resolve, reject }));
  }

  #sendRequest(request: Request): void {
    try {
      this.#worker.postMessage(request, getTransferList(request.task));
    } catch (cause) {
      const message = `Cannot send the task to a worker: ${getErrorMessage(cause)}`;
      throw new HeadsignError('WORKER_UNAVAILABLE', message, { cause });
    }
  }

  #addListeners(): void {
    const worker = this.#worker;
    const handleErrorEvent = (cause: unknown) => this.#handleError(getErrorMessage(cause), cause);
    if (worker.on) {
      worker.on('message', (reply: Reply) => this.#handleReply(reply));
      worker.on('messageerror', handleErrorEvent);
      worker.on('error', handleErrorEvent);
      worker.on('online', () => this.#state === 'created' && (this.#state = 'online'));
      worker.on('exit', (code: number) => {
        if (this.#state === 'online' && code === 0)
          this.#handleError('its script exited before the handshake');
        else this.#handleCrash(`exit code ${code}`);
      });
      return;
    }
    worker.addEventListener!('message', (event) =>
      this.#handleReply((event as MessageEvent<Reply>).data),
    );
    worker.addEventListener!('messageerror', handleErrorEvent);
    worker.addEventListener!('error', (event) => {
      event.preventDefault();
      handleErrorEvent(event);
    });
  }

  #handleReply(reply: Reply): void {
    // Ignores unrelated messages, such as a development server's notifications.
    if (typeof reply !== 'object' || reply === null || this.#state === 'ended') return;
    if ('headsign' in reply) {
      if (reply.headsign !== PROTOCOL_VERSION)
        return this.#handleError(
          `its script is from another version of headsign (protocol ${reply.headsign}; expected ${PROTOCOL_VERSION})`,
        );
      this.#state = 'ready';
      clearTimeout(this.#timer);
      if (this.#task === 'none') this.#worker.unref?.();
      this.#pendingReply?.resolve(undefined);
    } else if (this.#state !== 'ready') return;
    else if ('result' in reply) this.#pendingReply?.resolve(reply.result);
    else if ('error' in reply) {
      const error = new HeadsignError(reply.error.code, reply.error.message);
      if (error.code === 'WORKER_UNAVAILABLE') this.#terminateWorker(error);
      else this.#pendingReply?.reject(error);
    }
  }

  #handleError(reason: string, cause?: unknown): void {
    if (this.#state === 'ready') this.#handleCrash(reason, cause);
    else this.#terminateWorker(createStartError(this.#isCustom, reason, cause));
  }

  #handleCrash(reason: string, cause?: unknown): void {
    this.#terminateWorker(
      new HeadsignError('INTERNAL', `A worker exited unexpectedly (${reason})`, { cause }),
    );
  }
}
