// The types of the generated table in conventions.ts.

/** `totalBytes` come from one DRBG request of `firstBytes`, then requests of `subsequentBytes`. */
export type DrbgRequests = readonly [
  totalBytes: number,
  firstBytes: number,
  subsequentBytes: number,
];

/** Algorithms with the same conventions. `title` defaults to each algorithm's id. */
export interface ConventionGroup {
  readonly ids: readonly string[];
  readonly title?: string;
  readonly seed: DrbgRequests;
  readonly coins: DrbgRequests;
  readonly retryFirstRequestOnly?: true;
  readonly messageFirst?: true;
}
