import { isInDefaultRun, defineParameterSetTests } from '../support/every-set.ts';
import { allSets } from '../support/library.ts';

defineParameterSetTests(allSets.filter((set) => !isInDefaultRun(set)));
