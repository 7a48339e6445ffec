// Re-exports src/engine and src/keys for the entry points, the families and the pool. This module
// is bundled as one file, so that all importers share its module state.
export { copyBytes, createAllocationError, EMPTY_BYTES } from './engine/bytes.ts';
export { generateFromSpecSeed, signWithCoins, verifyUnframedMessage } from './engine/hazmat.ts';
export { getNodeBuiltin } from './engine/host.ts';
export { selectedBuild } from './engine/loader.ts';
export { type ErrorCode, HeadsignError } from './errors.ts';
export { addAbortListener, readSignal } from './keys/abort.ts';
export {
  addIndexToError,
  createArgumentError,
  createTypeError,
  describeName,
  readBinary,
  readKey,
  readMessage,
  readOptions,
  readSignature,
} from './keys/arguments.ts';
export { DIGEST, isPublicKey, isSecretKey } from './keys/brands.ts';
export { createCatalog, isHybrid } from './keys/catalog.ts';
export { createApi } from './keys/create-api.ts';
export { yieldToEventLoop } from './keys/event-loop.ts';
export {
  createFamily,
  defineTable,
  type Modules,
  type Table,
  type WithHybrids,
} from './keys/family.ts';
export { readPublicKey, readSecretKey } from './keys/internals.ts';
export { generateKeyPair } from './keys/key-creation.ts';
export * as operations from './keys/operations.ts';
export { prepareSigner } from './keys/prepared-signer.ts';
export { copyVerifyInput, verifyInputs } from './keys/signing.ts';
export { BLOCK_BYTES, readProgress, readSource, type StreamSettings } from './keys/stream.ts';
