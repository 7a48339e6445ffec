// Preloaded by `npm run coverage`. The tests start the installed dist/cli.js, and V8 cannot
// attribute a bundle's coverage to src/, so these module hooks resolve dist/cli.js to `CLI_SOURCE`.
import { registerHooks } from 'node:module';
import { stopCoverage } from 'node:v8';
import { generateInlinedModules, WASM_PREFIX } from '../package/wasm-modules.ts';

const CLI_SOURCE = new URL('../../src/cli/main.ts', import.meta.url).href;

// Under a test's `ulimit -f`, V8 would write a truncated coverage file, which Vitest cannot parse.
const { userLimits } = process.report.getReport() as {
  userLimits: { file_size_blocks: { soft: number | 'unlimited' } };
};
if (userLimits.file_size_blocks.soft !== 'unlimited') stopCoverage();

registerHooks({
  resolve(specifier, context, resolveNext) {
    if (specifier.startsWith(WASM_PREFIX)) return { url: specifier, shortCircuit: true };
    // A generated module imports absolute paths, which cannot be resolved against its `wasm:` URL.
    const parentURL = context.parentURL?.startsWith(WASM_PREFIX) ? CLI_SOURCE : context.parentURL;
    const result = resolveNext(specifier, { ...context, parentURL });
    return result.url.endsWith('/headsign/dist/cli.js') ? resolveNext(CLI_SOURCE, context) : result;
  },
  load(url, context, loadNext) {
    if (!url.startsWith(WASM_PREFIX)) return loadNext(url, context);
    const source = generateInlinedModules(url.slice(WASM_PREFIX.length));
    return { format: 'module', source, shortCircuit: true };
  },
});
