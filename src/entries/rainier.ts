// `headsign/rainier`: Rainier alone.
import modules from 'wasm:rainier';
import { createApi, type IdOf, createFamily } from '../core.ts';
import { rainier } from '../families/rainier.ts';
import type * as types from '../types.ts';

export { type ErrorCode, HeadsignError, isPublicKey, isSecretKey, selectedBuild } from '../core.ts';
export type * from '../types.ts';

export type AlgorithmId = IdOf<typeof rainier>;
export type PublicKey<Id extends AlgorithmId = AlgorithmId> = types.PublicKey<Id>;
export type SecretKey<Id extends AlgorithmId = AlgorithmId> = types.SecretKey<Id>;
export type KeyPair<Id extends AlgorithmId = AlgorithmId> = types.KeyPair<Id>;

export const { algorithms, generateKeyPair, importPublicKey, importSecretKey, importKeySet } =
  createApi<AlgorithmId>([createFamily(rainier, modules)]);
