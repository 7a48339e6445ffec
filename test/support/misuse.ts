// Tests misuse of each function with a source or options, on the calling thread and in a pool.
import { getEventListeners, once } from 'node:events';
import { createReadStream } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { runInNewContext } from 'node:vm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { computeDigest, createSampleBytes, encodeUtf8, expectError, MiB } from './library.ts';

const data = encodeUtf8('some data');
const context = encodeUtf8('purpose');
const hash = 'SHAKE256';
const expectInvalidArgument = (attempt) => expectError(attempt, 'INVALID_ARGUMENT');
const detachBuffer = ({ buffer }) => structuredClone(buffer, { transfer: [buffer] });

const SINGLE_USE_SOURCES = {
  'the body of a Response': (chunks) => new Response(new Blob(chunks)).body,
  'a Node stream': (chunks) => Readable.from(chunks),
  'a generator': (chunks) =>
    (function* () {
      yield* chunks;
    })(),
  'an async generator': (chunks) =>
    (async function* () {
      yield* chunks;
    })(),
  "an array's iterator": (chunks) => chunks.values(),
};

function createOutOfBoundsView(View) {
  const buffer = new ArrayBuffer(64, { maxByteLength: 64 });
  const view = new View(buffer, 0, 8);
  buffer.resize(4);
  return view;
}

