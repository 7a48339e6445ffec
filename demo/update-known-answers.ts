// node demo/update-known-answers.ts: rewrites known-answers.json. Requires the C toolchain.
import { writeFile } from 'node:fs/promises';
import { resolveFromRoot } from '../scripts/lib/paths.ts';
import { runMain } from '../scripts/lib/process.ts';
import { generateKnownAnswers } from './tools/known-answers.ts';

await runMain(async () => {
  await writeFile(resolveFromRoot('demo/known-answers.json'), await generateKnownAnswers());
  return 0;
});
