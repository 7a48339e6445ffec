// Re-exports the key file and signature file functions for the command line and the demo. It
// imports no family.
export * from './key-file.ts';
export {
  findCommentError,
  findNameError,
  formatSignatureFile,
  MAX_COMMENT_BYTES,
  parseSignatureFile,
  type SignatureFile,
} from './signature-file.ts';
export { checkFileSize, FileFormatError, MAX_FILE_BYTES } from './text.ts';
