import { formatSize } from './format.ts';
import type { ReportProgress } from './task.tsx';

/**
 * Returns an `onProgress` callback, which reports `finalLabel` once `totalBytes` have been hashed.
 */
export const createProgressHandler =
  (reportProgress: ReportProgress, totalBytes: number, finalLabel: string) =>
  (bytesRead: number) =>
    bytesRead < totalBytes
      ? reportProgress(
          `Hashing: ${formatSize(bytesRead)} of ${formatSize(totalBytes)}`,
          bytesRead / totalBytes,
        )
      : reportProgress(finalLabel);
