// Lists the files in a manifest's directory tree. A tree path is relative to the manifest's
// directory, has `/` between its segments, and is empty for that directory itself.
import { isUtf8 } from 'node:buffer';
import { type Dirent, lstatSync, opendirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import { createDirectoryError, FileError, withFileContext } from './errors.ts';
import { checkFileCount } from './manifest-format.ts';
import type { SignedFile } from './signed-files.ts';

export interface Tree {
  manifest: SignedFile;
  /** The real path of the manifest's directory. */
  root: string;
}

export interface TreeFile {
  path: string;
  /** The error that prevents listing `path` in a manifest. */
  error?: unknown;
}

type FileType = Pick<Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

export function findFileTypeError(type: FileType): Error | undefined {
  if (type.isFile()) return undefined;
  if (type.isDirectory()) return createDirectoryError();
  const description = type.isSymbolicLink() ? 'a symbolic link' : 'a pipe, socket or device';
  return new Error(`is ${description}; --manifest accepts only regular files`);
}

/**
 * Throws if `manifest.path` or `manifest.signaturePath` is not a regular file, because reading it
 * could block.
 */
export async function openTree(manifest: SignedFile): Promise<Tree> {
  const { path } = manifest;
  for (const filePath of [path, manifest.signaturePath]) {
    await withFileContext(filePath, () => {
      const stats = lstatSync(filePath, { throwIfNoEntry: false });
      const error = stats && findFileTypeError(stats);
      if (error) throw error;
    });
  }
  return { manifest, root: await withFileContext(path, () => realpathSync.native(dirname(path))) };
}

/** Returns the tree path `path` as a path from the working directory. */
export const getDisplayPath = ({ manifest }: Tree, path: string) =>
  manifest.path.slice(0, -basename(manifest.path).length) + path || '.';

export const toNfc = (path: string) => path.normalize('NFC');

/** Whether the tree path `path` is the manifest or its signature. */
export const isManifestFile = ({ manifest }: Tree, path: string) =>
  [manifest.path, manifest.signaturePath].some((file) => toNfc(basename(file)) === toNfc(path));

/** Returns, in NFC, the tree path `path` and the paths of all directories that contain it. */
export function getEnclosingPaths(path: string): string[] {
  const normalized = toNfc(path);
  const parents = [...normalized.matchAll(/\//g)].map(({ index }) => normalized.slice(0, index));
  return ['', ...parents, normalized];
}

/**
 * Returns the tree path of `operand` in NFC. It resolves only the symbolic links that lead to the
 * tree, so that a link inside the tree cannot substitute another listed file for `operand`.
 */
function resolveOperand({ root }: Tree, operand: string): string {
  const pathRoot = parse(operand).root;
  const segments = operand.slice(pathRoot.length).replaceAll(sep, '/').split('/');
  let directory = pathRoot || process.cwd();
  for (;;) {
    const path = relative(root, directory).split(sep);
    const isInside = path[0] !== '..' && !isAbsolute(path.join(sep));
    if (isInside && !segments.includes('..')) {
      return toNfc([...path, ...segments].filter((name) => name && name !== '.').join('/'));
    }
    const segment = segments.shift();
    if (segment === undefined) throw new Error(`is outside the manifest's directory, ${root}`);
    directory = realpathSync.native(join(directory, segment));
  }
}

/** Maps the tree path of each of `operands`, in NFC, to that operand. */
export function resolveOperands(tree: Tree, operands: string[]): Map<string, string> {
  return new Map(
    operands.map((operand) => {
      try {
        return [resolveOperand(tree, operand), operand];
      } catch (error) {
        throw new FileError(operand, error);
      }
    }),
  );
}

/** Yields the entries of the directory `path`, with `Buffer` names. Yields an I/O error last. */
function* readDirectory(path: string): Generator<Dirent<Buffer> | Error> {
  try {
    // `opendirSync` supports the encoding 'buffer', but its type declaration omits that value.
    using directory = opendirSync(path, { encoding: 'buffer' as BufferEncoding });
    for (let entry; (entry = directory.readSync());) yield entry as unknown as Dirent<Buffer>;
  } catch (error) {
    yield error as Error;
  }
}

/** Maps each first segment in `paths` to the path suffixes that follow that segment. */
function groupByFirstSegment(paths: string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const segment = path.split('/', 1)[0]!;
    groups.getOrInsert(segment, []).push(path.slice(segment.length + 1));
  }
  return groups;
}

function sortByUtf8Path(files: TreeFile[]): TreeFile[] {
  return files
    .map((file) => ({ file, key: Buffer.from(file.path) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .map(({ file }) => file);
}

/**
 * Lists the files at or below `selectedPaths`, which are tree paths in NFC. It follows no symbolic
 * link, opens at most one directory concurrently, and skips directories that contain no selected
 * path.
 * @returns The sorted `files`, and the `absentPaths` among `selectedPaths`.
 */
export function listFiles({ root }: Tree, selectedPaths: string[]) {
  const files: TreeFile[] = [];
  const absentPaths = new Set(selectedPaths);
  const pendingDirectories = [{ path: '', isSelected: absentPaths.delete(''), selectedPaths }];
  for (let directory; (directory = pendingDirectories.pop());) {
    const selectedByName = groupByFirstSegment(directory.selectedPaths);
    for (const entry of readDirectory(join(root, directory.path))) {
      if (entry instanceof Error) {
        files.push({ path: directory.path, error: entry });
        continue;
      }
      const name = entry.name.toString();
      const selectedBelow = selectedByName.get(toNfc(name));
      if (!directory.isSelected && !selectedBelow) continue;
      const path = directory.path ? `${directory.path}/${name}` : name;
      const isSelected = directory.isSelected || selectedBelow!.includes('');
      absentPaths.delete(toNfc(path));
      if (!isUtf8(entry.name)) {
        files.push({ path, error: new Error('the name is not valid UTF-8; rename it') });
      } else if (entry.isDirectory()) {
        pendingDirectories.push({ path, isSelected, selectedPaths: selectedBelow ?? [] });
      } else if (isSelected || !entry.isFile()) {
        files.push({ path, error: findFileTypeError(entry) });
      }
      // The count passed to `checkFileCount` excludes the manifest and its signature.
      checkFileCount(files.length - 2);
    }
  }
  return { files: sortByUtf8Path(files), absentPaths };
}