/** `getCalls()` returns the functions under test, with the keys of `pair` bound. */
export function describeMisuse(pair, getCalls) {
  const signDataDigest = (bytes) =>
    pair.secretKey.signDigest({ hash, digest: computeDigest(hash, bytes) });
  /** Each function resolves to whether `source` was read as `bytes`. */
  const readers = {
    signStream: async (source, bytes, options) =>
      pair.publicKey.verifyDigest({
        signature: await getCalls().signStream(source, options),
        hash,
        digest: computeDigest(hash, bytes),
      }),
    verifyStream: async (source, bytes, options) =>
      getCalls().verifyStream({ signature: await signDataDigest(bytes), source, ...options }),
  };

  describe.each(Object.entries(readers))('%s', (_, isReadAs) => {
    describe.each(Object.entries(SINGLE_USE_SOURCES))('given %s', (_, createSource) => {
      test('reads it once, and reads an empty one as the empty message', async () => {
        const source = createSource([data]);
        expect(await isReadAs(source, data)).toBe(true);
        expect((await expectInvalidArgument(isReadAs(source, encodeUtf8('')))).message).toContain(
          'already been read',
        );
        expect(await isReadAs(createSource([]), encodeUtf8(''))).toBe(true);
      });

      test('does not share it between two calls', async () => {
        const source = createSource([data, data, data]);
        const whole = encodeUtf8('some data'.repeat(3));
        const results = await Promise.allSettled([
          isReadAs(source, whole),
          isReadAs(source, whole),
        ]);
        expect(results.map(({ value, reason }) => value ?? reason.code).sort()).toEqual([
          'INVALID_ARGUMENT',
          true,
        ]);
      });

      test('rejects it after a failed call has read part of it', async () => {
        const source = createSource(Array(4).fill(new Uint8Array(MiB)));
        const controller = new AbortController();
        const options = {
          signal: controller.signal,
          onProgress: () => controller.abort('cancelled'),
        };
        await expect(isReadAs(source, data, options)).rejects.toBe('cancelled');
        await expectInvalidArgument(isReadAs(source, encodeUtf8('')));
      });
    });

    test.each(
      Object.entries({
        'a web stream that was piped': async (stream = new Response(data).body) => (
          await stream.pipeTo(new WritableStream()),
          stream
        ),
        'a web stream that was cancelled': async (stream = new Response(data).body) => (
          await stream.cancel(),
          stream
        ),
        'a Node stream that was drained': async (stream = Readable.from([data])) => (
          await finished(stream.resume()),
          stream
        ),
        'a Node stream that was destroyed': async () => Readable.from([data]).destroy(),
        'a Node stream in flowing mode': async (stream = new PassThrough()) => (
          stream.write(data),
          await once(stream, 'data'),
          stream
        ),
        'a chunk that has shrunk': async () => [createOutOfBoundsView(Uint8Array)],
      }),
    )('rejects %s', async (_, createSource) => {
      await expectInvalidArgument(isReadAs(await createSource(), encodeUtf8('')));
    });

    test('rejects a partly read stream, whose remainder an async generator can pass', async () => {
      const web = ReadableStream.from([context, data]);
      const reader = web.getReader();
      await reader.read();
      reader.releaseLock();
      const node = new PassThrough().end(Buffer.concat([context, data]));
      node.read(context.length);
      for (const stream of [web, node]) {
        const error = await expectInvalidArgument(isReadAs(stream, data));
        expect(error.message).toContain('async generator');
        const remainder = (async function* () {
          yield* stream;
        })();
        expect(await isReadAs(remainder, data)).toBe(true);
      }
    });

    test('reads an array or a Blob again, and a stream that closed empty', async () => {
      for (const source of [[data], new Blob([data])]) {
        expect([await isReadAs(source, data), await isReadAs(source, data)]).toEqual([true, true]);
      }
      const closed = new ReadableStream({ start: (controller) => controller.close() });
      expect(await isReadAs(closed, encodeUtf8(''))).toBe(true);
    });

    test('rejects with the error of a stream that has already failed', async () => {
      const stream = createReadStream('no such file');
      await once(stream, 'error');
      await expect(isReadAs(stream, encodeUtf8(''))).rejects.toMatchObject({ code: 'ENOENT' });
    });

    test.each([
      ['is detached', detachBuffer],
      ['shrinks', ({ buffer }) => buffer.resize(MiB)],
    ])('rejects a chunk that %s while it is read', async (_, corruptChunk) => {
      const chunk = new Uint8Array(new ArrayBuffer(9 * MiB, { maxByteLength: 9 * MiB }));
      // The library creates a view of each block immediately before it reads the block.
      const construct = (type, args) => {
        if (args[0] === chunk.buffer && args[1] === 2 * MiB)
          queueMicrotask(() => corruptChunk(chunk));
        return new type(...args);
      };
      vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
      expect((await expectInvalidArgument(isReadAs([chunk], data))).message).toContain('detached');
    });

    test('can be aborted within one large chunk', async () => {
      const controller = new AbortController();
      const onProgress = vi.fn();
      function* generateLargeChunk() {
        setImmediate(() => controller.abort('cancelled'));
        yield new Uint8Array(128 * MiB);
      }
      const options = { signal: controller.signal, onProgress };
      await expect(isReadAs(generateLargeChunk(), data, options)).rejects.toBe('cancelled');
      expect(onProgress).not.toHaveBeenCalledWith(128 * MiB);
    });

    test('closes a stalled Node stream on an abort', async () => {
      const controller = new AbortController();
      const stream = new Readable({
        read: () => setImmediate(() => controller.abort('cancelled')),
      });
      await expect(isReadAs(stream, data, { signal: controller.signal })).rejects.toBe('cancelled');
      expect(stream.destroyed).toBe(true);
    });

    test('finishes under fake timers that are never advanced', async () => {
      vi.useFakeTimers();
      onTestFinished(() => vi.useRealTimers());
      const bytes = new Uint8Array(9 * MiB);
      const { signal } = new AbortController();
      expect(await isReadAs([bytes], bytes, { signal })).toBe(true);
      vi.stubGlobal('MessageChannel', undefined);
      expect(await isReadAs([bytes], bytes, { signal })).toBe(true);
    });

    test('adds no listener to a shared signal, whose abort reaches every call', async () => {
      const controller = new AbortController();
      const { signal } = controller;
      const streams = Array.from({ length: 11 }, () => new ReadableStream());
      const calls = streams.map((stream) => isReadAs(stream, data, { signal }).catch((e) => e));
      await vi.waitUntil(() => streams.every(({ locked }) => locked), { timeout: 60_000 });
      expect(getEventListeners(signal, 'abort')).toEqual([]);
      controller.abort('cancelled');
      expect(await Promise.all(calls)).toEqual(Array(11).fill('cancelled'));
    });
  });

  test.each([Uint8Array, Float64Array, DataView])(
    'an out-of-bounds %o is rejected instead of read as empty',
    async (View) => {
      const calls = getCalls();
      const signature = await pair.secretKey.sign(encodeUtf8(''));
      const digest = createSampleBytes(64);
      for (const attempt of [
        (view) => calls.sign(view),
        (view) => calls.sign(data, { context: view }),
        (view) => calls.signDigest({ hash, digest, context: view }),
        (view) => calls.signStream([], { context: view }),
        (view) => calls.verify({ message: view, signature }),
        (view) => calls.verify({ message: encodeUtf8(''), signature, context: view }),
        (view) => calls.verify({ message: data, signature: view }),
        (view) => calls.verifyDigest({ hash, digest, signature, context: view }),
        (view) => calls.verifyStream({ source: [], signature: view }),
      ]) {
        expect(
          (await expectInvalidArgument(attempt(createOutOfBoundsView(View)))).message,
        ).toContain('shrunk');
      }
      expect(await calls.verify({ message: new View(new ArrayBuffer(0)), signature })).toBe(true);
    },
  );

  test.each(
    Object.entries({
      'a Map': new Map([['context', context]]),
      "another realm's Map": runInNewContext('new Map()'),
      'a promise': Promise.resolve({ context }),
      'a thenable': Object.create({ then() {} }),
      'a signal': AbortSignal.abort(),
      URLSearchParams: new URLSearchParams('context=purpose'),
      'a Blob': new Blob([context]),
      'a function': () => {},
    }),
  )('%s is rejected as the options', async (_, options) => {
    await expectInvalidArgument(getCalls().sign(data, options));
    await expectInvalidArgument(getCalls().signStream([data], options));
  });

  test("class instances and other realms' objects are options", async () => {
    class Options {
      get context() {
        return context;
      }
      get [Symbol.toStringTag]() {
        return 'Options';
      }
    }
    for (const options of [
      new Options(),
      Object.assign(Object.create(null), { context }),
      runInNewContext('({ context })', { context }),
    ]) {
      const signature = await getCalls().sign(data, options);
      expect(await pair.publicKey.verify({ message: data, signature, context })).toBe(true);
    }
    const controller = new AbortController();
    controller.abort('cancelled');
    await expect(getCalls().signStream([data], controller)).rejects.toBe('cancelled');
  });

  describe('a JWS signing input', () => {
    const { algorithm } = pair.secretKey;
    const encodeBase64url = (text) => Buffer.from(text).toString('base64url');
    const buildInput = (header, payload = encodeBase64url('{"admin":true}')) =>
      encodeUtf8(`${encodeBase64url(header)}.${payload}`);

    test.each([
      ['a minimal header', buildInput(`{"alg":"${algorithm}"}`)],
      ['an empty payload', buildInput(`{"alg":"${algorithm}"}`, '')],
      ['white space', buildInput(`\n {"typ":"JWT", "alg" : "${algorithm}"} `)],
      ['a byte order mark', buildInput(`\ufeff{"alg":"${algorithm}"}`)],
      ['escapes', buildInput(`{"\\u0061lg":"${algorithm.replace('-', '\\u002d')}"}`)],
      ['a repeated alg', buildInput(`{"alg":"none","alg":"${algorithm}"}`)],
      ['a long header', buildInput(`{"x":"${'é'.repeat(300_000)}","alg":"${algorithm}"}`)],
    ])('with %s is RESERVED_PREFIX unless it has a context', async (_, message) => {
      const shared = new Uint8Array(new SharedArrayBuffer(message.length));
      shared.set(message);
      for (const input of [message, shared]) {
        const error = await expectError(getCalls().sign(input), 'RESERVED_PREFIX');
        expect(error.message).toContain('signJws');
      }
      const signature = await getCalls().sign(message, { context });
      expect(await pair.publicKey.verify({ message, signature, context })).toBe(true);
    });

    test.each([
      ['has another alg', buildInput('{"alg":"ES256"}')],
      ['has a header that is not JSON', buildInput(`{"alg":"${algorithm}"`)],
      ['has a null header', buildInput('null')],
      ['is a whole token', buildInput(`{"alg":"${algorithm}"}`, 'e30.AAAA')],
    ])('that %s is signed', async (_, message) => {
      const signature = await getCalls().sign(message);
      expect(await pair.publicKey.verify({ message, signature })).toBe(true);
    });
  });
}
