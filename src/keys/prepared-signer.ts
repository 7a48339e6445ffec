import { prepareSignature, signWithPreparedState } from '../engine/prepared.ts';
import { HeadsignError } from '../errors.ts';
import type * as types from '../types.ts';
import { readContext, readMessage, readOptions } from './arguments.ts';
import type { Backend } from './backend.ts';
import { readSecretKey } from './internals.ts';
import { getPrivateState, NO_CLONE } from './private-state.ts';
import type { SecretMaterial } from './secret-material.ts';
import { rejectJwsInput, signInput } from './signing.ts';

interface Preparation {
  readonly secret: SecretMaterial;
  state: Uint8Array | undefined;
}

const preparations = /* @__PURE__ */ new WeakMap<object, Preparation>();
/** Wipes a garbage-collected signer's state, and removes it from `secret.preparedStates`. */
let finalizers: FinalizationRegistry<Preparation> | undefined;

/** Returns the state on the first call, and `undefined` afterwards. The caller wipes it. */
function takeState(preparation: Preparation): Uint8Array | undefined {
  const { secret, state } = preparation;
  preparation.state = undefined;
  if (state) secret.preparedStates.delete(state);
  return state;
}

function wipeState(preparation: Preparation): void {
  takeState(preparation)?.fill(0);
}

class PreparedSigner implements types.PreparedSigner {
  readonly noClone = NO_CLONE;

  constructor(secret: SecretMaterial, state: Uint8Array) {
    const preparation = { secret, state };
    secret.preparedStates.add(state);
    preparations.set(this, preparation);
    // workerd has no FinalizationRegistry at older compatibility dates.
    if (typeof FinalizationRegistry === 'function') {
      (finalizers ??= new FinalizationRegistry(wipeState)).register(this, preparation);
    }
    Object.freeze(this);
  }

  async sign(message: types.Bytes, options?: types.SignOptions): Promise<Uint8Array<ArrayBuffer>> {
    const preparation = getPrivateState(preparations, this);
    // `state` is consumed first, because reading `options` can run the caller's getters.
    const state = takeState(preparation);
    if (!state) throw new HeadsignError('ALREADY_USED', 'The prepared signer was already used');
    try {
      const { secret } = preparation;
      const context = readContext(readOptions(options, ['context']).context);
      const input = rejectJwsInput(secret.key, { context, body: readMessage(message) });
      const signWithState: Backend['sign'] = (key, secretKey, header, body) =>
        key.loader.run([secretKey, state, header, body], (instance, inputs) =>
          signWithPreparedState(instance, key, ...inputs),
        );
      return await signInput(signWithState, secret, input);
    } finally {
      state.fill(0);
    }
  }

  discard(): void {
    wipeState(getPrivateState(preparations, this));
  }

  [Symbol.dispose](): void {
    this.discard();
  }
}

/**
 * Computes the message-independent part of one MiRitH or MQOM signature for `secretKey`.
 *
 * Two signatures from one prepared state reveal the secret key. Do not call this where the process
 * can be forked, cloned or restored from a snapshot, or where the random source can repeat.
 * @throws `HeadsignError`: `NO_RANDOMNESS` if the random source returns identical bytes in two
 * consecutive calls, `UNSUPPORTED`, `KEY_DESTROYED`.
 * @example
 * ```ts
 * using signer = await prepareSigner(secretKey);
 * const signature = await signer.sign(message);
 * ```
 */
export async function prepareSigner(secretKey: types.SecretKey): Promise<types.PreparedSigner> {
  const secret = readSecretKey(secretKey);
  // The key's bytes are read after loading, so that no state is created after destroy().
  return secret.key.loader.run([], (instance) => {
    const state = prepareSignature(instance, secret.key, secret.getPostQuantumBytes());
    return new PreparedSigner(secret, state);
  });
}
