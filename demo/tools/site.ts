// Bundles the page with the built package in dist/.
import { copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Results } from '../../bench/results.ts';
import { loadBuiltPackage } from '../../scripts/lib/built.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { writeDocs } from './docs.ts';
import { extractBenchmarkData } from './benchmark-data.ts';
import { collectLicenses } from './licenses.ts';
import { POLICY } from './policy.ts';

export const DIST = resolveFromRoot('demo/dist');

const getPagePath = (name: string) => resolveFromRoot('demo/page', name);

export const readResults = async () =>
  JSON.parse(await readFile(resolveFromRoot('bench/results.json'), 'utf8')) as Results;

/** Replaces `directory` with the static site. `results` defaults to bench/results.json. */
export async function buildSite(directory: string, results?: Results): Promise<void> {
  await loadBuiltPackage();
  await rm(directory, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: resolveFromRoot(),
    entryPoints: {
      main: getPagePath('main.tsx'),
      style: getPagePath('styles/index.css'),
      'job-worker': getPagePath('jobs/worker.ts'),
      'pool-worker': 'headsign/worker',
    },
    outdir: directory,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    // The oldest browsers with the hex and base64 codecs of Uint8Array, which the library requires.
    target: ['chrome140', 'firefox134', 'safari18.2'],
    loader: { '.woff2': 'file' },
    define: {
      BENCHMARK_DATA: JSON.stringify(extractBenchmarkData(results ?? (await readResults()))),
    },
    jsx: 'automatic',
    jsxImportSource: 'preact',
    metafile: true,
    logLevel: 'warning',
  });
  const html = await readFile(getPagePath('index.html'), 'utf8');
  await writeFile(join(directory, 'index.html'), html.replace('%POLICY%', POLICY));
  await copyFile(getPagePath('icon.svg'), join(directory, 'icon.svg'));
  await writeDocs(directory);
  const licenses = await collectLicenses(Object.keys(metafile.inputs));
  await writeFile(join(directory, 'licenses.txt'), licenses);
}
