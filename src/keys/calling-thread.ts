// Implements the `Executor` that runs the keys' methods on the calling thread.
import { createNativeHasher, Hasher } from '../engine/hasher.ts';
import { generateRawKeyPair } from '../engine/keys.ts';
import { signBytes, verifyBytes } from '../engine/signatures.ts';
import type { Backend, Executor } from './backend.ts';
import { readSource } from './stream.ts';

const backend: Backend = {
  generateKeyPair: (loader, id, seed) =>
    loader.run([seed], (instance, inputs) => generateRawKeyPair(instance, id, ...inputs)),

  sign: (key, secretKey, header, body) =>
    key.loader.run([secretKey, header, body], (instance, inputs) =>
      signBytes(instance, key, ...inputs),
    ),

  verify: (verifyInputs) =>
    Promise.all(
      verifyInputs.map(async ({ key, header, body, signature }) =>
        key.loader.run([header, body, signature], (instance, inputs) =>
          verifyBytes(instance, key, ...inputs),
        ),
      ),
    ),

  async computeDigest({ loader, id }, source, settings) {
    const nativeHasher = createNativeHasher(settings.hash);
    if (nativeHasher) {
      await readSource(source, settings, (block) => nativeHasher.update(block));
      return nativeHasher.digest();
    }
    const hasher = new Hasher(id, settings.hash);
    await readSource(source, settings, (block) =>
      loader.run([block], (instance, inputs) => hasher.update(instance, ...inputs)),
    );
    return loader.run([], (instance) => hasher.computeDigest(instance));
  },
};

export const callingThread: Executor = {
  optionNames: [],
  run: (_, operation) => operation(backend),
};
