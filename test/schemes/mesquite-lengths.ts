// Messages of 0 to 340 bytes cover every offset of the tag within a Keccak block at least twice.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

export const messageLengthVectors = JSON.parse(
  readFileSync(new URL('../vectors/mesquite-message-lengths.json', import.meta.url), 'utf8'),
);

export const createMessage = (length) => Uint8Array.from({ length }, (_, i) => i);

export const computeShortDigest = (signature) =>
  createHash('sha256').update(signature).digest('hex').slice(0, 8);
