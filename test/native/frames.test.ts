// Checks that native/api/frames.c and src/engine/frame.ts encode identical frames.
import { importSecretKey } from 'headsign';
import { expect, test } from 'vitest';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { ID, fromHex } from '../support/library.ts';

const data = Uint8Array.from({ length: 700 }, (_, i) => i % 251);
const sanitized = { ...nativeTargets.ref, preset: 'ref-sanitize-gcc' };

test.each(
  Object.entries({
    'ref, under the sanitizers,': sanitized,
    avx2: nativeTargets.avx2,
    m4: nativeTargets.m4,
  }),
)(
  '%s signs and verifies the frames of JavaScript, and rejects the same inputs',
  async (_, target) => {
    const lines = (await runTool(target, 'test-frames', [ID])).trim().split('\n');
    const [[, secret], ...signatures] = lines.map((line) => line.split(' = '));
    const { publicKey } = await importSecretKey(ID, fromHex(secret));
    const results = {};
    for (const [name, bytes] of signatures) {
      const [mode, length] = name.split(' ');
      const request = { signature: fromHex(bytes), context: data.subarray(0, Number(length)) };
      results[name] = await (mode === 'message'
        ? publicKey.verify({ ...request, message: data })
        : publicKey.verifyStream({ ...request, source: [data], hash: mode }));
    }
    const modes = ['message', 'SHAKE256', 'SHA-512'];
    const names = [0, 7, 255].flatMap((length) => modes.map((mode) => `${mode} ${length}`));
    expect(results).toEqual(Object.fromEntries(names.map((name) => [name, true])));
  },
);
