// npm run demo [-- --port N]: builds the demo and serves it on the loopback address.
import { parseArgs } from 'node:util';
import { serveDirectory } from '../scripts/lib/browsers.ts';
import { runMain } from '../scripts/lib/process.ts';
import { HEADERS } from './tools/policy.ts';
import { writeReference } from './tools/reference.ts';
import { buildSite, DIST } from './tools/site.ts';

await runMain(async () => {
  const { port } = parseArgs({ options: { port: { type: 'string', default: '8080' } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`--port must be an integer from 0 (any free port) to 65535; received ${port}`);
  }
  const server = await serveDirectory(DIST, HEADERS, Number(port)).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EADDRINUSE') throw error;
      throw new Error(`Port ${port} is in use. For any free port, run: npm run demo -- --port 0`);
    },
  );
  await buildSite(DIST)
    .then(() => writeReference(DIST))
    .catch((error: unknown) => {
      server.close();
      throw error;
    });
  console.log(`The demo is at ${server.url} (Ctrl+C stops it)`);
  return 0;
});
