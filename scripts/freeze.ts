// npm run freeze: adds keys, signatures and files to test/compatibility/frozen/ for each variant
// without fixtures, and samples of the current container formats to test/compatibility/formats/.
// Existing files are never overwritten, because they record an earlier release's output.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { signFile } from '../src/entries/files.ts';
import type { AlgorithmId, HeadsignError } from '../src/entries/index.ts';
import { encryptKey, exportKeySet, signJws } from '../src/entries/jose.ts';
import { formatKeyFile, formatSignatureFile } from '../src/files/index.ts';
import { selectLowestCost, getVariantKey } from './families/selection.ts';
import { loadBuiltPackage } from './lib/built.ts';
import { resolveFromRoot } from './lib/paths.ts';
import { runMain } from './lib/process.ts';

/**
 * Size limit of a stored deterministic signature. A larger signature is stored as its digest, and
 * the test regenerates the signature.
 */
const MAX_STORED_BYTES = 40_000;

/** Only one hybrid algorithm is frozen, because all hybrids use the same construction. */
const HYBRID_ID: AlgorithmId = 'mirith-hypercube-Ia-fast+ed25519';

/** The samples' file name contains the newest version of the signature file format. */
const FORMATS_PATH = 'test/compatibility/formats/version-3.json';

const SEED = new Uint8Array(32).fill(7);
const MESSAGE = 'Signed once, valid for good.';

const encodeUtf8 = (text: string) => new TextEncoder().encode(text);

async function writeFrozenFiles(id: AlgorithmId, directory: string): Promise<void> {
  const { headsign, hazmat } = await loadBuiltPackage();
  const { publicKey, secretKey } = await headsign.generateKeyPair(id, { seed: SEED });
  const message = encodeUtf8(MESSAGE);
  const context = encodeUtf8('frozen');
  const source = [message];
  const prepared = await hazmat.prepareSigner(secretKey).catch((error: HeadsignError) => {
    if (error.code !== 'UNSUPPORTED') throw error;
  });
  const signatures = {
    plain: await secretKey.sign(message),
    context: await secretKey.sign(message, { context }),
    digest: await secretKey.signStream(source, { hash: 'SHA-512' }),
    stream: await secretKey.signStream(source, { context }),
    ...(prepared && { prepared: await prepared.sign(message) }),
  };
  const records = Object.entries(signatures).map(([mode, bytes]) => ({
    mode,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    base64: bytes.length <= MAX_STORED_BYTES ? Buffer.from(bytes).toString('base64') : undefined,
  }));
  const signature = await secretKey.signStream(source);
  const files = {
    'test.key': formatKeyFile(secretKey.toJwk()),
    'test.pub': formatKeyFile(publicKey.toJwk()),
    message,
    'message.sig': formatSignatureFile({ algorithm: id, hash: 'SHAKE256', signature }),
    'signatures.json': `${JSON.stringify(records, null, 2)}\n`,
  };
  mkdirSync(directory, { recursive: true });
  for (const [name, content] of Object.entries(files))
    writeFileSync(`${directory}/${name}`, content);
}

async function writeFrozenFormats(path: string): Promise<void> {
  const { generateKeyPair } = (await loadBuiltPackage()).headsign;
  const { publicKey, secretKey } = await generateKeyPair('mqom3-cat1-gf16-fast-ot+ed25519', {
    seed: SEED,
  });
  const wrappingKey = await crypto.subtle.importKey('raw', SEED, 'AES-KW', false, ['wrapKey']);
  const source = [encodeUtf8(MESSAGE)];
  const samples = {
    keySet: await exportKeySet([publicKey]),
    jws: await signJws(secretKey, encodeUtf8('{"sub":"Zoë"}')),
    protectedKey: await encryptKey(secretKey, wrappingKey),
    withName: await signFile(secretKey, source, { name: 'Zoë 🔑.txt' }),
    withComment: await signFile(secretKey, source, { name: 'message', comment: 'Für immer' }),
  };
  writeFileSync(path, `${JSON.stringify(samples, null, 2)}\n`);
}

await runMain(async () => {
  const formatsPath = resolveFromRoot(FORMATS_PATH);
  if (!existsSync(formatsPath)) await writeFrozenFormats(formatsPath);
  const representatives = selectLowestCost(
    Object.values((await loadBuiltPackage()).headsign.algorithms),
    getVariantKey,
  );
  for (const id of [...representatives.map((algorithm) => algorithm.id), HYBRID_ID]) {
    const directory = resolveFromRoot('test/compatibility/frozen', id);
    if (existsSync(directory)) continue;
    await writeFrozenFiles(id, directory);
    console.log(`Froze ${id}`);
  }
  return 0;
});
