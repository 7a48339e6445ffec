// Replaces host.ts in the edge builds, because Next.js's edge runtime throws on any use of Node.
export const getNodeBuiltin = (): undefined => undefined;
