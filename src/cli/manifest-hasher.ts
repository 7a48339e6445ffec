import { createHash } from 'node:crypto';
import { type BigIntStats, closeSync, constants, fstatSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { CHUNK_BYTES, readChunks, rejectChangedFile } from './input.ts';
import { findFileTypeError, type Tree } from './manifest-tree.ts';
import { formatByteProgress, ProgressLine } from './progress.ts';

export interface HashedFile {
  /** SHA-512, in lowercase hex. */
  digest: string;
  stats: BigIntStats;
  /** The last chunk read: the whole content of a small file. The next `hashFile` overwrites it. */
  lastChunk: Uint8Array;
}

/** Hashes `fileCount` files of a tree with one buffer, and displays the progress. */
export class TreeHasher implements Disposable {
  readonly #buffer = new Uint8Array(CHUNK_BYTES);
  readonly #progress = new ProgressLine();
  readonly #root: string;
  readonly #fileCount: number;
  #fileNumber = 0;
  #bytesRead = 0;

  constructor({ root }: Tree, fileCount: number) {
    this.#root = root;
    this.#fileCount = fileCount;
  }

  readonly #formatProgress = () =>
    `file ${this.#fileNumber} of ${this.#fileCount}, ${formatByteProgress(this.#bytesRead)}`;

  hashFile(path: string): HashedFile {
    this.#fileNumber++;
    this.#progress.update(this.#formatProgress);
    // A symbolic link or a pipe may have replaced the file since its directory was read.
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants;
    const descriptor = openSync(join(this.#root, path), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    try {
      const stats = fstatSync(descriptor, { bigint: true });
      const error = findFileTypeError(stats);
      if (error) throw error;
      const hash = createHash('sha512');
      let lastChunk: Uint8Array = new Uint8Array();
      for (lastChunk of readChunks(descriptor, this.#buffer)) {
        hash.update(lastChunk);
        this.#bytesRead += lastChunk.length;
        this.#progress.update(this.#formatProgress);
      }
      rejectChangedFile(descriptor, stats);
      return { digest: hash.digest('hex'), stats, lastChunk };
    } finally {
      closeSync(descriptor);
    }
  }

  [Symbol.dispose](): void {
    // The buffer may contain a secret key file.
    this.#buffer.fill(0);
    this.#progress[Symbol.dispose]();
  }
}
