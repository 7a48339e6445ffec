// npm run edge [-- WRANGLER OPTIONS]: runs demo/edge in workerd, with a new key pair in build/edge/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { loadBuiltPackage } from '../lib/built.ts';
import { resolveFromRoot } from '../lib/paths.ts';
import { runCommand, runMain } from '../lib/process.ts';
import { installRuntimes, OFFLINE_ENVIRONMENT, resolveRuntimeBinary } from './runtimes.ts';

await runMain(async () => {
  await Promise.all([loadBuiltPackage(), installRuntimes()]);
  const name = resolveFromRoot('build/edge/demo');
  mkdirSync(resolveFromRoot('build/edge'), { recursive: true });
  const options = ['--no-encrypt', '--force', '--out', name];
  await runCommand(process.execPath, [resolveFromRoot('dist/cli.js'), 'keygen', ...options]);
  console.log('Send it a signed request from another terminal:');
  console.log('  npm run -s edge:client -- build/edge/demo.key http://127.0.0.1:8787/ hello');

  const variable = `PUBLIC_KEYS:{"keys":[${readFileSync(`${name}.pub`, 'utf8').trim()}]}`;
  const wrangler = spawn(
    resolveRuntimeBinary('wrangler'),
    ['dev', '--ip', '127.0.0.1', '--var', variable, ...process.argv.slice(2)],
    {
      cwd: resolveFromRoot('demo/edge'),
      env: { ...process.env, ...OFFLINE_ENVIRONMENT },
      stdio: 'inherit',
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.on(signal, () => wrangler.kill(signal));
  const [code] = (await once(wrangler, 'exit')) as [number | null];
  return code ?? 0;
});
