// Written by `npm run build:wasm` from native/schemes/mirith. Do not edit.
import { defineTable, type Table } from '../core.ts';

// prettier-ignore
export type Id =
  | 'mirith-hypercube-Ia-fast'
  | 'mirith-hypercube-Ia-short'
  | 'mirith-hypercube-Ia-shorter'
  | 'mirith-hypercube-Ia-shortest'
  | 'mirith-Ia-fast'
  | 'mirith-Ia-short'
  | 'mirith-hypercube-Ib-fast'
  | 'mirith-hypercube-Ib-short'
  | 'mirith-hypercube-Ib-shorter'
  | 'mirith-hypercube-Ib-shortest'
  | 'mirith-Ib-fast'
  | 'mirith-Ib-short'
  | 'mirith-hypercube-IIIa-fast'
  | 'mirith-hypercube-IIIa-short'
  | 'mirith-hypercube-IIIa-shorter'
  | 'mirith-hypercube-IIIa-shortest'
  | 'mirith-IIIa-fast'
  | 'mirith-IIIa-short'
  | 'mirith-hypercube-IIIb-fast'
  | 'mirith-hypercube-IIIb-short'
  | 'mirith-hypercube-IIIb-shorter'
  | 'mirith-hypercube-IIIb-shortest'
  | 'mirith-IIIb-fast'
  | 'mirith-IIIb-short'
  | 'mirith-hypercube-Va-fast'
  | 'mirith-hypercube-Va-short'
  | 'mirith-hypercube-Va-shorter'
  | 'mirith-hypercube-Va-shortest'
  | 'mirith-Va-fast'
  | 'mirith-Va-short'
  | 'mirith-hypercube-Vb-fast'
  | 'mirith-hypercube-Vb-short'
  | 'mirith-hypercube-Vb-shorter'
  | 'mirith-hypercube-Vb-shortest'
  | 'mirith-Vb-fast'
  | 'mirith-Vb-short';

// prettier-ignore
const caution1 = "By our estimate, a multi-target seed search recovers a key with 7 to 8 bits less work than the category claims.";

// prettier-ignore
export const mirith: Table<Id> = defineTable<Id>({ family: 'mirith', deterministic: false }, [
  [1, 129, 145, caution1, {
    'mirith-hypercube-Ia-fast': 7877,
    'mirith-hypercube-Ia-short': 5673,
    'mirith-hypercube-Ia-shorter': 5036,
    'mirith-hypercube-Ia-shortest': 4536,
    'mirith-Ia-fast': 7877,
    'mirith-Ia-short': 5673,
  }],
  [1, 144, 160, caution1, {
    'mirith-hypercube-Ib-fast': 9105,
    'mirith-hypercube-Ib-short': 6309,
    'mirith-hypercube-Ib-shorter': 5491,
    'mirith-hypercube-Ib-shortest': 4886,
    'mirith-Ib-fast': 9105,
    'mirith-Ib-short': 6309,
  }],
  [3, 205, 229, caution1, {
    'mirith-hypercube-IIIa-fast': 17139,
    'mirith-hypercube-IIIa-short': 12440,
    'mirith-hypercube-IIIa-shorter': 10746,
    'mirith-hypercube-IIIa-shortest': 9954,
    'mirith-IIIa-fast': 17139,
    'mirith-IIIa-short': 12440,
    'mirith-hypercube-IIIb-fast': 18459,
    'mirith-hypercube-IIIb-short': 13136,
    'mirith-hypercube-IIIb-shorter': 11202,
    'mirith-hypercube-IIIb-shortest': 10314,
    'mirith-IIIb-fast': 18459,
    'mirith-IIIb-short': 13136,
  }],
  [5, 253, 285, caution1, {
    'mirith-hypercube-Va-fast': 31468,
    'mirith-hypercube-Va-short': 21795,
    'mirith-hypercube-Va-shorter': 19393,
    'mirith-hypercube-Va-shortest': 17522,
    'mirith-Va-fast': 30458,
    'mirith-Va-short': 21795,
  }],
  [5, 274, 306, caution1, {
    'mirith-hypercube-Vb-fast': 34059,
    'mirith-hypercube-Vb-short': 23182,
    'mirith-hypercube-Vb-shorter': 20394,
    'mirith-hypercube-Vb-shortest': 18292,
    'mirith-Vb-fast': 33048,
    'mirith-Vb-short': 23182,
  }],
]);
