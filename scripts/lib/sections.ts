import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

/** Formats `text` with Prettier, as the content of the file at `path`. */
export async function formatSource(path: string, text: string): Promise<string> {
  return format(text, { ...(await resolveConfig(path)), filepath: path });
}

/**
 * Returns the text of the file `path`, with each `sections[name]` inserted between `<!-- name -->`
 * and `<!-- /name -->`.
 */
export async function renderSections(
  path: string,
  sections: Record<string, string>,
): Promise<string> {
  let text = readFileSync(path, 'utf8');
  for (const [name, content] of Object.entries(sections)) {
    const start = text.indexOf(`<!-- ${name} -->`);
    const end = text.indexOf(`<!-- /${name} -->`);
    if (start < 0 || end < start)
      throw new Error(
        `${path} has no section "${name}"; expected <!-- ${name} --> and <!-- /${name} -->`,
      );
    text = `${text.slice(0, start)}<!-- ${name} -->\n\n${content}\n\n${text.slice(end)}`;
  }
  return formatSource(path, text);
}

export async function writeSections(path: string, sections: Record<string, string>): Promise<void> {
  writeFileSync(path, await renderSections(path, sections));
}
