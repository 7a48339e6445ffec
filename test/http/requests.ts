// Signs requests with the package http-message-signatures, and lists the expected result of each
// modification.
import { createHash, randomUUID } from 'node:crypto';
import { httpbis } from 'http-message-signatures';
import { calculateJwkThumbprint } from 'jose';
import { createSampleBytes, encodeUtf8, flipBit } from '../support/library.ts';

export const ALGORITHM = 'mqom3-cat1-gf16-fast-ot+ed25519';
export const MAX_BODY_BYTES = 1 << 20;
export const COVERED = ['@method', '@authority', '@path', '@query', 'content-digest'];
const SENSITIVE = { authorization: 'Bearer a', 'content-type': 'a/b', 'content-encoding': 'br' };

/** An unsigned request, whose method, length and framing vary with `index`. */
export const createUnsignedRequest = (index, secretKey) => ({
  secretKey,
  method: ['POST', 'PUT', 'PATCH'][index % 3],
  host: 'api.example',
  path: `/items/${index}?q=%20${index}`,
  created: Math.floor(Date.now() / 1000),
  body: createSampleBytes(1 + ((index * 37) % 4096), String(index)),
  chunked: index % 2 === 0,
});

export const formatDigest = (hash, body) =>
  `${hash}=:${createHash(hash.replace('-', '')).update(body).digest('base64')}:`;

export async function signTestRequest(unsigned) {
  const { secretKey, method, host, path, body, created, context, fields = COVERED } = unsigned;
  const paramValues = {
    created: created && new Date(created * 1000),
    keyid: await calculateJwkThumbprint(secretKey.publicKey.toJwk()),
    nonce: randomUUID(),
    ...unsigned.parameters,
  };
  const params = Object.keys(paramValues).filter((name) => paramValues[name]);
  const key = { sign: async (base) => Buffer.from(await secretKey.sign(base, { context })) };
  const { headers } = await httpbis.signMessage(
    { key, fields, params, paramValues },
    {
      method,
      url: `http://${host}${path}`,
      headers: { 'content-digest': formatDigest('sha-512', body), ...unsigned.headers },
    },
  );
  return { ...unsigned, headers: Object.fromEntries(new Headers(headers)) };
}

/** The headers of `signed`, without the headers that a case has removed. */
export const getHeaders = (signed) =>
  Object.fromEntries(Object.entries(signed.headers).filter(([, value]) => value !== undefined));

const changeBeforeSigning = (change) => (unsigned, keys) =>
  signTestRequest({ ...unsigned, ...change(unsigned, keys) });
const changeAfterSigning =
  (change, sign = signTestRequest) =>
  async (unsigned, keys) => {
    const signed = await sign(unsigned, keys);
    return { ...signed, ...change(signed) };
  };
const changeHeader = (name, change, sign) =>
  changeAfterSigning(
    ({ headers }) => ({ headers: { ...headers, [name]: change(headers[name]) } }),
    sign,
  );
const signWithMembers = (members) => changeBeforeSigning(() => members);
const signWithDigest = (format) =>
  changeBeforeSigning(({ body }) => ({ headers: { 'content-digest': format(body) } }));
const signWithExpiry = (seconds) =>
  changeBeforeSigning(({ created }) => ({
    parameters: { expires: new Date((created + seconds) * 1000) },
  }));
const signWithClockOffset = (seconds) =>
  changeBeforeSigning(({ created }) => ({ created: created + seconds }));
const signWithHeader = (name) =>
  signWithMembers({ fields: [...COVERED, name], headers: { [name]: SENSITIVE[name] } });
const omitComponent = (name) => COVERED.filter((field) => field !== name);
const alterCharacter = (text) =>
  text.slice(0, 200) + (text[200] === 'A' ? 'B' : 'A') + text.slice(201);
const GET = { method: 'GET', body: '', chunked: false };

export const signAndAlter = changeHeader('signature', alterCharacter);

