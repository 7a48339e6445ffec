// Declares the types of the output of `npm run bench -- --json`. All times are in milliseconds.
import type { ColdStart } from './cold-start.ts';
import type { LargeFile } from './large-files.ts';
import type { LongMessage } from './long-messages.ts';
import type { Operation, Overhead, Timing } from './sample.ts';

export interface Row extends Partial<Record<Operation, Timing>> {
  algorithm: string;
  runner: string;
  signatureBytes: number;
  /** The size of the WebAssembly instance's linear memory, or of the native workspace. */
  memoryBytes?: number;
  /** A lower bound: the time of the operations' Keccak permutations alone. */
  floorMs?: [sign: number, verify: number];
}

export interface Results {
  machine: { processor: string; cores: number; versions: Record<string, string> };
  kMs: number;
  rounds: number;
  rows: Row[];
  notRun: string[];
  coldStarts?: ColdStart[];
  largeFiles?: LargeFile[];
  longMessages?: LongMessage[];
  /** Keyed by runner name. */
  overheads?: Record<string, Overhead[]>;
  pool?: { signatures: number; singleMs: number; poolMs: number; longestBlockMs: number };
}
