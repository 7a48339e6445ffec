import { expect, test } from 'vitest';
import { createWorkspace } from './support.ts';

const FILE_COUNT = 10_000;

test('with default options, 10,000 files need under 150 MB and 64 file descriptors', async () => {
  const { runShell, writeFiles } = createWorkspace();
  // The files total 164 MB, so buffering all of them would exceed the RSS limit below.
  for (let i = 0; i < FILE_COUNT; i++) {
    writeFiles({ [`dist/${i % 20}/${i % 500}/${i}`]: String(i).padEnd(16_384) });
  }
  writeFiles({
    'rss.cjs': 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));',
  });
  const env = { HEADSIGN_PASSPHRASE: 'passphrase' };
  await runShell('"$0" keygen --out release', env);
  async function runWithinLimits(line) {
    const { stderr, ...result } = await runShell(
      `ulimit -n 64; node -r ./rss.cjs "$0" ${line}`,
      env,
    );
    expect(stderr).toMatch(/^\d+\n$/);
    expect(Number(stderr) * 1024).toBeLessThan(150e6);
    return result;
  }

  await runWithinLimits('sign --key release.key --manifest dist/SHA512SUMS dist');
  expect((await runShell('mv dist copy; cd copy; sha512sum --quiet -c SHA512SUMS')).status).toBe(0);
  const verify = 'verify --key release.pub --manifest copy/SHA512SUMS copy';
  expect(await runWithinLimits(verify)).toEqual({
    status: 0,
    stdout: 'copy/SHA512SUMS: valid\n  files: 10000 of 10000 listed\n',
  });
  writeFiles({ 'copy/19/499/9999': 'changed' });
  expect(await runWithinLimits(verify)).toEqual({
    status: 1,
    stdout: expect.stringMatching(/^copy\/19\/499\/9999: CHANGED.*\n.*FAILED: 1 of 10000 files\n$/),
  });
});
