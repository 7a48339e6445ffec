#ifndef HEADSIGN_API_WIPE_H
#define HEADSIGN_API_WIPE_H

/* Zeroes the stack frames of the caller's previous callees, to a depth of HS_STACK_WIPE_BYTES. */
void hs_wipe_stack(void);

#endif
