// Installs and locates the runtimes and bundlers of test/runtimes/package.json.
import { join } from 'node:path';
import { defineCachedPackage } from '../lib/cached-package.ts';

const runtimes = defineCachedPackage('runtimes', 'test/runtimes');

export const installRuntimes = runtimes.install;
export const resolveFromRuntimes = (...parts: string[]) => join(runtimes.directory, ...parts);
export const resolveRuntimeBinary = (name: string) =>
  resolveFromRuntimes('node_modules/.bin', name);

/** Disables the tools' telemetry and update checks. */
export const OFFLINE_ENVIRONMENT = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
};
