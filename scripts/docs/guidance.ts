// Formats the tables for algorithm selection: the short list, the cautions and all ids.
import { matchesGlob } from 'node:path';
import type { Algorithm } from '../../src/types.ts';
import { formatInteger, formatTable } from '../lib/table.ts';

export interface Recommendation extends Algorithm {
  readonly audience: string;
}

/** Returns the distinct cautions of `algorithms`. A caution's number is its index plus 1. */
export const listCautions = (algorithms: readonly Algorithm[]): string[] => [
  ...new Set(algorithms.flatMap(({ caution }) => caution ?? [])),
];

/** Returns the number of `caution` as a link to the section "Cautions" of `page`. */
const formatCautionLink = (caution: string | undefined, cautions: string[], page: string) =>
  caution ? `[${cautions.indexOf(caution) + 1}](${page}#cautions)` : '';

/** Formats the README's short list, followed by the text of its cautions. */
export function formatShortListSummary(shortList: readonly Recommendation[]): string {
  const cautions = listCautions(shortList);
  const formatMark = (caution: string) => '†'.repeat(cautions.indexOf(caution) + 1);
  const table = formatTable(
    ['Algorithm', 'Use'],
    shortList.map(({ id, audience, caution }) => [
      `\`${id}\` ${caution ? formatMark(caution) : ''}`,
      audience,
    ]),
  );
  return [table, ...cautions.map((caution) => `${formatMark(caution)} ${caution}`)].join('\n\n');
}

export const formatShortListTable = (shortList: readonly Recommendation[], cautions: string[]) =>
  formatTable(
    ['Algorithm', 'Use', 'Category', 'Public key, bytes', 'Largest signature, bytes', 'Caution'],
    shortList.map((row) => [
      `\`${row.id}\``,
      row.audience,
      ...[row.category, row.publicKeyBytes, row.maxSignatureBytes].map(formatInteger),
      formatCautionLink(row.caution, cautions, ''),
    ]),
  );

/** Returns a glob whose literal segments are the hyphen-separated segments common to all `ids`. */
const deriveGlob = (ids: readonly string[]) =>
  ids[0]!
    .split('-')
    .map((segment) => (ids.every((id) => id.split('-').includes(segment)) ? segment : '*'))
    .join('-')
    .replace(/\*(-\*)+/g, '*');

/**
 * Describes the ids that have `caution` by a glob and its exceptions. Throws if the description
 * omits an id.
 */
function formatAffectedIds(algorithms: readonly Algorithm[], caution: string): string {
  const allIds = algorithms.map(({ id }) => id);
  const ids = algorithms.filter((row) => row.caution === caution).map(({ id }) => id);
  const glob = deriveGlob(ids);
  const exceptions = allIds.filter((id) => matchesGlob(id, glob) && !ids.includes(id));
  const excludedGlobs = exceptions.length > 0 ? [deriveGlob(exceptions)] : [];
  const description = [glob, ...excludedGlobs].map((text) => `\`${text}\``).join(', except ');
  const omittedIds = ids.filter(
    (id) => !matchesGlob(id, glob) || excludedGlobs.some((excluded) => matchesGlob(id, excluded)),
  );
  if (omittedIds.length > 0) {
    throw new Error(
      `${description} omits ${omittedIds.join(', ')}; expected every id with "${caution}"`,
    );
  }
  return description;
}

export const formatCautionTable = (algorithms: readonly Algorithm[]) =>
  formatTable(
    ['Number', 'Parameter sets', 'Caution'],
    listCautions(algorithms).map((caution, i) => [
      String(i + 1),
      formatAffectedIds(algorithms, caution),
      caution,
    ]),
  );

export function formatAlgorithmTable(
  algorithms: readonly Algorithm[],
  formatTimes: (id: string) => string,
): string {
  const cautions = listCautions(algorithms);
  return formatTable(
    ['id', 'category', 'public key', 'secret key', 'signature', 'sign / verify, ms', 'caution'],
    algorithms.map((row) => [
      `\`${row.id}\``,
      ...[row.category, row.publicKeyBytes, row.secretKeyBytes, row.maxSignatureBytes].map(
        formatInteger,
      ),
      formatTimes(row.id),
      formatCautionLink(row.caution, cautions, 'choosing.md'),
    ]),
  );
}
