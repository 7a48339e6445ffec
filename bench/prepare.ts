import type * as Hazmat from '../src/entries/hazmat.ts';
import type { SecretKey } from '../src/entries/index.ts';

/**
 * Prepares a signer for `secretKey`. In older commits that `--against` measures, the call is
 * `key.prepare()`.
 */
export const prepareSigner = (hazmat: Partial<typeof Hazmat>, secretKey: SecretKey) =>
  hazmat.prepareSigner?.(secretKey) ??
  (secretKey as SecretKey & { prepare(): Promise<Hazmat.PreparedSigner> }).prepare();
