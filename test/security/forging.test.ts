// Compares the forging costs that the docs state with published figures.
import { expect, test } from 'vitest';
import { formatForgingCostTable, listForgingCosts } from '../../scripts/docs/forging-costs.ts';
import { allSets } from '../support/library.ts';

const costs = listForgingCosts(allSets);
const getFamilyCosts = (name) => costs.filter(({ family }) => family === name);
const isBelowTarget = ({ costBits, targetBits }) => costBits < targetBits;

test('a family without a formula is an error', () => {
  expect(costs.map(({ id }) => id)).toEqual(allSets.map(({ id }) => id));
  expect(() => listForgingCosts([{ id: 'other-128', family: 'other', category: 1 }])).toThrow(
    'The family "other" has no forging formula',
  );
});

test("Mesquite's costs equal the published ones", () => {
  const exponents = getFamilyCosts('mesquite').map(({ costBits }) => costBits.toFixed(2));
  expect(exponents).toEqual(['128.16', '128.05', '192.03', '192.09', '256.14', '256.11']);
});

test("FAEST's costs equal those of the report FAEST-6", () => {
  const expectedByCategory = { 1: '125.19', 3: '189.19', 5: '253.19' };
  const faestSets = allSets.filter(({ family }) => family === 'faest');
  expect(faestSets).toHaveLength(12);
  expect(getFamilyCosts('faest').map(({ costBits }) => costBits.toFixed(2))).toEqual(
    faestSets.map(({ category }) => expectedByCategory[category]),
  );
});

// The report FAEST-6 also states this equation for MQOM's parameters.
test("MQOM's parameters satisfy tau log2(N / 2) + w = lambda", () => {
  const margins = getFamilyCosts('mqom').map(({ costBits, targetBits }) => costBits - targetBits);
  expect(margins).toEqual(Array(18).fill(0));
});

// ePrint 2017/680 claims 128 bits against a quantum forger. Grover's search halves the exponent.
test("SOFIA's cost is twice the 128 bits that its paper claims against a quantum forger", () => {
  expect(getFamilyCosts('sofia').map(({ costBits }) => Math.floor(costBits))).toEqual([256]);
});

test('apart from FAEST, only two Banquet sets are below the level that their authors claim', () => {
  const shortfalls = costs.filter((cost) => cost.family !== 'faest' && isBelowTarget(cost));
  expect(shortfalls.map(({ id, costBits }) => [id, costBits.toFixed(1)])).toEqual([
    ['banquet-aes-128-n255', '127.9'],
    ['banquet-emaes-128-n255', '127.9'],
  ]);
});

// FAEST-6 finds that FAEST meets its categories in gate count, since a Keccak call costs 4 to 5 AES
// calls.
test('apart from FAEST, a caution states the cost exactly if it is below the target', () => {
  for (const [index, cost] of costs.entries()) {
    const statedBits = /forging costs 2\^([\d.]+),/.exec(allSets[index].caution)?.[1];
    const needsCaution = cost.family !== 'faest' && isBelowTarget(cost);
    expect(statedBits, cost.id).toBe(needsCaution ? cost.costBits.toFixed(1) : undefined);
  }
});

test('formatForgingCostTable lists the costs below their target, and groups equal ones', () => {
  const table = formatForgingCostTable([
    { id: 'a-1', family: 'a', costBits: 125.193, targetBits: 128 },
    { id: 'a-2', family: 'a', costBits: 128, targetBits: 128 },
    { id: 'a-3', family: 'a', costBits: 125.193, targetBits: 128 },
    { id: 'b-1', family: 'b', costBits: 191.9, targetBits: 192 },
  ]);
  expect(table.split('\n')).toEqual([
    '| Parameter sets | Cost     | Target |',
    '| -------------- | -------- | ------ |',
    '| `a-1`, `a-3`   | 2^125.19 | 2^128  |',
    '| `b-1`          | 2^191.90 | 2^192  |',
  ]);
});
