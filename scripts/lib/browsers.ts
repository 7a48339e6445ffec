// Launches headless browsers with background networking disabled, and serves static files to them.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, normalize } from 'node:path';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { findExecutable } from './process.ts';
import { UnavailableError } from './toolchain.ts';

function requireExecutable(...names: string[]): string {
  const path = names.map(findExecutable).find(Boolean);
  if (!path)
    throw new UnavailableError(`${names[0]} is not on PATH. Run: npm run setup -- browsers`);
  return path;
}

export const launchChromium = () =>
  chromium.launch({
    executablePath: requireExecutable('chromium', 'chromium-browser', 'google-chrome'),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
    ],
  });

/** Playwright drives only its own patched Firefox, so the system's Firefox uses Puppeteer. */
export const launchFirefox = () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: requireExecutable('firefox-esr', 'firefox'),
    protocolTimeout: 600_000,
    extraPrefsFirefox: {
      'network.dns.disabled': true,
      'app.update.enabled': false,
      'toolkit.telemetry.enabled': false,
      'datareporting.policy.dataSubmissionEnabled': false,
    },
  });

/** The common interface of Playwright's and Puppeteer's pages. */
export interface Tab {
  readonly version: string;
  evaluate(expression: string): Promise<unknown>;
  close(): Promise<void>;
}

export async function openTab(engine: 'chromium' | 'firefox', url: string): Promise<Tab> {
  const browser = await (engine === 'chromium' ? launchChromium() : launchFirefox());
  try {
    const page: { goto(url: string): Promise<unknown>; evaluate(code: string): Promise<unknown> } =
      await browser.newPage();
    await page.goto(url);
    return {
      version: (await browser.version()).replace(/^\D+/, ''),
      evaluate: (expression) => page.evaluate(expression),
      close: () => browser.close(),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.txt': 'text/plain; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves `directory` on the loopback address. Without an index.html, `/` is an empty page. */
export async function serveDirectory(
  directory: string,
  headers: Record<string, string> = {},
  port = 0,
) {
  const server = createServer((request, response) => {
    const path = normalize((request.url ?? '/').split('?')[0]!).replace(/\/$/, '/index.html');
    const sendResponse = (status: number, body: string | Buffer) => {
      const type = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream';
      response.writeHead(status, { 'content-type': type, ...headers }).end(body);
    };
    readFile(join(directory, join('/', path))).then(
      (body) => sendResponse(200, body),
      () =>
        path === '/index.html'
          ? sendResponse(200, '<!doctype html><title>-</title>')
          : sendResponse(404, ''),
    );
  });
  await new Promise<void>((resolve, reject) =>
    server.once('error', reject).listen(port, '127.0.0.1', resolve),
  );
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
