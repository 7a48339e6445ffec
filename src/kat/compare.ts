// Finds the field in which a record of another implementation differs from the expected record.
import { getConventions } from '../families/nist.ts';
import { generateNistInputs, generateRecord, MAX_RECORDS, type Signer } from './generate.ts';
import { type Field, isDecimalField, type KatRecord, toHex } from './rsp.ts';

export interface Difference {
  /** The record's `count`. */
  readonly count: string;
  readonly field: Field;
  /** The offset of the first byte that differs, for a hex field. */
  readonly byteOffset: number | undefined;
}

/** `mlen` follows `msg` and `smlen` follows `sm`, so a data mismatch is reported first. */
const COMPARISON_ORDER: readonly Field[] = [
  'count',
  'seed',
  'msg',
  'mlen',
  'pk',
  'sk',
  'sm',
  'smlen',
];

let nistSeeds: Promise<string[]> | undefined;

/** Returns the `seed` of each record of NIST's generator. */
export function getNistSeeds(): Promise<string[]> {
  return (nistSeeds ??= Array.fromAsync(generateNistInputs(MAX_RECORDS), ({ seed }) =>
    toHex(seed),
  ));
}

function extractMessage({ algorithm }: Signer, sm: string, digitCount: number): string {
  return getConventions(algorithm.id).messageFirst
    ? sm.slice(0, digitCount)
    : sm.slice(sm.length - digitCount);
}

/**
 * Returns the expected value of the record `actual`. A corrupted `seed` or `msg` would change every
 * field derived from it, so NIST's seed or the message inside `sm` is used as the input if it
 * reproduces those fields.
 */
export async function regenerateRecord(
  signer: Signer,
  count: number,
  actual: KatRecord,
): Promise<KatRecord> {
  const generateRecordFromHex = (seed: string, msg: string) =>
    generateRecord(signer, count, Uint8Array.fromHex(seed), Uint8Array.fromHex(msg));
  const expected = await generateRecordFromHex(actual.seed, actual.msg);
  if (expected.sm === actual.sm) return expected;
  if (expected.pk !== actual.pk) {
    const seed = (await getNistSeeds())[count];
    if (!seed || seed === actual.seed) return expected;
    const candidate = await generateRecordFromHex(seed, actual.msg);
    return candidate.pk === actual.pk ? candidate : expected;
  }
  for (const digitCount of new Set([2 * Number(actual.mlen), actual.msg.length])) {
    const msg = extractMessage(signer, actual.sm, digitCount);
    if (msg === actual.msg) continue;
    const candidate = await generateRecordFromHex(actual.seed, msg);
    if (candidate.sm === actual.sm) return candidate;
  }
  return expected;
}

export function findFirstDifference(
  expected: KatRecord,
  actual: KatRecord,
): Difference | undefined {
  const field = COMPARISON_ORDER.find((name) => expected[name] !== actual[name]);
  if (!field) return undefined;
  let digitIndex = 0;
  while (expected[field][digitIndex] === actual[field][digitIndex]) digitIndex++;
  const byteOffset = isDecimalField(field) ? undefined : digitIndex >> 1;
  return { count: expected.count, field, byteOffset };
}
