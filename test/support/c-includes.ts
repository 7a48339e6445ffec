// Checks the #include directives of native/ against the layer order.
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Maps the path of each C file, relative to native/, to its text. */
export type Sources = ReadonlyMap<string, string>;

const BACK_ENDS = ['ref', 'avx2', 'neon', 'm4', 'wasm_simd'];

/** The top-level directories, lowest layer first. */
const LAYERS = [
  ['include'],
  ['core'],
  ['kernels', ...BACK_ENDS],
  ['vole'],
  ['schemes'],
  ['api'],
  ['wasm', 'tools', 'test', 'example'],
];

/** The directories of other families that a family may include. */
const SHARED_DIRECTORIES: Record<string, string> = {
  rainier: 'rainier_banquet',
  banquet: 'rainier_banquet',
};

export function readSources(directory: string): Sources {
  const paths = globSync('**/*.[ch]', { cwd: directory });
  return new Map(paths.map((path) => [path, readFileSync(`${directory}/${path}`, 'utf8')]));
}

const getLayer = (path: string) =>
  LAYERS.findIndex((directories) => directories.includes(path.split('/')[0]!));
const getFamily = (path: string) => /^schemes\/([^/]+)\//.exec(path)?.[1];
const isFieldKernel = (path: string) =>
  getLayer(path) === getLayer('kernels') && /\/gf\d/.test(path);
const isKeccak = (path: string) => /keccak/i.test(path);

/**
 * Returns every file that `name` can denote in the file `path`, for any back end, using the search
 * path of cmake/library.cmake. An unresolved name, such as a system header, is returned unchanged.
 */
function resolveInclude(sources: Sources, path: string, name: string): string[] {
  const backEndDirectories = [...sources.keys()]
    .filter((file) => BACK_ENDS.includes(file.split('/')[0]!))
    .map((file) => posix.dirname(file));
  const directories = new Set([posix.dirname(path), '.', 'include', ...backEndDirectories]);
  const candidates = new Set([...directories].map((directory) => posix.join(directory, name)));
  const matches = [...candidates].filter((candidate) => sources.has(candidate));
  return matches.length > 0 ? matches : [name];
}

/** Returns the files that `path` includes directly, in any branch of a conditional. */
function listIncludes(sources: Sources, path: string): string[] {
  const directives = (sources.get(path) ?? '').matchAll(/^\s*#\s*include\s*["<]([^">]+)[">]/gm);
  return [...directives].flatMap(([, name]) => resolveInclude(sources, path, name!));
}

function listTransitiveIncludes(sources: Sources, path: string): string[] {
  const reached = new Set([path]);
  for (const file of reached) listIncludes(sources, file).forEach((next) => reached.add(next));
  return [...reached].slice(1);
}

function findFileViolations(sources: Sources, path: string): string[] {
  if (getLayer(path) < 0) return [`${path} is in no layer`];
  const violations = [];
  const family = getFamily(path);
  for (const target of listIncludes(sources, path)) {
    if (getLayer(target) > getLayer(path)) {
      violations.push(`${path} includes ${target} from a higher layer`);
    }
    if (family && ![undefined, family, SHARED_DIRECTORIES[family]].includes(getFamily(target))) {
      violations.push(`${path} includes ${target} from another family`);
    }
  }
  const keccak = isFieldKernel(path) && listTransitiveIncludes(sources, path).find(isKeccak);
  if (keccak) violations.push(`${path} is a field kernel and depends on ${keccak}`);
  return violations;
}

/** Returns one message for each violation in `paths`, by default in all of `sources`. */
export const findIncludeViolations = (sources: Sources, paths = [...sources.keys()]): string[] =>
  paths.flatMap((path) => findFileViolations(sources, path));
