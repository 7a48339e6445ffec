// Written by `npm run build:wasm` from native/schemes/mqom. Do not edit.
import { defineTable, type Table } from '../core.ts';

// prettier-ignore
export type Id =
  | 'mqom3-cat1-gf16-fast-ct'
  | 'mqom3-cat1-gf16-fast-ot'
  | 'mqom3-cat1-gf16-short-ct'
  | 'mqom3-cat1-gf16-short-ot'
  | 'mqom3-cat1-gf2-shorter-ct'
  | 'mqom3-cat1-gf2-shorter-ot'
  | 'mqom3-cat3-gf16-fast-ct'
  | 'mqom3-cat3-gf16-fast-ot'
  | 'mqom3-cat3-gf16-short-ct'
  | 'mqom3-cat3-gf16-short-ot'
  | 'mqom3-cat3-gf2-shorter-ct'
  | 'mqom3-cat3-gf2-shorter-ot'
  | 'mqom3-cat5-gf16-fast-ct'
  | 'mqom3-cat5-gf16-fast-ot'
  | 'mqom3-cat5-gf16-short-ct'
  | 'mqom3-cat5-gf16-short-ot'
  | 'mqom3-cat5-gf2-shorter-ct'
  | 'mqom3-cat5-gf2-shorter-ot';

// prettier-ignore
const caution1 = "Its correlated trees need an assumption beyond the hardness of MQ, so the set that ends in -ot is the conservative choice.";

// prettier-ignore
const caution2 = "Its correlated trees need an assumption beyond the hardness of MQ, and MQ over GF(2) exceeds category 1 by only 1.35 bits in one cost model and is 2 bits or more below every category in another, so prefer a gf16 set that ends in -ot.";

// prettier-ignore
const caution3 = "MQ over GF(2) exceeds category 1 by only 1.35 bits in one cost model and is 2 bits or more below every category in another, so prefer a gf16 set.";

// prettier-ignore
export const mqom: Table<Id> = defineTable<Id>({ family: 'mqom', deterministic: false }, [
  [1, 64, 96, caution1, {
    'mqom3-cat1-gf16-fast-ct': 3316,
  }],
  [1, 64, 96, undefined, {
    'mqom3-cat1-gf16-fast-ot': 3316,
  }],
  [1, 64, 96, caution1, {
    'mqom3-cat1-gf16-short-ct': 2932,
  }],
  [1, 64, 96, undefined, {
    'mqom3-cat1-gf16-short-ot': 2932,
  }],
  [1, 52, 72, caution2, {
    'mqom3-cat1-gf2-shorter-ct': 2492,
  }],
  [1, 52, 72, caution3, {
    'mqom3-cat1-gf2-shorter-ot': 2492,
  }],
  [3, 96, 144, caution1, {
    'mqom3-cat3-gf16-fast-ct': 7564,
  }],
  [3, 96, 144, undefined, {
    'mqom3-cat3-gf16-fast-ot': 7660,
  }],
  [3, 96, 144, caution1, {
    'mqom3-cat3-gf16-short-ct': 6556,
  }],
  [3, 96, 144, undefined, {
    'mqom3-cat3-gf16-short-ot': 6556,
  }],
  [3, 78, 108, caution2, {
    'mqom3-cat3-gf2-shorter-ct': 5932,
  }],
  [3, 78, 108, caution3, {
    'mqom3-cat3-gf2-shorter-ot': 5890,
  }],
  [5, 128, 192, caution1, {
    'mqom3-cat5-gf16-fast-ct': 13540,
  }],
  [5, 128, 192, undefined, {
    'mqom3-cat5-gf16-fast-ot': 13380,
  }],
  [5, 128, 192, caution1, {
    'mqom3-cat5-gf16-short-ct': 12100,
  }],
  [5, 128, 192, undefined, {
    'mqom3-cat5-gf16-short-ot': 11716,
  }],
  [5, 104, 144, caution2, {
    'mqom3-cat5-gf2-shorter-ct': 10836,
  }],
  [5, 104, 144, caution3, {
    'mqom3-cat5-gf2-shorter-ot': 10804,
  }],
]);
