// Assigns the user's files to the three inputs of verification: message, signature and key.
import { readPublicKey, readSignature, type Signature, type VerifyingKey } from '../files.ts';
import { getErrorMessage } from '../ui/errors.ts';
import { getDisplayName } from '../ui/format.ts';
import { checkFileRead } from '../ui/file-reading.ts';
import type { BitFlip } from './bit-flip.ts';

export type InputRole = 'message' | 'signature' | 'key';

/** A user's file, parsed once according to its `role`. */
export interface InputFile {
  readonly file: File;
  /** `undefined` if the file could not be read for role detection. */
  readonly role: InputRole | undefined;
  /** Whether the user assigned `role`. An explicit role is never reassigned. */
  readonly hasExplicitRole: boolean;
  readonly signature?: Signature;
  readonly key?: VerifyingKey;
  /** The read or parse error, if any. */
  readonly error?: string;
}

/**
 * `inputFiles` lists every file added since the last "Clear", oldest first. The last file of each
 * role is active.
 */
export interface VerifyState {
  readonly inputFiles: readonly InputFile[];
  /** The errors and hints of the last user action. */
  readonly errors?: readonly string[];
  readonly hints?: readonly string[];
  readonly flip?: BitFlip | undefined;
  /** Replaces the message's file name in verification. Adding any file clears it. */
  readonly expectedName?: string;
}

export interface ActiveInputs {
  readonly message: File | undefined;
  readonly signature: { readonly name: string; readonly value: Signature } | undefined;
  readonly key: { readonly name: string; readonly value: VerifyingKey } | undefined;
}

const ROLE_LABELS = { message: 'signed file', signature: 'signature', key: 'key' };
const SNIFF_BYTES = 2048;
const SIGNED_FILE_HINT = 'If it is the file that was signed, drop it on “Signed file”.';

const findLastByRole = (inputFiles: readonly InputFile[], role: InputRole) =>
  inputFiles.findLast((inputFile) => inputFile.role === role);

/** A rejected file clears the input of its role, so that no stale result is displayed. */
export function getActiveInputs({ inputFiles }: VerifyState): ActiveInputs {
  const [message, signature, key] = (['message', 'signature', 'key'] as const).map((role) =>
    findLastByRole(inputFiles, role),
  );
  return {
    message: message?.error ? undefined : message?.file,
    signature: signature?.signature && {
      name: getDisplayName(signature.file),
      value: signature.signature,
    },
    key: key?.key && { name: getDisplayName(key.file), value: key.key },
  };
}

/**
 * Detects the role from `head`, the start of the file's text, which works for a truncated or
 * renamed file. Falls back to the extension of `name`.
 */
function detectRole({ name }: File, head: string): InputRole {
  // Without NUL bytes and byte order marks, UTF-16 JSON matches the same patterns as UTF-8.
  const start = head.replace(/[^!-~]/g, '');
  if (/^\{.*"kty":|^-----BEGIN(PUBLIC|PRIVATE)KEY/.test(start)) return 'key';
  if (/^\{.*"alg":/.test(start) && /"(hash|sig)":/.test(start)) return 'signature';
  if (/\.(pub|key)$/i.test(name)) return 'key';
  return /\.sig$/i.test(name) ? 'signature' : 'message';
}

/** `role` is set if the user chose a specific drop zone. Otherwise `detectRole` determines it. */
export async function readInputFile(file: File, role?: InputRole): Promise<InputFile> {
  const hasExplicitRole = role !== undefined;
  try {
    const head = await checkFileRead(file, file.slice(0, SNIFF_BYTES).text());
    role ??= detectRole(file, head);
    if (role === 'message') return { file, role, hasExplicitRole };
    if (role === 'key') return { file, role, hasExplicitRole, key: await readPublicKey(file) };
    return { file, role, hasExplicitRole, signature: await readSignature(file) };
  } catch (error) {
    return { file, role, hasExplicitRole, error: getErrorMessage(error) };
  }
}

const matchesSignatureName = (signedFile: InputFile, signature: InputFile) =>
  signature.file.name.toLowerCase() === `${signedFile.file.name}.sig`.toLowerCase();

/**
 * Returns the file NAME for the newest signature file NAME.sig, if the detected role of NAME is
 * `key` or `signature` instead of `message`.
 */
function findMisclassifiedFile(
  allFiles: readonly InputFile[],
  batch: readonly InputFile[],
): InputFile | undefined {
  const signatures = allFiles.filter(({ signature }) => signature);
  // A signature file can itself be the message of another signature file.
  const newest = signatures.findLast(
    (candidate) =>
      candidate.hasExplicitRole ||
      !signatures.some((other) => matchesSignatureName(candidate, other)),
  );
  const named = newest && allFiles.findLast((inputFile) => matchesSignatureName(inputFile, newest));
  const isNew = named && (batch.includes(named) || batch.includes(newest));
  return isNew && !named.hasExplicitRole && named.role && named.role !== 'message'
    ? named
    : undefined;
}

/** Returns the state after adding `batch`, the files of one drop. */
export function addInputFiles(state: VerifyState, batch: readonly InputFile[]): VerifyState {
  const misclassified = findMisclassifiedFile([...state.inputFiles, ...batch], batch);
  const previousFiles = state.inputFiles.filter((inputFile) => inputFile !== misclassified);
  const newFiles = batch.filter((inputFile) => inputFile !== misclassified);
  if (misclassified)
    newFiles.unshift({ file: misclassified.file, role: 'message', hasExplicitRole: true });

  const [errors, hints, acceptedFiles]: [string[], string[], InputFile[]] = [[], [], []];
  for (const inputFile of newFiles) {
    const { file, role, hasExplicitRole, error } = inputFile;
    const isDetected = !hasExplicitRole && role !== undefined && role !== 'message';
    const sameRoleFile = role && findLastByRole(acceptedFiles, role);
    const isDuplicate = sameRoleFile && !sameRoleFile.error;
    const reason =
      error ??
      (isDuplicate &&
        `${getDisplayName(file)}: more than one ${ROLE_LABELS[role]} was added; expected one.`);
    if (reason) errors.push(isDetected ? `${reason} ${SIGNED_FILE_HINT}` : reason);
    if (!isDuplicate) acceptedFiles.push(inputFile);

    const replaced = isDetected && !reason && findLastByRole(previousFiles, role);
    if (replaced && !replaced.error && replaced.file.name !== file.name && newFiles.length === 1) {
      const change = `has replaced ${getDisplayName(replaced.file)} as the ${ROLE_LABELS[role]}`;
      hints.push(`${getDisplayName(file)} ${change}. ${SIGNED_FILE_HINT}`);
    }
  }
  return { inputFiles: [...previousFiles, ...acceptedFiles], errors, hints };
}
