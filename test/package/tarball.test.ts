// Tests the packed library, installed in an empty project outside the checkout.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { resolveFromRoot } from '../../scripts/lib/paths.ts';
import { familySets, ID, readModuleBytes } from '../support/library.ts';
import { checkout, createAppDirectory, installPackage, project, writeFiles } from './installed.ts';

const root = resolveFromRoot();

const TSC = join(root, 'node_modules/typescript/bin/tsc');

const runCommandSync = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function runScript(name, source) {
  writeFileSync(join(project, name), source);
  return runCommandSync(project, process.execPath, name).trim();
}

const bundleSource = (contents, options) =>
  build({
    stdin: { contents, resolveDir: project },
    absWorkingDir: project,
    bundle: true,
    format: 'esm',
    write: false,
    ...options,
  });

beforeAll(installPackage);

test("the README's example runs", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'README.md'), 'utf8'));
  expect(runScript('readme.mjs', example)).toBe('true');
});

test('npm installs no package other than headsign', () => {
  const names = readdirSync(join(project, 'node_modules'));
  expect(names.filter((name) => !name.startsWith('.'))).toEqual(['headsign']);
});

test('the CommonJS and the ESM copy recognise each other, and change no global', () => {
  const output = runScript(
    'both.cjs',
    `(async () => {
    // Node loads undici for its first MessageEvent, and undici registers its dispatcher as a global.
    new MessageEvent('message');
    const globals = Reflect.ownKeys(globalThis).length;
    const cjs = require('headsign');
    const esm = await import('headsign/mirith');
    const { publicKey, secretKey } = await cjs.generateKeyPair('${ID}');
    const message = Buffer.from('both');
    const signature = await secretKey.sign(message);
    const key = await esm.importPublicKey(publicKey.toJwk());
    console.log(JSON.stringify({
      twoCopies: cjs.HeadsignError !== esm.HeadsignError,
      pooled: await (await import('headsign/workers')).createPool().sign(secretKey, message)
        .then((signature) => require('headsign/workers').createPool().verify(key, { message, signature })),
      verified: await key.verify({ message, signature }),
      hazmat: await require('headsign/hazmat').verify('${ID}', key.toBytes(), message, signature),
      token: await require('headsign/jose').verifyJwt(key, await (await import('headsign/jose')).signJwt(secretKey, {}, { expiresIn: 60 }))
        .then((verified) => verified.key === key),
      file: await (await import('headsign/files')).signFile(secretKey, [message])
        .then((signature) => require('headsign/files').verifyFile(key, { source: [message], signature }))
        .then((verified) => verified.key === key),
      keys: esm.isSecretKey(secretKey) && cjs.isPublicKey(key),
      errors: await cjs.generateKeyPair('').catch((error) => error instanceof esm.HeadsignError),
      globals: Reflect.ownKeys(globalThis).length === globals,
    }));
  })();`,
  );
  expect(JSON.parse(output)).toEqual({
    twoCopies: true,
    pooled: true,
    verified: true,
    hazmat: true,
    token: true,
    file: true,
    keys: true,
    errors: true,
    globals: true,
  });
});

test('headsign/wasm/* resolves to the WebAssembly modules', () => {
  const path = runScript(
    'wasm.cjs',
    "console.log(require.resolve('headsign/wasm/mirith-simd.wasm'))",
  );
  expect(readFileSync(path).equals(readModuleBytes('mirith', 'simd'))).toBe(true);
});

