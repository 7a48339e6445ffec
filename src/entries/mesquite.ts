// `headsign/mesquite`: the entry point that contains only Mesquite.
import modules from 'wasm:mesquite';
import { createApi, createFamily, type WithHybrids } from '../core.ts';
import { type Id as ParameterSetId, mesquite } from '../families/mesquite.ts';
import type * as types from '../types.ts';

export { type ErrorCode, HeadsignError, isPublicKey, isSecretKey, selectedBuild } from '../core.ts';
export type * from '../types.ts';

export type AlgorithmId = WithHybrids<ParameterSetId>;
export type PublicKey<Id extends AlgorithmId = AlgorithmId> = types.PublicKey<Id>;
export type SecretKey<Id extends AlgorithmId = AlgorithmId> = types.SecretKey<Id>;
export type KeyPair<Id extends AlgorithmId = AlgorithmId> = types.KeyPair<Id>;

export const { algorithms, generateKeyPair, importPublicKey, importSecretKey, importKeySet } =
  createApi<AlgorithmId>([createFamily(mesquite, modules)]);
