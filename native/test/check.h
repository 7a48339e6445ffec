/* CHECK exits at the first false condition, and counts the passed checks in `passed_count`. */
#ifndef HEADSIGN_TEST_CHECK_H
#define HEADSIGN_TEST_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check_condition(condition, #condition, __LINE__)

static unsigned passed_count;

static inline void check_condition(bool is_true, const char *condition, int line) {
  if (!is_true) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(1);
  }
  passed_count++;
}

#endif
