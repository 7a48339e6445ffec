/**
 * Reconstructs a module's hex from `delta`, its difference to the hex `base` of another module.
 *
 * `delta` is literal hex, interrupted by copy instructions ` gap length `. A cursor in `base`
 * advances with every output byte, and by `gap` bytes before a copy of `length` bytes. Both numbers
 * are hexadecimal, and an empty `gap` is 0.
 */
export function applyDelta(delta: string, base: string): string {
  let cursor = 0;
  return delta.replace(
    /(\w*) (\S*) (\w+) /gy,
    (_, literal: string, gap: string, length: string) => {
      const start = cursor + literal.length + 2 * parseInt(gap || '0', 16);
      cursor = start + 2 * parseInt(length, 16);
      return literal + base.slice(start, cursor);
    },
  );
}
