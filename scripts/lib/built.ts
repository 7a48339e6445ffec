// Loads the built package from dist/.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type * as Hazmat from '../../src/entries/hazmat.ts';
import type * as Headsign from '../../src/entries/index.ts';
import { resolveFromRoot } from './paths.ts';
import { runCommand } from './process.ts';

function isStale(): boolean {
  const output = resolveFromRoot('dist/esm/index.js');
  if (!existsSync(output)) return true;
  const builtMs = statSync(output).mtimeMs;
  return ['src', 'wasm'].some((directory) =>
    readdirSync(resolveFromRoot(directory), { recursive: true, encoding: 'utf8' }).some(
      (file) => statSync(resolveFromRoot(directory, file)).mtimeMs > builtMs,
    ),
  );
}

export interface BuiltPackage {
  headsign: typeof Headsign;
  hazmat: typeof Hazmat;
}

let packagePromise: Promise<BuiltPackage> | undefined;

/** Rebuilds dist/ if it is older than the sources, and imports the package. */
export function loadBuiltPackage(): Promise<BuiltPackage> {
  const importEntry = (entry: string) =>
    import(pathToFileURL(resolveFromRoot('dist/esm', entry)).href);
  return (packagePromise ??= (async () => {
    if (isStale()) await runCommand('npm', ['run', '-s', 'build'], { cwd: resolveFromRoot() });
    return {
      headsign: (await importEntry('index.js')) as typeof Headsign,
      hazmat: (await importEntry('hazmat.js')) as typeof Hazmat,
    };
  })());
}
