// Parses the benchmark's command line, and creates its jobs.
import { parseArgs } from 'node:util';
import { createChoiceError } from '../scripts/lib/process.ts';
import type { Algorithm, AlgorithmId } from '../src/entries/index.ts';
import type { Job } from './api.ts';
import { hasTarget, isHeadline, MAIN_RUNNERS } from './algorithms.ts';
import { runnerFactories } from './runners.ts';
import targets from './targets.json' with { type: 'json' };

export const BUDGET_MS = 120;

export function parseOptions() {
  const { values, positionals } = parseArgs({
    options: {
      json: { type: 'boolean', default: false },
      all: { type: 'boolean', default: false },
      runner: { type: 'string', multiple: true, default: [] },
      peer: { type: 'string' },
      against: { type: 'string' },
      resume: { type: 'string' },
      rounds: { type: 'string', default: '5' },
    },
    allowPositionals: true,
  });
  const unknown = values.runner.find((name) => !Object.hasOwn(runnerFactories, name));
  if (unknown !== undefined)
    throw createChoiceError('runner', unknown, Object.keys(runnerFactories));
  if (!/^[1-9]\d*$/.test(values.rounds))
    throw new Error(`--rounds is "${values.rounds}"; expected a positive integer`);
  if (values.against !== undefined && (values.all || (values.peer ?? values.resume) !== undefined))
    throw new Error('--against cannot be combined with --all, --peer or --resume');
  const filter = positionals.length > 0 ? new RegExp(positionals.join('|')) : undefined;
  return {
    ...values,
    filter,
    rounds: Number(values.rounds),
    runner: values.runner.length > 0 ? values.runner : Object.keys(runnerFactories),
    /** Without `--runner`, only `MAIN_RUNNERS` measure algorithms outside `HEADLINE_IDS`. */
    shouldUseRunner: (name: string, id: string) =>
      values.runner.length > 0 || isHeadline(id) || MAIN_RUNNERS.includes(name),
    /** Whether `filter` matches `name`, a benchmark section or an npm peer's algorithm. */
    shouldRun: (name: string) => filter?.test(name) ?? true,
    shouldRunAlgorithm: (id: string) => filter?.test(id) ?? hasTarget(id),
  };
}

export type Options = ReturnType<typeof parseOptions>;

export const createJob = (
  { id, family }: Algorithm<AlgorithmId>,
  scope: Pick<Job, 'signAndVerifyOnly' | 'includePermutation'>,
  messageCount: number,
): Job => ({
  id,
  budgetMs: BUDGET_MS,
  messageCount: targets.grinding.includes(family) ? messageCount : undefined,
  ...scope,
});

export const createNoMatchError = ({ filter, runner }: Options) =>
  new Error(
    `${filter ? `The filter ${String(filter)}` : 'The default selection'} matches no algorithm or benchmark section for the available runners among ${runner.join(', ')}`,
  );

/** Replaces the progress line with `text`, if standard error is a terminal. */
export function showProgress(text = ''): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
