// Links the installed C library into other programs.
import { readFileSync, writeFileSync } from 'node:fs';
import * as hazmat from 'headsign/hazmat';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildPreset } from '../../scripts/lib/native.ts';
import { resolveFromCache, resolveFromRoot } from '../../scripts/lib/paths.ts';
import { runCommand } from '../../scripts/lib/process.ts';
import { familySets, toHex, ID, getModuleSizes, encodeUtf8 } from '../support/library.ts';
import { createScratchDirectory } from '../support/scratch.ts';

const cwd = createScratchDirectory();
const runShell = (line) =>
  runCommand('sh', ['-ec', line], {
    cwd,
    env: { ...process.env, PKG_CONFIG_PATH: `${cwd}/prefix/lib/pkgconfig` },
  });

const PROGRAM = resolveFromRoot('test/native/programs/every-call.c');
const XKCP = resolveFromCache('xkcp-0.0.5/xkcp-sys/XKCP/lib');
const CC = `cc -std=c11 -Wall -Wextra -Werror ${PROGRAM}`;
const LIBRARY = '$(pkg-config --cflags --libs headsign)';
const CALLS =
  'nist_keypair nist_sign nist_open keygen public_key check_public_key expand_key sign verify hazmat_prepare hazmat_sign_prepared hazmat_sign';
const mapCallsToStatus = (status) =>
  Object.fromEntries(CALLS.split(' ').map((call) => [call, status]));

/** Returns the lines that every-call.c prints, keyed by their first word. */
const runAndParseOutput = async (command) =>
  Object.fromEntries(
    [...(await runShell(command)).matchAll(/^(\S+) (.*)$/gm)].map((m) => m.slice(1)),
  );

/** The expected output, computed with the WebAssembly module. */
let expected;

beforeAll(async () => {
  await runCommand('cmake', ['--install', await buildPreset('avx2'), '--prefix', `${cwd}/prefix`]);
  await runShell(`${CC} ${LIBRARY} -o every-call`);
  const sizes = getModuleSizes({ id: ID, family: 'mirith' });
  const { publicKey, secretKey } = await hazmat.keygen(ID, new Uint8Array(sizes.seed).fill(1));
  const coins = new Uint8Array(sizes.coins).fill(2);
  expected = {
    ...mapCallsToStatus('0'),
    id: ID,
    family: 'mirith',
    category: '1',
    kernels: 'avx2',
    sizes: 'known',
    pk: toHex(publicKey),
    signature: toHex(await hazmat.sign(ID, secretKey, encodeUtf8('abc'), coins)),
    wiped: `${'00'.repeat(39)}07`,
  };
});

test('every call succeeds in a C11 program, with the results of the WebAssembly module', async () => {
  expect(await runAndParseOutput(`./every-call ${ID}`)).toMatchObject(expected);
});

test.each(['ref', 'avx2', 'neon', 'm4'])(
  'every global symbol of the %s archive has a prefix',
  async (preset) => {
    const archive = `${await buildPreset(preset, 'headsign')}/libheadsign.a`;
    const listing = await runCommand('readelf', ['--syms', '--wide', archive]);
    const names = [...listing.matchAll(/ (?:GLOBAL|WEAK) +\w+ +(?!UND)\w+ (\S+)$/gm)].map(
      (m) => m[1],
    );
    expect(names).toEqual(
      expect.arrayContaining(['headsign_sign', 'hs_KeccakP1600_Permute_24rounds']),
    );
    expect(names.filter((name) => !/^(headsign|hs)_/.test(name))).toEqual([]);
  },
);

test('the results are unchanged when a program links its own XKCP', async () => {
  // This Keccak implementation stores its state bit-interleaved; the library's Keccak does not.
  const own = `${XKCP}/low/KeccakP-1600/plain-32bits-inplace`;
  await runShell(
    `cc -w -c -I${XKCP}/common -I${XKCP}/low/common -I${own} ${own}/*.c -o own.o
     ${CC} own.o ${LIBRARY} -o with-xkcp`,
  );
  expect(await runShell('nm with-xkcp')).toMatch(/ T KeccakP1600_Permute_24rounds$/m);
  expect(await runAndParseOutput(`./with-xkcp ${ID}`)).toMatchObject(expected);
});

