// `headsign`: the entry point that contains every family, each loaded and compiled on first use.
import { createApi } from '../core.ts';
import { type AlgorithmId, families } from '../families/all.ts';
import type * as types from '../types.ts';

export { type ErrorCode, HeadsignError, isPublicKey, isSecretKey, selectedBuild } from '../core.ts';
export type * from '../types.ts';

export type { AlgorithmId };
export type PublicKey<Id extends AlgorithmId = AlgorithmId> = types.PublicKey<Id>;
export type SecretKey<Id extends AlgorithmId = AlgorithmId> = types.SecretKey<Id>;
export type KeyPair<Id extends AlgorithmId = AlgorithmId> = types.KeyPair<Id>;

export const { algorithms, generateKeyPair, importPublicKey, importSecretKey, importKeySet } =
  createApi<AlgorithmId>(families);
