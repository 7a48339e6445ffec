// A Mesquite signature does not encode its length, so headsign_nist_open() tries each valid length.
import { expect, test } from 'vitest';
import { buildPreset } from '../../scripts/lib/native.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { MiB } from '../support/library.ts';

const [OK, INVALID_SIGNATURE, UNSUPPORTED] = [0, -1, -7];
/** The signature length limits in docs/formats/mesquite.md. */
const [MAX_MESSAGE_BYTES, MAX_HASH_COUNT] = [65_536, 2_700];

const program = `${await buildPreset('ref', 'test-mesquite-open')}/test-mesquite-open`;
const openSignedMessage = async (id, bytes, state) =>
  JSON.parse(await runCommand(program, [id, `${bytes}`, state]));

test('opens a message of the maximum length', async () => {
  expect(await openSignedMessage('mesquite-I-fast', MAX_MESSAGE_BYTES, 'intact')).toMatchObject({
    status: OK,
    opened: true,
  });
});

test('rejects a longer message without hashing it, while detached verification still works', async () => {
  const rejected = { status: UNSUPPORTED, hashCount: 0, opened: false };
  expect(await openSignedMessage('mesquite-I-fast', MiB, 'intact')).toEqual({
    ...rejected,
    detached: OK,
  });
  expect(await openSignedMessage('mesquite-I-fast', MiB, 'corrupted')).toEqual({
    ...rejected,
    detached: INVALID_SIGNATURE,
  });
});

test.each(['I', 'III', 'V'].flatMap((level) => [`${level}-fast`, `${level}-compact`]))(
  'mesquite-%s rejects a corrupted signed message within the documented hash count',
  async (name) => {
    // With a 6,000-byte message, the signed message is long enough for every signature length.
    const { status, hashCount, opened } = await openSignedMessage(
      `mesquite-${name}`,
      6_000,
      'corrupted',
    );
    expect({ status, opened }).toEqual({ status: INVALID_SIGNATURE, opened: false });
    expect(hashCount).toBeGreaterThan(1_000);
    expect(hashCount).toBeLessThanOrEqual(MAX_HASH_COUNT);
  },
);
