// Tests PEM keys in the installed command.
import { expect, test } from 'vitest';
import { computeKeyId, createErrorResult, createWorkspace } from '../cli/support.ts';
import { flipBit } from '../support/library.ts';
import { buildPkcs8, FAEST, formatPem, getBase64, getDer } from './support.ts';

const DER = getDer(FAEST.secretPem);
const JWK = JSON.stringify({
  kty: 'AKP',
  alg: FAEST.algorithm,
  pub: DER.subarray(-32).toString('base64url'),
});

function createPemWorkspace() {
  const workspace = createWorkspace();
  workspace.writeFiles({
    'secret.pem': FAEST.secretPem,
    'public.pem': FAEST.publicPem,
    'public.jwk': JWK,
    'secret-only.pem': buildPkcs8({ keys: DER.subarray(-64, -32) }),
    'utf16.pem': Buffer.from(`\ufeffKey\n${FAEST.secretPem}`.replaceAll('\n', '\r\n'), 'utf16le'),
    'mismatch.pem': formatPem('PRIVATE KEY', flipBit(DER, 8 * DER.length - 1)),
    'encrypted.pem': formatPem('ENCRYPTED PRIVATE KEY', DER),
  });
  return workspace;
}

test.each(['secret.pem', 'secret-only.pem', 'utf16.pem', 'public.pem', 'public.jwk'])(
  "pubkey --format pem prints OpenSSL's public key for %s",
  async (name) => {
    const result = await createPemWorkspace().runCli(`pubkey --format pem --key ${name}`);
    expect(result).toEqual({ status: 0, stdout: FAEST.publicPem, stderr: '' });
  },
);

test('a signature by a PEM key verifies with its public key as a file, a JWK or an argument', async () => {
  const { runCli } = createPemWorkspace();
  const signed = await runCli('sign --force --key env:KEY file', { KEY: FAEST.secretPem });
  expect(signed.status).toBe(0);
  for (const key of ['public.pem', 'public.jwk', FAEST.publicPem]) {
    const result = await runCli(['verify', `--key=${key}`, 'file']);
    expect(result).toMatchObject({ status: 0, stdout: 'file: valid\n' });
  }
});

test('inspect prints the type, the algorithm and the key id of a PEM key', async () => {
  const details = `  algorithm: faest3-128f\n  key id: ${await computeKeyId(JWK)}\n`;
  expect(await createPemWorkspace().runCli('inspect public.pem secret-only.pem')).toEqual({
    status: 0,
    stdout: `public.pem: public key\n${details}secret-only.pem: secret key, not protected\n${details}`,
    stderr: '',
  });
});

test.each([
  ['sign --key mismatch.pem file', /mismatch.pem: The secret key is inconsistent/],
  ['inspect mismatch.pem', /mismatch.pem: The secret key is inconsistent/],
  ['sign --key encrypted.pem file', /encrypted.pem: .*decrypt it with "openssl pkey"/],
  ['sign --key public.pem file', /public.pem: a public key/],
  ['verify --key secret.pem file', /secret.pem: a secret key/],
  ['sign --key a.key --force --out secret.pem file', /secret.pem: is a key file/],
  ['pubkey --key a.pub --format pem', /MQOM 3 or FAEST 3; received the algorithm mirith/],
])('%s exits with status 2', async (line, pattern) => {
  expect(await createPemWorkspace().runCli(line)).toEqual(createErrorResult(pattern));
});

test.each([
  ['the key', ['--key', FAEST.secretPem]],
  ['a comment', ['--key', 'a.key', `--comment=${JSON.stringify(FAEST.secretPem)}`]],
  ['words split by a shell', ['--key', ...FAEST.secretPem.split(/\s/)]],
])('a secret PEM key as %s is rejected and not printed', async (_, args) => {
  const result = await createPemWorkspace().runCli(['sign', ...args, 'file']);
  expect(result).toEqual(createErrorResult(/secret key/));
  expect(result.stderr).not.toContain(getBase64(FAEST.secretPem).slice(64, 80));
});
