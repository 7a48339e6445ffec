import { expect, test } from 'vitest';
import { FAST_ID, useSite } from './site.ts';
import {
  getButton,
  pollValue,
  getFocusedLabel,
  deferNextTask,
  generateKey,
  clickButton,
  expectText,
  recordWorkerTasks,
  signFile,
  signText,
  useBrowser,
} from './browser.ts';

const site = useSite();
const { loadPage, reusePage } = useBrowser(site);
const getNotices = (page) => page.locator('#sign .notice');

test('the page renders progress while it hashes 1 GiB, and Cancel stops the hashing', async () => {
  const page = await reusePage();
  await generateKey(page, FAST_ID);
  const getTaskTotals = await recordWorkerTasks(page);
  await signFile(page, site.createSparseFile('large', 2 ** 30));
  // The loop runs in the page, because hashing could finish between two Playwright calls.
  const steps = await page.evaluate(async () => {
    const fractions = new Set();
    while (fractions.size < 5) {
      await new Promise(requestAnimationFrame);
      const fraction = document.querySelector('#sign progress')?.value;
      if (fraction) fractions.add(fraction);
    }
    document.querySelector('#sign .running button').click();
    return [...fractions];
  });
  expect(steps).toEqual(steps.toSorted((a, b) => a - b));
  await expectText(getNotices(page), /^Cancelled.$/);
  const totals = await getTaskTotals();
  expect(totals.hash).toBeGreaterThanOrEqual(5);
  await page.waitForTimeout(1000);
  expect(await getTaskTotals()).toEqual(totals);

  await signText(page);
  await expectText(getNotices(page), 'Signed');
});

test('Cancel terminates a hashing worker, and the focus is restored when the button is removed', async () => {
  const page = await reusePage();
  await generateKey(page, FAST_ID);
  let task = await deferNextTask(page);
  await signText(page);
  await task.waitForState('busy');
  await clickButton(page, 'Cancel');
  await expectText(getNotices(page), /^Cancelled.$/);
  await task.waitForState('terminated');
  expect(await getFocusedLabel(page)).toBe('Sign the message');

  task = await deferNextTask(page);
  await signText(page);
  await task.waitForState('busy');
  await getButton(page, 'Cancel').focus();
  await task.release();
  await expectText(getNotices(page), 'Signed');
  expect(await getFocusedLabel(page)).toBe('Sign the message');

  task = await deferNextTask(page);
  await clickButton(page, 'Verify it');
  await task.waitForState('busy');
  await clickButton(page, 'Cancel');
  expect(await getFocusedLabel(page)).toBe('verify');

  await clickButton(page, 'Forget the key');
  await pollValue(() => getFocusedLabel(page)).toMatch(/^(sign|Generate a key)$/);
});

test('hashing, signing and verification run in workers', async () => {
  const page = await reusePage();
  await generateKey(page, FAST_ID);
  const getTaskTotals = await recordWorkerTasks(page);
  await signFile(page, site.createSparseFile('data', 3_000_000));
  await clickButton(page, 'Verify it');
  await expectText(page.locator('.verify-result'), 'Valid signature');
  expect(await getTaskTotals()).toMatchObject({ hashedBytes: 6_000_000, sign: 1, verify: 1 });
});

test('Cancel takes effect at once while a worker has the secret key, and the worker finishes', async () => {
  const page = await reusePage();
  await generateKey(page, FAST_ID);
  const task = await deferNextTask(page, 'sign');
  await signText(page);
  await task.waitForState('busy');
  await clickButton(page, 'Cancel');
  await expectText(getNotices(page), /^Cancelled.$/);
  await task.release();
  await task.waitForState('replied');
  await expectText(getNotices(page), /^Cancelled.$/);
});

test('a worker that fails to start is reported, and a retry succeeds', async () => {
  const page = await loadPage({
    readySelector: '#inside .notice',
    setUp: (page) => page.route('**/*-worker.js', (route) => route.abort()),
  });
  const expectedMessage = /^A Web Worker of this page could not start. Check your connection/;
  await expectText(page.locator('#inside .notice'), expectedMessage);
  await clickButton(page, 'Generate a key');
  await expectText(getNotices(page), expectedMessage);
  await clickButton(page, 'Run the check');
  await expectText(page.locator('#check .notice'), expectedMessage);
  await page.unrouteAll();
  await clickButton(page, 'Generate a key');
  await expectText(page.locator('.key-info'), 'Key id');
});
