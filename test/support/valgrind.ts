import { runCommand } from '../../scripts/lib/process.ts';

/** Runs key generation, key import and signing with the secrets marked undefined. */
export const runUnderValgrind = (buildDirectory, args) =>
  runCommand('valgrind', [
    '-q',
    '--error-exitcode=1',
    `${buildDirectory}/test-constant-time`,
    ...args,
  ]);
