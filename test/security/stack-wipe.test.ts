import { defineStackWipeTests } from '../support/stack-wipe.ts';

// The long tests cover Clang and the remaining build types.
defineStackWipeTests([{ backend: 'avx2', compiler: 'gcc', buildType: '' }]);
