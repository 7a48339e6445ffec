// Tests the benchmark's statistics on synthetic times.
import { expect, test } from 'vitest';
import { formatComparison } from '../../bench/against.ts';
import { formatOverheadTable } from '../../bench/report.ts';
import { mergeMinimumTimes } from '../../bench/resume.ts';
import { selectMedianOverhead, summarizeSamples } from '../../bench/sample.ts';

test('summarizeSamples reduces signEach to the mean of the per-message minima', () => {
  const { sign, verify } = summarizeSamples([
    { signEach: [1, 9, 30], verify: [4, 3] },
    { signEach: [7, 3, 8], verify: [6] },
  ]);
  expect([sign.ms, verify.ms]).toEqual([4, 3]);
});

test('formatComparison marks a median ratio above 1.03, regardless of one outlier pair', () => {
  const createPair = (current, baseline) => ({
    current: { sign: current },
    baseline: { sign: baseline },
  });
  const createRow = (name, sign) => ({
    name,
    runner: 'ref',
    pairs: [createPair(sign, 2), createPair(2 * sign, 4), createPair(9, 1.5)],
  });
  const text = formatComparison('main', [
    createRow('same', 2.05),
    createRow('slow', 2.07),
    createRow('fast', 1),
  ]);
  expect(text.match(/\d\.\d{3} \(.*?\)( SLOWER)?/g)).toEqual([
    '1.025 (2.05)',
    '1.035 (2.07) SLOWER',
    '0.500 (1.00)',
  ]);
  expect(text).toContain('1 of 3 rows');
});

test('formatOverheadTable limits a hybrid to the sum of its components plus 10%', () => {
  const createRow = (wholeMs) => ({ algorithm: 'a', call: 'sign', wholeMs, partsMs: [3, 1] });
  const text = formatOverheadTable({ overheads: { node: [createRow(4.3), createRow(4.5)] } });
  expect(text.match(/met|MISSED/g)).toEqual(['met', 'MISSED']);
});

test('selectMedianOverhead returns the trial with the median ratio of wholeMs to partsMs', () => {
  const createTrial = (wholeMs, part) => ({ wholeMs, partsMs: [part] });
  const trials = [
    createTrial(21, 10),
    createTrial(20, 20),
    createTrial(42, 40),
    createTrial(22, 20),
    createTrial(10, 20),
  ];
  expect(selectMedianOverhead(trials)).toEqual(createTrial(42, 40));
});

test("mergeMinimumTimes keeps each operation's minimum, and leaves other rows unchanged", () => {
  const createRow = (runner, sign, verify) => ({
    algorithm: 'a',
    runner,
    sign: { ms: sign },
    verify: { ms: verify },
  });
  const rows = [createRow('ref', 5, 2), createRow('avx2', 9, 9)];
  for (const row of [createRow('ref', 4, 3), createRow('peer', 1, 1)]) mergeMinimumTimes(rows, row);
  expect(rows).toEqual([createRow('ref', 4, 2), createRow('avx2', 9, 9), createRow('peer', 1, 1)]);
});
