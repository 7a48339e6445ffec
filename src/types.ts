/** Input bytes: an `ArrayBuffer`, a `SharedArrayBuffer` or any view of one, from any realm. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/** Selects one of a family's two WebAssembly modules. */
export type Build = 'simd' | 'scalar';

/** The hash function of a digest or stream signature. The digest is always 64 bytes. */
export type HashName = 'SHA-512' | 'SHAKE256';

/** Data of any size, read once and in constant memory. */
export type Source = Blob | ReadableStream<Bytes> | AsyncIterable<Bytes> | Iterable<Bytes>;

/** A row of the `algorithms` table. */
export interface Algorithm<Id extends string = string> {
  readonly id: Id;
  readonly family: string;
  /** The NIST security category that the scheme's authors claim. */
  readonly category: 1 | 3 | 5;
  /** Whether a key and a message always produce the same signature. */
  readonly deterministic: boolean;
  readonly publicKeyBytes: number;
  readonly secretKeyBytes: number;
  readonly maxSignatureBytes: number;
  /** A one-sentence description of a known weakness, for display when selecting the algorithm. */
  readonly caution?: string;
}

/** A public key as a JSON Web Key of type `AKP` (RFC 9964). */
export interface PublicJwk<Id extends string = string> {
  kty: 'AKP';
  alg: Id;
  pub: string;
}

/** A secret key as a JSON Web Key. Strings cannot be wiped. */
export interface SecretJwk<Id extends string = string> extends PublicJwk<Id> {
  priv: string;
}

/** A JSON Web Key that has not been validated yet. Other members are ignored. */
export interface JwkInput {
  readonly kty?: string | undefined;
  readonly alg?: string | undefined;
  readonly pub?: string | undefined;
  /** The secret key in base64url. `null` is treated as absent. */
  readonly priv?: string | null | undefined;
  /** If present, `use` must be `'sig'`. */
  readonly use?: string | null | undefined;
  /** If present, `key_ops` must include `'verify'` for a public key, `'sign'` for a secret key. */
  readonly key_ops?: readonly string[] | null | undefined;
}

export interface GenerateOptions {
  /**
   * 32 secret bytes, not all zero, that determine the key. Each algorithm derives an unrelated key.
   */
  seed?: Bytes | undefined;
}

export interface SignOptions {
  /** Up to 255 bytes for domain separation. The verifier must pass the same `context`. */
  context?: Bytes | undefined;
}

export interface StreamOptions extends SignOptions {
  /** @defaultValue `'SHAKE256'` */
  hash?: HashName | undefined;
  /** Aborts reading the source. The call then rejects with `signal.reason`. */
  signal?: AbortSignal | undefined;
  /** Called after each chunk with the number of bytes read so far. */
  onProgress?: ((bytesRead: number) => void) | undefined;
}

export interface SignDigestRequest extends SignOptions {
  hash: HashName;
  /** The 64-byte hash of the data. */
  digest: Bytes;
}

export interface VerifyRequest extends SignOptions {
  message: Bytes;
  signature: Bytes;
}

export interface VerifyDigestRequest extends SignDigestRequest {
  signature: Bytes;
}

export interface VerifyStreamRequest extends StreamOptions {
  source: Source;
  signature: Bytes;
}

/** A validated public key, bound to one algorithm. As JSON or as a structured clone it is a JWK. */
export interface PublicKey<Id extends string = string> {
  readonly algorithm: Id;
  /**
   * Verifies a signature created by `sign`.
   * @returns `false` for every invalid signature, regardless of its length or content.
   * @throws `HeadsignError` only on misuse, or when verification could not run.
   * @example
   * ```ts
   * const isValid = await publicKey.verify({ message, signature });
   * ```
   */
  verify(request: VerifyRequest): Promise<boolean>;
  /**
   * Verifies a signature created by `signDigest` or `signStream` against `request.digest`.
   * @example
   * ```ts
   * await publicKey.verifyDigest({ hash: 'SHA-512', digest, signature });
   * ```
   */
  verifyDigest(request: VerifyDigestRequest): Promise<boolean>;
  /**
   * Verifies a signature created by `signStream` or `signDigest` against `request.source`.
   * @example
   * ```ts
   * await publicKey.verifyStream({ source: file, signature });
   * ```
   */
  verifyStream(request: VerifyStreamRequest): Promise<boolean>;
  /** The key's bytes, in a new array. */
  toBytes(): Uint8Array<ArrayBuffer>;
  toJwk(): PublicJwk<Id>;
}

/**
 * A validated secret key, bound to one algorithm. Logging it shows no secret; cloning it throws.
 */
