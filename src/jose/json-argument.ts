// Copies a caller's claims or header, so that the validated values are the signed values.
import {
  createArgumentError,
  createTypeError,
  describeName,
  getTypeTag,
} from '../keys/arguments.ts';
import { isJsonObject, type JsonObject } from './encoding.ts';

/** Whether JSON preserves `holder[key]`. `value` is that member after any `toJSON` call. */
function isRepresentable(holder: JsonObject, key: string, value: unknown): boolean {
  // An undefined member is omitted, but an undefined item and an invalid Date become null.
  if (value === undefined) return !Array.isArray(holder);
  if (value === null) return getTypeTag(holder[key]) !== 'Date';
  return Number.isFinite(value) || /^(Object|Array|String|Boolean)$/.test(getTypeTag(value));
}

/** Returns `object` as a verifier will parse it. `name` is the argument's name. */
export function copyJsonObject(object: unknown, name: string): JsonObject {
  let error: Error | undefined;
  let copy: unknown;
  function checkMember(this: JsonObject, key: string, value: unknown): unknown {
    if (isRepresentable(this, key, value)) return value;
    const member = key ? `${name}[${describeName(key)}]` : name;
    throw (error = createTypeError(member, 'representable in JSON', this[key]));
  }
  try {
    copy = JSON.parse(JSON.stringify(object, checkMember) ?? 'null');
  } catch (cause) {
    throw error ?? createArgumentError(`${name} must be representable in JSON`, cause);
  }
  if (isJsonObject(copy)) return copy;
  throw createTypeError(name, 'an object', object);
}
