// Parses a MiRitH signature into its fields, as specified in docs/formats.md.
import { shake256 } from '@noble/hashes/sha3.js';
import { getMirithParameters } from '../../../scripts/families/mirith.ts';

export type FieldKind =
  'salt' | 'hashes' | 'commitment' | 'seeds' | 'correction' | 'broadcast' | 'padding';

/**
 * `start` and `end` are byte offsets. Matrices are packed in nibbles, so an offset may end in .5.
 */
export interface Field {
  readonly kind: FieldKind;
  readonly start: number;
  readonly end: number;
  readonly repetition: number | undefined;
}

export interface Span {
  readonly start: number;
  readonly bytes: Uint8Array;
}

/** A revealed GGM tree node: node `index` of `level`, where the root is at level 0. */
export interface OpenedNode extends Span {
  readonly level: number;
  readonly index: number;
  readonly firstLeaf: number;
  readonly leafCount: number;
}

export interface Repetition {
  readonly hiddenLeaf: number;
  readonly commitment: Span;
  readonly opened: readonly OpenedNode[];
}

export interface Layout {
  readonly length: number;
  readonly depth: number;
  readonly fields: readonly Field[];
  readonly repetitions: readonly Repetition[];
}

/**
 * Returns `undefined` if the length of `signature` differs from the length that its challenge
 * implies.
 */
export function readLayout(id: string, signature: Uint8Array): Layout | undefined {
  const { L, n, k, r, s, tau, D, N } = getMirithParameters(id);
  const fields: Field[] = [];
  let offset = 0;
  const readField = (kind: FieldKind, length: number, repetition?: number): Span => {
    const start = offset;
    offset += length;
    fields.push({ kind, start, end: offset, repetition });
    return { start, bytes: signature.subarray(start, offset) };
  };

  readField('salt', 2 * L);
  const h2 = readField('hashes', 4 * L).bytes.subarray(2 * L);
  const challengeInput = new Uint8Array(3 * L);
  challengeInput.set(h2);
  const challenge = new DataView(shake256(challengeInput, { dkLen: 4 * tau }).buffer);

  const repetitions = Array.from({ length: tau }, (_, l): Repetition => {
    const hiddenLeaf = challenge.getUint32(4 * l, true) % N;
    const commitment = readField('commitment', 2 * L, l);
    const seeds = readField('seeds', D * L, l);
    const opened = Array.from({ length: D }, (_, d): OpenedNode => {
      const leafCount = N >> (d + 1);
      const index = Math.floor(hiddenLeaf / leafCount) ^ 1;
      const bytes = seeds.bytes.subarray(d * L, (d + 1) * L);
      const start = seeds.start + d * L;
      return { level: d + 1, index, firstLeaf: index * leafCount, leafCount, start, bytes };
    });
    return { hiddenLeaf, commitment, opened };
  });

  for (const [l, { hiddenLeaf }] of repetitions.entries()) {
    if (hiddenLeaf !== N - 1) readField('correction', (k + (r + s) * (n - r)) / 2, l);
    readField('broadcast', (s * r) / 2, l);
  }
  if (offset % 1 > 0) readField('padding', 0.5);
  const { length } = signature;
  return length === offset ? { length, depth: D, fields, repetitions } : undefined;
}
