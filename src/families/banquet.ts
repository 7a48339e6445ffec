// Written by `npm run build:wasm` from native/schemes/banquet. Do not edit.
import { defineTable, type Table } from '../core.ts';

// prettier-ignore
export type Id =
  | 'banquet-aes-128-n16'
  | 'banquet-aes-128-n31'
  | 'banquet-aes-128-n57'
  | 'banquet-aes-128-n107'
  | 'banquet-aes-128-n255'
  | 'banquet-aes-128-n512'
  | 'banquet-aes-128-n1024'
  | 'banquet-emaes-128-n16'
  | 'banquet-emaes-128-n31'
  | 'banquet-emaes-128-n57'
  | 'banquet-emaes-128-n107'
  | 'banquet-emaes-128-n255'
  | 'banquet-emaes-128-n512'
  | 'banquet-emaes-128-n1024'
  | 'banquet-lsaes-128-n16'
  | 'banquet-lsaes-128-n31'
  | 'banquet-lsaes-128-n64'
  | 'banquet-lsaes-128-n128'
  | 'banquet-lsaes-128-n256'
  | 'banquet-lsaes-128-n512'
  | 'banquet-lsaes-128-n1024'
  | 'banquet-emlsaes-128-n16'
  | 'banquet-emlsaes-128-n31'
  | 'banquet-emlsaes-128-n64'
  | 'banquet-emlsaes-128-n128'
  | 'banquet-emlsaes-128-n256'
  | 'banquet-emlsaes-128-n512'
  | 'banquet-emlsaes-128-n1024'
  | 'banquet-aes-192-n16'
  | 'banquet-aes-192-n32'
  | 'banquet-aes-192-n64'
  | 'banquet-aes-192-n128'
  | 'banquet-aes-192-n256'
  | 'banquet-aes-256-n16'
  | 'banquet-aes-256-n32'
  | 'banquet-aes-256-n64'
  | 'banquet-aes-256-n128'
  | 'banquet-aes-256-n256'
  | 'banquet-lsaes-192-n16'
  | 'banquet-lsaes-192-n32'
  | 'banquet-lsaes-192-n64'
  | 'banquet-lsaes-192-n128'
  | 'banquet-lsaes-192-n256'
  | 'banquet-lsaes-256-n16'
  | 'banquet-lsaes-256-n32'
  | 'banquet-lsaes-256-n64'
  | 'banquet-lsaes-256-n128'
  | 'banquet-lsaes-256-n256';

// prettier-ignore
const caution1 = "The format is our repair of the authors', which nobody else has reviewed.";

// prettier-ignore
const caution2 = "The format is our repair of the authors', which nobody else has reviewed, and forging costs 2^127.9, just below 2^128.";

// prettier-ignore
export const banquet: Table<Id> = defineTable<Id>({ family: 'banquet', deterministic: true }, [
  [1, 32, 48, caution1, {
    'banquet-aes-128-n16': 19776,
    'banquet-aes-128-n31': 17456,
    'banquet-aes-128-n57': 15968,
    'banquet-aes-128-n107': 14784,
  }],
  [1, 32, 48, caution2, {
    'banquet-aes-128-n255': 13284,
  }],
  [1, 32, 48, caution1, {
    'banquet-aes-128-n512': 12976,
    'banquet-aes-128-n1024': 11976,
    'banquet-emaes-128-n16': 17480,
    'banquet-emaes-128-n31': 15496,
    'banquet-emaes-128-n57': 14232,
    'banquet-emaes-128-n107': 13248,
  }],
  [1, 32, 48, caution2, {
    'banquet-emaes-128-n255': 11940,
  }],
  [1, 32, 48, caution1, {
    'banquet-emaes-128-n512': 11696,
    'banquet-emaes-128-n1024': 10824,
    'banquet-lsaes-128-n16': 16496,
    'banquet-lsaes-128-n31': 14656,
    'banquet-lsaes-128-n64': 13488,
    'banquet-lsaes-128-n128': 12640,
    'banquet-lsaes-128-n256': 11696,
    'banquet-lsaes-128-n512': 11616,
    'banquet-lsaes-128-n1024': 11008,
    'banquet-emlsaes-128-n16': 14528,
    'banquet-emlsaes-128-n31': 12976,
    'banquet-emlsaes-128-n64': 12000,
    'banquet-emlsaes-128-n128': 11296,
    'banquet-emlsaes-128-n256': 10496,
    'banquet-emlsaes-128-n512': 10464,
    'banquet-emlsaes-128-n1024': 9952,
  }],
  [3, 64, 88, caution1, {
    'banquet-aes-192-n16': 51216,
    'banquet-aes-192-n32': 45072,
    'banquet-aes-192-n64': 39808,
    'banquet-aes-192-n128': 36704,
    'banquet-aes-192-n256': 33408,
  }],
  [5, 64, 96, caution1, {
    'banquet-aes-256-n16': 83488,
    'banquet-aes-256-n32': 73114,
    'banquet-aes-256-n64': 64420,
    'banquet-aes-256-n128': 58816,
    'banquet-aes-256-n256': 54082,
  }],
  [3, 64, 88, caution1, {
    'banquet-lsaes-192-n16': 44024,
    'banquet-lsaes-192-n32': 38924,
    'banquet-lsaes-192-n64': 34148,
    'banquet-lsaes-192-n128': 32108,
    'banquet-lsaes-192-n256': 29876,
  }],
  [5, 64, 96, caution1, {
    'banquet-lsaes-256-n16': 73408,
    'banquet-lsaes-256-n32': 65248,
    'banquet-lsaes-256-n64': 59128,
    'banquet-lsaes-256-n128': 54368,
    'banquet-lsaes-256-n256': 50160,
  }],
]);
