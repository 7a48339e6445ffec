// Signs a file, verifies it, and shows that an altered copy fails: npm start [file]
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { algorithms, generateKeyPair, importPublicKey, selectedBuild } from 'headsign/mirith';

const ID = 'mirith-hypercube-Ia-fast';

function printField(label: string, text: string): void {
  console.log(`${label.padEnd(14)}${text}`);
}

async function measureTime<T>(operation: () => Promise<T>): Promise<[result: T, time: string]> {
  const start = performance.now();
  const result = await operation();
  return [result, `${(performance.now() - start).toFixed(1)} ms`];
}

/** Yields the file at `path` with its first bit flipped, or one byte if the file is empty. */
async function* readAlteredFile(path: string): AsyncGenerator<Uint8Array> {
  let isFirstChunk = true;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    if (isFirstChunk) chunk.writeUInt8(chunk.readUInt8() ^ 1);
    isFirstChunk = false;
    yield chunk;
  }
  if (isFirstChunk) yield Uint8Array.of(1);
}

async function main(): Promise<boolean> {
  // npm runs scripts in the package's directory, and stores the caller's directory in INIT_CWD.
  const workingDirectory = process.env.INIT_CWD ?? process.cwd();
  const path = resolve(
    workingDirectory,
    process.argv[2] ?? fileURLToPath(new URL('../LICENSE', import.meta.url)),
  );
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
  printField('file', `${relative(workingDirectory, path)}, ${stats.size} bytes`);
  printField('algorithm', ID);
  printField('build', selectedBuild());

  const [pair, keyTime] = await measureTime(() => generateKeyPair(ID));
  const { publicKeyBytes, secretKeyBytes } = algorithms[ID];
  printField(
    'key pair',
    `${publicKeyBytes} bytes public, ${secretKeyBytes} bytes secret, ${keyTime}`,
  );

  const [signature, signTime] = await measureTime(() =>
    pair.secretKey.signStream(createReadStream(path)),
  );
  pair.secretKey.destroy();
  printField('signature', `${signature.length} bytes, ${signTime}`);

  // The verifier needs only the public JWK, the file and the signature.
  const key = await importPublicKey(ID, pair.publicKey.toJwk());
  const verifySource = async (label: string, source: AsyncIterable<Uint8Array>) => {
    const [isValid, time] = await measureTime(() => key.verifyStream({ source, signature }));
    printField(label, `${isValid ? 'valid' : 'rejected'}, ${time}`);
    return isValid;
  };
  const passed =
    (await verifySource('original', createReadStream(path))) &&
    !(await verifySource('altered copy', readAlteredFile(path)));
  console.log('\nThese are first calls, which include compiling; npm run bench times warm ones.');
  return passed;
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
