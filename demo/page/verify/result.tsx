import { quoteName } from '../../../src/files/signature-file.ts';
import { formatNumber, sanitizeText } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import type { VerifyInputs, VerifyResult } from './verify-inputs.ts';

function BinaryByte({ byte, bit }: { byte: number; bit: number }) {
  const digits = byte.toString(2).padStart(8, '0');
  return (
    <code>
      {digits.slice(0, 7 - bit)}
      <mark>{digits[7 - bit]}</mark>
      {digits.slice(8 - bit)}
    </code>
  );
}

const QuotedName = ({ name }: { name: string }) => <bdi>{quoteName(name)}</bdi>;

function NameCoverage({ signedName, file }: { signedName: string | undefined; file: File }) {
  if (!signedName) return <>The signature does not cover the file’s name.</>;
  const isRenamed = signedName.normalize('NFC') !== file.name.normalize('NFC');
  return (
    <>
      Signed name: <QuotedName name={signedName} />
      {isRenamed && (
        <>
          . Your copy is named <QuotedName name={file.name} />.
        </>
      )}
    </>
  );
}

interface Props {
  verifyInputs: VerifyInputs;
  result: VerifyResult;
  /** Called when the user confirms that the file is a renamed copy of `signedName`. */
  onAcceptName: (signedName: string) => void;
}

export function VerifyResultNotice({
  verifyInputs: { key, message },
  result,
  onAcceptName,
}: Props) {
  if (result.status === 'valid') {
    const { signedName, comment } = result;
    return (
      <Notice tone="good" title="Valid signature">
        The key <code>{key.id}</code> signed <bdi>{sanitizeText(signedName ?? message.name)}</bdi>,
        and the content is unmodified.{' '}
        <span class="detail">
          <NameCoverage signedName={signedName} file={message} />
        </span>
        {comment && (
          <span class="detail">
            Signed comment: <bdi>{comment.split(/\r?\n/).map(sanitizeText).join('\n')}</bdi>
          </span>
        )}
      </Notice>
    );
  }
  if (result.status === 'name-mismatch') {
    return (
      <Notice tone="bad" title="Rejected">
        This content was signed under the name <QuotedName name={result.signedName} />, but the file
        is named <QuotedName name={message.name} />. It may be another file from the same signer.
        Continue only if the signed name is that of the file you expected, as when a browser renames
        a download.{' '}
        <span class="detail">
          <button onClick={() => onAcceptName(result.signedName)}>
            Verify under the signed name
          </button>
        </span>
      </Notice>
    );
  }
  const { reason, flip } = result;
  return (
    <Notice tone="bad" title="Rejected">
      {reason}{' '}
      {flip && (
        <span class="flipped">
          Byte {formatNumber(flip.offset)} was changed from{' '}
          <BinaryByte byte={flip.before} bit={flip.bit} /> to{' '}
          <BinaryByte byte={flip.after} bit={flip.bit} />, for this verification only.
        </span>
      )}
    </Notice>
  );
}
