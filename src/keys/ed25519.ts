// Implements Ed25519 (RFC 8032) through WebCrypto. Runtimes validate points and scalars
// differently, so this module validates both itself.
import { concatBytes, copyBytes, isAllZero } from '../engine/bytes.ts';
import { HeadsignError } from '../errors.ts';
import { decodeBase64url } from './base64url.ts';
import { getSubtleCrypto } from './webcrypto.ts';

export const KEY_BYTES = 32;
export const SIGNATURE_BYTES = 64;

const NAME = 'Ed25519';
/** RFC 8410's PKCS#8 encoding, without the seed. */
const PKCS8_PREFIX = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 112, 4, 34, 4, 32];

export interface VerifyingKey {
  readonly bytes: Uint8Array;
  readonly key: CryptoKey;
}

// The arithmetic below is on public values only. The curve is -x² + y² = 1 - (121665/121666) x² y².
const P = (1n << 255n) - 19n;
const L = (1n << 252n) + 27742317777372353535851937790883648493n;

/** Decodes `bytes` as a 256-bit little-endian integer. */
function decodeInteger(bytes: Uint8Array): bigint {
  const view = new DataView(bytes.buffer, bytes.byteOffset, 32);
  return [24, 16, 8, 0].reduce(
    (high, offset) => (high << 64n) | view.getBigUint64(offset, true),
    0n,
  );
}

/** The y-coordinate of the encoded `point`, which is the encoding without the sign bit of x. */
const decodeY = (point: Uint8Array) => BigInt.asUintN(255, decodeInteger(point));

/**
 * Whether `y` < `P` and `y` is not the y-coordinate of one of the eight small-order points. A
 * small-order point has y = ±1 (where x = 0), y = 0, or x² = -y² (its double has y = 0).
 */
function isCanonicalLargeOrder(y: bigint): boolean {
  const yy = y * y;
  return y < P && (y * (yy - 1n) * (121665n * yy * yy - 243332n * yy + 121666n)) % P !== 0n;
}

/** Whether x² = 121666 (y² - 1) / (121666 - 121665 y²) has a root, by Euler's criterion. */
function isOnCurve(y: bigint): boolean {
  let base = (121666n * (y * y - 1n) * (121666n - 121665n * y * y)) % P;
  let power = 1n;
  for (let exponent = P >> 1n; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) power = (power * base) % P;
    base = (base * base) % P;
  }
  return (power - 1n) % P === 0n;
}

/**
 * The inputs have been validated, so a failure of `operation` means that the runtime lacks Ed25519.
 */
async function callWebCrypto<T>(operation: (webCrypto: SubtleCrypto) => Promise<T>): Promise<T> {
  const webCrypto = getSubtleCrypto();
  try {
    return await operation(webCrypto);
  } catch (cause) {
    const message = `A hybrid key requires WebCrypto's Ed25519: ${String(cause)}`;
    throw new HeadsignError('WEBCRYPTO_UNAVAILABLE', message, { cause });
  }
}

export async function importVerifyingKey(point: Uint8Array): Promise<VerifyingKey> {
  const bytes = copyBytes(point);
  const y = decodeY(bytes);
  if (!isCanonicalLargeOrder(y) || !isOnCurve(y)) {
    const message = 'The Ed25519 component must be a canonical point that is not of small order';
    throw new HeadsignError('INVALID_KEY', message);
  }
  const key = await callWebCrypto((webCrypto) =>
    webCrypto.importKey('raw', bytes, NAME, false, ['verify']),
  );
  return { bytes, key };
}

/** WebCrypto exports the public key of a seed only as part of a JWK. */
export async function importSigningKey(seed: Uint8Array): Promise<[CryptoKey, VerifyingKey]> {
  if (isAllZero(seed)) throw new HeadsignError('INVALID_KEY', 'The Ed25519 component is all zero');
  const pkcs8 = concatBytes(PKCS8_PREFIX, seed);
  try {
    const key = await callWebCrypto((webCrypto) =>
      webCrypto.importKey('pkcs8', pkcs8, NAME, true, ['sign']),
    );
    const { x } = await callWebCrypto((webCrypto) => webCrypto.exportKey('jwk', key));
    return [key, await importVerifyingKey(decodeBase64url(x)!)];
  } finally {
    pkcs8.fill(0);
  }
}

export async function sign(key: CryptoKey, message: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  return new Uint8Array(await callWebCrypto((webCrypto) => webCrypto.sign(NAME, key, message)));
}

export async function verify(
  { key }: VerifyingKey,
  message: Uint8Array<ArrayBuffer>,
  signature: Uint8Array<ArrayBuffer>,
): Promise<boolean> {
  const [R, S] = [signature.subarray(0, 32), signature.subarray(32)];
  if (
    signature.length !== SIGNATURE_BYTES ||
    !isCanonicalLargeOrder(decodeY(R)) ||
    decodeInteger(S) >= L
  )
    return false;
  return callWebCrypto((webCrypto) => webCrypto.verify(NAME, key, signature, message));
}
