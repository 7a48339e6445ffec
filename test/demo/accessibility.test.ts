import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { SHORT_LIST } from '../../src/short-list.ts';
import { familySets } from '../support/library.ts';
import { FAST_ID, SHORT_ID, useSite } from './site.ts';
import {
  selectFiles,
  getButton,
  dropFiles,
  pollValue,
  generateKey,
  clickButton,
  expectText,
  useBrowser,
  getDropZone,
} from './browser.ts';

const site = useSite();
const { loadPage, reusePage } = useBrowser(site);
const LONG_ID = 'mirith-hypercube-IIIb-shortest';

async function expectAccessible(page, options = {}) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async (options) => {
    scrollTo(0, 0);
    // Preloading would fetch the style sheet, which the Content Security Policy blocks.
    const settings = { preload: false, resultTypes: ['violations'], ...options };
    const { violations } = await window.axe.run(settings);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, options);
  expect(violations).toEqual([]);
}

/**
 * Resolves to a page that displays every kind of component. The table is filtered to a few rows.
 */
async function loadPopulatedPage() {
  const page = await reusePage();
  if (await page.locator('.unlock').count()) return page;
  await page.getByPlaceholder('Filter by name').fill('shortest');
  await clickButton(page, 'Bytes');
  await generateKey(page, `${FAST_ID}+ed25519`);
  await page.getByLabel('New passphrase').fill('secret');
  await clickButton(page, 'Sign the message');
  await clickButton(page, 'Verify it');
  await expectText(page.locator('.verify-result'), 'Valid');
  await clickButton(page, 'Flip a bit of the message');
  await expectText(page.locator('.verify-result'), 'Rejected');
  await selectFiles(page, 'A .rsp file', site.writeFile('long'.repeat(50), ''));
  await expectText(page.locator('#check .notice'), 'empty');
  await page.locator('select').selectOption(LONG_ID);
  site.runCli('keygen', '--out', 'locked');
  await selectFiles(page, 'Or load a secret key', site.getPath('locked.key'));
  await page.locator('.unlock').waitFor();
  return page;
}

test('the warning is in the first viewport, and each link targets an existing page and heading', async () => {
  const page = await reusePage();
  await page.setViewportSize({ width: 360, height: 720 });
  await page.evaluate('scrollTo(0, 0)');
  const warning = page.locator('[role=note]');
  await expectText(warning, 'not standards, and this library is unaudited');
  const { y, height } = await warning.boundingBox();
  expect(y + height).toBeLessThan(720);

  const links = await page.$$eval('a:not(nav a)', (all) =>
    all.map((a) => [a.getAttribute('href'), a.target]),
  );
  expect(links).toContainEqual(['docs/choosing.html#cautions', '_blank']);
  expect(links).toContainEqual(['reference/index.html', '_blank']);
  // The shared site has no TypeScript reference. commands.test.ts tests the reference/ link.
  for (const [href, target] of links.filter(([href]) => !href.startsWith('reference/'))) {
    const [file, anchor] = href.split('#');
    expect(readFileSync(site.getBuiltPath(file), 'utf8')).toContain(
      anchor ? ` id="${anchor}"` : 'headsign',
    );
    expect(target).toBe('_blank');
  }
});

test('bench/results.json has a time for each family and each entry of the short list', async () => {
  const page = await reusePage();
  await page.getByPlaceholder('Filter by name').fill('');
  const timedIds = await page
    .locator('.algorithms tbody tr', { hasNotText: 'not timed' })
    .locator('th')
    .allTextContents();
  const expectedIds = [...familySets, ...SHORT_LIST].map(({ id }) =>
    id.split('+')[0].replace(/-ct$/, '-ot'),
  );
  expect(
    expectedIds.filter((id) => !timedIds.includes(id)),
    'Not in bench/results.json',
  ).toEqual([]);
});

test('axe-core reports no violation in wide and narrow viewports and both themes', async () => {
  const page = await loadPopulatedPage();
  const getBackgroundColor = () =>
    page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.setViewportSize({ width: 1280, height: 720 });
  await expectAccessible(page);
  const before = await getBackgroundColor();
  await page.getByLabel('Dark theme').click();
  expect(await getBackgroundColor()).not.toBe(before);
  await page.setViewportSize({ width: 360, height: 720 });
  await expectAccessible(page);
});

