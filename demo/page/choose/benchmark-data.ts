// The benchmark results that the page displays. tools/benchmark-data.ts extracts them at build
// time.
export interface Times {
  readonly sign: number;
  readonly verify: number;
}

export type Operation = keyof Times;
export type TimesById = Readonly<Record<string, Times | undefined>>;

/** A standardised scheme, with the times of each library that was measured. */
export interface Reference {
  readonly name: string;
  readonly category: number;
  readonly signatureBytes: number;
  readonly libraries: readonly (Times & { readonly name: string })[];
}

export interface BenchmarkData {
  readonly machine: string;
  readonly browser: string;
  readonly node: string;
  /** The families whose signing time varies with the message because of grinding. */
  readonly grindingFamilies: readonly string[];
  readonly times: TimesById;
  readonly references: readonly Reference[];
}
