// Builds PEM and DER without the library.
import { readFileSync } from 'node:fs';

/** Keys and signatures from OpenSSL with oqs-provider. `openssl.source` lists their versions. */
export const openssl = JSON.parse(readFileSync(new URL('openssl.json', import.meta.url), 'utf8'));

export const getOpensslKey = (id) => openssl.keys.find(({ algorithm }) => algorithm === id);
export const MQOM = getOpensslKey('mqom3-cat1-gf16-fast-ct');
export const FAEST = getOpensslKey('faest3-128f');

export const getBase64 = (pem) => pem.replace(/-----.*-----|\n/g, '');
export const getDer = (pem) => Buffer.from(getBase64(pem), 'base64');

export const formatPem = (label, der) =>
  `-----BEGIN ${label}-----\n${Buffer.from(der).toString('base64')}\n-----END ${label}-----\n`;

/** A DER element of fewer than 128 bytes. A string in `parts` is hexadecimal. */
export function buildElement(tag, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part, 'hex')));
  return Buffer.concat([Buffer.of(tag, content.length), content]);
}

/** 1.3.6.1.4.1.22554.2.12.2.3, the OID of FAEST-128f, as `openssl asn1parse -genstr` encodes it. */
export const FAEST_OID = '060c2b0601040181b01a020c0203';

/** Returns the PKCS#8 encoding of the key `FAEST`. Each option overrides one field. */
export function buildPkcs8({
  version = '020100',
  identifier = buildElement(0x30, FAEST_OID),
  keys = getDer(FAEST.secretPem).subarray(-64),
  privateKey = buildElement(0x04, buildElement(0x04, keys)),
  suffix = '',
} = {}) {
  return formatPem('PRIVATE KEY', buildElement(0x30, version, identifier, privateKey, suffix));
}
