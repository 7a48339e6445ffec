import { encryptKey } from 'headsign/jose';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatKeyFile } from '../../../src/files/index.ts';
import { scrollToUpdate } from '../ui/focus.ts';
import { DownloadButton, downloadFile } from '../ui/download.tsx';
import { TaskStatus, useTask } from '../ui/task.tsx';
import type { NamedKey } from './active-key.ts';
import { PassphraseField } from './passphrase.tsx';

export const createPublicKeyFile = ({ secretKey, name }: NamedKey) =>
  new File([formatKeyFile(secretKey.publicKey.toJwk())], `${name}.pub`);

export function KeyDetails({ activeKey, onForget }: { activeKey: NamedKey; onForget: () => void }) {
  const { secretKey, name } = activeKey;
  const [passphrase, setPassphrase] = useState('');
  const [confirmation, setConfirmation] = useState('');
  const [isUnencrypted, setUnencrypted] = useState(false);
  const task = useTask();
  const keyInfo = useRef<HTMLDListElement>(null);
  useLayoutEffect(() => scrollToUpdate(keyInfo.current!), []);

  async function formatSecretKeyFile(): Promise<string> {
    if (isUnencrypted) return formatKeyFile(secretKey.toJwk());
    if (!passphrase) throw new Error('Enter a passphrase, or select “Save it unencrypted”');
    if (passphrase !== confirmation)
      throw new Error('The passphrase and its confirmation do not match');
    return `${await encryptKey(secretKey, passphrase)}\n`;
  }

  function downloadSecretKey(event: Event) {
    event.preventDefault();
    task.start('Encrypting the key', async (signal) => {
      const text = await formatSecretKeyFile();
      signal.throwIfAborted();
      downloadFile(new File([text], `${name}.key`));
      activeKey.isSaved = true;
    });
  }

  return (
    <form class="result" onSubmit={downloadSecretKey}>
      <dl ref={keyInfo} class="key-info">
        <dt>Key of</dt>
        <dd>
          <code>{secretKey.algorithm}</code>
        </dd>
        <dt>Key id</dt>
        <dd>
          <code>{activeKey.id}</code>
        </dd>
      </dl>
      {!isUnencrypted && (
        <div class="toolbar">
          <PassphraseField
            label="New passphrase"
            isNew
            value={passphrase}
            onInput={setPassphrase}
          />
          {passphrase && (
            <PassphraseField
              label="Confirm the passphrase"
              isNew
              value={confirmation}
              onInput={setConfirmation}
            />
          )}
        </div>
      )}
      <label class="option">
        <input
          type="checkbox"
          checked={isUnencrypted}
          onChange={(event) => (task.reset(), setUnencrypted(event.currentTarget.checked))}
        />
        Save it unencrypted
      </label>
      <p class="hint">
        {isUnencrypted
          ? 'Without a passphrase, read access to the secret key file is sufficient to sign.'
          : 'The secret key file can be decrypted only with this passphrase.'}
      </p>
      <div class="toolbar">
        <DownloadButton>Secret key</DownloadButton>
        <DownloadButton file={createPublicKeyFile(activeKey)}>Public key</DownloadButton>
        <button type="button" onClick={onForget}>
          Forget the key
        </button>
      </div>
      <TaskStatus task={task} />
    </form>
  );
}
