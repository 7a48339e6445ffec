// Written by `npm run build:wasm` from native/schemes/mesquite. Do not edit.
import { defineTable, type Table } from '../core.ts';

// prettier-ignore
export type Id =
  | 'mesquite-I-fast'
  | 'mesquite-I-compact'
  | 'mesquite-III-fast'
  | 'mesquite-III-compact'
  | 'mesquite-V-fast'
  | 'mesquite-V-compact';

// prettier-ignore
export const mesquite: Table<Id> = defineTable<Id>({ family: 'mesquite', deterministic: true }, [
  [1, 38, 33, undefined, {
    'mesquite-I-fast': 10580,
    'mesquite-I-compact': 9772,
  }],
  [3, 56, 49, undefined, {
    'mesquite-III-fast': 23600,
    'mesquite-III-compact': 21856,
  }],
  [5, 72, 65, undefined, {
    'mesquite-V-fast': 41440,
    'mesquite-V-compact': 38336,
  }],
]);
