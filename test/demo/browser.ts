// Drives the page in Chromium. A console error, CSP violation or cross-origin request fails the
// test.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../scripts/lib/browsers.ts';

const TIMEOUT_MS = 90_000;

/**
 * `reusePage` resolves to the test file's shared page in its current state, and `loadPage` reloads
 * that page. With options, `loadPage` opens a new browser context, which is slower.
 */
export function useBrowser(site) {
  let browser;
  let sharedPage;
  let browserErrors = [];
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());
  afterEach(async ({ task }) => {
    if (task.result.state === 'fail') sharedPage = undefined;
    const otherContexts = browser.contexts().filter((context) => context !== sharedPage?.context());
    await Promise.all(otherContexts.map((context) => context.close()));
    await sharedPage?.unrouteAll();
    const errors = browserErrors;
    browserErrors = [];
    if (errors.length > 0) throw new Error(`Unexpected browser errors:\n${errors.join('\n')}`);
  });

  async function openPage(options?) {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    context.on('weberror', (error) => browserErrors.push(error.error().message));
    context.on('console', (message) => {
      // A plain text file cannot declare an icon, so the browser requests /favicon.ico.
      if (message.location().url.endsWith('/favicon.ico')) return;
      if (['error', 'warning'].includes(message.type())) browserErrors.push(message.text());
    });
    context.on('request', (request) => {
      const isSameOrigin = request
        .url()
        .replace(/^blob:/, '')
        .startsWith(new URL(site.url).origin + '/');
      if (!isSameOrigin || request.method() !== 'GET')
        browserErrors.push(`A request to ${request.url()}`);
    });
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) =>
        console.error(event.violatedDirective),
      ),
    );
    const page = await context.newPage();
    page.on('dialog', (dialog) => (dismissingPages.has(page) ? dialog.dismiss() : dialog.accept()));
    return page;
  }

  async function loadPage({ setUp, hash = '', readySelector = '.seed-tree', ...options } = {}) {
    const needsNewContext = setUp || hash || Object.keys(options).length > 0;
    const page = needsNewContext ? await openPage(options) : (sharedPage ??= await openPage());
    await setUp?.(page);
    await page.goto(site.url + hash);
    await page.locator(readySelector).waitFor();
    return page;
  }
  return { loadPage, reusePage: async () => sharedPage ?? loadPage() };
}

const dismissingPages = new WeakSet();

/**
 * Dismisses the dialogs that `action` opens, and resolves to their messages. Other dialogs are
 * accepted.
 */
export async function dismissDialogs(page, action, waitUntilDone) {
  const dialogMessages = [];
  const recordDialog = (dialog) => dialogMessages.push(dialog.message() || dialog.type());
  page.on('dialog', recordDialog);
  dismissingPages.add(page);
  await action();
  await (waitUntilDone?.() ?? pollValue(() => dialogMessages).not.toEqual([]));
  await page.evaluate('0');
  dismissingPages.delete(page);
  page.off('dialog', recordDialog);
  return dialogMessages;
}

export const pollValue = (getValue) => expect.poll(getValue, { timeout: TIMEOUT_MS, interval: 25 });

/** Matches by text, because `getByRole` is several times slower on this page. */
export const getButton = (scope, name) =>
  scope.locator('button', { hasText: name instanceof RegExp ? name : new RegExp(`^${name}$`) });

export const clickButton = (scope, name) => getButton(scope, name).click();

export const checkRadio = (scope, name) => scope.getByRole('radio', { name, exact: true }).check();

/** Serves the script `name` with `transform` applied to its source. */
export const patchScript = (page, site, name, transform) =>
  page.route(`**/${name}`, (route) =>
    route.fulfill({
      body: transform(readFileSync(site.getBuiltPath(name), 'utf8')),
      contentType: 'text/javascript',
    }),
  );

