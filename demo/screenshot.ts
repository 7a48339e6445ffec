// node demo/screenshot.ts: regenerates docs/demo.png, the README's screenshot.
import { writeFile } from 'node:fs/promises';
import { launchChromium, serveDirectory } from '../scripts/lib/browsers.ts';
import { resolveFromRoot } from '../scripts/lib/paths.ts';
import { runMain } from '../scripts/lib/process.ts';
import { HEADERS } from './tools/policy.ts';
import { buildSite, DIST } from './tools/site.ts';

const WIDTH = 1280;
const MAX_BYTES = 250_000;

await runMain(async () => {
  await buildSite(DIST);
  const browser = await launchChromium();
  const server = await serveDirectory(DIST, HEADERS);
  try {
    const viewport = { width: WIDTH, height: 1400 };
    const page = await browser.newPage({ viewport, colorScheme: 'light' });
    await page.goto(`${server.url}#choose`, { waitUntil: 'networkidle' });
    await page.locator('.seed-tree').waitFor();
    const { y, height } = (await page.locator('.chart-legend').boundingBox())!;
    const clip = { x: 0, y: 0, width: WIDTH, height: y + height + 12 };
    const screenshot = await page.screenshot({ clip });
    if (screenshot.length > MAX_BYTES)
      throw new Error(`The screenshot has ${screenshot.length} bytes; the limit is ${MAX_BYTES}`);
    await writeFile(resolveFromRoot('docs/demo.png'), screenshot);
    console.log(`docs/demo.png has ${screenshot.length} bytes.`);
    return 0;
  } finally {
    server.close();
    await browser.close();
  }
});
