// Computes the environment variables with which CMake configures and builds a copy of native/.
import { createHash } from 'node:crypto';
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { resolveFromCache } from './paths.ts';
import { getToolchainPath, tools } from './toolchain.ts';

/**
 * Returns a digest of the paths of all headers that share a file name. ccache records only the
 * headers that the compiler read, so it does not detect a new header that shadows an existing
 * header in the search path, as a back end's header shadows a header in ref/. Adding such a header
 * changes the digest.
 */
function hashShadowingHeaders(root: string): string {
  const headers = globSync('**/*.h', { cwd: join(root, 'native') }).sort();
  const groups = Map.groupBy(headers, (path) => basename(path));
  const shadowing = headers.filter((path) => groups.get(basename(path))!.length > 1);
  return createHash('sha256').update(shadowing.join()).digest('hex').slice(0, 16);
}

/**
 * Returns the ccache variables with which all checkouts share object files, if ccache is installed.
 * `root` is the parent directory of native/.
 */
export function getCcacheEnvironment(root: string): Record<string, string> {
  if (!tools.ccache.isInstalled()) return {};
  return {
    CMAKE_C_COMPILER_LAUNCHER: 'ccache',
    CCACHE_DIR: resolveFromCache('ccache'),
    CCACHE_MAXSIZE: '1G',
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
    CCACHE_NAMESPACE: hashShadowingHeaders(root),
    // In depend mode a cache miss starts the compiler only once, and start-up dominates emcc's
    // time.
    CCACHE_DEPEND: '1',
  };
}

export const getBuildEnvironment = (root: string) => ({
  ...process.env,
  ...getCcacheEnvironment(root),
  PATH: getToolchainPath(),
  EM_CACHE: resolveFromCache('emscripten-cache'),
});
