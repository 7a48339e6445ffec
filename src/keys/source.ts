// Adapts every kind of stream source to one reader interface.
import { createArgumentError, createTypeError, ENCODE_TEXT_HINT, isBytes } from './arguments.ts';

export type ReadResult = { done?: boolean | undefined; value?: unknown };

export interface ChunkReader {
  read(): ReadResult | Promise<ReadResult>;
  /** Cancels the source with `reason`. `isPending` is true while a read is unsettled. */
  cancel(reason: unknown, isPending: boolean): unknown;
  release?(): void;
}

interface NodeStream extends AsyncIterable<unknown> {
  readonly readableDidRead: boolean;
  readonly readableAborted: boolean;
  readonly errored: unknown;
  destroy(): void;
}

const hasMethod = (value: object, name: PropertyKey) =>
  typeof Reflect.get(value, name) === 'function';

const createConsumedError = () =>
  createArgumentError(
    'source has already been read, locked or cancelled; open it again, or wrap it in an async generator to use the remainder',
  );

/** The iterators and Node streams already opened. Reusing an exhausted source yields no data. */
const openedSources = /* @__PURE__ */ new WeakSet<object>();

function markSourceOpened(source: object): void {
  if (openedSources.has(source)) throw createConsumedError();
  openedSources.add(source);
}

function openIterator(iterator: Iterator<unknown> | AsyncIterator<unknown>): ChunkReader {
  markSourceOpened(iterator);
  return { read: () => iterator.next(), cancel: () => iterator.return?.() };
}

function openNodeStream(stream: NodeStream): ChunkReader {
  // A stream that has failed reports its own error when it is read.
  if (!stream.errored && (stream.readableDidRead || stream.readableAborted)) {
    throw createConsumedError();
  }
  markSourceOpened(stream);
  const iterator = stream[Symbol.asyncIterator]();
  return {
    read: () => iterator.next(),
    // `return` keeps the socket of a server's request open, but waits for a pending read.
    cancel: (_, isPending) => (isPending ? stream.destroy() : iterator.return?.()),
  };
}

/** Whether `stream` was read or cancelled. The `Response` constructor throws for such a body. */
function isDisturbed(stream: ReadableStream<unknown>): boolean {
  try {
    new Response(stream);
    return false;
  } catch (error) {
    return (error as Error).name === 'TypeError';
  }
}

function openWebStream(stream: ReadableStream<unknown>): ChunkReader {
  const reader = stream.getReader();
  return {
    read: () => reader.read(),
    cancel: (reason) => reader.cancel(reason),
    release: () => reader.releaseLock(),
  };
}

export function openSource(source: unknown): ChunkReader {
  if (typeof source === 'object' && source !== null && !isBytes(source)) {
    if (hasMethod(source, 'getReader')) {
      const stream = source as ReadableStream<unknown>;
      if (stream.locked || isDisturbed(stream)) throw createConsumedError();
      return openWebStream(stream);
    }
    if (hasMethod(source, 'stream') && hasMethod(source, 'slice')) {
      return openWebStream((source as Blob).stream());
    }
    if (hasMethod(source, Symbol.asyncIterator)) {
      if (hasMethod(source, 'destroy') && hasMethod(source, 'pipe')) {
        return openNodeStream(source as NodeStream);
      }
      return openIterator((source as AsyncIterable<unknown>)[Symbol.asyncIterator]());
    }
    if (hasMethod(source, Symbol.iterator)) {
      return openIterator((source as Iterable<unknown>)[Symbol.iterator]());
    }
  }
  const expected = 'a Blob, a ReadableStream or an iterable of chunks, such as [bytes]';
  throw createTypeError(
    'source',
    expected,
    source,
    `open a path as a stream, or ${ENCODE_TEXT_HINT}`,
  );
}
