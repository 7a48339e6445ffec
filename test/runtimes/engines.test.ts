import { defineEngineTests } from './engines.ts';
import { RECORDS } from './expected.ts';

defineEngineTests(RECORDS);
