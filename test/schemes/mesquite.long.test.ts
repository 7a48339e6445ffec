import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { concatBytes, fromHex } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';
import { hostTargets } from '../support/targets.ts';
import { messageLengthVectors, createMessage, computeShortDigest } from './mesquite-lengths.ts';

const directory = createScratchDirectory();

test.each([...hostTargets, 'neon'])('%s signs messages of 0 to 340 bytes', async (target) => {
  const file = `${directory}/${target}`;
  const digests = [];
  for (let length = 0; length <= 340; length++) {
    writeFileSync(file, concatBytes(fromHex(messageLengthVectors.seed), createMessage(length)));
    const output = await runTool(nativeTargets[target], 'test-vector', [
      messageLengthVectors.set,
      file,
    ]);
    digests.push(computeShortDigest(fromHex(output.match(/(?<== )\w+/g).at(-1))));
  }
  expect(digests).toEqual(messageLengthVectors.byLength);
});
