export const formatNumber = (value: number) => value.toLocaleString('en');

const formatRounded = (value: number) =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const formatDuration = (ms: number) =>
  ms < 999.5 ? `${formatRounded(ms)} ms` : `${formatRounded(ms / 1000)} s`;

export const formatCount = (value: number, noun: string) =>
  `${formatNumber(value)} ${noun}${value === 1 ? '' : 's'}`;

export const formatList = (items: readonly string[]) => new Intl.ListFormat('en-GB').format(items);

export function formatSize(bytes: number): string {
  if (bytes < 2 ** 20) return formatCount(bytes, 'byte');
  return bytes < 2 ** 30
    ? `${formatRounded(bytes / 2 ** 20)} MiB`
    : `${formatRounded(bytes / 2 ** 30)} GiB`;
}

/**
 * Replaces the control and bidirectional characters of untrusted `text`, which could hide or
 * reorder the displayed text.
 */
export const sanitizeText = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');

export const getDisplayName = ({ name }: { name: string }) => sanitizeText(name);
