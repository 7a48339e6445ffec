// Written by `npm run build:wasm` from native/schemes/faest. Do not edit.
import { defineTable, type Table } from '../core.ts';

// prettier-ignore
export type Id =
  | 'faest3-128f'
  | 'faest3-128s'
  | 'faest3-192f'
  | 'faest3-192s'
  | 'faest3-256f'
  | 'faest3-256s'
  | 'faest3-em-128f'
  | 'faest3-em-128s'
  | 'faest3-em-192f'
  | 'faest3-em-192s'
  | 'faest3-em-256f'
  | 'faest3-em-256s';

// prettier-ignore
export const faest: Table<Id> = defineTable<Id>({ family: 'faest', deterministic: false }, [
  [1, 32, 32, undefined, {
    'faest3-128f': 5170,
    'faest3-128s': 4066,
  }],
  [3, 48, 40, undefined, {
    'faest3-192f': 11738,
    'faest3-192s': 9410,
  }],
  [5, 48, 48, undefined, {
    'faest3-256f': 20856,
    'faest3-256s': 16626,
  }],
  [1, 32, 32, undefined, {
    'faest3-em-128f': 4170,
    'faest3-em-128s': 3466,
  }],
  [3, 48, 48, undefined, {
    'faest3-em-192f': 9818,
    'faest3-em-192s': 7874,
  }],
  [5, 64, 64, undefined, {
    'faest3-em-256f': 18084,
    'faest3-em-256s': 14554,
  }],
]);
