// npm run -s kat: prints an algorithm's `.rsp` file, and nothing else, on standard output.
import { parseArgs } from 'node:util';
import { MAX_RECORDS, parseRecordCount } from '../src/kat/generate.ts';
import { generateRspText, parseTarget } from './kat/targets.ts';
import { runMain } from './lib/process.ts';

await runMain(async () => {
  const { target, algorithm, count } = parseArgs({
    options: {
      target: { type: 'string' },
      algorithm: { type: 'string' },
      count: { type: 'string', default: String(MAX_RECORDS) },
    },
  }).values;
  if (!target || !algorithm) {
    throw new Error('usage: npm run -s kat -- --target T --algorithm ID [--count N]');
  }
  const text = await generateRspText(parseTarget(target), algorithm, parseRecordCount(count));
  // A reader such as `head` may close the pipe before all output is written.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.stdout.write(text);
  return 0;
});
