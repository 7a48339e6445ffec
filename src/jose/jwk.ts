import type { JsonObject } from './encoding.ts';

/** The members of `jwk` that restrict its operations, which the import functions must receive. */
export function getUsageMembers({ use, key_ops }: JsonObject): object {
  return { ...(use != null && { use }), ...(key_ops != null && { key_ops }) };
}
