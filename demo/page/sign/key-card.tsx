import type { AlgorithmId, SecretKey } from 'headsign';
import { keyId } from 'headsign/jose';
import { useState } from 'preact/hooks';
import {
  families,
  getFamilyName,
  isDiscouraged,
  isHybrid,
  getBaseId,
  type AlgorithmRow,
  rows,
  buildAlgorithmId,
} from '../catalog.ts';
import { Caution } from '../caution.tsx';
import { readSecretKey, unlockSecretKey } from '../files.ts';
import { pool } from '../pool.ts';
import { DropZone } from '../ui/drop-zone.tsx';
import { getDisplayName } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { requireSingleFile } from '../ui/file-reading.ts';
import { TaskStatus, useTask } from '../ui/task.tsx';
import type { SetActiveKey, NamedKey } from './active-key.ts';
import { KeyDetails } from './key-details.tsx';
import { UnlockForm } from './passphrase.tsx';

const renderOptionGroup = (label: string, predicate: (row: AlgorithmRow) => boolean) => (
  <optgroup label={label}>
    {rows.filter(predicate).map(({ id }) => (
      <option>{id}</option>
    ))}
  </optgroup>
);

const OPTIONS = [
  ...families.map((family) =>
    renderOptionGroup(getFamilyName(family), (row) => row.family === family && !isDiscouraged(row)),
  ),
  renderOptionGroup('The docs advise against these', isDiscouraged),
];

interface Props {
  selectedId: AlgorithmId;
  activeKey: NamedKey | undefined;
  onSelect: (id: AlgorithmId) => void;
  setActiveKey: SetActiveKey;
}

export function KeyCard({ selectedId, activeKey, onSelect, setActiveKey }: Props) {
  const task = useTask();
  const [protectedKey, setProtectedKey] = useState<{ file: File; text: string }>();

  async function activateKey(signal: AbortSignal, secretKey: SecretKey, file?: File) {
    const id = await keyId(secretKey.publicKey);
    if (signal.aborted) return secretKey.destroy();
    const name = file ? getDisplayName(file).replace(/\.key$/i, '') : `headsign-${id.slice(0, 6)}`;
    setProtectedKey(undefined);
    if (setActiveKey({ secretKey, id, name, isSaved: Boolean(file) }) && file)
      onSelect(secretKey.algorithm);
  }

  const generateKey = () =>
    task.start('Generating a key', async (signal) =>
      activateKey(signal, (await pool.generateKeyPair(selectedId, { signal })).secretKey),
    );

  const loadKey = (files: File[]) =>
    task.start('Reading the key', async (signal) => {
      setProtectedKey(undefined);
      const file = await requireSingleFile(files);
      const key = await readSecretKey(file);
      if (typeof key !== 'string') await activateKey(signal, key, file);
      else if (!signal.aborted) setProtectedKey({ file, text: key });
    });

  const unlockKey = (file: File, text: string, passphrase: string) =>
    task.start('Decrypting the key', async (signal) =>
      activateKey(signal, await unlockSecretKey(file, text, passphrase), file),
    );

  return (
    <div class="card">
      <h3>Your key</h3>
      <div class="toolbar key-generator">
        <select
          aria-label="Algorithm"
          value={getBaseId(selectedId)}
          onChange={({ currentTarget: { value } }) =>
            onSelect(buildAlgorithmId(value as AlgorithmId, isHybrid(selectedId)))
          }
        >
          {OPTIONS}
        </select>
        <label class="option">
          <input
            type="checkbox"
            checked={isHybrid(selectedId)}
            onChange={(event) =>
              onSelect(buildAlgorithmId(selectedId, event.currentTarget.checked))
            }
          />
          Hybrid with Ed25519
        </label>
        <button class={activeKey ? '' : 'primary'} onClick={generateKey}>
          {activeKey ? 'Replace the key' : 'Generate a key'}
        </button>
      </div>
      <Caution id={selectedId} />
      <DropZone label="Or load a secret key" icon="key" onFiles={loadKey}>
        Drop a .key file here, or browse
      </DropZone>
      {protectedKey && (
        <UnlockForm
          file={protectedKey.file}
          onUnlock={(passphrase) => unlockKey(protectedKey.file, protectedKey.text, passphrase)}
          onDismiss={() => (task.reset(), setProtectedKey(undefined))}
        />
      )}
      <TaskStatus task={task} />
      <p role="status" class="visually-hidden">
        {activeKey && `The key ${activeKey.name} is ready.`}
      </p>
      {activeKey && (
        <KeyDetails
          key={activeKey.id}
          activeKey={activeKey}
          onForget={() => setActiveKey(undefined)}
        />
      )}
      <div role="status" class="live">
        {activeKey && activeKey.secretKey.algorithm !== selectedId && (
          <Notice tone="info">
            A key has one algorithm. To sign with {selectedId}, replace this key.
          </Notice>
        )}
      </div>
      <p class="hint">
        The secret key lives only in this tab’s memory, so download it if you want to keep it. A
        hybrid key signs with Ed25519 as well, so it is never easier to forge than Ed25519 alone.
      </p>
    </div>
  );
}
