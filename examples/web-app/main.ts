// The page: it signs files off the main thread, with progress and cancellation.
import { signFile } from 'headsign/files';
import { keyId } from 'headsign/jose';
import { createPool } from 'headsign/workers';
import { backUpKey, loadKey, restoreKey } from './key.ts';

const getElement = (selector: string) => document.querySelector<HTMLInputElement>(selector)!;
const pool = createPool({ size: 1 });

function downloadFile(name: string, text: string) {
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  Object.assign(document.createElement('a'), { href, download: name }).click();
  return `Downloaded ${name}`;
}

function reportResult(task: Promise<string>) {
  const showStatus = (text: string) => (getElement('[role=status]').textContent = text);
  showStatus('');
  task.then(showStatus, (error: Error) => showStatus(error.message));
}

function addFileListener(input: HTMLInputElement, listener: (file: File) => Promise<string>) {
  input.onchange = () => {
    const file = input.files?.[0];
    if (file) reportResult(listener(file));
    input.value = '';
  };
}

async function showKeyId() {
  getElement('#key-id').textContent = await keyId((await loadKey()).publicKey);
  return 'The key is ready';
}

addFileListener(getElement('#file'), async (file) => {
  const controller = new AbortController();
  getElement('#cancel').onclick = () => controller.abort(new Error('Cancelled'));
  const signature = await signFile(await loadKey(), file, {
    pool,
    signal: controller.signal,
    onProgress: (bytesRead) =>
      (document.querySelector('progress')!.value = bytesRead / file.size || 0),
  });
  return downloadFile(`${file.name}.sig`, signature);
});

addFileListener(getElement('#restore'), async (file) => {
  if (!confirm('This deletes the key stored in this browser. Replace it?'))
    return 'The key is unchanged';
  await restoreKey(await file.text(), getElement('#passphrase').value);
  return showKeyId();
});

getElement('#public').onclick = () =>
  reportResult(
    loadKey().then(({ publicKey }) => downloadFile('my.pub', JSON.stringify(publicKey.toJwk()))),
  );

getElement('#back-up').onclick = () =>
  reportResult(
    backUpKey(getElement('#passphrase').value).then((backup) => downloadFile('my.key', backup)),
  );

reportResult(showKeyId());
