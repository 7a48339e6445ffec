// Tests aborted calls, terminated workers, start failures and close().
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createAppDirectory, runProgram } from '../package/installed.ts';
import { encodeUtf8, expectError, ID } from '../support/library.ts';
import {
  createHungWorker,
  createObservedPool,
  createPoolWithHungWorker,
  headsign,
  openPool,
  WORKER,
} from './support.ts';

const { publicKey, secretKey } = await headsign.generateKeyPair(ID);
const message = encodeUtf8('pooled');
const request = { message, signature: await secretKey.sign(message) };
const items = Array(100).fill({ publicKey, ...request });
const createScriptWorker = (code) => () => new Worker(code, { eval: true });

test('an abort terminates a worker that stays busy, and a new worker runs the queued tasks', async () => {
  const { pool, workers, busy } = createPoolWithHungWorker();
  const controller = new AbortController();
  const aborted = pool.verifyMany(items, { signal: controller.signal });
  const queued = pool.verify(publicKey, request);
  const exited = once(await busy, 'exit');
  controller.abort('cancelled');
  await expect(aborted).rejects.toBe('cancelled');
  await exited;
  expect(await queued).toBe(true);
  expect(workers).toHaveLength(2);
});

test('an abort of a waiting call terminates no worker', async () => {
  const { pool, workers } = createObservedPool();
  const controller = new AbortController();
  const { signal } = controller;
  const first = pool.verify(publicKey, request);
  const waiting = Array.from({ length: 20 }, () => pool.sign(secretKey, message, { signal }));
  controller.abort('cancelled');
  waiting.push(pool.generateKeyPair(ID, { signal }));
  expect(await Promise.allSettled(waiting)).toEqual(
    Array(21).fill({ status: 'rejected', reason: 'cancelled' }),
  );
  expect(await first).toBe(true);
  expect(workers).toHaveLength(1);
});

test('repeated aborts start only one worker, which remains usable', async () => {
  // With fake timers, no cancelled task times out.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  let controller;
  const onPost = vi.fn(() => queueMicrotask(() => controller?.abort('late')));
  const { pool, workers } = createObservedPool({ onPost });
  const expectAbortedCall = () => {
    controller = new AbortController();
    const call = pool.verify(publicKey, { ...request, signal: controller.signal });
    return expect(call).rejects.toBe('late');
  };
  for (let i = 0; i < 5; i++) {
    const whileStarting = expectAbortedCall();
    await null;
    await null;
    controller.abort('late');
    await whileStarting;
  }
  expect([workers.length, onPost.mock.calls.length]).toEqual([1, 0]);
  for (let i = 0; i < 5; i++) await expectAbortedCall();
  controller = undefined;

  // The result of a cancelled call must not be returned to a later call.
  expect(await pool.verify(publicKey, { ...request, message: encodeUtf8('other') })).toBe(false);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await pool.verify(publicKey, request)).toBe(true);
  expect([workers.length, onPost.mock.calls.length]).toEqual([1, 7]);
});

test('an abort cancels a stalled source, and one that yields only empty chunks', async () => {
  const cancel = vi.fn();
  const emptyChunks = { [Symbol.iterator]: () => ({ next: () => ({ value: new Uint8Array(0) }) }) };
  for (const source of [new ReadableStream({ cancel }), emptyChunks]) {
    const signal = AbortSignal.timeout(20);
    const reason = await openPool()
      .signStream(secretKey, source, { signal })
      .catch((e) => e);
    expect(reason).toBe(signal.reason);
    expect(reason.name).toBe('TimeoutError');
  }
  expect(cancel).toHaveBeenCalledOnce();
});

test('the call of a terminated worker is INTERNAL, never false, and the worker is replaced', async () => {
  const { pool, workers, busy } = createPoolWithHungWorker();
  const killed = expectError(pool.verify(publicKey, request), 'INTERNAL');
  const queued = pool.verify(publicKey, request);
  await (await busy).terminate();
  await killed;
  expect(await queued).toBe(true);
  expect(workers).toHaveLength(2);
});

test('a worker that exits while idle is replaced without an error', async () => {
  const { pool, workers } = createObservedPool();
  await pool.verify(publicKey, request);
  await workers[0].terminate();
  expect(await pool.verify(publicKey, request)).toBe(true);
  expect(workers).toHaveLength(2);
});

