import { cpSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { generateRspText } from '../../scripts/kat/targets.ts';
import { buildPreset } from '../../scripts/lib/native.ts';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const ID = 'mirith-hypercube-Ia-fast';
const cwd = createScratchDirectory();
const runShell = (line) =>
  runCommand('sh', ['-ec', line], {
    cwd,
    env: { ...process.env, PKG_CONFIG_PATH: `${cwd}/prefix/lib/pkgconfig` },
  });

beforeAll(async () => {
  await runCommand('cmake', ['--install', await buildPreset('avx2'), '--prefix', `${cwd}/prefix`]);
  cpSync(resolveFromRoot('native/example/sign.c'), `${cwd}/sign.c`);
});

test('the example builds with pkg-config', async () => {
  const output = await runShell(
    'cc -std=c11 -Wall -Wextra -Wvla -Werror sign.c $(pkg-config --cflags --libs headsign) -o sign; ./sign',
  );
  expect(output).toMatch(/^verified \d+ bytes on the avx/);
});

test('the example builds with find_package', async () => {
  writeFileSync(
    `${cwd}/CMakeLists.txt`,
    `cmake_minimum_required(VERSION 4.4)
     project(app C)
     find_package(headsign REQUIRED)
     add_executable(app sign.c)
     target_link_libraries(app headsign::headsign)`,
  );
  const output = await runShell(
    'cmake -G Ninja -B out -DCMAKE_PREFIX_PATH="$PWD/prefix"; cmake --build out; out/app',
  );
  expect(output).toMatch(/verified \d+ bytes/);
});

test("NIST's crypto_sign reproduces the first known-answer record", async () => {
  const record = await generateRspText('wasm-simd', ID, 1);
  const getField = (name) => record.match(new RegExp(`^${name} = (\\w+)`, 'm'))[1];
  const formatArray = (name) => `{${getField(name).replace(/../g, '0x$&,')}}`;
  cpSync(resolveFromRoot('native/tools'), `${cwd}/tools`, { recursive: true });
  writeFileSync(
    `${cwd}/nist.c`,
    `#include <stdio.h>
     #include <string.h>
     #include "api.h"
     #include "tools/drbg.h"
     static drbg generator;
     static unsigned char seed[] = ${formatArray('seed')}, m[] = ${formatArray('msg')}, out[CRYPTO_BYTES + 33];
     static unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sm[CRYPTO_BYTES + 33];
     int randombytes(unsigned char *x, unsigned long long n) { return drbg_fill(&generator, x, n); }
     int main(void) {
       unsigned long long smlen, mlen;
       drbg_init(&generator, seed);
       if (crypto_sign_keypair(pk, sk) || crypto_sign(sm, &smlen, m, sizeof m, sk)) return 1;
       if (crypto_sign_open(out, &mlen, sm, smlen, pk) || mlen != 33 || memcmp(out, m, 33)) return 2;
       for (int n = 0; n < 200; n++) if (!crypto_sign_open(out, &mlen, sm, n, pk)) return 3;
       if (!crypto_sign_open(out, &mlen, sm, smlen - 1, pk)) return 4;
       for (unsigned i = 0; i < smlen; i++) printf("%02X", sm[i]);
     }`,
  );
  const output = await runShell(
    `prefix/bin/headsign-kat ${ID} --api-header > api.h
     cc -Wall -Wextra -Wvla -Werror -I. nist.c tools/drbg.c $(pkg-config --variable=nistsource headsign) \\
       $(pkg-config --cflags --libs headsign) -o nist
     ./nist`,
  );
  expect(output).toBe(getField('sm'));
});
