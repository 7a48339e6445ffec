// Tests a release workflow that runs the installed CLI.
import { expect, test } from 'vitest';
import { computeKeyId, createWorkspace } from './support.ts';

test('a script with no terminal signs with a protected hybrid key, and a key set verifies', async () => {
  const { runWithoutTerminal, readText, writeFiles } = createWorkspace();
  const passphrase = { HEADSIGN_PASSPHRASE: 'from the vault' };
  writeFiles({ 'dist/app.tgz': 'the app', 'dist/notes.txt': 'the notes' });
  const keygenResult = await runWithoutTerminal(
    `set -e; "$0" keygen --out release
    "$0" pubkey --format jwks --key a.pub --key release.pub > trusted.json`,
    passphrase,
  );
  expect(keygenResult.status).toBe(0);
  expect(readText('release.key')).toMatch(/^[\w-]+(\.[\w-]+){4}\n$/);

  const sign = 'npx --no -- headsign sign --key env:RELEASE_KEY --comment "app 1.2.3" dist/*';
  const signed = await runWithoutTerminal(sign, {
    ...passphrase,
    RELEASE_KEY: readText('release.key'),
  });
  expect(signed).toMatchObject({ status: 0 });

  const verify = '"$0" verify --json --key trusted.json dist/*';
  const valid = {
    valid: true,
    kid: await computeKeyId(readText('release.pub')),
    comment: 'app 1.2.3',
  };
  const accepted = await runWithoutTerminal(verify);
  expect([accepted.status, ...JSON.parse(accepted.stdout)]).toEqual([
    0,
    { file: 'dist/app.tgz', ...valid },
    { file: 'dist/notes.txt', ...valid },
  ]);
  writeFiles({ 'dist/app.tgz': 'another app' });
  const rejected = await runWithoutTerminal(verify);
  expect([rejected.status, JSON.parse(rejected.stdout)[0].reason]).toEqual([
    1,
    'INVALID_SIGNATURE',
  ]);
});
