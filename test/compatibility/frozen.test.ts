// Every release must decrypt and verify the output of earlier releases. Never edit frozen/.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { algorithms, generateKeyPair, importPublicKey, importSecretKey } from 'headsign';
import { verifyFile } from 'headsign/files';
import { describe, expect, test } from 'vitest';
import { loadBuiltPackage } from '../../scripts/lib/built.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { computeDigest, familySets, encodeUtf8 } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const frozenDirectory = resolveFromRoot('test/compatibility/frozen');
const ids = readdirSync(frozenDirectory);
const scratch = createScratchDirectory();
const context = encodeUtf8('frozen');

const MODES = {
  plain: (message) => ['', { message }],
  prepared: (message) => ['', { message }],
  context: (message) => ['', { message, context }],
  digest: (message) => ['Digest', { hash: 'SHA-512', digest: computeDigest('SHA-512', message) }],
  stream: (message) => [
    'Digest',
    { hash: 'SHAKE256', digest: computeDigest('SHAKE256', message), context },
  ],
};

test('every family is frozen', () => {
  const families = new Set(ids.map((id) => algorithms[id].family));
  expect([...families].sort()).toEqual(familySets.map(({ family }) => family).sort());
});

describe.each(ids)('%s', (id) => {
  const readFrozenFile = (name) => readFileSync(`${frozenDirectory}/${id}/${name}`);

  test('the seed generates the same keys', async () => {
    const { publicKey, secretKey } = await generateKeyPair(id, {
      seed: new Uint8Array(32).fill(7),
    });
    expect(publicKey.toJwk()).toEqual(JSON.parse(readFrozenFile('test.pub')));
    expect(secretKey.toJwk()).toEqual(JSON.parse(readFrozenFile('test.key')));
  });

  test.each(JSON.parse(readFrozenFile('signatures.json')))(
    'a $mode signature verifies',
    async ({ mode, sha256, base64 }) => {
      const [suffix, request] = MODES[mode](readFrozenFile('message'));
      const secretKey = await importSecretKey(JSON.parse(readFrozenFile('test.key')));
      const regenerateSignature = () =>
        suffix
          ? secretKey.signDigest(request)
          : secretKey.sign(request.message, { context: request.context });
      const signature = base64 ? Buffer.from(base64, 'base64') : await regenerateSignature();
      expect(createHash('sha256').update(signature).digest('hex')).toBe(sha256);
      const publicKey = await importPublicKey(JSON.parse(readFrozenFile('test.pub')));
      expect(await publicKey[`verify${suffix}`]({ ...request, signature })).toBe(true);
    },
  );

  test('verifyFile accepts its signature file under any name', async () => {
    const key = await importPublicKey(JSON.parse(readFrozenFile('test.pub')));
    const source = new File([readFrozenFile('message')], 'renamed');
    const signature = readFrozenFile('message.sig');
    expect(await verifyFile(key, { source, signature })).toStrictEqual({ key });
  });

  test('the command line verifies its files, and signs with its key', async () => {
    await loadBuiltPackage();
    const { bin } = JSON.parse(readFileSync(resolveFromRoot('package.json')));
    const script = `cp -r "${frozenDirectory}/${id}" . && cd ${id} && chmod 600 test.key
      headsign verify --key test.pub message && cp message new
      headsign sign --key test.key new && headsign verify --key test.pub new`;
    const functionDefinition = `headsign() { node "${resolveFromRoot(bin.headsign)}" "$@" || exit; }`;
    await expect(
      runCommand('sh', ['-c', `${functionDefinition}\n${script}`], { cwd: scratch }),
    ).resolves.toContain('new');
  });
});
