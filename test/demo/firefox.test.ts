import { appendFileSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../../scripts/lib/browsers.ts';
import { createSampleBytes } from '../support/library.ts';
import { FAST_ID, signWithCli, useSite } from './site.ts';

const site = useSite();

test('in Firefox, the page and the command line verify each other’s signature files', async () => {
  const data = site.writeFile('data', createSampleBytes(300_000));
  signWithCli(site, 'cli', FAST_ID, 'data');
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(site.url);

  const expectText = (selector, text) =>
    expect
      .poll(() => page.$eval(selector, (node) => node.textContent), { timeout: 90_000 })
      .toContain(text);
  const clickButton = (name) =>
    page.$$eval(
      'button, label',
      (nodes, name) => nodes.find((node) => node.textContent === name).click(),
      name,
    );
  const selectFiles = async (scope, ...paths) =>
    (await page.$(`${scope} input[type=file]`)).uploadFile(...paths);
  /** Intercepts the download, and resolves to its text. */
  async function downloadFile(target) {
    await page.evaluate(() => {
      HTMLAnchorElement.prototype.click = () => undefined;
      URL.createObjectURL = (blob) => ((window.downloadedBlob = blob), 'blob:');
    });
    await clickButton(`Download ${target}`);
    return page.evaluate(() => window.downloadedBlob.text());
  }

  await expectText('#inside', 'One seed tree');
  await selectFiles('.any-input', site.getPath('cli.pub'), data, site.getPath('data.sig'));
  await expectText('.verify-result', 'Valid signature');
  await clickButton('Flip a bit of the message');
  await expectText('.verify-result', 'Rejected');

  await clickButton('Generate a key');
  await expectText('#sign', '+ed25519Key id');
  await clickButton('File');
  await selectFiles('.source', data);
  await expectText('.source', 'data');
  await clickButton('Sign the file');
  await expectText('#sign', 'Signed data');
  site.writeFile('data.sig', await downloadFile('Signature'));
  site.writeFile('firefox.pub', await downloadFile('Public key'));
  expect(site.runCli('verify', '--key', 'firefox.pub', 'data')).toMatchObject({ status: 0 });

  for (const modifyFile of [() => appendFileSync(data, 'more'), () => rmSync(data)]) {
    await clickButton('Clear');
    await expectText('#verify', 'For sample inputs');
    await selectFiles(
      '.any-input',
      site.getPath('firefox.pub'),
      site.writeFile('data', createSampleBytes(300_000)),
      site.getPath('data.sig'),
    );
    await expectText('.verify-result', 'Valid signature');
    modifyFile();
    await clickButton('Verify again');
    await expectText('#verify', 'data: read failed: it is a directory, or was modified or deleted');
  }
  await clickButton('Sign the file');
  await expectText('#sign', 'data: read failed: it is a directory, or was modified or deleted');

  // Puppeteer cannot drop a directory in Firefox, so the test mocks `webkitGetAsEntry`.
  await page.$eval('.any-input .drop', (dropZone) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], 'directory'));
    DataTransferItem.prototype.webkitGetAsEntry = () => ({ isDirectory: true });
    dropZone.dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
  });
  await expectText('#verify', 'directory: read failed: it is a directory');
  expect(errors).toEqual([]);
}, 300_000);
