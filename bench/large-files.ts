// Times the CLI on a large file, and `openssl dgst` with the same hash function.
import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolveFromRoot } from '../scripts/lib/paths.ts';
import { runCommand, findExecutable } from '../scripts/lib/process.ts';
import { DEFAULT_ID } from './algorithms.ts';

const FILE_MEBIBYTES = 1024;
const OPENSSL_FLAGS = { SHAKE256: '-shake256', 'SHA-512': '-sha512' };
const PRINT_MAX_RSS =
  'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

/** Wall-clock times of whole processes, in milliseconds. */
export interface LargeFile {
  hash: string;
  sign: number;
  verify: number;
  openssl: number;
  peakBytes: number;
}

/**
 * Runs one round, and returns the minimum of each new time and its entry in `previous`. Returns no
 * rows if `openssl` is not installed.
 */
export async function measureLargeFiles(previous: LargeFile[] = []): Promise<LargeFile[]> {
  if (!findExecutable('openssl')) return [];
  const cwd = mkdtempSync(join(tmpdir(), 'headsign-bench-'));
  let peakBytes = 0;
  async function runCli(commandLine: string) {
    const args = [
      '--import',
      PRINT_MAX_RSS,
      resolveFromRoot('dist/cli.js'),
      ...commandLine.split(' '),
    ];
    const kilobytes = /\d+\n$/.exec(await runCommand(process.execPath, args, { cwd }));
    peakBytes = Math.max(peakBytes, 1024 * Number(kilobytes));
  }
  try {
    const chunk = randomBytes(1 << 20);
    // The last write is flushed, so that write-back does not slow the first measurement.
    for (let i = 1; i <= FILE_MEBIBYTES; i++)
      appendFileSync(join(cwd, 'file'), chunk, { flush: i === FILE_MEBIBYTES });
    await runCli(`keygen --algorithm ${DEFAULT_ID} --no-encrypt --out a`);
    const rows: LargeFile[] = [];
    for (const [i, [hash, flag]] of Object.entries(OPENSSL_FLAGS).entries()) {
      const timeCommand = async (
        name: 'sign' | 'verify' | 'openssl',
        run: () => Promise<unknown>,
      ) => {
        const start = performance.now();
        await run();
        return Math.min(performance.now() - start, previous[i]?.[name] ?? Infinity);
      };
      peakBytes = previous[i]?.peakBytes ?? 0;
      rows.push({
        hash,
        sign: await timeCommand('sign', () => runCli(`sign --key a.key --hash ${hash} file`)),
        openssl: await timeCommand('openssl', () =>
          runCommand('openssl', ['dgst', flag, 'file'], { cwd }),
        ),
        verify: await timeCommand('verify', () => runCli('verify --key a.pub file')),
        peakBytes,
      });
    }
    return rows;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
