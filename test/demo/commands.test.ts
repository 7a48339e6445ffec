import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { typedoc } from '../../demo/tools/reference.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { expectText, useBrowser } from './browser.ts';

const site = { url: '' };
const { loadPage } = useBrowser(site);

// Installing TypeDoc requires npm, which is not on the empty PATH of the commands below.
beforeAll(typedoc.install);

/** PATH is empty, to test that the commands require no program other than Node. */
const getSpawnArguments = (script, ...args) => [
  process.execPath,
  [script, ...args],
  { cwd: resolveFromRoot(), env: { PATH: '' }, encoding: 'utf8' },
];

test('demo:build writes a site that includes its Content Security Policy and its licences', () => {
  expect(spawnSync(...getSpawnArguments('demo/build.ts'))).toMatchObject({ status: 0 });
  const readBuiltFile = (name) => readFileSync(resolveFromRoot('demo/dist', name), 'utf8');
  const [, policy] = /"Content-Security-Policy" content="(.*)"/.exec(readBuiltFile('index.html'));
  expect(policy).toMatch(/^default-src 'none'; /);
  const sources = policy.split('; ').flatMap((directive) => directive.split(' ').slice(1));
  expect(new Set(sources)).toEqual(new Set(["'none'", "'self'", "'wasm-unsafe-eval'"]));
  for (const name of readdirSync(resolveFromRoot()).filter((name) => name.endsWith('.md'))) {
    expect(readBuiltFile(name.replace(/md$/, 'html'))).toContain('<h1');
  }
  for (const name of ['XKCP', 'chart.js', 'preact', 'SIL Open Font License']) {
    expect(readBuiltFile('licenses.txt')).toContain(name);
  }
});

test('demo serves the page and a usable reference under its policy, and rejects an unusable --port', async () => {
  const server = spawn(...getSpawnArguments('demo/serve.ts', '--port', '0'));
  onTestFinished(() => void server.kill());
  const [line] = await once(server.stdout, 'data');
  const url = new URL(/http:\S+/.exec(String(line))[0]);
  const response = await fetch(url);
  expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(await response.text()).toContain('<title>headsign');

  site.url = url.href;
  const page = await loadPage();
  const [reference] = await Promise.all([
    page.waitForEvent('popup'),
    page.getByText('TypeScript reference').click(),
  ]);
  await reference.locator('.site-menu a', { hasText: /^jose$/ }).click();
  await expectText(reference.locator('h1'), 'Module jose');
  await reference.locator('#tsd-search-trigger').click();
  await reference.locator('#tsd-search-input').fill('verifyFile');
  await reference.locator('#tsd-search-results a').first().click();
  await expectText(reference.locator('h1'), /verifyFile/i);

  for (const [port, reason] of [
    [url.port, 'is in use'],
    ['http', 'must be an integer'],
  ]) {
    const { status, stderr } = spawnSync(...getSpawnArguments('demo/serve.ts', '--port', port));
    expect(status).toBe(2);
    expect(stderr).toContain(reason);
  }
});
