// Builds and serves the Next.js recipe with Next.js, which is installed only for this test file.
import { cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import {
  installed,
  installPackage,
  requireInstalled,
  runProgram,
  scratch,
  spawnProgram,
  writeFiles,
} from '../package/installed.ts';

const HYBRID = 'mqom3-cat1-gf16-fast-ot+ed25519';
const root = join(scratch, 'next');
const NEXT = join(root, 'node_modules/next/dist/bin/next');
const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: '1' };

beforeAll(async () => {
  await installPackage();
  cpSync(resolveFromRoot('test/runtimes/next'), root, { recursive: true });
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  await runCommand('npm', ['ci', ...flags], { cwd: root });
  cpSync(installed, join(root, 'node_modules/headsign'), { recursive: true });
});

/** Returns the files of examples/next with types stripped, so that Next does not need TypeScript. */
function readRecipeFiles(middlewareName) {
  const directory = resolveFromRoot('examples/next');
  const names = readdirSync(directory, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return Object.fromEntries(
    names.map((name) => [
      name.replace('middleware', middlewareName).replace(/\.ts$/, '.js'),
      transformSync(readFileSync(join(directory, name), 'utf8'), { loader: 'ts' }).code,
    ]),
  );
}

/**
 * Adds a route that only the middleware authenticates, and an edge route and a page that import the
 * package's remaining entry points.
 */
const EXTRA_FILES = {
  // Disables `agentUpgrade`, with which the build would query the npm registry.
  'next.config.mjs': 'export default { experimental: { agentUpgrade: false } };',
  'app/api/bare/route.js': "export const GET = () => new Response('in');",
  'app/edge/route.js': `
    import { generateKeyPair } from 'headsign';
    import { signFile, verifyFile } from 'headsign/files';
    export const runtime = 'edge';
    export async function GET() {
      const { publicKey, secretKey } = await generateKeyPair('rainier4-128-n16+ed25519');
      const source = new Blob(['data']);
      const signature = await signFile(secretKey, source, { comment: 'signed at the edge' });
      return new Response((await verifyFile(publicKey, { source, signature })).comment);
    }`,
  'app/layout.js':
    'export default function Layout({ children }) { return <html><body>{children}</body></html>; }',
  'app/page.js': `'use client';
    import { algorithms } from 'headsign';
    import { createPool } from 'headsign/workers';
    export default function Page() {
      const { id } = algorithms['sofia-4-128'];
      return <button onClick={() => createPool().generateKeyPair(id)}>{id}</button>;
    }`,
};

async function startServer(directory, env) {
  const args = [NEXT, 'start', '--hostname=127.0.0.1', '--port=0'];
  const { child, output, ended } = spawnProgram(directory, process.execPath, args, {
    ...NO_TELEMETRY,
    ...env,
  });
  onTestFinished(async () => void (child.kill(), await ended));
  await expect.poll(() => output.stdout + output.stderr, { timeout: 300_000 }).toContain('Ready');
  return /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout)[0];
}

test.each([
  ['webpack', 'middleware'],
  ['turbopack', 'middleware'],
  ['turbopack', 'proxy'],
])(
  'built by %s, with its check in %s.js, it accepts only a valid token',
  async (bundler, middlewareName) => {
    const directory = writeFiles(mkdtempSync(join(root, 'app-')), {
      ...readRecipeFiles(middlewareName),
      ...EXTRA_FILES,
    });
    const built = await runProgram(
      directory,
      process.execPath,
      [NEXT, 'build', `--${bundler}`],
      NO_TELEMETRY,
    );
    const buildOutput = built.stdout + built.stderr;
    expect(built.status, buildOutput).toBe(0);
    expect(buildOutput).not.toMatch(/node_modules\/headsign|Dynamic Code/);
    const manifest = readFileSync(join(directory, '.next/server/middleware-manifest.json'), 'utf8');
    expect('/' in JSON.parse(manifest).middleware, 'it runs at the edge').toBe(
      middlewareName === 'middleware',
    );

    const { generateKeyPair } = requireInstalled('headsign');
    const { exportKeySet, signJwt } = requireInstalled('headsign/jose');
    const [trusted, untrusted] = [await generateKeyPair(HYBRID), await generateKeyPair(HYBRID)];
    const url = await startServer(directory, {
      TOKEN_KEYS: JSON.stringify(await exportKeySet([trusted.publicKey])),
    });
    async function fetchPath(path, pair, extra) {
      const claims = { iss: 'sso', aud: 'orders', sub: 'ann', exp: 4e9, ...extra };
      const headers = pair && { authorization: `Bearer ${await signJwt(pair.secretKey, claims)}` };
      const response = await fetch(url + path, { headers });
      return [response.status, await response.text()];
    }
    expect(await fetchPath('/api/orders', trusted)).toEqual([200, '{"user":"ann","orders":[]}']);
    expect(await fetchPath('/api/bare', trusted)).toEqual([200, 'in']);
    expect(await fetchPath('/api/bare')).toEqual([401, 'INVALID_TOKEN']);
    expect(await fetchPath('/api/bare', untrusted)).toEqual([401, 'UNKNOWN_KEY']);
    expect(await fetchPath('/api/bare', trusted, { exp: 1 })).toEqual([401, 'TOKEN_EXPIRED']);
    expect(await fetchPath('/edge')).toEqual([200, 'signed at the edge']);
    expect(await fetchPath('/')).toEqual([200, expect.stringContaining('>sofia-4-128</button>')]);
  },
);
