// npm run kat:check -- FILE.rsp: the exit status is 0 if the file matches, 1 if it differs and 2 on
// an error.
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { checkRsp, formatCheckResult } from '../src/kat/check.ts';
import { MAX_RSP_BYTES, parseRsp } from '../src/kat/rsp.ts';
import { resolveAlgorithm } from './kat/targets.ts';
import { loadBuiltPackage } from './lib/built.ts';
import { runMain } from './lib/process.ts';

await runMain(async () => {
  const { values, positionals } = parseArgs({
    options: { algorithm: { type: 'string' } },
    allowPositionals: true,
  });
  if (positionals.length !== 1)
    throw new Error('usage: npm run kat:check -- FILE.rsp [--algorithm ID]');
  // npm runs scripts in the package root, and sets INIT_CWD to the caller's working directory.
  const path = resolve(process.env.INIT_CWD ?? '.', positionals[0]!);
  const file = parseRsp(await buffer(createReadStream(path, { end: MAX_RSP_BYTES })));
  const { headsign, hazmat } = await loadBuiltPackage();
  const algorithms = values.algorithm
    ? [await resolveAlgorithm(values.algorithm)]
    : Object.values(headsign.algorithms);
  const result = await checkRsp(file, algorithms, { hazmat, build: 'simd' });
  console.log(formatCheckResult(result, file));
  return result.difference ? 1 : 0;
});
