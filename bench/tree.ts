// Loads the source tree under measurement: the working tree, or a checkout of another commit.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuiltPackage, loadBuiltPackage } from '../scripts/lib/built.ts';
import { resolveFromCache, resolveFromRoot } from '../scripts/lib/paths.ts';
import { runCommand } from '../scripts/lib/process.ts';

export interface Tree extends BuiltPackage {
  readonly root: string;
}

/** Returns the URL of the built entry point `name` in the tree at `root`. */
export const getEntryUrl = (root: string, name: string) =>
  pathToFileURL(join(root, `dist/esm/${name}.js`)).href;

export const loadWorkingTree = async (): Promise<Tree> => ({
  root: resolveFromRoot(),
  ...(await loadBuiltPackage()),
});

/** Builds `commit` with the dependencies of its own lock file, and caches the result. */
export async function loadCommitTree(commit: string): Promise<Tree> {
  const runGit = async (...args: string[]) =>
    (await runCommand('git', args, { cwd: resolveFromRoot() })).trim();
  const hash = await runGit(
    'rev-parse',
    '--verify',
    '--end-of-options',
    `${commit}^{commit}`,
  ).catch((cause: unknown) => {
    throw new Error(`--against is "${commit}"; expected a commit of this repository`, { cause });
  });
  const root = resolveFromCache('commits', hash);
  const [stampPath, archivePath] = [`${root}/.complete`, `${root}.tar`];
  if (!existsSync(stampPath)) {
    console.error(`Building ${commit} in ${root}`);
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root, { recursive: true });
    await runGit('archive', `--output=${archivePath}`, hash);
    await runCommand('tar', ['-xf', archivePath], { cwd: root });
    await runCommand('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: root });
    await runCommand('npm', ['run', '-s', 'build'], { cwd: root });
    for (const path of [archivePath, `${root}/node_modules`]) rmSync(path, { recursive: true });
    writeFileSync(stampPath, '');
  }
  return {
    root,
    headsign: (await import(getEntryUrl(root, 'index'))) as Tree['headsign'],
    hazmat: (await import(getEntryUrl(root, 'hazmat'))) as Tree['hazmat'],
  };
}