test.each([
  ['throws', createScriptWorker('throw new Error("broken")'), /broken/],
  ['exits', createScriptWorker(''), /script exited/],
  ['is missing', () => new Worker(`${WORKER}.missing.js`), /Cannot find/],
  [
    'is of another version',
    createScriptWorker('require("worker_threads").parentPort.postMessage({ headsign: 0 })'),
    /another version/,
  ],
  ['is not a Worker', () => ({}), /must return a Worker/],
])('a worker that %s causes WORKER_UNAVAILABLE', async (_, createWorker, reason) => {
  const error = await expectError(
    openPool({ createWorker }).verifyMany(items),
    'WORKER_UNAVAILABLE',
  );
  expect(error.message).toMatch(reason);
});

test.each([
  [
    new TypeError(
      "Failed to construct 'Worker': This document requires 'TrustedScriptURL' assignment.",
    ),
    /Trusted Types/,
  ],
  [new Error('out of threads'), /out of threads. createWorker must/],
])('the message for %s has no hint about blob: or worker-src', async (thrown, hint) => {
  const createWorker = () => {
    throw thrown;
  };
  const error = await expectError(
    openPool({ createWorker }).verifyMany(items),
    'WORKER_UNAVAILABLE',
  );
  expect(error.message).toMatch(hint);
  expect(error.message).not.toMatch(/blob:|worker-src/);
});

test("under Node's permission model, the message names the required flag", async () => {
  const code = `require('headsign/workers').createPool().generateKeyPair('${ID}')
    .then(() => 'made', (error) => error.message).then(console.log)`;
  const runWithFlags = async (...flags) =>
    (
      await runProgram(createAppDirectory(), process.execPath, [
        '--permission',
        '--allow-fs-read=*',
        ...flags,
        '-e',
        code,
      ])
    ).stdout;
  const rejection = await runWithFlags();
  expect(rejection).toContain('requires --allow-worker');
  expect(rejection).not.toContain('blob:');
  expect(await runWithFlags('--allow-worker')).toBe('made\n');
});

test('a worker that sends no handshake times out', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const pool = openPool({ createWorker: createScriptWorker('setInterval(() => {}, 1000)') });
  const failed = expectError(pool.verify(publicKey, request), 'WORKER_UNAVAILABLE');
  await vi.advanceTimersByTimeAsync(30_000);
  expect((await failed).message).toMatch(/no handshake/);
});

test('close() leaves no promise pending and no worker running', async () => {
  const onPost = vi.fn();
  const { pool, workers } = createObservedPool({ size: 2, startWorker: createHungWorker, onPost });
  const calls = [
    pool.verifyMany(items),
    pool.verify(publicKey, request),
    pool.sign(secretKey, message),
    pool.generateKeyPair(ID),
    pool.signStream(secretKey, new ReadableStream()),
  ].map((call) => expectError(call, 'POOL_CLOSED'));
  await vi.waitUntil(() => onPost.mock.calls.length === 2, { timeout: 60_000 });
  await pool.close();
  await Promise.all(calls);
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
  await expectError(pool.verify(publicKey, request), 'POOL_CLOSED');
  await expectError(pool.verifyMany([]), 'POOL_CLOSED');
});

test.each([
  ['after close()', 'await pool.close();'],
  ['without close()', ''],
  [
    'after close() with a pending call',
    'pool.sign(secretKey, seed).catch(() => {}); pool.close();',
  ],
])('with only the pool imported, the process exits by itself %s', async (_, ending) => {
  const code = `
    import { createPool } from 'headsign/workers';
    const pool = createPool();
    const seed = new Uint8Array(32).fill(1);
    const { secretKey } = await pool.generateKeyPair('${ID}', { seed });
    console.log(await pool.generateKeyPair('${ID}t').catch((error) => error.message));
    ${ending}`;
  expect(
    await runProgram(createAppDirectory(), process.execPath, ['--input-type=module', '-e', code]),
  ).toEqual({
    status: 0,
    stdout: `Unknown algorithm; the nearest available id is '${ID}'\n`,
    stderr: '',
  });
});

test('using and await using close a pool at the end of their block', async () => {
  const { pool, workers } = createObservedPool();
  {
    await using awaited = pool;
    expect(await awaited.verify(publicKey, request)).toBe(true);
  }
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1]);
  let escaped;
  {
    using unawaited = openPool();
    escaped = unawaited;
  }
  await expectError(escaped.verify(publicKey, request), 'POOL_CLOSED');
});

test('close() terminates a worker that hangs with a secret after 60 seconds', async () => {
  const { pool, busy } = createPoolWithHungWorker();
  const call = expectError(pool.sign(secretKey, message), 'POOL_CLOSED');
  const worker = await busy;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const terminate = vi.spyOn(worker, 'terminate');
  const closed = pool.close();
  await call;
  await vi.advanceTimersByTimeAsync(59_000);
  expect(terminate).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  await closed;
  expect(worker.threadId).toBe(-1);
});
