// Splits and formats the dictionary fields (RFC 8941) Signature, Signature-Input and
// Content-Digest. http-message-sig parses a member of Signature-Input. That package cannot list the
// members, and it decodes a post-quantum signature one character per iteration, which is as slow as
// verifying the signature.
import { isKeyId } from '../jose/key-id.ts';

export interface Member {
  name: string;
  /** The text after `name=`, with any parameters. */
  value: string;
}

const MEMBER_PATTERN = /(?:[^,"]+|"(?:[^"\\]+|\\.)*"?)+/g;

/** Splits `field` at the commas outside quoted strings, in time linear in its length. */
export function splitMembers(field: string | null): Member[] {
  // The Signature field has about 10 kB and no quoted string, so `split` handles it much faster
  // than `MEMBER_PATTERN`.
  const texts = field?.includes('"') ? field.match(MEMBER_PATTERN) : field?.split(',');
  return (texts ?? []).map((text) => {
    const member = text.trim();
    const [name = ''] = member.split('=', 1);
    return { name, value: member.slice(name.length + 1) };
  });
}

export const formatMembers = (members: Member[]) =>
  members.map(({ name, value }) => `${name}=${value}`).join(', ');

export const encodeByteSequence = (bytes: Uint8Array) => `:${bytes.toBase64()}:`;

/** Returns `undefined` unless `value` is a byte sequence. Its parameters are ignored. */
export function decodeByteSequence(value: string): Uint8Array<ArrayBuffer> | undefined {
  const [item = ''] = value.split(';', 1);
  if (item.length < 2 || !item.startsWith(':') || !item.endsWith(':')) return undefined;
  try {
    return Uint8Array.fromBase64(item.slice(1, -1));
  } catch {
    return undefined;
  }
}

/**
 * Returns the unverified `keyid` parameter in the Signature-Input member `value`, if it passes
 * `isKeyId`.
 */
export function getKeyIdHint({ value }: Member): string | undefined {
  const hint = /; *keyid="([^"]*)"/.exec(value)?.[1];
  return isKeyId(hint) ? hint : undefined;
}