/** Delays the next worker task (of type `kind`, if set) until the test calls `release`. */
export async function deferNextTask(page, kind?) {
  const deferredTask = await page.evaluateHandle((kind) => {
    const { postMessage, terminate } = Worker.prototype;
    const deferredTask = { state: 'none' };
    Worker.prototype.postMessage = function (...args) {
      if (kind && args[0].task.kind !== kind) return postMessage.apply(this, args);
      Worker.prototype.postMessage = postMessage;
      deferredTask.state = 'busy';
      deferredTask.release = () => postMessage.apply(this, args);
      this.addEventListener('message', () => (deferredTask.state = 'replied'), { once: true });
      this.terminate = () => ((deferredTask.state = 'terminated'), terminate.call(this));
    };
    return deferredTask;
  }, kind);
  return {
    waitForState: (state) =>
      pollValue(() => deferredTask.evaluate((deferredTask) => deferredTask.state)).toMatch(state),
    release: () => deferredTask.evaluate((deferredTask) => deferredTask.release()),
  };
}

export const getFocusedLabel = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.textContent.slice(0, 40));

export const getDropZone = (page, label) =>
  page.locator('.drop', { hasText: new RegExp(`^${label} `) });

export const selectFiles = (page, label, paths) =>
  getDropZone(page, label).locator('input').setInputFiles(paths);

/** Dispatches a drop event on `target`. Each of `files` is a path or `[name, path]`. */
export async function dropFiles(target, ...files) {
  const contents = files.map((file) => {
    const [name, path] = Array.isArray(file) ? file : [basename(file), file];
    return [name, readFileSync(path, 'base64')];
  });
  await target.evaluate((node, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of contents)
      dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
    node.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

/** Drops the file or directory at `path` through the browser's native drag and drop. */
export async function dropFromDisk(target, path) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  const session = await target.page().context().newCDPSession(target.page());
  const drag = {
    x: x + width / 2,
    y: y + height / 2,
    data: { items: [], files: [path], dragOperationsMask: 1 },
  };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  }
}

/** Waits until the text of `locator` matches `text`. */
export const expectText = (locator, text) =>
  pollValue(async () => (await locator.allTextContents()).join('\n')).toMatch(text);

/**
 * Saves the download of the button `label` in the temporary directory, and resolves to its file
 * name.
 */
export async function downloadFile(page, site, label) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    clickButton(page, `Download ${label}`),
  ]);
  await file.saveAs(site.getPath(file.suggestedFilename()));
  return file.suggestedFilename();
}

export async function generateKey(page, algorithm) {
  const [baseId, hybrid] = algorithm.split('+');
  const getKeyInfo = () => page.locator('#sign .key-info').allTextContents();
  const before = await getKeyInfo();
  await page.locator('select').selectOption(baseId);
  await page.getByLabel('Hybrid with Ed25519').setChecked(Boolean(hybrid));
  await clickButton(page, /^(Generate a|Replace the) key$/);
  await pollValue(getKeyInfo).not.toEqual(before);
  await expectText(page.locator('#sign .key-info'), `${algorithm}Key id`);
}

export async function signText(page) {
  await checkRadio(page.locator('#sign'), 'Text');
  await clickButton(page, 'Sign the message');
}

export async function signFile(page, path) {
  await checkRadio(page.locator('#sign'), 'File');
  await selectFiles(page, 'File to sign', path);
  if (path.length > 0) await expectText(getDropZone(page, 'File to sign'), `${basename(path)}, `);
  await clickButton(page, 'Sign the file');
}

/**
 * Records the tasks that the page sends to workers. Resolves to a function that reads the totals.
 */
export async function recordWorkerTasks(page) {
  const totals = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const totals = { hashedBytes: 0, hash: 0, sign: 0, verify: 0, generate: 0 };
    Worker.prototype.postMessage = function (request, ...args) {
      const { kind, body } = request.task;
      totals[kind]++;
      if (kind === 'hash') totals.hashedBytes += body.length;
      postMessage.call(this, request, ...args);
    };
    return totals;
  });
  return () => totals.jsonValue();
}