test("ESM and CommonJS programs type-check, including the first release's", () => {
  const source = `
    import { algorithms, generateKeyPair, importPublicKey, type PublicKey } from 'headsign/mirith';
    import type { SecretKey } from 'headsign';
    import { keygen } from 'headsign/hazmat';
    import { createPool } from 'headsign/workers';
    import { importKeySet } from 'headsign';
    import { signFile, verifyFile } from 'headsign/files';
    import { exportKeySet, signJwt, verifyJwt } from 'headsign/jose';
    export async function signRelease(source: Blob): Promise<'${ID}+ed25519'> {
      const { publicKey, secretKey } = await generateKeyPair('${ID}+ed25519');
      const keys = await importKeySet(await exportKeySet([publicKey]), { algorithms: [publicKey.algorithm] });
      await verifyJwt(keys, await signJwt(secretKey, { sub: 'me' }, { expiresIn: 60, pool: createPool() }));
      // @ts-expect-error: not a secret key
      await signJwt(publicKey, {});
      const signature = await signFile(secretKey, source, { comment: 'mine' });
      return (await verifyFile([publicKey], { source, signature })).key.algorithm;
    }
    export async function useKeysAndPool(): Promise<unknown[]> {
      const secretKey: SecretKey = (await generateKeyPair('${ID}')).secretKey;
      const key: PublicKey = await importPublicKey(secretKey.publicKey.toJwk());
      const signature = await secretKey.signStream(new Blob([key.toBytes()]).stream());
      const pool = createPool({ createWorker: () => new Worker('worker.js') });
      const pooled = await pool.sign((await pool.generateKeyPair('${ID}')).secretKey, signature);
      for (const bytes of [signature, pooled, key.toBytes(), secretKey.toBytes()]) {
        await fetch('/', { method: 'POST', body: bytes });
        await crypto.subtle.digest('SHA-256', await new Blob([bytes]).arrayBuffer());
        await crypto.subtle.digest('SHA-256', bytes);
      }
      // @ts-expect-error: not a secret key
      await pool.sign(key, signature);
      // @ts-expect-error: not an id
      await keygen('mirith-Ia-shortest', signature);
      // @ts-expect-error: not bytes
      await secretKey.sign('text');
      return [algorithms[key.algorithm].category];
    }`;
  const first = readFileSync(join(root, 'test/package/programs/first-release.ts'), 'utf8');
  const files = {
    'types.mts': source,
    'types.cts': source,
    'first.mts': first,
    'first.cts': first,
  };
  writeFiles(project, files);
  const flags = [
    '--strict',
    '--exactOptionalPropertyTypes',
    '--noEmit',
    '--module',
    'node16',
    '--target',
    'es2022',
  ];
  const { status, stdout } = spawnSync(process.execPath, [TSC, ...flags, ...Object.keys(files)], {
    cwd: project,
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test('a Node project compiles against every entry point without DOM types or skipLibCheck', () => {
  const imports = readdirSync(join(root, 'src/entries')).map(
    (file, i) =>
      `export * as e${i} from '${`headsign/${parse(file).name}`.replace('/index', '')}';`,
  );
  const compilerOptions = {
    lib: ['esnext'],
    module: 'nodenext',
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
    strict: true,
    noEmit: true,
  };
  const cwd = createAppDirectory({
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'main.mts': `${imports.join('\n')}
      import { generateKeyPair } from 'headsign';
      import { prepareSigner } from 'headsign/hazmat';
      import { createPool } from 'headsign/workers';
      await using pool = createPool();
      using secretKey = (await generateKeyPair('${ID}')).secretKey;
      using signer = await prepareSigner(secretKey);`,
  });
  const { status, stdout } = spawnSync(process.execPath, [TSC], { cwd, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

const findInlinedFamilies = (code) =>
  familySets
    .map(({ family }) => family)
    .filter((family) => code.includes(readModuleBytes(family, 'simd').toString('hex')));

test.each(familySets)('the entry point of $family bundles alone', async ({ family }) => {
  const { outputFiles, warnings } = await bundleSource(`export * from 'headsign/${family}'`);
  expect(warnings).toEqual([]);
  expect(findInlinedFamilies(outputFiles[0].text)).toEqual([family]);
});

test.each(familySets.map(({ family }) => ({ family, kB: { mqom: 50, faest: 60 }[family] ?? 45 })))(
  'a minified bundle of $family is at most $kB kB gzipped',
  async ({ family, kB }) => {
    const { outputFiles } = await bundleSource(`export * from 'headsign/${family}'`, {
      minify: true,
    });
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(1000 * kB);
  },
);

test.each([
  ['jose', 8000],
  ['files', 6000],
  ['http', 8000],
  ['pem', 8000],
])(
  'headsign/%s contains no WebAssembly, and is at most %i bytes gzipped',
  async (entry, maxBytes) => {
    const { outputFiles, warnings } = await bundleSource(`export * from 'headsign/${entry}'`, {
      minify: true,
      external: ['http-message-sig'],
    });
    expect(warnings).toEqual([]);
    expect(outputFiles[0].text).not.toContain('WebAssembly.');
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(maxBytes);
  },
);

test.each(['headsign', 'headsign/workers', 'headsign/hazmat'])(
  'with code splitting, %s has a separate chunk for each family',
  async (entry) => {
    const options = { splitting: true, outdir: 'split' };
    const { outputFiles } = await bundleSource(`export * from '${entry}'`, options);
    expect(
      findInlinedFamilies(outputFiles.find(({ path }) => path.endsWith('stdin.js')).text),
    ).toEqual([]);
    const inlined = outputFiles.map(({ text }) => findInlinedFamilies(text).join()).filter(Boolean);
    expect(inlined.sort()).toEqual(familySets.map(({ family }) => family).sort());
  },
);

test.each([
  ['workerd', ''],
  ['edge-light', '?module'],
])('under %s, the host compiles the .wasm files', async (condition, suffix) => {
  const imported = [];
  const host = {
    name: 'host',
    setup(bundler) {
      bundler.onLoad({ filter: /\.wasm$/ }, (file) => {
        imported.push(file.path.split(/[\\/]/).at(-1) + file.suffix);
        const bytes = `Buffer.from('${readFileSync(file.path, 'base64')}', 'base64')`;
        return { contents: `export default new WebAssembly.Module(${bytes})` };
      });
    },
  };
  const { outputFiles } = await bundleSource(
    `import { generateKeyPair } from 'headsign/mirith';
     WebAssembly.compile = WebAssembly.Module = undefined;
     const { publicKey, secretKey } = await generateKeyPair('${ID}');
     const message = new Uint8Array(3);
     console.log(await publicKey.verify({ message, signature: await secretKey.sign(message) }));`,
    { conditions: [condition], plugins: [host] },
  );
  expect(imported).toEqual([`mirith-simd.wasm${suffix}`]);
  const options = { conditions: [condition], external: ['*.wasm', '*.wasm?module'] };
  const importsScalarModule = async (entry) =>
    (await bundleSource(`export * from '${entry}'`, options)).outputFiles[0].text.includes(
      '-scalar.wasm',
    );
  expect([
    await importsScalarModule('headsign'),
    await importsScalarModule('headsign/hazmat'),
  ]).toEqual([false, true]);
  // Next.js rejects edge runtime code that references the functions matched below.
  const everything = await bundleSource(
    ['', '/hazmat', '/jose', '/files']
      .map((entry, i) => `export * as e${i} from 'headsign${entry}';`)
      .join(''),
    { conditions: [condition], external: ['*.wasm', '*.wasm?module'], minify: true },
  );
  expect(everything.outputFiles[0].text.match(/WebAssembly\.(compile|Module)\(/)).toBeNull();
  expect(runScript(`${condition}.mjs`, outputFiles[0].text)).toBe('true');
});

test('npm start signs a file, verifies it and rejects an altered copy', () => {
  writeFileSync(join(checkout, 'empty'), '');
  for (const [args, file] of [
    [[], 'LICENSE'],
    [['empty'], 'empty, 0 bytes'],
  ]) {
    const output = runCommandSync(checkout, 'npm', 'start', ...args);
    expect(output).toMatch(
      new RegExp(`file +${file}.*build +simd.*original +valid.*altered copy +rejected`, 's'),
    );
  }
  expect(spawnSync('npm', ['start', 'missing'], { cwd: checkout }).status).toBe(2);
});
