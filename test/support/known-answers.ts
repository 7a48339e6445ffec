// Defines the known-answer tests that the default and the long test suites share.
import { writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { test } from 'vitest';
import { getExpectedDigest, generateRspText, computeSha256Hex } from '../../scripts/kat/targets.ts';
import { nativeTargets, runTool } from '../../scripts/lib/native.ts';
import { fromHex, getVectors } from './library.ts';
import { createScratchDirectory } from './scratch.ts';

export function defineDigestTests(cases, records) {
  test.concurrent.for(cases)(
    `$target prints the ${records}-record digest of $id`,
    async ({ target, id }, { expect }) => {
      expect(computeSha256Hex(await generateRspText(target, id, records))).toBe(
        getExpectedDigest(id, records),
      );
    },
  );
}

/** `maxRecords` limits the records of each parameter set. */
export function defineVectorTests(cases, maxRecords = Infinity) {
  const directory = createScratchDirectory();
  test.concurrent.for(cases)(
    "$target reproduces the authors' vectors of $id",
    async ({ target, id, set }, { expect }) => {
      const records = getVectors(set).slice(0, maxRecords);
      expect(records.length).toBeGreaterThan(0);
      for (const record of records) {
        const file = `${directory}/${target}-${id}`;
        writeFileSync(file, fromHex(record.seed + record.coins + record.message));
        const output = await runTool(nativeTargets[target], 'test-vector', [id, file]);
        const [publicKey, secretKey, signature] = output.toLowerCase().match(/(?<== )\w+/g);
        expect([publicKey, secretKey]).toEqual([record.publicKey, record.secretKey]);
        expect(createHash('sha256').update(fromHex(signature)).digest('hex')).toBe(
          record.signatureSha256,
        );
      }
    },
  );
}
