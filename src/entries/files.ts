// `headsign/files`: creates and verifies the command line's signature files, for keys from any
// entry point. It imports no family.
export { signFile, type SignFileOptions } from '../files/sign-file.ts';
export { type VerifiedFile, verifyFile, type VerifyFileRequest } from '../files/verify-file.ts';
