import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Returns the absolute path of `segments` under the repository root. */
export const resolveFromRoot = (...segments: string[]) =>
  join(fileURLToPath(new URL('../..', import.meta.url)), ...segments);

/** Returns a path in the toolchain cache. native/cmake/cache.cmake selects the same directory. */
export const resolveFromCache = (...segments: string[]) =>
  join(
    process.env.HEADSIGN_CACHE ??
      join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'headsign'),
    ...segments,
  );
