// Tests the first parameter set of each family and category, because the finite fields differ.
import { fastSets } from '../support/library.ts';
import { defineEngineTests } from './engines.ts';
import { getFirstRecords } from './expected.ts';

const isFirstInCategory = (set) =>
  set === fastSets.find((other) => other.family === set.family && other.category === set.category);

defineEngineTests(getFirstRecords(fastSets.filter(isFirstInCategory)));
