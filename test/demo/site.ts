// Serves the built demo, and runs the command line in a temporary directory.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, inject } from 'vitest';
import { HEADERS } from '../../demo/tools/policy.ts';
import { buildSite } from '../../demo/tools/site.ts';
import { serveDirectory } from '../../scripts/lib/browsers.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { createScratchDirectory } from '../support/scratch.ts';

export const FAST_ID = 'mirith-hypercube-Ia-fast';
export const SHORT_ID = 'mirith-hypercube-Ia-short';
export const PASSPHRASE = 'Straßenbahn 🚋 23:41';

/** Builds the site with bench/results.json, once for all the test files of a run. */
async function buildSharedSite() {
  const root = join(inject('scratch'), 'demo-site');
  if (existsSync(root)) return root;
  const stagingDirectory = `${root}-${process.pid}`;
  await buildSite(join(stagingDirectory, 'demo'));
  try {
    renameSync(stagingDirectory, root);
  } catch (error) {
    // Another test file may have built the site concurrently.
    if (!existsSync(root)) throw error;
  }
  return root;
}

export function useSite(results?) {
  const directory = createScratchDirectory();
  let root = join(directory, 'www');
  const getPath = (name) => join(directory, name);
  const site = {
    url: '',
    getPath,
    getBuiltPath: (name) => join(root, 'demo', name),
    readFile: (name) => readFileSync(getPath(name), 'utf8'),
    writeFile: (name, content) => (writeFileSync(getPath(name), content), getPath(name)),
    /** Creates a sparse file of `size` zero bytes. */
    createSparseFile: (name, size) => (truncateSync(site.writeFile(name, ''), size), getPath(name)),
    runCli: (...args) =>
      spawnSync(process.execPath, [resolveFromRoot('dist/cli.js'), ...args], {
        cwd: directory,
        encoding: 'utf8',
        env: { ...process.env, HEADSIGN_PASSPHRASE: PASSPHRASE },
      }),
  };
  let server;
  beforeAll(async () => {
    // The site is served from a subdirectory, to test that its URLs are relative.
    if (results) await buildSite(join(root, 'demo'), results);
    else root = await buildSharedSite();
    server = await serveDirectory(root, HEADERS);
    site.url = `${server.url}demo/`;
  });
  afterAll(() => server?.close());
  return site;
}

/**
 * Generates `name`.key and `name`.pub with the command line, and runs `sign` with `signArguments`.
 */
export function signWithCli(site, name, algorithm, ...signArguments) {
  const commands = [['keygen', '--algorithm', algorithm, '--no-encrypt', '--out', name]];
  if (signArguments.length > 0) commands.push(['sign', '--key', `${name}.key`, ...signArguments]);
  for (const command of commands) {
    const { status, stderr } = site.runCli(...command);
    if (status !== 0) throw new Error(stderr);
  }
}
