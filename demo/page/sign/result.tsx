import type { Signature } from '../files.ts';
import {
  canInspect,
  type InspectedSignature,
  createInspectedSignature,
} from '../inspect/inspected-signature.ts';
import { DownloadButton } from '../ui/download.tsx';
import { getDisplayName, formatSize } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import type { InputFile, VerifyState } from '../verify/input-files.ts';
import type { NamedKey } from './active-key.ts';
import { createPublicKeyFile } from './key-details.tsx';

export interface SignResult {
  readonly message: File;
  readonly isTyped: boolean;
  /** The text of the signature file. */
  readonly content: string;
  readonly signature: Signature;
  readonly activeKey: NamedKey;
}

/** Callbacks that pass a signature to the other sections. */
export interface SignatureActions {
  onVerify: (state: VerifyState) => void;
  onInspect: (inspected: InspectedSignature) => void;
}

export function SignResultDetails({
  signResult,
  onVerify,
  onInspect,
}: SignatureActions & { signResult: SignResult }) {
  const { message, isTyped, content, signature, activeKey } = signResult;
  const name = getDisplayName(message);
  const signatureFile = new File([content], `${name}.sig`);
  const key = { publicKey: activeKey.secretKey.publicKey, id: activeKey.id };
  const inputFiles: InputFile[] = [
    { file: message, role: 'message', hasExplicitRole: true },
    { file: signatureFile, role: 'signature', hasExplicitRole: true, signature },
    { file: createPublicKeyFile(activeKey), role: 'key', hasExplicitRole: true, key },
  ];
  return (
    <>
      <Notice tone="good" title="Signed">
        <bdi>{name}</bdi> ({formatSize(message.size)}). The signature has{' '}
        {formatSize(signature.signature.length)}.
      </Notice>
      <div class="toolbar">
        <DownloadButton file={signatureFile}>Signature</DownloadButton>
        {isTyped && <DownloadButton file={message}>Message</DownloadButton>}
        <button onClick={() => onVerify({ inputFiles })}>Verify it</button>
        {canInspect(signature.algorithm) && (
          <button onClick={() => onInspect(createInspectedSignature(signature, message))}>
            Look inside
          </button>
        )}
      </div>
    </>
  );
}
