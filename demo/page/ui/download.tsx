import { Icon } from './icon.tsx';

/** Delay before the object URL is revoked. The URL must outlive the browser's save dialog. */
const URL_LIFETIME_MS = 60_000;

export function downloadFile(file: File): void {
  // With a text MIME type, some browsers would append .txt to the file name.
  const href = URL.createObjectURL(new Blob([file], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}

/** Without `file`, the button submits its form. */
export const DownloadButton = ({ file, children }: { file?: File; children: string }) => (
  <button type={file ? 'button' : 'submit'} onClick={() => file && downloadFile(file)}>
    <Icon name="download" />
    <span class="visually-hidden">Download </span>
    {children}
  </button>
);
