// npm run fuzz [-- NAME... --seconds N --seed N]: runs each fuzzer, by default for ten minutes.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { listFuzzers } from './lib/fuzzers.ts';
import {
  createChoiceError,
  mapItemsConcurrently,
  runMain,
  getErrorMessage,
} from './lib/process.ts';

await runMain(async () => {
  const { values, positionals } = parseArgs({
    options: {
      seconds: { type: 'string', default: '600' },
      seed: { type: 'string', default: String(randomInt(1, 1e9)) },
    },
    allowPositionals: true,
  });
  for (const [name, value] of Object.entries(values)) {
    if (!/^[1-9]\d{0,8}$/.test(value)) {
      throw new Error(`--${name} is "${value}"; expected an integer from 1 to 999999999`);
    }
  }
  const options = { seconds: Number(values.seconds), seed: Number(values.seed) };
  const fuzzers = await listFuzzers();
  const unknown = positionals.find((name) => !fuzzers.has(name));
  if (unknown !== undefined) throw createChoiceError('fuzzer', unknown, fuzzers.keys());

  console.log(`Seed ${options.seed}, ${options.seconds} seconds each`);
  const passed = await mapItemsConcurrently(
    positionals.length > 0 ? positionals : [...fuzzers.keys()],
    async (name) => {
      try {
        console.log(`${name}: no failure in ${await fuzzers.get(name)!(options)}`);
        return true;
      } catch (error) {
        console.error(`${name}: ${getErrorMessage(error)}`);
        return false;
      }
    },
  );
  return passed.every(Boolean) ? 0 : 1;
});
