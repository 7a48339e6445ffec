import { algorithms } from 'headsign';
import { expect, test } from 'vitest';
import { SHORT_LIST } from '../../src/short-list.ts';
import { FAST_ID, SHORT_ID, useSite } from './site.ts';
import {
  patchScript,
  pollValue,
  checkRadio,
  clickButton,
  expectText,
  useBrowser,
} from './browser.ts';

const MQOM_ID = 'mqom3-cat1-gf16-fast-ot';
const FAEST_ID = 'faest3-em-128f';

const createResultRow = (algorithm, runner, signatureBytes, sign, verify) => ({
  algorithm,
  runner,
  signatureBytes,
  sign: { ms: sign, spread: 0 },
  verify: { ms: verify, spread: 0 },
});

const site = useSite({
  machine: { processor: 'Abacus 9', cores: 3, versions: { node: '20.1.0', chromium: '150.0.1' } },
  rows: [
    createResultRow(FAST_ID, 'chromium', 7877, 1234, 0.25),
    createResultRow(FAST_ID, 'avx2', 7877, 9, 9),
    createResultRow(SHORT_ID, 'chromium', 5673, 7, 6),
    createResultRow('mirith-Ia-fast', 'node-simd', 7877, 9, 9),
    createResultRow('rainier3-128-n256', 'chromium', 4880, 5, 5),
    createResultRow(MQOM_ID.replace('-ot', '-ct'), 'chromium', 3316, 8, 8),
    createResultRow(MQOM_ID, 'chromium', 3316, 9, 9),
    createResultRow('mqom3-cat1-gf2-shorter-ot', 'chromium', 2492, 9, 11),
    createResultRow(FAEST_ID, 'chromium', 4170, 30, 20),
    createResultRow('ML-DSA-44', 'noble', 2420, 3, 1),
    createResultRow('SLH-DSA-SHA2-128s', 'liboqs-js', 7856, 600, 1),
  ],
});
const { loadPage, reusePage } = useBrowser(site);
const allAlgorithms = Object.values(algorithms);

const getIdSet = (sets) => new Set(sets.map(({ id }) => id));
const getListedIds = (page) => page.locator('.algorithms tbody th').allTextContents();
const getCells = (page, id) => page.locator(`.algorithms tr:has([aria-label="${id}"]) td`);
const getFilter = (page, legend) => page.locator('#choose .segments', { hasText: legend });
const searchByName = (page, text) => page.getByPlaceholder('Filter by name').fill(text);
const showDiscouragedRows = (page) => page.getByLabel('sets that the docs advise against').check();

/** Returns the centroid of the canvas pixels that have the colour of the first row's marker. */
const findPoint = (page) =>
  page.locator('canvas').evaluate((canvas) => {
    const { color } = getComputedStyle(document.querySelector('.algorithms .shape'));
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const [red, green, blue] = color.match(/\d+/g).map(Number);
    const hits = [];
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] === red && data[i + 1] === green && data[i + 2] === blue) hits.push(i / 4);
    }
    const computeMean = (getCoordinate) =>
      hits.reduce((sum, hit) => sum + getCoordinate(hit), 0) / hits.length;
    return {
      x: computeMean((hit) => hit % canvas.width),
      y: computeMean((hit) => hit / canvas.width),
    };
  });

test('displays the short list, and defines the categories and the families', async () => {
  const page = await loadPage();
  const cards = page.locator('#choose > :nth-child(2) label');
  expect(await cards.locator('code').allTextContents()).toEqual(SHORT_LIST.map(({ id }) => id));
  expect(await cards.locator('strong').allTextContents()).toEqual(
    SHORT_LIST.map(({ audience }) => audience),
  );
  await expectText(page.locator('.summary-id dd'), SHORT_LIST[0].id);
  for (const [index, { id }] of SHORT_LIST.entries()) {
    await cards.nth(index).click();
    await expectText(
      page.locator('.summary'),
      `${id}Signature${algorithms[id].maxSignatureBytes.toLocaleString('en')} B`,
    );
    expect(await page.getByLabel('Hybrid with Ed25519').isChecked()).toBe(id.includes('+'));
  }

  const terms = await page.locator('.glossary dt').allTextContents();
  expect(new Set(terms.map((term) => term.trim().toLowerCase()))).toEqual(
    new Set(['category', ...allAlgorithms.map(({ family }) => family)]),
  );
  expect(await page.locator('.glossary dd').allTextContents()).not.toContain('');
  await expectText(
    page.locator('.chart-legend'),
    'ML-DSA-44 (category 2) and SLH-DSA-SHA2-128s (category 1)',
  );
});

