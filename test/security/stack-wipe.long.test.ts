import { defineStackWipeTests } from '../support/stack-wipe.ts';

defineStackWipeTests(
  ['ref', 'avx2'].flatMap((backend) =>
    ['gcc', 'clang-22'].flatMap((compiler) =>
      ['', 'Debug', 'Release', 'MinSizeRel'].map((buildType) => ({ backend, compiler, buildType })),
    ),
  ),
);
