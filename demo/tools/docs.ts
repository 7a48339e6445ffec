// Renders the project's Markdown docs into the site, so that the demo's links work on any host.
import { copyFile, mkdir, glob, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { Marked, Renderer } from 'marked';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { POLICY } from './policy.ts';

/** Converts `heading` to GitHub's anchor format, which the links in the docs assume. */
const createAnchor = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

function renderMarkdown(path: string, markdown: string, shippedPaths: readonly string[]): string {
  const marked = new Marked({
    renderer: {
      heading({ tokens, text, depth }) {
        return `<h${depth} id="${createAnchor(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      link(token) {
        const [file] = token.href.split('#');
        if (file && !URL.canParse(file)) {
          // The site has no source files to link to.
          const target = posix.join(posix.dirname(path), file);
          if (!shippedPaths.includes(target)) return this.parser.parseInline(token.tokens);
          token = { ...token, href: token.href.replace(/\.md\b/, '.html') };
        }
        return Renderer.prototype.link.call(this, token) as string;
      },
    },
  });
  // A horizontally scrollable element must be focusable for keyboard users.
  return marked.parse(markdown, { async: false }).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}

export async function writeDocs(directory: string): Promise<void> {
  const paths = glob(['*.md', 'docs/**/*.{md,png,svg}'], { cwd: resolveFromRoot() });
  const shippedPaths = await Array.fromAsync(paths, (path) => path.replaceAll('\\', '/'));
  const template = await readFile(resolveFromRoot('demo/page/doc.html'), 'utf8');
  for (const path of shippedPaths) {
    const output = join(directory, path.replace(/\.md$/, '.html'));
    await mkdir(dirname(output), { recursive: true });
    if (!path.endsWith('.md')) {
      await copyFile(resolveFromRoot(path), output);
      continue;
    }
    const body = renderMarkdown(path, await readFile(resolveFromRoot(path), 'utf8'), shippedPaths);
    const values: Record<string, string> = {
      POLICY,
      ROOT: posix.relative(posix.dirname(path), '.') || '.',
      TITLE: /<h1.*/.exec(body)?.[0].replace(/<.*?>/g, '') ?? path,
      BODY: body,
    };
    await writeFile(
      output,
      template.replace(/%([A-Z]+)%/g, (_, name: string) => values[name]!),
    );
  }
}
