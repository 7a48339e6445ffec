import { defineSanitizerTests } from '../support/sanitized.ts';

defineSanitizerTests({ ref: 'clang', avx2: 'gcc' });
