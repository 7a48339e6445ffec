import type { Command } from './command.ts';

export const kat: Command = {
  summary: 'generate or check known-answer tests',
  help: `Usage: headsign kat --algorithm ID [--count N]
       headsign kat --check [--algorithm ID] FILE...

Prints the .rsp file that NIST's generator produces for an algorithm. With --check, regenerates each
record of FILE and reports the first record and field that differ. A FILE of - is standard input.

  -a, --algorithm ID   an id of "headsign list". With --check, it overrides the file's header
      --count N        the number of records, from 1 to 100 (default: 100)
      --check          check each FILE

Exit status: 0 if all records match, 1 if one differs, 2 for a malformed or unsupported file.`,
  options: {
    algorithm: { type: 'string', short: 'a' },
    count: { type: 'string' },
    check: { type: 'boolean' },
  },
  // The import is dynamic, so that other commands do not load known-answers.ts at start-up.
  run: async (args) => (await import('./known-answers.ts')).runKat(args),
};
