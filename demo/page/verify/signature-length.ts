import { type AlgorithmId, algorithms } from 'headsign';
import { parameterSets as mesquite } from '../../../scripts/families/parameters/mesquite.ts';
import { isHybrid } from '../catalog.ts';
import type { Signature } from '../files.ts';
import { readLayout } from '../inspect/layout.ts';
import {
  ED25519_SIGNATURE_BYTES,
  getPostQuantumComponent,
} from '../inspect/inspected-signature.ts';
import { formatSize } from '../ui/format.ts';

/** The byte length of the fields that do not depend on the challenge (docs/formats/mesquite.md). */
function getMesquiteMinimumLength(id: AlgorithmId): number {
  const { S, n, N, tau } = mesquite[id as keyof typeof mesquite];
  return 2 * S + tau * (S * Math.log2(N) + 2 * S + n / 4);
}

/**
 * Returns an error message if `file.signature` has an invalid length. Only MiRitH and Mesquite have
 * variable-length signatures.
 */
export function findLengthError(file: Signature): string | undefined {
  const { family, maxSignatureBytes } = algorithms[file.algorithm];
  const { length } = file.signature;
  const { algorithm, signature } = getPostQuantumComponent(file);
  const prefix = `The signature is malformed: its length is ${formatSize(length)}`;
  const formatLengthError = (expected: string) =>
    `${prefix}; expected ${expected} for ${file.algorithm}.`;
  if (family !== 'mirith' && family !== 'mesquite') {
    return length === maxSignatureBytes
      ? undefined
      : formatLengthError(formatSize(maxSignatureBytes));
  }
  if (length > maxSignatureBytes)
    return formatLengthError(`at most ${formatSize(maxSignatureBytes)}`);
  if (family === 'mesquite') {
    const minLength =
      getMesquiteMinimumLength(algorithm) +
      (isHybrid(file.algorithm) ? ED25519_SIGNATURE_BYTES : 0);
    return length < minLength ? formatLengthError(`at least ${formatSize(minLength)}`) : undefined;
  }
  if (readLayout(algorithm, signature)) return undefined;
  return `${prefix}, which does not match the length derived from its challenge.`;
}
