import { checkFileRead } from '../ui/file-reading.ts';

/** A single-bit change that is applied in memory for one verification. No file is written. */
export interface BitFlip {
  readonly target: 'message' | 'signature';
  readonly offset: number;
  readonly bit: number;
  readonly before: number;
  readonly after: number;
}

export async function createRandomBitFlip(target: BitFlip['target'], data: File): Promise<BitFlip> {
  const offset = Math.floor(Math.random() * data.size);
  const bit = Math.floor(Math.random() * 8);
  const byte = await checkFileRead(data, data.slice(offset, offset + 1).arrayBuffer());
  const [before = 0] = new Uint8Array(byte);
  return { target, offset, bit, before, after: before ^ (1 << bit) };
}

/** Flips the bit with `Blob` slices, so that `data` is not loaded into memory. */
export const flipBitInBlob = (data: Blob, { offset, after }: BitFlip) =>
  new Blob([data.slice(0, offset), Uint8Array.of(after), data.slice(offset + 1)]);

export const flipBitInBytes = (data: Uint8Array, { offset, after }: BitFlip) =>
  data.with(offset, after);
