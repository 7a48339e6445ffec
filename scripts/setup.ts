// npm run setup [-- TOOL...]: installs the tools that are missing or too old.
import { createChoiceError, runMain } from './lib/process.ts';
import { installTools, type ToolName, tools } from './lib/toolchain.ts';

await runMain(async () => {
  const requested = process.argv.slice(2);
  const unknown = requested.find((name) => !Object.hasOwn(tools, name));
  if (unknown !== undefined) throw createChoiceError('tool', unknown, Object.keys(tools));
  // gcovr is excluded, because only `npm run coverage` uses it and installs it on demand.
  const defaults = Object.keys(tools).filter((name) => name !== 'gcovr');
  const failures = await installTools((requested.length > 0 ? requested : defaults) as ToolName[]);
  console.error(failures.length > 0 ? failures.join('\n') : 'The toolchain is complete.');
  return failures.length > 0 ? 1 : 0;
});
