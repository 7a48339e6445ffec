// Formats and parses manifests, which use the format of GNU `sha512sum`.
import { isUtf8 } from 'node:buffer';

export const MAX_MANIFEST_BYTES = 64 << 20;
export const MAX_FILE_COUNT = 250_000;
const MAX_PATH_BYTES = 4096;
/** The line length limit, which fits a digest and a path in which every character is escaped. */
const MAX_LINE_LENGTH = 3 * MAX_PATH_BYTES;

export interface ManifestEntry {
  /** Relative to the manifest's directory, with `/` between its segments. */
  path: string;
  /** SHA-512, in lowercase hex. */
  digest: string;
}

const ESCAPE_SEQUENCES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };
const ESCAPED_CHARACTERS: Record<string, string> = { '\\\\': '\\', '\\n': '\n', '\\r': '\r' };

/** The default line format of `sha512sum` (`*` marks binary mode), and its `--tag` format. */
const DEFAULT_LINE = /^\\?(?<digest>[\da-fA-F]{128}) [ *](?<name>.+)$/s;
const TAGGED_LINE = /^\\?SHA512 \((?<name>.+)\) = (?<digest>[\da-fA-F]{128})$/s;

function checkPathLength(path: string): void {
  const byteCount = Buffer.byteLength(path);
  if (byteCount <= MAX_PATH_BYTES) return;
  throw new Error(`a path has ${byteCount} bytes; the limit is ${MAX_PATH_BYTES}`);
}

export function checkFileCount(fileCount: number): void {
  if (fileCount <= MAX_FILE_COUNT) return;
  throw new Error(`more than ${MAX_FILE_COUNT} files, which is the limit of a manifest`);
}

export function checkManifestSize(byteCount: number | bigint): void {
  if (byteCount <= MAX_MANIFEST_BYTES) return;
  throw new Error(`larger than ${MAX_MANIFEST_BYTES >> 20} MiB, which is the limit of a manifest`);
}

export function formatManifestLine({ path, digest }: ManifestEntry): string {
  checkPathLength(path);
  const name = path.replace(/[\\\n\r]/g, (character) => ESCAPE_SEQUENCES[character]!);
  // A leading backslash marks an escaped name. `sha512sum -c` reads `-` as standard input.
  return `${name === path ? '' : '\\'}${digest}  ${name === '-' ? './-' : name}\n`;
}

function unescapeName(name: string): string {
  return name.replace(/\\.?/gs, (sequence) => {
    const character = ESCAPED_CHARACTERS[sequence];
    if (character) return character;
    throw new Error('the path has an invalid escape sequence; expected \\\\, \\n or \\r');
  });
}

/** Error messages omit `line`, because the file may be a secret key that was passed by mistake. */
function parseLine(line: string): ManifestEntry {
  if (line.includes('\0')) throw new Error('contains NUL; the output of --zero is not supported');
  if (line.length > MAX_LINE_LENGTH) throw new Error(`longer than ${MAX_LINE_LENGTH} characters`);
  const { digest, name } = (DEFAULT_LINE.exec(line) ?? TAGGED_LINE.exec(line))?.groups ?? {};
  if (!digest || !name) {
    throw new Error('expected a SHA-512 digest of 128 hex digits, two spaces and a path');
  }
  const path = line.startsWith('\\') ? unescapeName(name) : name;
  checkPathLength(path);
  if (path.startsWith('/')) throw new Error('the path is absolute; expected a relative path');
  const segments = path.split('/');
  if (segments.includes('..')) throw new Error('the path has a ".." segment, which is not allowed');
  const isName = (segment: string) => segment !== '' && segment !== '.';
  if (!isName(segments.at(-1)!)) throw new Error('the path is a directory; expected a file');
  return { path: segments.filter(isName).join('/'), digest: digest.toLowerCase() };
}

/**
 * Parses `bytes` into one entry for each path. Like `sha512sum -c`, it skips empty lines and `#`
 * comments.
 */
export function parseManifest(bytes: Uint8Array): ManifestEntry[] {
  checkManifestSize(bytes.length);
  if (!isUtf8(bytes)) throw new Error('not valid UTF-8; a manifest and its paths must be UTF-8');
  const text = new TextDecoder().decode(bytes);
  const entries = new Map<string, ManifestEntry>();
  for (let offset = 0, lineNumber = 1; offset < text.length; lineNumber++) {
    const lineFeedIndex = text.indexOf('\n', offset);
    const end = lineFeedIndex < 0 ? text.length : lineFeedIndex;
    const line = text.slice(offset, text[end - 1] === '\r' ? end - 1 : end);
    offset = end + 1;
    if (line === '' || line.startsWith('#')) continue;
    try {
      const entry = parseLine(line);
      if (entries.getOrInsert(entry.path, entry).digest !== entry.digest) {
        throw new Error('the path is listed twice, with different digests');
      }
    } catch (cause) {
      throw new Error(`line ${lineNumber}: ${(cause as Error).message}`, { cause });
    }
    checkFileCount(entries.size);
  }
  if (entries.size === 0) throw new Error('has 0 entries; expected at least one file');
  return [...entries.values()];
}
