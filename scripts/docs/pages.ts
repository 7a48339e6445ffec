// Assigns the generated sections to the pages of the docs.
import {
  formatPerformanceSections,
  formatSpeedSummary,
  formatTimesInMs,
  renderPeerChart,
} from '../../bench/docs.ts';
import type * as Headsign from '../../src/entries/index.ts';
import { SHORT_LIST } from '../../src/short-list.ts';
import { resolveFromRoot } from '../lib/paths.ts';
import { renderSections } from '../lib/sections.ts';
import { formatForgingCostTable, listForgingCosts } from './forging-costs.ts';
import {
  formatAlgorithmTable,
  formatCautionTable,
  formatShortListSummary,
  formatShortListTable,
  listCautions,
} from './guidance.ts';

/** Returns the up-to-date text of each file with generated content, by its path from the root. */
export async function generateDocs(
  algorithmsById: typeof Headsign.algorithms,
): Promise<Map<string, string>> {
  const algorithms = Object.values(algorithmsById);
  const shortList = SHORT_LIST.map(({ id, audience }) => ({ ...algorithmsById[id], audience }));
  const sectionsByPath = {
    'README.md': { 'short-list': formatShortListSummary(shortList), speed: formatSpeedSummary() },
    'docs/choosing.md': {
      'short-list': formatShortListTable(shortList, listCautions(algorithms)),
      cautions: formatCautionTable(algorithms),
    },
    'docs/algorithms.md': {
      algorithms: formatAlgorithmTable(algorithms, (id) => formatTimesInMs(id, 'chromium')),
    },
    'docs/security.md': { 'forging-costs': formatForgingCostTable(listForgingCosts(algorithms)) },
    'docs/performance.md': formatPerformanceSections(algorithms),
  };
  const files = new Map([['docs/performance.svg', renderPeerChart(algorithms)]]);
  for (const [path, sections] of Object.entries(sectionsByPath)) {
    files.set(path, await renderSections(resolveFromRoot(path), sections));
  }
  return files;
}
