// Every copy of a secret is wiped when its task ends, in the main thread and in the worker.
import { once } from 'node:events';
import { MessageChannel, Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createSampleBytes, encodeUtf8, expectError, ID, TAG } from '../support/library.ts';
import { createObservedPool, createPoolWithHungWorker, headsign, WORKER } from './support.ts';

const seed = createSampleBytes(32);
const { secretKey } = await headsign.generateKeyPair(ID, { seed });
/** The first 16 bytes of a MiRitH secret key are secret. The remaining bytes are the public key. */
const secretPart = Buffer.from(secretKey.toBytes().subarray(0, 16));

/** Wraps the worker script, and reports its linear memory and the arrays that it received. */
const SPY = `
  const { parentPort, workerData: port } = require('node:worker_threads');
  const seen = { secrets: [], results: [] };
  let memory;
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (module) {
    const instance = new Instance(module);
    ({ memory } = instance.exports);
    return instance;
  };
  parentPort.on('message', ({ task }) => seen.secrets.push(task.secret));
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (reply, transferList) => {
    post(reply, transferList);
    if (reply.result?.secretKey) seen.results.push(reply.result.secretKey.length);
  };
  port.on('message', () => port.postMessage({ ...seen, memory: memory.buffer.slice(0) }));
  require(${JSON.stringify(WORKER)});`;

test('a worker wipes received secrets and its linear memory, even if the task fails', async () => {
  const { port1, port2 } = new MessageChannel();
  const sent = [];
  const { pool } = createObservedPool({
    startWorker: () => new Worker(SPY, { eval: true, workerData: port2, transferList: [port2] }),
    onPost: (_, { task }) => sent.push(task.secret),
  });
  const message = encodeUtf8('a message that is not secret');
  for (const [call, length] of [
    [() => pool.generateKeyPair(ID, { seed }), 32],
    [() => pool.sign(secretKey, message), 145],
    [() => expectError(pool.sign(secretKey, TAG), 'RESERVED_PREFIX'), 145],
  ]) {
    await call();
    port1.postMessage('show');
    const [{ secrets, results, memory }] = await once(port1, 'message');
    expect(secrets.at(-1)).toEqual(new Uint8Array(length));
    expect(results).toEqual([0]);
    const heap = Buffer.from(memory);
    expect(heap.includes('mirith')).toBe(true);
    expect([heap.includes(secretPart), heap.includes(seed)]).toEqual([false, false]);
  }
  expect(sent.map(({ length }) => length)).toEqual([0, 0, 0]);
  port1.close();
});

test('the copy of a key that waits in the queue is wiped when the pool closes', async () => {
  const { pool, busy } = createPoolWithHungWorker();
  const request = { message: seed, signature: seed };
  const calls = [expectError(pool.verify(secretKey.publicKey, request), 'POOL_CLOSED')];
  await busy;
  const createdArrays = [];
  const construct = (type, args) => createdArrays[createdArrays.push(new type(...args)) - 1];
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  calls.push(expectError(pool.sign(secretKey, seed), 'POOL_CLOSED'));
  vi.unstubAllGlobals();
  const copies = createdArrays.filter(({ length }) => length === 145);
  expect(copies).toEqual([secretKey.toBytes()]);
  await pool.close();
  await Promise.all(calls);
  expect(copies).toEqual([new Uint8Array(145)]);
});

/**
 * Wraps the worker script. A task blocks until `gate[0]` is nonzero. The wrapper sets `gate[1]` to
 * 1 if the task's secret is zeroed before the reply.
 */
const GATED = `
  const { parentPort, workerData: gate } = require('node:worker_threads');
  let secret;
  parentPort.on('message', ({ task }) => {
    ({ secret } = task);
    Atomics.wait(gate, 0, 0);
  });
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (reply, transferList) => {
    if (secret?.every((byte) => byte === 0)) Atomics.store(gate, 1, 1);
    post(reply, transferList);
  };
  require(${JSON.stringify(WORKER)});`;

test.each([
  ['close()', 'sign'],
  ['close()', 'generateKeyPair'],
  ['an abort', 'sign'],
])(
  'after %s, %s rejects immediately and the worker wipes before it exits',
  async (trigger, method) => {
    const gate = new Int32Array(new SharedArrayBuffer(8));
    const posted = Promise.withResolvers();
    const { pool } = createObservedPool({
      startWorker: () => new Worker(GATED, { eval: true, workerData: gate }),
      onPost: posted.resolve,
    });
    const controller = new AbortController();
    const { signal } = controller;
    const args = method === 'sign' ? [secretKey, seed, { signal }] : [ID, { signal }];
    const call = pool[method](...args).catch((reason) => reason.code ?? reason);
    const terminate = vi.spyOn(await posted.promise, 'terminate');

    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    if (trigger === 'an abort') controller.abort('cancelled');
    else void pool.close();
    expect(await call).toBe(trigger === 'an abort' ? 'cancelled' : 'POOL_CLOSED');
    await vi.advanceTimersByTimeAsync(10_000);
    expect(terminate).not.toHaveBeenCalled();

    Atomics.store(gate, 0, 1);
    Atomics.notify(gate, 0);
    await pool.close();
    expect(terminate).toHaveBeenCalledOnce();
    expect(Atomics.load(gate, 1)).toBe(1);
  },
);