test.each([
  { width: 320, font: 16 },
  { width: 320, font: 24 },
  { width: 390, font: 32 },
  { width: 800, font: 16 },
  { width: 1280, font: 32 },
])(
  'no text overflows at a width of $width px and a font size of $font px',
  async ({ width, font }) => {
    const page = await loadPopulatedPage();
    await page.setViewportSize({ width, height: 720 });
    const session = await page.context().newCDPSession(page);
    await session.send('Page.setFontSizes', { fontSizes: { standard: font } });
    await pollValue(() =>
      page.evaluate('getComputedStyle(document.documentElement).fontSize'),
    ).toBe(`${font}px`);
    const findOverflows = () =>
      page.evaluate(() => {
        const range = document.createRange();
        const getTextBox = (node) => (
          range.selectNodeContents(node),
          range.getBoundingClientRect()
        );
        const overflows = [];
        if (document.documentElement.scrollWidth > innerWidth)
          overflows.push('The page scrolls sideways');
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
          const { parentElement, data } = texts.currentNode;
          if (parentElement.closest('.algorithms, .known-answers, .visually-hidden, select, svg'))
            continue;
          const container = parentElement.closest('button, label, .notice, .result, .card, body');
          if (getTextBox(texts.currentNode).right > container.getBoundingClientRect().right)
            overflows.push(data);
        }
        const labels = [...document.querySelectorAll('nav a')].map((a) =>
          getTextBox([...a.children].find((each) => each.checkVisibility()) ?? a),
        );
        labels.slice(1).forEach(({ top, left }, i) => {
          if (top === labels[i].top && left - labels[i].right < 10)
            overflows.push(`Label ${i} overlaps the next`);
        });
        return overflows;
      });
    try {
      await pollValue(findOverflows).toEqual([]);
    } finally {
      await session.send('Page.setFontSizes', { fontSizes: { standard: 16 } });
      await session.detach();
    }
  },
);

test('in a narrow viewport, each result and error is in a live region and scrolls into view', async () => {
  const page = await loadPage();
  await page.setViewportSize({ width: 390, height: 664 });
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const expectInViewport = (text) =>
    pollValue(() =>
      page.locator('[role=status] .notice', { hasText: text }).evaluate((node) => {
        const { top, bottom } = node.getBoundingClientRect();
        const header = document.querySelector('header').getBoundingClientRect();
        return top >= header.bottom && bottom <= innerHeight;
      }),
    ).toBe(true);
  /**
   * Scrolls `target` to the bottom of the viewport, so that a new notice below it is off-screen.
   */
  async function scrollToViewportBottom(target) {
    await target.evaluate((node) => node.scrollIntoView({ block: 'end', behavior: 'instant' }));
    return target;
  }
  const clickAtViewportBottom = async (name) =>
    (await scrollToViewportBottom(getButton(page, name))).click();

  await clickAtViewportBottom('Sign the message');
  await expectInViewport('No secret key is loaded');
  await clickAtViewportBottom('Generate a key');
  await expectText(page.locator('.key-info'), 'Key id');
  await clickAtViewportBottom('Sign the message');
  await expectInViewport('Signed');
  await clickAtViewportBottom('Verify it');
  await expectInViewport('Valid signature');
  await clickAtViewportBottom('Flip a bit of the message');
  await expectInViewport('Rejected');
  for (const label of ['Drop any of the three here', 'Or load a secret key', 'A .rsp file']) {
    await dropFiles(await scrollToViewportBottom(getDropZone(page, label)), [
      `${label}.pub`,
      site.writeFile('empty', ''),
    ]);
    await expectInViewport(label === 'A .rsp file' ? 'it is empty' : `${label}.pub: empty`);
  }
  await page.emulateMedia({ reducedMotion: 'reduce' });
});

test('a URL fragment keeps its section in view while the sample above it loads', async () => {
  const page = await loadPage({ hash: '#check', viewport: { width: 1280, height: 1000 } });
  await expectText(page.locator('nav [aria-current]'), 'Check this browser');
  await pollValue(async () => (await page.locator('#check h2').boundingBox()).y).toSatisfy(
    (y) => y > 56 && y < 120,
  );

  await page.goto(`${site.url}docs/choosing.html`);
  await page.locator('main a[href="hybrids.html"]').first().click();
  await expectText(page.locator('h1'), 'Hybrid');
  await expectAccessible(page);
});

test('selecting, signing, verifying and the file chooser work with the keyboard alone', async () => {
  const page = await loadPage();
  await page.setViewportSize({ width: 360, height: 720 });
  async function activateByKeyboard(target, key = 'Enter') {
    await target.waitFor({ state: 'attached' });
    for (let tabCount = 0; !(await target.evaluate((node) => node === document.activeElement));) {
      expect(++tabCount).toBeLessThan(30);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press(key);
  }

  await activateByKeyboard(page.locator('.algorithms :checked'), 'ArrowDown');
  await expectText(page.locator('.summary'), SHORT_ID);
  await activateByKeyboard(getButton(page, 'Generate a key'));
  await expectText(page.locator('.key-info'), SHORT_ID);
  await activateByKeyboard(getButton(page, 'Sign the message'));
  await activateByKeyboard(getButton(page, 'Verify it'));
  await expectText(page.locator('.verify-result'), 'Valid signature');
  await activateByKeyboard(getButton(page, 'Flip a bit of the signature'), 'Space');
  await expectText(page.locator('.verify-result'), 'Rejected');
  await activateByKeyboard(page.getByRole('slider'), 'ArrowRight');
  await expectText(page.locator('.slider'), 'Repetition 2 of');
  await Promise.all([
    page.waitForEvent('filechooser'),
    activateByKeyboard(page.getByLabel('A .rsp file')),
  ]);
});