test('the short list marks the gf2 parameter set with its caution, and not the gf16 one', async () => {
  const page = await reusePage();
  const getCard = (id) => page.locator('.short-list label', { hasText: `${id}+ed25519` });
  expect(await getCard(MQOM_ID).locator('code').count()).toBe(1);
  expect(await getCard(MQOM_ID).locator('.caution-mark').count()).toBe(0);
  const card = getCard('mqom3-cat1-gf2-shorter-ot');
  expect(await card.locator('.caution-mark').count()).toBe(1);
  await card.click();
  await expectText(page.locator('#choose .caution'), /^Caution. .*cost model/);
});

test('each caution is displayed in both sections that select an algorithm', async () => {
  const page = await reusePage();
  for (const [caution, { id }] of new Map(allAlgorithms.map((each) => [each.caution, each]))) {
    await page.locator('select').selectOption(id);
    await expectText(page.locator('.summary-id dd'), id);
    for (const getCoordinate of ['#choose', '#sign'])
      await expectText(page.locator(`${getCoordinate} .caution`), caution ?? /^$/);
  }
  await showDiscouragedRows(page);
  const marked = await page.locator('.algorithms th:has(.caution-mark)').allTextContents();
  expect(new Set(marked)).toEqual(getIdSet(allAlgorithms.filter(({ caution }) => caution)));
});

test('filtering by verification time and sorting by size excludes discouraged parameter sets', async () => {
  const page = await loadPage();
  await checkRadio(getFilter(page, 'Time to'), 'Verify');
  await checkRadio(getFilter(page, 'Within'), '10 ms');
  await clickButton(page, 'Bytes');
  expect(await getListedIds(page)).toEqual([MQOM_ID, SHORT_ID, FAST_ID]);
  await clickButton(page, 'MQOM');
  expect(await getListedIds(page)).toEqual([SHORT_ID, FAST_ID]);
  await searchByName(page, 'rainier');
  await expectText(page.locator('.algorithms'), 'Only sets that the docs advise against match');
  await showDiscouragedRows(page);
  await page.locator('.algorithms tbody tr').click();
  await expectText(
    page.locator('#choose .caution'),
    /^The docs advise against this set. .*prefer rainier4/,
  );
});

test('lists every algorithm with its Chromium time, if any, and names the benchmark machine', async () => {
  const page = await loadPage();
  await showDiscouragedRows(page);
  expect(new Set(await getListedIds(page))).toEqual(getIdSet(allAlgorithms));
  expect(new Set(await page.locator('option').allTextContents())).toEqual(getIdSet(allAlgorithms));
  await expectText(page.locator('.provenance'), 'Measured on Abacus 9, 3 cores, in Chromium 150.');
  await expectText(page.locator('.provenance'), 'in Node 20, with noble and liboqs-js');
  await expectText(getCells(page, FAST_ID), /^7,877\n1.23 s$/);
  await expectText(getCells(page, 'mirith-Ia-fast'), /^7,877\nnot timed$/);

  await expectText(getCells(page, MQOM_ID), /^3,316\n9 ms$/);
  await expectText(getCells(page, FAEST_ID), /^4,170\n30 ms$/);
  await checkRadio(getFilter(page, 'Time to'), 'Verify');
  await expectText(getCells(page, FAST_ID), /^7,877\n0.25 ms$/);
});

test('a column heading sorts ascending, then descending, and resets the scroll position', async () => {
  const page = await loadPage();
  await showDiscouragedRows(page);
  const container = page.locator('.algorithms');
  async function sortByColumn(heading, direction) {
    await container.evaluate((node) => (node.scrollTop = 500));
    await clickButton(container, heading);
    const sorted = container.locator(`[aria-sort=${direction}] button`);
    await expectText(sorted, heading);
    expect(await container.evaluate((node) => node.scrollTop)).toBe(0);
    expect(await sorted.evaluate((node) => getComputedStyle(node, '::after').content)).toBe('""');
    return getListedIds(page);
  }
  const sizes = allAlgorithms.map((each) => each.maxSignatureBytes).sort((a, b) => a - b);
  const getSizes = (ids) => ids.map((id) => algorithms[id].maxSignatureBytes);
  expect(getSizes(await sortByColumn('Bytes', 'ascending'))).toEqual(sizes);
  expect(getSizes(await sortByColumn('Bytes', 'descending'))).toEqual(sizes.toReversed());
  expect((await sortByColumn('Sign', 'ascending')).slice(0, 2)).toEqual([
    'rainier3-128-n256',
    SHORT_ID,
  ]);
  expect((await sortByColumn('Sign', 'descending')).slice(0, 2)).toEqual([FAST_ID, FAEST_ID]);
  expect((await sortByColumn('Algorithm', 'ascending'))[0]).toBe('banquet-aes-128-n16');
});

