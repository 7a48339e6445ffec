// Implements --resume, which adds rounds to saved results, for rows that were measured under high
// system load.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Results, Row } from './results.ts';
import { OPERATIONS } from './sample.ts';

export function readSavedResults(path: string, { processor }: Results['machine']): Results {
  const saved = JSON.parse(
    readFileSync(resolve(process.env.INIT_CWD ?? '', path), 'utf8'),
  ) as Results;
  if (saved.machine.processor !== processor)
    throw new Error(
      `${path} was measured on "${saved.machine.processor}"; expected "${processor}"`,
    );
  return saved;
}

/**
 * Appends `row` to `rows`. If `rows` already contains an equivalent row, updates that row with each
 * operation's minimum time instead.
 */
export function mergeMinimumTimes(rows: Row[], row: Row): void {
  const existing = rows.find(
    ({ algorithm, runner }) => algorithm === row.algorithm && runner === row.runner,
  );
  if (!existing) return void rows.push(row);
  for (const operation of OPERATIONS) {
    const timing = row[operation];
    if (timing && timing.ms < (existing[operation]?.ms ?? Infinity)) existing[operation] = timing;
  }
}
