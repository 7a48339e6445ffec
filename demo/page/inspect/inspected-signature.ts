import { type AlgorithmId, algorithms } from 'headsign';
import { isHybrid, getBaseId } from '../catalog.ts';
import type { Signature } from '../files.ts';
import { getDisplayName } from '../ui/format.ts';

/** A valid MiRitH signature. `origin` describes its source for display. */
export interface InspectedSignature {
  readonly algorithm: AlgorithmId;
  readonly signature: Uint8Array;
  readonly origin: string;
}

export const canInspect = (id: AlgorithmId) => algorithms[id].family === 'mirith';

export const ED25519_SIGNATURE_BYTES = 64;

/** Removes the Ed25519 component that ends a hybrid signature. */
export const getPostQuantumComponent = ({
  algorithm,
  signature,
}: Signature): Omit<InspectedSignature, 'origin'> => ({
  algorithm: getBaseId(algorithm),
  signature: isHybrid(algorithm) ? signature.subarray(0, -ED25519_SIGNATURE_BYTES) : signature,
});

export const createInspectedSignature = (
  signature: Signature,
  signedFile: File,
): InspectedSignature => ({
  ...getPostQuantumComponent(signature),
  origin: `The ${isHybrid(signature.algorithm) ? 'MiRitH component of the ' : ''}signature of ${getDisplayName(signedFile)}`,
});
