import { readdir, readFile } from 'node:fs/promises';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';

/** Concatenates NOTICE, LICENSE and the licence of each package that has a file in `inputs`. */
export async function collectLicenses(inputs: readonly string[]): Promise<string> {
  const packageDirectories = inputs.flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const readText = (...path: string[]) => readFile(resolveFromRoot(...path), 'utf8');
  const texts = [await readText('NOTICE'), await readText('LICENSE')];
  for (const directory of [...new Set(packageDirectories)].sort()) {
    const file = (await readdir(resolveFromRoot(directory))).find((name) =>
      /^licen[cs]e/i.test(name),
    );
    if (!file) throw new Error(`${directory} has no LICENSE or LICENCE file`);
    texts.push(
      `${directory.replace(/.*node_modules\//, '')}\n\n${await readText(directory, file)}`,
    );
  }
  return texts.join(`\n${'='.repeat(80)}\n\n`);
}
