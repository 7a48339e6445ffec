// Tests the short list on a terminal, the full table for scripts, and the suggestions of `keygen`.
import { algorithms } from 'headsign';
import { expect, test } from 'vitest';
import { SHORT_LIST } from '../../src/short-list.ts';
import { DEFAULT_ALGORITHM, createErrorResult, createWorkspace } from './support.ts';

const { runCli, runOnTerminal } = createWorkspace();
const getTerminalOutput = async (args) =>
  (await runOnTerminal(`"$0" ${args}`)).screen.replaceAll('\r\n', '\n');

test('on a terminal, list prints the short list with its cautions, on one screen', async () => {
  const { stdout, stderr } = await runCli('list --short');
  expect(await getTerminalOutput('list')).toBe(stdout + stderr);

  const rows = [...stdout.matchAll(/^(\S+) +(\d) +(\d+) +(\d+)\n {4}(.*)$/gm)];
  expect(rows.map(([, ...cells]) => cells.join())).toEqual(
    SHORT_LIST.map(({ id, audience }) => {
      const { category, publicKeyBytes, maxSignatureBytes } = algorithms[id];
      return [id, category, publicKeyBytes, maxSignatureBytes, audience].join();
    }),
  );
  for (const { id } of SHORT_LIST) {
    const { caution } = algorithms[id];
    const line = stderr.split('\n').find((candidate) => candidate.split(/[ ,:]/).includes(id));
    expect(line?.replace(/^headsign: caution for [^:]+: /, ''), id).toBe(caution);
  }
  expect(stdout).toContain('"headsign list --all"');
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  expect((stdout + stderr).split('\n').length).toBeLessThanOrEqual(24);
});

test('in a pipe, list prints the full table even if the script runs on a terminal', async () => {
  const { stdout } = await runCli('list --all');
  expect(stdout.split('\n').slice(0, 2)).toEqual([
    'algorithm                       category  public key  secret key  max signature',
    'mirith-hypercube-Ia-fast               1         129         145           7877',
  ]);
  expect(stdout.split('\n')).toHaveLength(Object.keys(algorithms).length + 2);
  expect(await getTerminalOutput('list 2> /dev/null | cat')).toBe(stdout);
  expect(await getTerminalOutput('list --all 2> /dev/null')).toBe(stdout);
});

test('on a terminal, --json prints every algorithm and an operand selects its rows', async () => {
  expect(JSON.parse(await getTerminalOutput('list --json'))).toEqual(Object.values(algorithms));
  expect(await getTerminalOutput('list sofia')).toMatch(/^algorithm .*\nsofia-4-128 .* 126176\n$/);
});

test('--short --json prints each row with its audience', async () => {
  expect(JSON.parse((await runCli('list --short --json')).stdout)).toEqual(
    SHORT_LIST.map(({ id, audience }) => ({ ...algorithms[id], audience })),
  );
});

test.each(['list --short --all', 'list --short mirith'])('"%s" is rejected', async (line) => {
  expect(await runCli(line)).toEqual(createErrorResult(/only one of --short, --all and ID/));
});

test('the short list recommends the default of keygen for releases and tokens', async () => {
  const rows = JSON.parse((await runCli('list --short --json')).stdout);
  expect(rows.find(({ audience }) => audience.startsWith('Releases and tokens')).id).toBe(
    DEFAULT_ALGORITHM,
  );
});

test('a family name is case-insensitive', async () => {
  expect((await runCli('list SOFIA')).stdout).toMatch(/^algorithm .*\nsofia-4-128 .*\n$/);
});

test.each([
  ['MiRitH', /the family mirith; use mirith-hypercube-Ia-fast\+ed25519 or another id/],
  ['mqom+ed25519', /the family mqom; use mqom3-cat1-gf16-fast-ot\+ed25519 or another id/],
  ['rainier', /the family rainier; use an id of "headsign list rainier"/],
])('keygen --algorithm %s suggests only a recommended parameter set', async (name, hint) => {
  expect(await runCli(`keygen --out c --algorithm ${name}`)).toEqual(createErrorResult(hint));
});
