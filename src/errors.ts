/** The cause of a `HeadsignError`. Later versions may add codes. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'UNKNOWN_ALGORITHM'
  | 'INVALID_KEY'
  | 'KEY_DESTROYED'
  | 'ALREADY_USED'
  | 'RESERVED_PREFIX'
  | 'MESSAGE_TOO_LARGE'
  | 'OUT_OF_MEMORY'
  | 'NO_RANDOMNESS'
  | 'WASM_UNAVAILABLE'
  | 'POOL_CLOSED'
  | 'WORKER_UNAVAILABLE'
  | 'UNSUPPORTED'
  | 'SEED_REJECTED'
  | 'WEBCRYPTO_UNAVAILABLE'
  | 'INVALID_TOKEN'
  | 'TOKEN_EXPIRED'
  | 'CLAIM_MISMATCH'
  | 'WRONG_PASSPHRASE'
  | 'UNKNOWN_KEY'
  | 'INVALID_SIGNATURE'
  | 'NAME_MISMATCH'
  | 'KEY_SET_UNAVAILABLE'
  | 'REQUEST_EXPIRED'
  | 'REQUEST_REPLAYED'
  | 'INTERNAL';

const BRAND = /* @__PURE__ */ Symbol.for('headsign.HeadsignError');

/** Unlike classes, registered symbols are identical in every copy of the library. */
export function hasBrand(value: unknown, brand: symbol): boolean {
  return typeof value === 'object' && value !== null && brand in value;
}

/**
 * The library's error class. Its message never contains key material. `instanceof` also recognises
 * the errors of another copy of the library, such as the CommonJS build.
 */
export class HeadsignError extends Error {
  override readonly name = 'HeadsignError';
  /** The stable identifier of the failure. The message may change between versions. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return this === HeadsignError
      ? hasBrand(value, BRAND)
      : Function.prototype[Symbol.hasInstance].call(this, value);
  }
}
