import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { selectParameterSets } from '../../demo/tools/known-answers.ts';
import { generateRspText } from '../../scripts/kat/targets.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { allSets, familySets } from '../support/library.ts';
import { FAST_ID, useSite } from './site.ts';
import {
  patchScript,
  selectFiles,
  dropFiles,
  clickButton,
  expectText,
  useBrowser,
  getDropZone,
} from './browser.ts';

const site = useSite();
const { loadPage, reusePage } = useBrowser(site);
const committed = readFileSync(resolveFromRoot('demo/known-answers.json'), 'utf8');
const knownAnswerIds = Object.keys(JSON.parse(committed).sha256);
const getNotices = (page) => page.locator('#check .notice');

/** Retains only the digests of `ids`, and corrupts the digest of `corruptedId`. */
const filterKnownAnswers = (page, ids, corruptedId?) =>
  patchScript(page, site, 'main.js', (code) =>
    code.replace(/"([\w-]+)":"[\da-f]{64}",?/g, (entry, id) => {
      if (id === corruptedId) return entry.replace(/[\da-f]{64}/, '0'.repeat(64));
      return ids.includes(id) ? entry : '';
    }),
  );

test('there are known answers for each family and category', () => {
  const selected = selectParameterSets(allSets);
  expect(knownAnswerIds, 'Run: node demo/update-known-answers.ts').toEqual(
    selected.map(({ id }) => id),
  );
  const getGroups = (sets) => new Set(sets.map(({ family, category }) => `${family} ${category}`));
  expect(getGroups(selected)).toEqual(getGroups(allSets));
});

test('both builds reproduce a known answer of each family, and a mismatch is reported', async () => {
  const ids = familySets.map(({ family }) => knownAnswerIds.find((id) => id.startsWith(family)));
  const page = await loadPage({
    setUp: (page) => filterKnownAnswers(page, ids, 'mirith-hypercube-IIIa-fast'),
  });
  await clickButton(page, 'Run the check');
  await expectText(
    getNotices(page),
    `${2 * ids.length} of ${2 * ids.length + 2} known answers match. Do not trust`,
  );
  const rows = await page.locator('.known-answers tbody tr').allTextContents();
  expect(new Set(rows)).toEqual(
    new Set([
      ...ids.map((id) => `${id} Matches Matches`),
      'mirith-hypercube-IIIa-fast Differs Differs',
    ]),
  );
});

test('without SIMD, the page reports the limitation and checks only the scalar build', async () => {
  const page = await loadPage({
    setUp: async (page) => {
      await filterKnownAnswers(page, [FAST_ID, 'sofia-4-128']);
      await page.addInitScript(() => (WebAssembly.validate = () => false));
    },
  });
  await expectText(page.locator('.intro .notice'), 'not support WebAssembly SIMD. All operations');
  await clickButton(page, 'Run the check');
  await expectText(
    page.locator('#check .notice.good'),
    /^All 2 known answers match.*only the scalar module/,
  );
  await expectText(page.locator('.known-answers tbody tr').first(), `${FAST_ID}Cannot run Matches`);
});

test('without WebAssembly, the page reports the limitation and each action reports the cause', async () => {
  const page = await loadPage({
    readySelector: '.intro .notice',
    setUp: (page) => page.addInitScript(() => delete globalThis.WebAssembly),
  });
  await expectText(
    page.locator('.intro .notice'),
    /WebAssembly is unsupported.*the chart and the docs remain available/,
  );
  for (const [part, name] of [
    ['#choose', /^Measure/],
    ['#sign', 'Generate a key'],
    ['#inside', /^Sign a sample/],
    ['#check', 'Run the check'],
  ]) {
    await clickButton(page, name);
    await expectText(
      page.locator(`${part} .notice`),
      /^WebAssembly is unsupported or disabled[^\n]*$/,
    );
  }
});

test('without WebCrypto, as on plain HTTP, key generation reports the cause', async () => {
  const page = await loadPage({
    setUp: (page) =>
      page.addInitScript(() => {
        Object.defineProperty(globalThis, 'isSecureContext', { value: false });
        delete Crypto.prototype.subtle;
      }),
  });
  await expectText(page.locator('.intro .notice'), 'not served over HTTPS');
  await clickButton(page, 'Generate a key');
  await expectText(page.locator('#sign .notice'), 'not served over HTTPS');
});

test('a .rsp file is checked on both builds, and an invalid file reports the cause', async () => {
  const page = await reusePage();
  const validRsp = await generateRspText('ref', FAST_ID, 3);
  const altered = validRsp.replace(/(count = 2[^]*\nsm = .{20})(.)/, (_, start, digit) =>
    digit === '0' ? `${start}1` : `${start}0`,
  );
  const formatResults = (text) =>
    `SIMD module. ${FAST_ID}: ${text}.\nScalar module. ${FAST_ID}: ${text}.`;
  for (const [name, content, expected] of [
    ['good.rsp', validRsp, formatResults('all 3 records match')],
    ['altered.rsp', altered, formatResults('record 2 differs in sm, from byte 10')],
    ['truncated.rsp', validRsp.slice(0, 3000), 'sm is truncated'],
    ['empty.rsp', '', 'it is empty or truncated'],
    ['page.rsp', '<html>', 'This is not a .rsp file'],
  ]) {
    await selectFiles(page, 'A .rsp file', site.writeFile(name, content));
    await expectText(getNotices(page), expected);
  }
  await dropFiles(
    getDropZone(page, 'A .rsp file'),
    site.getPath('good.rsp'),
    site.getPath('altered.rsp'),
  );
  await expectText(getNotices(page), /^Expected one file, but received 2. All were ignored.$/);
}, 600_000);
