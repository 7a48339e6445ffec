// Written by `npm run build:wasm` from native/schemes/sofia. Do not edit.
import { defineTable, type Table } from '../core.ts';

// prettier-ignore
export type Id =
  | 'sofia-4-128';

// prettier-ignore
export const sofia: Table<Id> = defineTable<Id>({ family: 'sofia', deterministic: true }, [
  [1, 64, 32, undefined, {
    'sofia-4-128': 126176,
  }],
]);
