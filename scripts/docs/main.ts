// npm run docs: writes the docs' generated tables and chart, and formats bench/results.json.
import { writeFileSync } from 'node:fs';
import { results, RESULTS_PATH } from '../../bench/docs.ts';
import { loadBuiltPackage } from '../lib/built.ts';
import { resolveFromRoot } from '../lib/paths.ts';
import { runMain } from '../lib/process.ts';
import { formatSource } from '../lib/sections.ts';
import { generateDocs } from './pages.ts';

await runMain(async () => {
  const { algorithms } = (await loadBuiltPackage()).headsign;
  for (const [path, text] of await generateDocs(algorithms)) {
    writeFileSync(resolveFromRoot(path), text);
  }
  writeFileSync(RESULTS_PATH, await formatSource(RESULTS_PATH, JSON.stringify(results)));
  return 0;
});
