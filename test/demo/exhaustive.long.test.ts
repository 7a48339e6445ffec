import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateKnownAnswers } from '../../demo/tools/known-answers.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { familySets, createSampleBytes } from '../support/library.ts';
import { FAST_ID, useSite } from './site.ts';
import {
  downloadFile,
  generateKey,
  clickButton,
  expectText,
  signFile,
  useBrowser,
  recordWorkerTasks,
} from './browser.ts';

const site = useSite();
const { loadPage } = useBrowser(site);

test('a 1 GiB file is hashed in workers, signed, verified, and rejected with a flipped bit', async () => {
  const page = await loadPage();
  page.setDefaultTimeout(600_000);
  await generateKey(page, FAST_ID);
  const getTaskTotals = await recordWorkerTasks(page);
  await signFile(page, site.createSparseFile('large', 2 ** 30));
  await page.getByText('Signed large (1 GiB)').waitFor();
  expect(await getTaskTotals()).toMatchObject({ hashedBytes: 2 ** 30, sign: 1 });

  await downloadFile(page, site, 'Signature');
  const key = await downloadFile(page, site, 'Public key');
  expect(site.runCli('verify', '--key', key, 'large')).toMatchObject({ status: 0 });
  await clickButton(page, 'Verify it');
  await page.getByText('Valid signature').waitFor();
  await clickButton(page, 'Flip a bit of the message');
  await page.getByText('Rejected').waitFor();
});

test('the slowest MiRitH parameter set signs and verifies in workers', async () => {
  const page = await loadPage();
  await generateKey(page, 'mirith-hypercube-Vb-shortest');
  const getTaskTotals = await recordWorkerTasks(page);
  await clickButton(page, 'Sign the message');
  await expectText(page.locator('#sign .notice'), 'Signed');

  await clickButton(page, 'Verify it');
  await expectText(page.locator('.verify-result'), 'Valid signature');
  expect(await getTaskTotals()).toMatchObject({ sign: 1, verify: 1 });
});

test('a file signed in the page verifies with the command line, in each family', async () => {
  const page = await loadPage();
  for (const { id } of familySets) {
    await generateKey(page, id);
    await signFile(page, site.writeFile(id, createSampleBytes(3_000_000, id)));
    await expectText(page.locator('#sign .notice'), `Signed ${id} (2.86 MiB)`);
    expect(await downloadFile(page, site, 'Signature')).toBe(`${id}.sig`);
    const key = await downloadFile(page, site, 'Public key');
    expect(site.runCli('verify', '--key', key, id)).toMatchObject({ status: 0 });
    site.writeFile(id, 'other');
    expect(site.runCli('verify', '--key', key, id)).toMatchObject({ status: 1 });
  }
});

test('known-answers.json matches the native binary, and both builds reproduce every digest', async () => {
  const committed = readFileSync(resolveFromRoot('demo/known-answers.json'), 'utf8');
  expect(committed, 'Run: node demo/update-known-answers.ts').toBe(await generateKnownAnswers());
  const total = 2 * Object.keys(JSON.parse(committed).sha256).length;
  const page = await loadPage();
  page.setDefaultTimeout(600_000);
  await clickButton(page, 'Run the check');
  await page.locator('#check .notice').waitFor();
  await expectText(page.locator('#check .notice'), `All ${total} known answers match.`);
  expect(await page.getByRole('cell', { name: 'Matches' }).count()).toBe(total);
});
