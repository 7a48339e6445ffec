// Times the npm implementations of SLH-DSA and ML-DSA, in Node.
import { existsSync } from 'node:fs';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { assertValid, computeMedian, collectSamples, type Samples } from '../sample.ts';

interface KeyPair {
  publicKey: Uint8Array;
  secretKey: Uint8Array;
}

interface Scheme {
  keygen(): KeyPair;
  sign(message: Uint8Array, secretKey: Uint8Array): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

interface OqsScheme extends Pick<Scheme, 'sign'> {
  generateKeyPair(): KeyPair;
  verify(message: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean;
}

/** The peers are installed on demand, so `specifier` is dynamic and `tsc` does not resolve it. */
async function importExport<T>(specifier: string, name: string): Promise<T> {
  const directory = resolveFromRoot('bench/peers');
  if (!existsSync(`${directory}/node_modules`)) await runCommand('npm', ['ci'], { cwd: directory });
  return ((await import(specifier)) as Record<string, T>)[name]!;
}

const defineNobleLoader = (file: string, name: string) => () =>
  importExport<Scheme>(`@noble/post-quantum/${file}.js`, name);

const defineOqsLoader = (name: string) => async (): Promise<Scheme> => {
  const scheme = await (await importExport<() => Promise<OqsScheme>>('@oqs/liboqs-js', name))();
  return {
    keygen: () => scheme.generateKeyPair(),
    sign: (message, secretKey) => scheme.sign(message, secretKey),
    verify: (signature, message, publicKey) => scheme.verify(message, signature, publicKey),
  };
};

export const npmPeers = [
  {
    algorithm: 'SLH-DSA-SHA2-128f',
    runner: 'noble',
    load: defineNobleLoader('slh-dsa', 'slh_dsa_sha2_128f'),
  },
  {
    algorithm: 'SLH-DSA-SHA2-128s',
    runner: 'noble',
    load: defineNobleLoader('slh-dsa', 'slh_dsa_sha2_128s'),
  },
  { algorithm: 'ML-DSA-44', runner: 'noble', load: defineNobleLoader('ml-dsa', 'ml_dsa44') },
  {
    algorithm: 'SLH-DSA-SHA2-128f',
    runner: 'liboqs-js',
    load: defineOqsLoader('createSlhDsaSha2128f'),
  },
  {
    algorithm: 'SLH-DSA-SHA2-128s',
    runner: 'liboqs-js',
    load: defineOqsLoader('createSlhDsaSha2128s'),
  },
  { algorithm: 'ML-DSA-44', runner: 'liboqs-js', load: defineOqsLoader('createMLDSA44') },
];

export async function timeNpmPeer(
  peer: (typeof npmPeers)[number],
  budgetMs: number,
): Promise<Samples & { signatureBytes: number }> {
  const scheme = await peer.load();
  const message = new Uint8Array(32);
  const { publicKey, secretKey } = scheme.keygen();
  let signature: Uint8Array = new Uint8Array(0);
  const sign = await collectSamples(
    budgetMs,
    () => (signature = scheme.sign(crypto.getRandomValues(message), secretKey)),
  );
  return {
    // ML-DSA uses rejection sampling, so the minimum time would cover only one iteration.
    sign: peer.algorithm.startsWith('ML-DSA') ? [computeMedian(sign)] : sign,
    verify: await collectSamples(budgetMs, () =>
      assertValid(scheme.verify(signature, message, publicKey)),
    ),
    keygen: await collectSamples(budgetMs / 4, () => scheme.keygen()),
    signatureBytes: signature.length,
  };
}
