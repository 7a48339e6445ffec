// A `File` is read from disk on each access, and the browser's read errors do not name the cause.
import { getDisplayName } from './format.ts';

const createReadError = (file: File, cause?: unknown) =>
  new Error(
    `${getDisplayName(file)}: read failed: it is a directory, or was modified or deleted after it was selected. Select the file again.`,
    { cause },
  );

/** A dropped directory may appear as an empty `File` that reads without an error. */
const directories = new WeakSet<File>();

export const getDroppedFiles = ({ dataTransfer }: DragEvent) =>
  [...(dataTransfer?.items ?? [])].flatMap((item) => {
    const file = item.getAsFile();
    if (file && item.webkitGetAsEntry()?.isDirectory) directories.add(file);
    return file ?? [];
  });

export async function checkFileRead<T>(file: File, pendingRead: Promise<T>): Promise<T> {
  const result = await pendingRead.catch((cause: unknown) =>
    Promise.reject(createReadError(file, cause)),
  );
  if (directories.has(file)) throw createReadError(file);
  return result;
}

/**
 * Resolves to the only element of `files`. Rejects several files, a directory or an unreadable
 * file.
 */
export async function requireSingleFile(files: readonly File[]): Promise<File> {
  const [file] = files;
  if (!file || files.length > 1) {
    throw new Error(`Expected one file, but received ${files.length}. All were ignored.`);
  }
  await checkFileRead(file, file.slice(0, 1).text());
  return file;
}

/**
 * Yields the chunks of `data`, which is `file` or a `Blob` of the same size built from its slices.
 */
export async function* readChunks(file: File, data: Blob = file) {
  const reader = data.stream().getReader();
  let bytesRead = 0;
  try {
    for (let next; !(next = await checkFileRead(file, reader.read())).done;) {
      bytesRead += next.value.length;
      yield next.value;
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
  // Firefox reads a modified file without an error, so the length is checked here.
  if (bytesRead !== file.size) throw createReadError(file);
}
