import { algorithms } from 'headsign/mqom';
import { expect, test } from 'vitest';
import { getKatDigests } from './mqom-published.ts';

test.each(Object.keys(algorithms))(
  "avx2 matches the authors' digest of all 100 KAT records of %s",
  async (id) => {
    const { actual, expected } = await getKatDigests('avx2', id, 100);
    expect(actual).toBe(expected);
  },
);