/** Each case is its title, the expected error code or `'accepted'`, and `(unsigned, keys) => signed`. */
export const CASES = Object.entries({
  accepted: {
    'an unchanged request': signTestRequest,
    'a GET': signWithMembers(GET),
    'a GET with no digest': signWithMembers({ ...GET, fields: omitComponent('content-digest') }),
    'no query': signWithMembers({ path: '/' }),
    'a port': signWithMembers({ host: 'api.example:8443' }),
    'a body at the limit': signWithMembers({ body: createSampleBytes(MAX_BODY_BYTES) }),
    'a slow clock': signWithClockOffset(-200),
    'a fast clock': signWithClockOffset(200),
    'a later expiry': signWithExpiry(100),
    'another trusted key': changeBeforeSigning((_, keys) => ({ secretKey: keys.trusted })),
    '@target-uri': signWithMembers({ fields: ['@method', '@target-uri', 'content-digest'] }),
    'SHA-256 together with MD5': signWithDigest(
      (body) => `${formatDigest('md5', body)}, ${formatDigest('sha-256', body)}`,
    ),
    'a digest with a parameter': signWithDigest(
      (body) => `${formatDigest('sha-512', body)};a="b,c"`,
    ),
    "a proxy's later signature": async (unsigned, keys) => {
      const fields = ['"signature";key="sig"', '@authority'];
      return signTestRequest({
        ...(await signTestRequest(unsigned)),
        secretKey: keys.untrusted,
        fields,
      });
    },
    'an earlier signature of an unknown key': async (unsigned, keys) => {
      const { headers } = await signTestRequest({ ...unsigned, secretKey: keys.untrusted });
      return signTestRequest({ ...unsigned, headers });
    },
    ...Object.fromEntries(
      Object.keys(SENSITIVE).map((name) => [`a covered ${name}`, signWithHeader(name)]),
    ),
  },
  INVALID_SIGNATURE: {
    'another method': changeAfterSigning(() => ({ method: 'DELETE' })),
    'another host': changeAfterSigning(() => ({ host: 'www.example' })),
    'another path': changeAfterSigning(({ path }) => ({ path: `/admin${path}` })),
    'another query': changeAfterSigning(({ path }) => ({ path: `${path}&all` })),
    'another body': changeAfterSigning(({ body }) => ({ body: flipBit(body, 3) })),
    'a removed body': changeAfterSigning(() => ({ body: '' })),
    'another body with its digest': changeAfterSigning(({ headers }) => ({
      body: 'x',
      headers: { ...headers, 'content-digest': formatDigest('sha-512', 'x') },
    })),
    'one incorrect digest of two': signWithDigest(
      (body) => `${formatDigest('sha-256', body)},${formatDigest('sha-512', '')}`,
    ),
    'a context': signWithMembers({ context: encodeUtf8('other') }),
    'an altered signature': signAndAlter,
    'an alg parameter': signWithMembers({ parameters: { alg: ALGORITHM } }),
    'no created parameter': signWithMembers({ created: null }),
    'an empty POST with no covered digest': signWithMembers({
      body: '',
      fields: omitComponent('content-digest'),
    }),
    ...Object.fromEntries([
      ...COVERED.map((name) => [
        `an uncovered ${name}`,
        signWithMembers({ fields: omitComponent(name) }),
      ]),
      ...Object.entries(SENSITIVE).flatMap(([name, value]) => [
        [`an added ${name}`, changeHeader(name, () => value)],
        [`a changed ${name}`, changeHeader(name, () => 'other', signWithHeader(name))],
      ]),
    ]),
  },
  UNKNOWN_KEY: {
    'an untrusted key': changeBeforeSigning((_, keys) => ({ secretKey: keys.untrusted })),
    'no keyid': signWithMembers({ parameters: { keyid: undefined } }),
  },
  REQUEST_EXPIRED: {
    'an old signature': signWithClockOffset(-301),
    'a signature from the future': signWithClockOffset(400),
    'an expired signature': signWithExpiry(-2),
  },
  INVALID_ARGUMENT: {
    'no signature headers': changeAfterSigning(() => ({ headers: {} })),
    'no Signature': changeHeader('signature', () => undefined),
    'a malformed Signature-Input': changeHeader('signature-input', () => 'sig'),
    'another label in Signature': changeHeader('signature', (value) => `x${value}`),
    'a signature that is not base64': changeHeader('signature', (value) =>
      value.replace(':', ':!'),
    ),
    'only MD5': signWithDigest((body) => formatDigest('md5', body)),
    'a removed digest': changeHeader('content-digest', () => undefined),
    'a removed authorization': changeHeader(
      'authorization',
      () => undefined,
      signWithHeader('authorization'),
    ),
    'a long Signature-Input': signWithMembers({ parameters: { nonce: 'n'.repeat(2048) } }),
    'a component with a parameter': signWithMembers({
      fields: [...COVERED, '"content-digest";key="sha-512"'],
    }),
    '32 spaces in a covered header': signWithMembers({
      fields: [...COVERED, 'note'],
      headers: { note: `a${' '.repeat(32)}b` },
    }),
  },
  MESSAGE_TOO_LARGE: {
    'a body one byte over the limit': signWithMembers({
      body: createSampleBytes(MAX_BODY_BYTES + 1),
    }),
  },
}).flatMap(([expected, cases]) =>
  Object.entries(cases).map(([title, sign]) => [title, expected, sign]),
);
