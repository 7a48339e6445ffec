import { isInDefaultRun, testEverySet } from '../support/every-set.ts';
import { allSets } from '../support/library.ts';

testEverySet(allSets.filter(isInDefaultRun));
