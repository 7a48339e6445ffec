// npm run lint:c [-- --fix] [PATH...]: runs clang-format and clang-tidy on the C files under each
// PATH, by default all of native/. With --fix, only formats the files.
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadBuiltPackage } from './lib/built.ts';
import { buildPreset } from './lib/native.ts';
import { resolveFromRoot } from './lib/paths.ts';
import { runCommand, runMain } from './lib/process.ts';
import { requireTools } from './lib/toolchain.ts';

/** An entry of compile_commands.json. */
interface CompileCommand {
  directory: string;
  file: string;
  command: string;
}

/**
 * Together these presets compile every file. Each value lists the flags that the preset's compiler
 * implies.
 */
const PRESETS = {
  'avx2-valgrind': '',
  'ref-sanitize-clang': '',
  neon: '',
  m4: '',
  'wasm-simd': '--target=wasm32 -ffreestanding -Wno-unknown-warning-option',
};
const LINT_DIRECTORY = resolveFromRoot('build/lint');
const EXAMPLE_ID = 'mirith-hypercube-Ia-fast';

function listFiles(path: string): string[] {
  const files = globSync('native/**/*.[ch]', { cwd: resolveFromRoot() })
    .map((file) => resolveFromRoot(file))
    .filter((file) => `${file}/`.startsWith(`${resolve(path)}/`));
  if (files.length === 0) throw new Error(`${path} contains no C file of native/`);
  return files;
}

/**
 * Returns each file's first compile command in `PRESETS`, because clang-tidy runs once per command.
 */
async function readCompileCommands(): Promise<Map<string, CompileCommand>> {
  const commands = new Map<string, CompileCommand>();
  for (const [preset, flags] of Object.entries(PRESETS)) {
    const path = `${await buildPreset(preset, 'build.ninja')}/compile_commands.json`;
    for (const entry of JSON.parse(readFileSync(path, 'utf8')) as CompileCommand[]) {
      // The kernel tests' oracle compiles ref's sources again, with renamed symbols.
      if (entry.command.includes('oracle.dir')) continue;
      commands.getOrInsert(entry.file, { ...entry, command: `${entry.command} ${flags}` });
    }
  }
  return commands;
}

/** Writes the headers that the library's users generate, which the examples include. */
async function generateExampleHeaders(): Promise<void> {
  const kat = `${await buildPreset('ref', 'headsign-kat')}/headsign-kat`;
  writeFileSync(`${LINT_DIRECTORY}/api.h`, await runCommand(kat, [EXAMPLE_ID, '--api-header']));
  await loadBuiltPackage();
  const key = resolveFromRoot('test/compatibility/frozen', EXAMPLE_ID, 'test.pub');
  const args = [resolveFromRoot('dist/cli.js'), 'pubkey', '--key', key, '--format', 'c'];
  writeFileSync(`${LINT_DIRECTORY}/release_key.h`, await runCommand(process.execPath, args));
}

/** Creates the compile command for an example `file`, which no preset compiles. */
const createExampleCommand = (file: string): CompileCommand => ({
  directory: LINT_DIRECTORY,
  file,
  command: `clang-22 -std=c11 -I. -I../../native/include -c "${file}"`,
});

await runMain(async () => {
  requireTools(['checkers']);
  const { values, positionals } = parseArgs({
    options: { fix: { type: 'boolean' } },
    allowPositionals: true,
  });
  const paths = positionals.length > 0 ? positionals : [resolveFromRoot('native')];
  const files = paths.flatMap(listFiles);
  const formatOptions = values.fix ? ['-i'] : ['--dry-run', '--Werror'];
  await runCommand('clang-format-22', [...formatOptions, ...files]);
  const sources = files.filter((file) => file.endsWith('.c'));
  if (values.fix || sources.length === 0) return 0;

  mkdirSync(LINT_DIRECTORY, { recursive: true });
  const commands = await readCompileCommands();
  if (sources.some((file) => !commands.has(file))) await generateExampleHeaders();
  const database = sources.map((file) => commands.get(file) ?? createExampleCommand(file));
  writeFileSync(`${LINT_DIRECTORY}/compile_commands.json`, JSON.stringify(database));
  const tidyOptions = ['-quiet', '-hide-progress', '-clang-tidy-binary=clang-tidy-22'];
  await runCommand('run-clang-tidy-22', [...tidyOptions, '-p', LINT_DIRECTORY], {
    cwd: resolveFromRoot(),
    stdio: 'inherit',
  });
  console.log(`clang-format checked ${files.length} files, and clang-tidy ${sources.length}`);
  return 0;
});
