// Generates the TypeScript reference from the source with TypeDoc.
import { glob, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { defineCachedPackage } from '../../scripts/lib/cached-package.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';

export const typedoc = defineCachedPackage('typedoc', 'demo/reference');

/** Rewrites the pages in `directory` to comply with the Content Security Policy of policy.ts. */
async function adaptToPolicy(directory: string): Promise<void> {
  // Every page has the same inline script, which applies the theme.
  let inlineScript = '';
  for await (const name of glob('**/*.html', { cwd: directory })) {
    const path = join(directory, name);
    const root = relative(dirname(path), directory).replaceAll('\\', '/') || '.';
    const html = (await readFile(path, 'utf8'))
      .replace(/<script>(.*?)<\/script>/s, (_, source: string) => {
        inlineScript = source;
        return `<script src="${root}/assets/start.js"></script>`;
      })
      // `default-src 'none'` can block an external `<use>`. icons.js adds the same symbols inline.
      .replace(/(?<=<use href=")[./]*assets\/icons\.svg/g, '')
      // The member visibility filters work by adding inline styles, which the policy blocks.
      .replace(/<div class="tsd-filter-visibility">.*?<\/ul><\/div>/s, '');
    await writeFile(path, html);
  }
  await writeFile(join(directory, 'assets/start.js'), inlineScript);

  // main.js attaches the filters' empty style element even when a page has no filter.
  const mainPath = join(directory, 'assets/main.js');
  const mainScript = await readFile(mainPath, 'utf8');
  const createStyle = 'document.createElement("style")';
  await writeFile(
    mainPath,
    mainScript.replace(`document.head.appendChild(${createStyle})`, createStyle),
  );
}

/** Writes the pages to `reference/` in `siteDirectory`. `args` are additional TypeDoc options. */
export async function writeReference(siteDirectory: string, args: string[] = []): Promise<void> {
  const directory = join(siteDirectory, 'reference');
  await typedoc.install();
  await runCommand(process.execPath, [
    join(typedoc.directory, 'node_modules/typedoc/bin/typedoc'),
    ...['--options', resolveFromRoot('demo/reference/typedoc.json')],
    ...['--html', directory, ...args],
  ]);
  await adaptToPolicy(directory);
}
