// Keys store their state in weak maps, because a browser's console displays private fields.
import { createTypeError } from './arguments.ts';

/** Returns the private state of `receiver`, the object on which a method was called. */
export function getPrivateState<State>(states: WeakMap<object, State>, receiver: object): State {
  const state = states.get(receiver);
  if (!state) throw createTypeError('this', "an instance of the method's class", receiver);
  return state;
}

/**
 * A structured clone would silently omit the private state. A member whose value is a symbol makes
 * `structuredClone` throw, and most engines quote the symbol's description. `JSON.stringify` skips
 * the member.
 */
export const NO_CLONE = /* @__PURE__ */ Symbol('a secret; store a key with encryptKey or toJwk');
