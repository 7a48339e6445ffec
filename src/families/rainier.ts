// Written by `npm run build:wasm` from native/schemes/rainier. Do not edit.
import { defineTable, type Table } from '../core.ts';

// prettier-ignore
export type Id =
  | 'rainier4-128-n8'
  | 'rainier4-128-n16'
  | 'rainier4-128-n31'
  | 'rainier4-128-n57'
  | 'rainier4-128-n107'
  | 'rainier4-128-n256'
  | 'rainier4-128-n920'
  | 'rainier4-128-n1625'
  | 'rainier4-128-n3181'
  | 'rainier4-128-n7124'
  | 'rainier4-128-n65422'
  | 'rainier4-192-n16'
  | 'rainier4-192-n32'
  | 'rainier4-192-n64'
  | 'rainier4-192-n128'
  | 'rainier4-192-n256'
  | 'rainier4-256-n16'
  | 'rainier4-256-n32'
  | 'rainier4-256-n64'
  | 'rainier4-256-n128'
  | 'rainier4-256-n256'
  | 'rainier3-128-n8'
  | 'rainier3-128-n16'
  | 'rainier3-128-n31'
  | 'rainier3-128-n57'
  | 'rainier3-128-n107'
  | 'rainier3-128-n256'
  | 'rainier3-128-n920'
  | 'rainier3-128-n1624'
  | 'rainier3-128-n3180'
  | 'rainier3-128-n7121'
  | 'rainier3-128-n65384'
  | 'rainier3-192-n16'
  | 'rainier3-192-n32'
  | 'rainier3-192-n64'
  | 'rainier3-192-n128'
  | 'rainier3-192-n256'
  | 'rainier3-256-n16'
  | 'rainier3-256-n32'
  | 'rainier3-256-n64'
  | 'rainier3-256-n128'
  | 'rainier3-256-n256';

// prettier-ignore
const caution1 = "RAIN is broken at 2 rounds, so 3 have no security margin: prefer rainier4.";

// prettier-ignore
export const rainier: Table<Id> = defineTable<Id>({ family: 'rainier', deterministic: true }, [
  [1, 32, 48, undefined, {
    'rainier4-128-n8': 12064,
    'rainier4-128-n16': 9600,
    'rainier4-128-n31': 8304,
    'rainier4-128-n57': 7456,
    'rainier4-128-n107': 6816,
    'rainier4-128-n256': 6080,
    'rainier4-128-n920': 5472,
    'rainier4-128-n1625': 5296,
    'rainier4-128-n3181': 5088,
    'rainier4-128-n7124': 4848,
    'rainier4-128-n65422': 4416,
  }],
  [3, 48, 72, undefined, {
    'rainier4-192-n16': 21296,
    'rainier4-192-n32': 18368,
    'rainier4-192-n64': 15968,
    'rainier4-192-n128': 14744,
    'rainier4-192-n256': 13328,
  }],
  [5, 64, 96, undefined, {
    'rainier4-256-n16': 37600,
    'rainier4-256-n32': 32384,
    'rainier4-256-n64': 28320,
    'rainier4-256-n128': 25696,
    'rainier4-256-n256': 23392,
  }],
  [1, 32, 48, caution1, {
    'rainier3-128-n8': 10656,
    'rainier3-128-n16': 8544,
    'rainier3-128-n31': 7440,
    'rainier3-128-n57': 6720,
    'rainier3-128-n107': 6176,
    'rainier3-128-n256': 5536,
    'rainier3-128-n920': 5024,
    'rainier3-128-n1624': 4880,
    'rainier3-128-n3180': 4704,
    'rainier3-128-n7121': 4496,
    'rainier3-128-n65384': 4128,
  }],
  [3, 48, 72, caution1, {
    'rainier3-192-n16': 18944,
    'rainier3-192-n32': 16448,
    'rainier3-192-n64': 14384,
    'rainier3-192-n128': 13352,
    'rainier3-192-n256': 12128,
  }],
  [5, 64, 96, caution1, {
    'rainier3-256-n16': 33440,
    'rainier3-256-n32': 28992,
    'rainier3-256-n64': 25504,
    'rainier3-256-n128': 23264,
    'rainier3-256-n256': 21280,
  }],
]);
