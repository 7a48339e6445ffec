import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { getDisplayName } from '../ui/format.ts';

interface Props {
  label: string;
  isNew?: boolean;
  value: string;
  onInput: (value: string) => void;
}

export const PassphraseField = ({ label, isNew, value, onInput }: Props) => (
  <label class="passphrase">
    {label}
    <input
      type="password"
      autocomplete={isNew ? 'new-password' : 'off'}
      required={!isNew}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  </label>
);

interface UnlockProps {
  file: File;
  onUnlock: (passphrase: string) => void;
  onDismiss: () => void;
}

/** Prompts for the passphrase of the protected key in `file`. */
export function UnlockForm({ file, onUnlock, onDismiss }: UnlockProps) {
  const [passphrase, setPassphrase] = useState('');
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    setPassphrase('');
    form.current!.querySelector('input')!.focus();
  }, [file]);
  return (
    <form
      ref={form}
      class="toolbar unlock"
      onSubmit={(event) => {
        event.preventDefault();
        onUnlock(passphrase);
      }}
    >
      <PassphraseField
        label={`Passphrase of ${getDisplayName(file)}`}
        value={passphrase}
        onInput={setPassphrase}
      />
      <button class="primary">Unlock</button>
      <button type="button" onClick={onDismiss}>
        Not now
      </button>
    </form>
  );
}
