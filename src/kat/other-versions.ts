// Detects `.rsp` files of another scheme version: headers and keys match, but signatures differ.
import type { RspFile } from './rsp.ts';

/**
 * The signature lengths of FAEST 2.0, by the id of the corresponding parameter set of version 3.
 */
const FAEST_2_SIGNATURE_BYTES: Readonly<Record<string, number>> = {
  'faest3-128f': 5924,
  'faest3-128s': 4506,
  'faest3-192f': 14948,
  'faest3-192s': 11260,
  'faest3-256f': 26548,
  'faest3-256s': 20696,
  'faest3-em-128f': 5060,
  'faest3-em-128s': 3906,
  'faest3-em-192f': 12380,
  'faest3-em-192s': 9340,
  'faest3-em-256f': 23476,
  'faest3-em-256s': 17984,
};

/** Returns the reason if every signature in `records` has the length of another version of `id`. */
export function detectOtherVersion(id: string, { records }: RspFile): string | undefined {
  const bytes = FAEST_2_SIGNATURE_BYTES[id];
  if (!records.every(({ sm, msg }) => (sm.length - msg.length) / 2 === bytes)) return undefined;
  return `its signatures have the ${bytes} bytes of FAEST version 2, and ${id} is version 3`;
}
