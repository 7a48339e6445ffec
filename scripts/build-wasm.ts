// npm run build:wasm: regenerates the TypeScript tables and the modules in wasm/ from native/.
// With --tables it regenerates only the tables.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { resolveFromRoot } from './lib/paths.ts';
import { runMain } from './lib/process.ts';
import { generateTables } from './lib/tables.ts';
import { buildModules } from './lib/wasm.ts';

await runMain(async () => {
  const { values } = parseArgs({ options: { tables: { type: 'boolean' } } });
  for (const [path, text] of await generateTables()) writeFileSync(resolveFromRoot(path), text);
  if (values.tables) return 0;
  for (const [name, bytes] of await buildModules()) {
    writeFileSync(resolveFromRoot('wasm', name), bytes);
    console.log(`wasm/${name}: ${bytes.length} bytes, ${gzipSync(bytes).length} gzipped`);
  }
  return 0;
});
