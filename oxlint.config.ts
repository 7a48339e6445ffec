import { defineConfig, type OxlintOverride } from 'oxlint';

/** The layers of src/, lowest first. A file may import from its own layer and from lower ones. */
const LAYERS = [
  ['errors.ts', 'types.ts'],
  ['engine/'],
  ['keys/'],
  ['core.ts'],
  ['families/'],
  ['pool/'],
  ['jose/'],
  ['files/', 'http/', 'pem/', 'kat/', 'short-list.ts'],
  ['entries/'],
  ['cli/'],
];

/** Layers that import engine/ and keys/ through core.ts, to avoid bundling a second copy. */
const CORE_CLIENTS = ['families/', 'pool/', 'entries/'];

function restrictImports(layer: string, files: string, usesCore: boolean): OxlintOverride {
  const higherLayers = LAYERS.slice(LAYERS.findIndex((names) => names.includes(layer)) + 1).flat();
  // The path from the importing file to src/.
  const prefix = layer.endsWith('/') ? String.raw`(\.\./)+` : String.raw`\./`;
  const patterns: object[] = [
    {
      regex: `^${prefix}(${higherLayers.join('|')})`,
      message: `${layer} must not import a higher layer.`,
    },
    { regex: '^node:', message: 'Only src/cli/ may import a node: module.' },
  ];
  if (usesCore) {
    const regex = `^${prefix}(engine/|keys/|errors.ts)`;
    patterns.push({
      regex,
      allowTypeImports: true,
      message: 'Import values from core.ts instead.',
    });
  }
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig({
  plugins: ['typescript', 'oxc', 'import'],
  options: { typeAware: true, denyWarnings: true },
  rules: { 'import/no-cycle': ['error', { ignoreTypes: false }] },
  overrides: [
    {
      // These rules depend on types, which tests do not have.
      files: ['test/**'],
      rules: {
        'typescript/await-thenable': 'off',
        'typescript/no-meaningless-void-operator': 'off',
        'typescript/no-misused-spread': 'off',
        'typescript/require-array-sort-compare': 'off',
        'typescript/restrict-template-expressions': 'off',
        'typescript/unbound-method': 'off',
      },
    },
    {
      files: ['{src,scripts,bench,demo,examples}/**'],
      rules: {
        'typescript/no-explicit-any': 'error',
        'typescript/no-misused-promises': 'error',
        'typescript/no-unnecessary-type-assertion': 'error',
        'typescript/no-unsafe-argument': 'error',
        'typescript/no-unsafe-assignment': 'error',
        'typescript/no-unsafe-call': 'error',
        'typescript/no-unsafe-member-access': 'error',
        'typescript/no-unsafe-return': 'error',
      },
    },
    ...LAYERS.slice(0, -1)
      .flat()
      .map((layer) =>
        restrictImports(layer, `src/${layer.replace(/\/$/, '/**')}`, CORE_CLIENTS.includes(layer)),
      ),
    // A worker's script is a separate bundle, which contains the engine alone.
    restrictImports('pool/', 'src/pool/worker-main.ts', false),
  ],
});
