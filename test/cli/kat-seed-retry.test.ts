// Tests the DRBG requests after a rejected key seed. No published record rejects a seed, so the
// scheme is a mock.
import { expect, test, vi } from 'vitest';
import { getConventions } from '../../src/families/nist.ts';
import { generateRecord } from '../../src/kat/generate.ts';
import { createDrbg } from '../../src/kat/drbg.ts';
import { toHex } from '../../src/kat/rsp.ts';

vi.mock('../../src/families/nist.ts');

test.each([
  [false, [3, 5, 3, 5], ([a, b, c, d]) => [a + b, c + d]],
  [true, [3, 3, 5], ([a, b, c]) => [a + '00'.repeat(5), b + '00'.repeat(5), b + c]],
])(
  'with retryFirstRequestOnly %s, the request lengths are %j',
  async (retryFirstRequestOnly, lengths, expected) => {
    vi.mocked(getConventions).mockReturnValue({
      seedRequestLengths: [3, 5],
      coinRequestLengths: [],
      retryFirstRequestOnly,
    });
    const seeds = [];
    const hazmat = {
      async keygen(_, seed) {
        if (seeds.push(toHex(seed)) === 1) throw Object.assign(Error(), { code: 'SEED_REJECTED' });
        return { publicKey: seed.slice(), secretKey: seed.slice() };
      },
      sign: async () => new Uint8Array(1),
      verify: async () => true,
    };
    const seed = new Uint8Array(48);
    const { sk } = await generateRecord(
      { hazmat, algorithm: { id: 'mock' } },
      0,
      seed,
      new Uint8Array(1),
    );

    const generateBytes = await createDrbg(seed);
    const outputs = [];
    for (const length of lengths) outputs.push(toHex(await generateBytes(length)));
    expect(seeds).toEqual(expected(outputs));
    expect(sk).toBe(seeds.at(-1));
  },
);
