import { DropZone } from '../ui/drop-zone.tsx';
import { getDisplayName, formatSize } from '../ui/format.ts';
import type { InputRole, ActiveInputs } from './input-files.ts';

interface Props {
  inputs: ActiveInputs;
  onFiles: (files: File[], role?: InputRole) => void;
}

const renderLines = (...texts: string[]) => texts.map((text) => <span class="line">{text} </span>);

/** One drop zone that detects each file's role, and one drop zone for each explicit role. */
export function InputZones({ inputs: { message, signature, key }, onFiles }: Props) {
  return (
    <>
      <div class="any-input">
        <DropZone label="Drop any of the three here" multiple onFiles={(files) => onFiles(files)}>
          Together or one by one. The page sorts them.
        </DropZone>
      </div>
      <div class="role-inputs">
        <DropZone
          label="Signed file"
          icon="file"
          isFilled={message !== undefined}
          onFiles={(files) => onFiles(files, 'message')}
        >
          {message
            ? renderLines(getDisplayName(message), formatSize(message.size))
            : 'Any file, of any size'}
        </DropZone>
        <DropZone
          label="Signature"
          icon="signature"
          isFilled={signature !== undefined}
          onFiles={(files) => onFiles(files, 'signature')}
        >
          {signature ? renderLines(signature.name, signature.value.algorithm) : 'A .sig file'}
        </DropZone>
        <DropZone
          label="Public key"
          icon="key"
          isFilled={key !== undefined}
          onFiles={(files) => onFiles(files, 'key')}
        >
          {key
            ? renderLines(
                key.name,
                key.value.publicKey.algorithm,
                `Key id ${key.value.id.slice(0, 12)}…`,
              )
            : 'A .pub file'}
        </DropZone>
      </div>
    </>
  );
}
