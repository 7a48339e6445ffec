// npm run demo:build: writes the demo to demo/dist as a static site.
import { runMain } from '../scripts/lib/process.ts';
import { writeReference } from './tools/reference.ts';
import { buildSite, DIST } from './tools/site.ts';

await runMain(async () => {
  await buildSite(DIST);
  await writeReference(DIST);
  console.log('The demo is in demo/dist.');
  return 0;
});
