// `headsign/pem`: SPKI and PKCS#8 as OpenSSL's oqs-provider encodes them. It contains no family.
export type { PemAlgorithmId } from '../pem/algorithms.ts';
export { type DecodedPem, decodePem } from '../pem/decode.ts';
export { encodePem } from '../pem/encode.ts';
