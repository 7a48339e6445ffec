export const EXIT_SUCCESS = 0;
/** A signature is invalid, or a known-answer test fails. */
export const EXIT_INVALID = 1;
export const EXIT_ERROR = 2;

/** Combines the per-file `statuses` into one exit status. `EXIT_INVALID` overrides `EXIT_ERROR`. */
export const combineStatuses = (statuses: readonly number[]) =>
  [EXIT_INVALID, EXIT_ERROR].find((status) => statuses.includes(status)) ?? EXIT_SUCCESS;