export interface SecretKey<Id extends string = string> {
  readonly algorithm: Id;
  readonly publicKey: PublicKey<Id>;
  /**
   * Signs `message`, of up to 256 MiB. The inputs are read before the call returns its promise.
   * @returns A detached signature, in a new array.
   * @throws `HeadsignError`: `RESERVED_PREFIX` if there is no context and `message` starts with the
   * frame prefix or is a JWS signing input for this key; `MESSAGE_TOO_LARGE`, `KEY_DESTROYED`,
   * `NO_RANDOMNESS`.
   * @example
   * ```ts
   * const signature = await secretKey.sign(message, { context: new TextEncoder().encode('login') });
   * ```
   */
  sign(message: Bytes, options?: SignOptions): Promise<Uint8Array<ArrayBuffer>>;
  /**
   * Signs the precomputed `request.digest`. `verify` does not accept the result.
   * @example
   * ```ts
   * const digest = await crypto.subtle.digest('SHA-512', data);
   * const signature = await secretKey.signDigest({ hash: 'SHA-512', digest });
   * ```
   */
  signDigest(request: SignDigestRequest): Promise<Uint8Array<ArrayBuffer>>;
  /**
   * Hashes `source` and resolves to the `signDigest` signature of that hash.
   * @throws The source's own error, or `signal.reason`.
   * @example
   * ```ts
   * const signature = await secretKey.signStream(file, { onProgress: console.log });
   * ```
   */
  signStream(source: Source, options?: StreamOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** The secret bytes, in a new array that the caller should wipe. */
  toBytes(): Uint8Array<ArrayBuffer>;
  toJwk(): SecretJwk<Id>;
  /**
   * Wipes the key and its prepared signers. Later calls fail with `KEY_DESTROYED`. WebCrypto's copy
   * of a hybrid's Ed25519 component cannot be wiped, only released.
   */
  destroy(): void;
  /** Calls `destroy`, for `using`. */
  [Symbol.dispose](): void;
}

/**
 * The precomputed part of one signature, from `prepareSigner` in `headsign/hazmat`. It cannot be
 * copied or exported.
 */
export interface PreparedSigner {
  /**
   * Finishes the signature. The first call consumes the signer, even if it fails.
   * @throws `HeadsignError`: `ALREADY_USED`, `KEY_DESTROYED`, and the errors of `SecretKey.sign`.
   */
  sign(message: Bytes, options?: SignOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** Wipes the signer without using it. */
  discard(): void;
  /** Calls `discard`, for `using`. */
  [Symbol.dispose](): void;
}

export interface KeyPair<Id extends string = string> {
  publicKey: PublicKey<Id>;
  secretKey: SecretKey<Id>;
}

export interface GenerateKeyPair<Ids extends string> {
  /**
   * Generates a key pair from `seed`, or from 32 fresh random bytes.
   * @throws `HeadsignError`: `UNKNOWN_ALGORITHM`, `INVALID_ARGUMENT`, `NO_RANDOMNESS`.
   * @example
   * ```ts
   * const { publicKey, secretKey } = await generateKeyPair('mirith-hypercube-Ia-fast+ed25519');
   * ```
   */
  <Id extends Ids>(id: Id, options?: GenerateOptions): Promise<KeyPair<Id>>;
}

export interface ImportPublicKey<Ids extends string> {
  /**
   * Validates and imports a public key of the algorithm `id`. A JWK's `alg` must equal `id`.
   * @throws `HeadsignError`: `INVALID_KEY`, `UNKNOWN_ALGORITHM`.
   * @example
   * ```ts
   * const publicKey = await importPublicKey('mirith-hypercube-Ia-fast+ed25519', jwk);
   * ```
   */
  <Id extends Ids>(id: Id, key: Bytes | JwkInput): Promise<PublicKey<Id>>;
  /** Validates and imports a public key of the algorithm `jwk.alg`. */
  (jwk: JwkInput): Promise<PublicKey<Ids>>;
}

export interface ImportSecretKey<Ids extends string> {
  /**
   * Validates and imports a secret key of the algorithm `id`. A JWK's `alg` must equal `id`.
   * @throws `HeadsignError`: `INVALID_KEY`, `UNKNOWN_ALGORITHM`.
   * @example
   * ```ts
   * using secretKey = await importSecretKey('mirith-hypercube-Ia-fast+ed25519', jwk);
   * ```
   */
  <Id extends Ids>(id: Id, key: Bytes | JwkInput): Promise<SecretKey<Id>>;
  /** Validates and imports a secret key of the algorithm `jwk.alg`. */
  (jwk: JwkInput): Promise<SecretKey<Ids>>;
}

export interface KeySetOptions {
  /** An allowlist of algorithm ids. Recommended: the weakest key limits a JWK Set's security. */
  algorithms?: readonly string[];
}

export interface ImportKeySet<Ids extends string> {
  /**
   * Validates and imports the public keys of a JWK Set of up to 10,000 keys, in order. It skips
   * keys of other types, keys whose `use` or `key_ops` excludes verifying, and keys of algorithms
   * that this entry point lacks or that `algorithms` omits.
   * @throws `HeadsignError`: `INVALID_KEY` if any other key is malformed, weak or secret;
   * `UNKNOWN_ALGORITHM` if `algorithms` has an id that this entry point lacks.
   * @example
   * ```ts
   * const keys = await importKeySet(jwks, { algorithms: ['mqom3-cat1-gf16-fast-ot+ed25519'] });
   * ```
   */
  (jwks: { readonly keys: readonly unknown[] }, options?: KeySetOptions): Promise<PublicKey<Ids>[]>;
}
