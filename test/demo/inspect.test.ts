import { expect, test } from 'vitest';
import { toHex, computeShake256 } from '../support/library.ts';
import { FAST_ID, SHORT_ID, useSite } from './site.ts';
import {
  downloadFile,
  deferNextTask,
  generateKey,
  clickButton,
  expectText,
  useBrowser,
} from './browser.ts';

const site = useSite();
const { reusePage } = useBrowser(site);

test.each([
  { id: FAST_ID, suffix: '+ed25519', depth: 4, tau: 39 },
  { id: SHORT_ID, suffix: '', depth: 8, tau: 19 },
])(
  '$id: the byte map and the seed tree match the downloaded signature',
  async ({ id, suffix, depth, tau }) => {
    const page = await reusePage();
    await generateKey(page, id + suffix);
    await clickButton(page, 'Sign the message');
    const file = JSON.parse(site.readFile(await downloadFile(page, site, 'Signature')));
    const signature = Buffer.from(file.sig, 'base64url').subarray(0, suffix ? -64 : undefined);
    await clickButton(page, 'Look inside');
    await expectText(page.locator('.inspected'), `signature of message.txt with ${id}`);
    await expectText(
      page.locator('.map-card h3'),
      `Its ${signature.length.toLocaleString('en')} bytes`,
    );
    const cells = await page.locator('.fields td:first-of-type').allTextContents();
    const sizes = cells.map((text) => Number(text.replace(',', '')));
    expect(sizes.slice(0, 4)).toEqual([32, 64, 32 * tau, 16 * depth * tau]);
    expect(sizes.reduce((a, b) => a + b)).toBe(signature.length);
    const shares = await page.locator('.fields td:last-child').allTextContents();
    expect(shares.reduce((sum, text) => sum + parseFloat(text), 0)).toBeCloseTo(100);

    const challenge = Buffer.from(
      computeShake256(4 * tau, signature.subarray(64, 96), new Uint8Array(16)),
    );
    async function expectRepetition(l) {
      await expectText(page.locator('.slider'), `Repetition ${l + 1} of ${tau}`);
      const hidden = challenge.readUInt32LE(4 * l) % 2 ** depth;
      await expectText(page.locator('.tree-legend'), `Hidden: party ${hidden} of`);
      const stride = 32 + 16 * depth;
      const displayedHex = await page.locator('.openings code').allTextContents();
      expect(displayedHex.join('')).toBe(
        toHex(signature.subarray(96 + l * stride, 96 + (l + 1) * stride)),
      );
      expect(await page.locator('.node.opened').count()).toBe(depth);
      const bottomRow = await page.locator('.node').evaluateAll((nodes) => {
        const getTransform = (node) => node.transform.baseVal[0].matrix;
        const bottom = Math.max(...nodes.map((node) => getTransform(node).f));
        return nodes
          .filter((node) => getTransform(node).f === bottom)
          .sort((a, b) => getTransform(a).e - getTransform(b).e)
          .map((node) => node.classList[1]);
      });
      expect(bottomRow).toHaveLength(16);
      expect(bottomRow.indexOf('hidden')).toBe(hidden % 16);
      expect(bottomRow.indexOf('opened')).toBe((hidden % 16) ^ 1);
    }
    await page.getByRole('slider').press('Home');
    await expectRepetition(0);
    await page.getByRole('slider').press('End');
    await expectRepetition(tau - 1);
    await page.locator('.byte-map .commitment').nth(5).dispatchEvent('click');
    await expectRepetition(5);
  },
);

test('a new sample uses the selected parameter set', async () => {
  const page = await reusePage();
  await page.getByRole('slider').press('End');
  await page.locator('select').selectOption('mirith-hypercube-Ia-shorter');
  await clickButton(page, 'Sign a sample with mirith-hypercube-Ia-shorter');
  await expectText(page.locator('.inspected p'), 'with mirith-hypercube-Ia-shorter');
  await expectText(page.locator('.slider'), 'Repetition 13 of 13');
  await expectText(page.locator('.seed-tree'), '2,048 parties');
});

test('with another family selected, the sample uses the default MiRitH parameter set', async () => {
  const page = await reusePage();
  await page.locator('select').selectOption('faest3-128f');
  await expectText(
    page.locator('#inside'),
    'You have selected FAEST, but this section can inspect only MiRitH',
  );
  await clickButton(page, `Sign a sample with ${FAST_ID}`);
  await expectText(page.locator('.inspected p'), `A sample signed in this page with ${FAST_ID}`);
});

test('a pending sample does not replace the signature that the user opened', async () => {
  const page = await reusePage();
  await generateKey(page, SHORT_ID);
  await clickButton(page, 'Sign the message');
  await expectText(page.locator('#sign .notice'), 'Signed');
  const sample = await deferNextTask(page);
  await clickButton(page.locator('#inside'), /^Sign a/);
  await sample.waitForState('busy');
  await clickButton(page.locator('#sign'), 'Look inside');
  await sample.release();
  await sample.waitForState(/replied|terminated/);
  await page.locator('#inside .running').waitFor({ state: 'detached' });
  expect(await page.locator('.inspected p').textContent()).toContain('signature of message.txt');
});
