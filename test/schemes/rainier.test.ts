import { createHash } from 'node:crypto';
import { algorithms } from 'headsign/rainier';
import { describe, expect, test } from 'vitest';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { BUILDS, readModuleBytes, encodeUtf8 } from '../support/library.ts';
import {
  createLayout,
  defineAbsentSiblingTests,
  defineFieldTests,
  defineKeyTests,
  defineTagTests,
  defineBaselineTests,
} from './mpc.ts';

/** SHA-256 of the round constants and the matrices' columns in the authors' code. */
const CONSTANTS = {
  'rainier3-128-n16': '8a327c733694b8780a7b41787352962aba930d658d9c2a084f24597b108f6940',
  'rainier4-128-n16': 'b99f078e9f3d9e352cb1e7b71e85a0ee3c8c3c39282412be8953cca9d3842282',
  'rainier3-192-n16': 'a4df2f030aece3e02bbba3a3431e62e6a903101283101634929fef75acb6afbd',
  'rainier4-192-n16': 'c7229d7c2b74ad214a2b4d96e2ad7e7a1bc30a2e04c5461551c0a97eef025dec',
  'rainier3-256-n16': '336681a055134c5bfd07d70019d3a57b30aa5cdc9544e3af0fb3f7bfafcc054a',
  'rainier4-256-n16': 'd32c799b7edb29e2773bf62264920ed1ba1a42ab2d7d1c89ba00b41901c494bb',
};

test('has 42 parameter sets, whose categories match their block sizes', () => {
  const sets = Object.values(algorithms);
  expect(sets).toHaveLength(42);
  for (const { id, category } of sets)
    expect(category).toBe({ 128: 1, 192: 3, 256: 5 }[id.split('-')[1]]);
});

describe.each(BUILDS)('the %s module', (build) => {
  test.each(Object.entries(CONSTANTS))("derives RAIN's constants for %s", (id, digest) => {
    const module = new WebAssembly.Module(readModuleBytes('rainier', build));
    const wasm = new WebAssembly.Instance(module).exports;
    wasm.memory.grow(4);
    const memory = new Uint8Array(wasm.memory.buffer);
    const idOffset = wasm.heap_base();
    memory.set(encodeUtf8(`${id}\0`), idOffset);
    const algorithm = wasm.find(idOffset);
    const [key, expanded] = [idOffset + 64, idOffset + 128];
    const end = expanded + wasm.size(algorithm, 5);
    expect(wasm.expand(algorithm, expanded, key, end)).toBe(0);
    expect(createHash('sha256').update(memory.subarray(expanded, end)).digest('hex')).toBe(digest);
  });
});

const createRainierLayout = (r, parties, tau) =>
  createLayout(`rainier${r}-128-n${parties}`, tau, {
    keyOffset: 16,
    inverseOffsets: 16 * r,
    productOffsets: 16 * (r + 1),
    alpha: 16,
    beta: 16,
  });

defineFieldTests(createRainierLayout(4, 16, 33));
defineAbsentSiblingTests(createRainierLayout(4, 31, 27), 30, [0]);
defineAbsentSiblingTests(createRainierLayout(3, 57, 23), 56, [0, 1, 2]);
defineKeyTests('rainier', ['rainier4-128-n8', 'rainier3-192-n16', 'rainier4-256-n16']);
defineBaselineTests(['rainier4-128-n16', 'rainier3-192-n16']);
defineTagTests([8, 16, 31, 57, 107, 256].map((parties) => `rainier4-128-n${parties}`));

test('resamples R only at an excluded point, and checks every byte of h1 and h2', async () => {
  const ids = ['rainier4-128-n16', 'rainier3-192-n16'];
  expect(await runTool(nativeTargets.avx2, 'test-provers', ids)).toMatch(/^\d+ checks passed/);
});

test('the low-memory mode, which simulates 920 parties twice, produces the same signature', async () => {
  const runKat = (...flags) =>
    runTool(nativeTargets.avx2, 'headsign-kat', [...flags, 'rainier4-128-n920', '1']);
  expect(await runKat('--low-memory')).toBe(await runKat());
});
