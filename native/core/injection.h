/* Named fault-injection points, used to verify that the tests detect faults.
 * test/support/variant-build.ts replaces a point by a fault in a copy of the sources. */
#ifndef HEADSIGN_CORE_INJECTION_H
#define HEADSIGN_CORE_INJECTION_H

/* Never defined: the call occurs only inside sizeof, which type-checks the operands and emits no
 * code. */
int hs_check_injection_operands(int unused, ...);

/* A statement without effect. The arguments after `name` are the operands that a fault can use. */
#define HS_INJECTION_POINT(name, ...)                                                              \
  ((void)sizeof(hs_check_injection_operands(0 __VA_OPT__(, ) __VA_ARGS__)))

#endif
