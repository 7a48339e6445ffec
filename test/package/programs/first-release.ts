// A user's program, written against version 0.1.0. Change it only by an upgrade step of CHANGELOG.md.
// Later versions may add ids and error codes, so it lists neither in full.
import * as headsign from 'headsign';
import {
  type Algorithm,
  type AlgorithmId,
  algorithms,
  type Build,
  type Bytes,
  type ErrorCode,
  type GenerateKeyPair,
  generateKeyPair,
  type GenerateOptions,
  type HashName,
  HeadsignError,
  type ImportPublicKey,
  importPublicKey,
  type ImportSecretKey,
  importSecretKey,
  isPublicKey,
  isSecretKey,
  type JwkInput,
  type KeyPair,
  type PreparedSigner,
  type PublicJwk,
  type PublicKey,
  type SecretJwk,
  type SecretKey,
  selectedBuild,
  type SignDigestRequest,
  type SignOptions,
  type Source,
  type StreamOptions,
  type VerifyDigestRequest,
  type VerifyRequest,
  type VerifyStreamRequest,
} from 'headsign';
import * as banquet from 'headsign/banquet';
import * as hazmat from 'headsign/hazmat';
import * as mesquite from 'headsign/mesquite';
import * as mirith from 'headsign/mirith';
import * as rainier from 'headsign/rainier';
import * as sofia from 'headsign/sofia';
import {
  type Cancellable,
  createPool,
  type Pool,
  type PoolOptions,
  type PoolWorker,
  type VerifyManyItem,
  type VerifyManyOptions,
} from 'headsign/workers';

const ID = 'mirith-hypercube-Ia-fast';
type Id = typeof ID;
const bytes = new Uint8Array(64);

// Tables over every id, and over the closed unions.
export const rows: Record<AlgorithmId, Algorithm> = algorithms;
export const sofiaRows: Record<sofia.AlgorithmId, Algorithm<sofia.AlgorithmId>> = sofia.algorithms;
export const ids: AlgorithmId[] = Object.values(algorithms).map(({ id }) => id);
export const keys: AlgorithmId[] = Object.keys(algorithms) as (keyof typeof algorithms)[];
export const sizes = Object.fromEntries(
  ids.map((id) => [id, algorithms[id].maxSignatureBytes]),
) as Record<AlgorithmId, number>;
export const notes: Partial<Record<AlgorithmId, string>> = { [ID]: 'ours', 'sofia-4-128': 'old' };
export const builds: Record<Build, number> = { simd: 2, scalar: 1 };
export const hashes: Record<HashName, number> = { 'SHA-512': 128, SHAKE256: 136 };
export const bits: Record<Algorithm['category'], number> = { 1: 128, 3: 192, 5: 256 };
export const lanes: number = builds[selectedBuild()];
export const isId = (text: string): text is AlgorithmId => text in algorithms;
export const familyIds: AlgorithmId[] = [mirith, mesquite, sofia, rainier, banquet].flatMap(
  (entry) => Object.values<Algorithm<AlgorithmId>>(entry.algorithms).map(({ id }) => id),
);

// User-defined objects that implement the library's interfaces.
export const row: Algorithm = {
  id: 'mine',
  family: 'mine',
  category: 1,
  deterministic: true,
  publicKeyBytes: 1,
  secretKeyBytes: 2,
  maxSignatureBytes: 3,
};
const publicJwk: PublicJwk<Id> = { kty: 'AKP', alg: ID, pub: '' };
const secretJwk: SecretJwk<Id> = { ...publicJwk, priv: '' };

export class RemotePublicKey implements PublicKey<Id> {
  readonly algorithm = ID;
  verify = async (request: VerifyRequest) => request.signature.byteLength > 0;
  verifyDigest = async (request: VerifyDigestRequest) => request.hash === 'SHA-512';
  verifyStream = async (request: VerifyStreamRequest) => request.source instanceof Blob;
  toBytes = () => bytes;
  toJwk = () => publicJwk;
}

const signer: PreparedSigner = { sign: async () => bytes, discard() {}, [Symbol.dispose]() {} };
export const fakeKey: SecretKey<Id> = {
  algorithm: ID,
  publicKey: new RemotePublicKey(),
  sign: (message: Bytes, options?: SignOptions) => signer.sign(message, options),
  signDigest: (request: SignDigestRequest) => signer.sign(request.digest),
  signStream: async (source: Source, options?: StreamOptions) => (
    options?.onProgress?.(source instanceof Blob ? source.size : 0),
    bytes
  ),
  toBytes: () => bytes,
  toJwk: () => secretJwk,
  destroy() {},
  [Symbol.dispose]() {},
};
export const fakePair: KeyPair = { publicKey: fakeKey.publicKey, secretKey: fakeKey };
export const fakeWorker: PoolWorker = { postMessage() {}, terminate() {} };

