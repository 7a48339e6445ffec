// Installs a private package's pinned dependencies into the cache, which all checkouts share. They
// are not in the root's devDependencies, because every install from a git URL fetches that list.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { resolveFromCache, resolveFromRoot } from './paths.ts';
import { runCommand } from './process.ts';

const MANIFESTS = ['package.json', 'package-lock.json', '.npmrc'];

/** `source` is the package's path in the checkout. `directory` depends on a hash of `MANIFESTS`. */
export function defineCachedPackage(name: string, source: string) {
  const hash = createHash('sha256');
  for (const file of MANIFESTS) hash.update(fs.readFileSync(resolveFromRoot(source, file)));
  const directory = resolveFromCache(`${name}-${hash.digest('hex').slice(0, 16)}`);

  const install = async (): Promise<void> => {
    if (fs.existsSync(directory)) return;
    console.error(`Installing the dependencies of ${source} into ${directory}`);
    fs.mkdirSync(resolveFromCache(), { recursive: true });
    using staging = fs.mkdtempDisposableSync(`${directory}-`);
    for (const file of MANIFESTS) {
      fs.copyFileSync(resolveFromRoot(source, file), join(staging.path, file));
    }
    const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
    await runCommand('npm', ['ci', ...flags], { cwd: staging.path });
    // Another checkout may have finished the same installation first.
    if (!fs.existsSync(directory)) fs.renameSync(staging.path, directory);
  };
  return { directory, install };
}