test('the archive links into a shared object, which exports only the public functions', async () => {
  await runShell(
    `cc -shared -Wl,-z,text,-z,defs,--whole-archive prefix/lib/libheadsign.a -Wl,--no-whole-archive -o libwhole.so
     ${CC} -Iprefix/include ./libwhole.so -o shared`,
  );
  expect(await runAndParseOutput(`./shared ${ID}`)).toMatchObject(expected);
  const exported = (await runShell('nm -D --defined-only -j libwhole.so')).trim().split('\n');
  const header = await runShell('cat prefix/include/headsign.h prefix/include/headsign_hazmat.h');
  expect(exported.sort()).toEqual([...new Set(header.match(/\bheadsign_\w+(?=\()/g))].sort());
});

test('the headers link from C++', async () => {
  writeFileSync(
    `${cwd}/main.cpp`,
    `#include <headsign.h>
     #include <headsign_hazmat.h>
     #include "api.h"
     extern "C" int randombytes(unsigned char *x, unsigned long long n) { while (n--) x[n] = 1; return 0; }
     static unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sm[CRYPTO_BYTES + 1];
     int main() {
       unsigned long long length;
       if (crypto_sign_keypair(pk, sk) || crypto_sign(sm, &length, sm, 1, sk)) return 1;
       if (crypto_sign_open(sm, &length, sm, length, pk)) return 2;
       if (headsign_hazmat_prepare(nullptr, sm, 0, sk, 0, pk, 0) != HEADSIGN_INVALID_ARGUMENT) return 3;
       return headsign_check_public_key(headsign_find(CRYPTO_ALGNAME), pk, sizeof pk);
     }`,
  );
  const output = await runShell(
    `prefix/bin/headsign-kat ${ID} --api-header > api.h
     clang-22 -x c++ -Wall -Wextra -Wpedantic -Werror -Iprefix/include -c main.cpp
     cc -I. main.o $(pkg-config --variable=nistsource headsign) ${LIBRARY} -o cpp
     ./cpp; echo ran`,
  );
  expect(output).toBe('ran\n');
});

test.each(
  ['gcc', 'clang-22'].flatMap((compiler) =>
    ['c11', 'c23', 'c++11', 'c++26'].map((standard) => [compiler, standard]),
  ),
)('%s -std=%s compiles the headers, and warns about every ignored status', async (...build) => {
  const [compiler, standard] = build;
  const headers = ['headsign.h', 'headsign_hazmat.h', 'headsign_crypto_sign.h'];
  const includes = headers.map((name) => `#include <${name}>\n`).join('');
  const declarations = await runShell(`cd prefix/include; cat ${headers.join(' ')}`);
  const calls = [...declarations.matchAll(/\b(?:headsign_status|int)\s+(\w+)\(([^;]*)\);/g)].map(
    ([, name, parameters]) => {
      const types = parameters.split(',').map((parameter) => parameter.trim());
      const args = types.map((_, i) => `${name}_${i}`);
      const externs = types.map((type, i) => `extern ${type.replace(/\w+$/, args[i])};`);
      return `${externs.join(' ')} void call_${name}(void) { ${name}(${args.join()}); }\n`;
    },
  );
  expect(calls.length).toBeGreaterThanOrEqual(22);
  const compileSource = (source, flags) => {
    writeFileSync(`${cwd}/unit.c`, source);
    const language = standard.replace(/\d+/, '');
    return runShell(
      `${compiler} -x ${language} -std=${standard} ${flags} -Iprefix/include -c unit.c 2>&1`,
    );
  };
  expect(await compileSource(includes, '-Wall -Wextra -Wpedantic')).toBe('');
  const warnings = await compileSource(includes + calls.join(''), '');
  expect(warnings.match(/\[-Wunused-result\]/g)).toHaveLength(calls.length);
});

test('the crypto_sign shim of faest3-256f lets a thread with a small stack start', async () => {
  writeFileSync(
    `${cwd}/threads.c`,
    `#include <pthread.h>
     #include <stddef.h>
     #include "api.h"
     _Static_assert(HEADSIGN_NIST_WORKSPACE_BYTES > 1 << 20, "exceeds the stack");
     int randombytes(unsigned char *x, unsigned long long n) { while (n--) x[n] = n * 4; return 0; }
     static unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
     static void *sign(void *sm) {
       unsigned long long length;
       return crypto_sign(sm, &length, pk, 1, sk) || crypto_sign_open(sm, &length, sm, length, pk) ? sm : NULL;
     }
     int main(void) {
       static unsigned char sm[2][CRYPTO_BYTES + 1];
       pthread_t threads[2];
       pthread_attr_t attributes;
       void *failure;
       if (crypto_sign_keypair(pk, sk)) return 1;
       if (pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, 1 << 17)) return 2;
       for (int i = 0; i < 2; i++) if (pthread_create(&threads[i], &attributes, sign, sm[i])) return 3;
       for (int i = 0; i < 2; i++) if (pthread_join(threads[i], &failure) || failure) return 4;
     }`,
  );
  const output = await runShell(
    `prefix/bin/headsign-kat faest3-256f --api-header > api.h
     cc -std=c11 -Wall -Wextra -Werror -I. threads.c $(pkg-config --variable=nistsource headsign) ${LIBRARY} -o threads
     ./threads; echo ran`,
  );
  expect(output).toBe('ran\n');
});

describe('on a processor without AVX2', () => {
  const QEMU_WITHOUT_AVX2 = 'qemu-x86_64 -cpu Nehalem';

  test.each(familySets)(
    'every call on $id returns HEADSIGN_UNSUPPORTED',
    async ({ id, family }) => {
      expect(await runAndParseOutput(`${QEMU_WITHOUT_AVX2} ./every-call ${id}`)).toMatchObject({
        ...mapCallsToStatus('-7'),
        id,
        family,
        kernels: 'none',
        wiped: expected.wiped,
      });
    },
  );

  test.each(['1', '--api-header'])(
    'headsign-kat ID %s reports the unsupported processor',
    async (argument) => {
      const output = await runShell(
        `${QEMU_WITHOUT_AVX2} prefix/bin/headsign-kat ${ID} ${argument} 2>&1 || echo $?`,
      );
      expect(output).toMatch(/^mirith\S+ .*processor.*\n1\n$/);
    },
  );
});

test('headsign-kat prints its usage, and lists its algorithms', async () => {
  const help = await runShell('prefix/bin/headsign-kat --help');
  expect(help).toMatch(/^usage: [^]*--api-header[^]*--low-memory/);
  expect(await runShell('prefix/bin/headsign-kat --what 2>&1 || echo $?')).toBe(`${help}2\n`);
  expect((await runShell('prefix/bin/headsign-kat --list')).split('\n')).toContain(ID);
});

test('the installed NOTICE contains the license terms of brg_endian.h', () => {
  const [, terms] = /-{70}\s+([^]*?)\s+-{70}/.exec(
    readFileSync(`${XKCP}/common/brg_endian.h`, 'utf8'),
  );
  expect(terms).toMatch(/^Copyright/);
  expect(readFileSync(`${cwd}/prefix/share/doc/headsign/NOTICE`, 'utf8')).toContain(
    terms.replaceAll('\r', ''),
  );
});