export const inlinePool: Pool = {
  size: 0,
  [Symbol.dispose]() {},
  async [Symbol.asyncDispose]() {},
  generateKeyPair: (id, options) => generateKeyPair(id, { seed: options?.seed }),
  sign: (key, message, options) => key.sign(message, options),
  signDigest: (key, request) => key.signDigest(request),
  signStream: (key, source, options) => key.signStream(source, options),
  verify: (key, request) => key.verify(request),
  verifyDigest: (key, request) => key.verifyDigest(request),
  verifyStream: (key, request) => key.verifyStream(request),
  verifyMany: (items) => Promise.all(Array.from(items, (item) => item.publicKey.verify(item))),
  async close() {},
};

export const generators: GenerateKeyPair<mirith.AlgorithmId>[] = [
  mirith.generateKeyPair,
  (id, options?: GenerateOptions) => mirith.generateKeyPair(id, options),
];
export const importers: [ImportPublicKey<AlgorithmId>, ImportSecretKey<AlgorithmId>] = [
  importPublicKey,
  importSecretKey,
];
export const facade: Pick<typeof headsign, 'algorithms' | 'generateKeyPair'> = {
  algorithms,
  generateKeyPair,
};

export class AppError extends HeadsignError {
  constructor(cause: unknown) {
    super('INVALID_KEY', 'Not our key', { cause });
  }
}
export const getErrorCode = (error: unknown): ErrorCode | undefined =>
  error instanceof HeadsignError ? error.code : undefined;

// A key's `algorithm` is assignable to every parameter that takes an id.
export async function reuseKeyAlgorithm(jwk: JwkInput, other: unknown) {
  const key: PublicKey = await importPublicKey(jwk);
  const id: AlgorithmId = key.algorithm;
  const exact: Id = (await importPublicKey(ID, bytes)).algorithm;
  const generatedId: Id = (await generateKeyPair(ID)).secretKey.toJwk().alg;
  const own: mirith.AlgorithmId = (await mirith.importSecretKey(jwk)).algorithm;
  const wide: PublicKey[] = [await sofia.importPublicKey(jwk), await rainier.importPublicKey(jwk)];
  const narrow: [mesquite.SecretKey, banquet.KeyPair] = [
    await mesquite.importSecretKey(jwk),
    await banquet.generateKeyPair('banquet-aes-128-n16'),
  ];
  const regenerated: KeyPair = await generateKeyPair(key.algorithm, { seed: bytes });
  const secret: SecretKey = await importSecretKey(key.toJwk().alg, bytes);
  const options: hazmat.HazmatOptions = { build: 'scalar' };
  const hazmatId: hazmat.AlgorithmId = key.algorithm;
  const raw = await hazmat.keygen(hazmatId, bytes, options);
  const signature = await hazmat.sign(secret.algorithm, raw.secretKey, bytes, bytes);
  const valid: boolean = await hazmat.verify(key.algorithm, key.toBytes(), bytes, signature);
  const name: string | false = (isPublicKey(other) || isSecretKey(other)) && other.algorithm;
  const size: number =
    algorithms[key.algorithm].publicKeyBytes +
    sizes[key.algorithm] +
    mirith.algorithms[own].category;
  return [
    id,
    exact,
    generatedId,
    wide,
    narrow,
    regenerated,
    valid,
    name,
    size,
    notes[key.algorithm],
  ];
}

export async function usePool(key: PublicKey, { signal }: Cancellable) {
  const options: PoolOptions = { size: 2, createWorker: () => new Worker('worker.js') };
  const pool: Pool = createPool(options);
  const { publicKey, secretKey }: KeyPair = await pool.generateKeyPair(key.algorithm, { signal });
  const signature = await pool.signStream(secretKey, new Blob([bytes]).stream(), {
    hash: 'SHA-512',
  });
  await fetch('/', { method: 'POST', body: signature });
  const items: VerifyManyItem[] = [{ publicKey, message: bytes.buffer, signature, context: bytes }];
  const progress: VerifyManyOptions = {
    signal,
    onProgress: (verifiedCount: number) => void verifiedCount,
  };
  const results: boolean[] = await pool.verifyMany(items, progress);
  return pool.close().then(() => results);
}
