import { expect } from 'vitest';
import { createSampleBytes, encodeUtf8, readModuleBytes } from './library.ts';

/**
 * Runs the scheme's verifier on a weak `publicKey`, which the public API rejects before verifying.
 * The module does not validate an expanded key, so this function passes the expansion of a valid
 * key with the same public seed (the first `seedBytes` bytes).
 */
export function verifyWithWeakKey({ id, build, seedBytes }, publicKey, message, signature) {
  const module = new WebAssembly.Module(readModuleBytes(id.split('-')[0], build));
  const wasm = new WebAssembly.Instance(module).exports;
  wasm.memory.grow(300);
  let top = wasm.heap_base();
  function writeToHeap(bytes) {
    const pointer = (top + 63) & ~63;
    new Uint8Array(wasm.memory.buffer).set(bytes, pointer);
    top = pointer + bytes.length;
    return pointer;
  }
  const algorithm = wasm.find(writeToHeap(encodeUtf8(`${id}\0`)));
  const [expanded, workspace] = [5, 7].map((kind) =>
    writeToHeap(new Uint8Array(wasm.size(algorithm, kind))),
  );
  const validKey = createSampleBytes(publicKey.length);
  validKey.set(publicKey.subarray(0, seedBytes));
  expect(wasm.expand(algorithm, expanded, writeToHeap(validKey), workspace)).toBe(0);
  const status = wasm.verify(
    algorithm,
    ...[writeToHeap(signature), signature.length, writeToHeap(publicKey), expanded],
    ...[writeToHeap(message), message.length, workspace],
  );
  expect(status).toBeOneOf([0, -1]);
  return status === 0;
}