test('filters by category, family and name', async () => {
  const page = await loadPage();
  await showDiscouragedRows(page);
  await checkRadio(getFilter(page, 'Category'), '3');
  const category3Sets = allAlgorithms.filter(({ category }) => category === 3);
  expect(new Set(await getListedIds(page))).toEqual(getIdSet(category3Sets));
  await clickButton(page, 'MiRitH');
  expect(new Set(await getListedIds(page))).toEqual(
    getIdSet(category3Sets.filter((a) => a.family !== 'mirith')),
  );
  await clickButton(page, 'MiRitH');
  await searchByName(page, 'SHORTEST iiib');
  expect(await getListedIds(page)).toEqual(['mirith-hypercube-IIIb-shortest']);
  await searchByName(page, 'rsa');
  await expectText(page.locator('.algorithms'), 'No algorithm matches');
});

test('the chart draws the references and the points, and a click on a point selects it', async () => {
  const page = await loadPage();
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawnTexts = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.drawnTexts.push(text);
      fillText.call(this, text, ...rest);
    };
  });
  await page.locator('select').selectOption('sofia-4-128');
  await pollValue(() => page.evaluate('drawnTexts')).toEqual(
    expect.arrayContaining(['ML-DSA-44', 'SLH-DSA-SHA2-128s', 'timed']),
  );

  async function findPointById(id) {
    await page.evaluate('drawnTexts.length = 0');
    await searchByName(page, id);
    await pollValue(() => page.evaluate('drawnTexts.length')).not.toBe(0);
    return findPoint(page);
  }
  const short = await findPointById(SHORT_ID);
  const fast = await findPointById(FAST_ID);
  // In this fixture, FAST_ID has both the longer signing time and the larger signature.
  expect(fast.x).toBeGreaterThan(short.x);
  expect(fast.y).toBeLessThan(short.y);
  await page.locator('canvas').click({ position: fast });
  await expectText(
    page.locator('.summary'),
    `${FAST_ID}+ed25519Signature7,941 BPublic key161 BSign (no Ed25519)1.23 s`,
  );
  await pollValue(() => page.evaluate('drawnTexts.join(" ")')).toContain(
    algorithms[FAST_ID].caution,
  );
  expect(await page.locator('select').inputValue()).toBe(FAST_ID);
});

/**
 * Replaces a worker's clock with a mock that only WebAssembly calls advance. A call adds 200 ms
 * during a module's first 600 ms and 20 ms afterwards. MQOM's signing time alternates between 20 ms
 * and 60 ms.
 */
function installMockClock() {
  let now = 0;
  let callCount = 0;
  performance.now = () => now;
  const { Instance } = WebAssembly;
  let usesGrinding = false;
  addEventListener('message', ({ data }) => (usesGrinding = data.input.id.startsWith('mqom')));
  WebAssembly.Instance = function (module) {
    const { exports } = new Instance(module);
    const warmUpDeadline = now + 600;
    const addCost =
      (call, getCost) =>
      (...args) => ((now += now < warmUpDeadline ? 200 : getCost()), call(...args));
    const sign = addCost(exports.sign, () => (usesGrinding && callCount++ % 2 ? 60 : 20));
    return { exports: { ...exports, sign, verify: addCost(exports.verify, () => 20) } };
  };
}

test('measurement excludes warm-up, and reports the mean signing time for a family with grinding', async () => {
  const page = await loadPage();
  await patchScript(page, site, 'job-worker.js', (code) => `(${installMockClock})();${code}`);
  for (const [id, sign] of [
    [FAST_ID, '20 ms'],
    [MQOM_ID, '40 ms'],
  ]) {
    await page.locator('select').selectOption(id);
    await searchByName(page, id);
    await clickButton(page, 'Measure 1 algorithm here');
    await expectText(
      page.locator('.summary'),
      new RegExp(`Sign\\D*25519\\)${sign}Verify\\D*25519\\)20 ms$`),
    );
  }
});

test('local measurements are kept separate from the benchmark results, and can be cancelled', async () => {
  const page = await loadPage();
  await showDiscouragedRows(page);
  await checkRadio(getFilter(page, 'Times from'), 'This device');
  await expectText(
    page.locator('.provenance'),
    /^Nothing has been measured on this device yet. The standards/,
  );
  await searchByName(page, 'mirith-Ia-fast');
  await clickButton(page, 'Measure 1 algorithm here');
  await expectText(getCells(page, 'mirith-Ia-fast'), /\n[\d.]+ m?s$/);
  await expectText(page.locator('.provenance'), 'Measured on this device: 1 algorithm.');
  await searchByName(page, '');
  await expectText(getCells(page, FAST_ID), 'not timed');
  await checkRadio(getFilter(page, 'Times from'), 'The project');
  await expectText(getCells(page, 'mirith-Ia-fast'), 'not timed');

  const [worker] = await Promise.all([
    page.waitForEvent('worker'),
    clickButton(page, `Measure ${allAlgorithms.length} algorithms here`),
  ]);
  await Promise.all([worker.waitForEvent('close'), clickButton(page, 'Cancel')]);
  await expectText(page.locator('#choose .notice'), 'Cancelled');
});
