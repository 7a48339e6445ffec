const INTERVAL_MS = 200;
const ERASE_LINE = '\r\x1b[K';

const toMebibytes = (bytes: number) => Math.floor(bytes / 2 ** 20);

export function formatByteProgress(bytesRead: number, totalBytes?: number): string {
  if (!totalBytes) return `${toMebibytes(bytesRead)} MiB`;
  const percentage = Math.floor((100 * bytesRead) / totalBytes);
  return `${toMebibytes(bytesRead)} of ${toMebibytes(totalBytes)} MiB (${percentage}%)`;
}

/** A progress line on standard error. It appears only on a terminal, and after `INTERVAL_MS`. */
export class ProgressLine implements Disposable {
  #nextUpdateTime = performance.now() + INTERVAL_MS;
  #isVisible = false;

  update(formatText: () => string): void {
    if (!process.stderr.isTTY || performance.now() < this.#nextUpdateTime) return;
    this.#nextUpdateTime = performance.now() + INTERVAL_MS;
    this.#isVisible = true;
    process.stderr.write(ERASE_LINE + formatText());
  }

  [Symbol.dispose](): void {
    if (this.#isVisible) process.stderr.write(ERASE_LINE);
  }
}
