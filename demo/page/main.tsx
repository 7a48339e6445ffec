import { render } from 'preact';
import { App } from './app.tsx';
import type { BenchmarkData } from './choose/benchmark-data.ts';
import { restoreFocusOnRemoval, scrollToFragment } from './ui/focus.ts';

/** tools/site.ts defines this constant from bench/results.json. */
declare const BENCHMARK_DATA: BenchmarkData;

// A file dropped outside a drop zone would navigate away from the page and discard the key.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
}

const root = document.body.appendChild(document.createElement('div'));
render(<App benchmark={BENCHMARK_DATA} />, root);
restoreFocusOnRemoval(root);
scrollToFragment(root);
