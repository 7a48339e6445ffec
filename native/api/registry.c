/* Looks up algorithms in the families of this build. */
#include "configuration.h"
#include "core/scheme.h"

#define DECLARE_SCHEME(family) extern const hs_scheme hs_##family;
#define SCHEME_ADDRESS(family) &hs_##family,
HS_EACH_FAMILY(DECLARE_SCHEME)
static const hs_scheme *const schemes[] = {HS_EACH_FAMILY(SCHEME_ADDRESS) nullptr};

const headsign_algorithm *headsign_algorithm_at(size_t index) {
  for (const hs_scheme *const *scheme = schemes; *scheme; scheme++) {
    for (size_t row = 0; (*scheme)->get_algorithm(row); row++) {
      if (index-- == 0) {
        return (*scheme)->get_algorithm(row);
      }
    }
  }
  return nullptr;
}

static bool are_strings_equal(const char *a, const char *b) {
  while (*a != '\0' && *a == *b) {
    a++;
    b++;
  }
  return *a == *b;
}

const headsign_algorithm *headsign_find(const char *id) {
  for (size_t index = 0; id; index++) {
    const headsign_algorithm *algorithm = headsign_algorithm_at(index);
    if (!algorithm || are_strings_equal(algorithm->id, id)) {
      return algorithm;
    }
  }
  return nullptr;
}

headsign_info headsign_describe(const headsign_algorithm *algorithm) {
  if (!algorithm) {
    return (headsign_info){};
  }
  if (headsign_kernels(0)) {
    return algorithm->scheme->get_info(algorithm);
  }
  /* A scheme's get_info() may use instructions that this processor lacks. */
  headsign_info info = {.id = algorithm->id};
#define SET_FAMILY_NAME(name)                                                                      \
  if (algorithm->scheme == &hs_##name) {                                                           \
    info.family = #name;                                                                           \
  }
  HS_EACH_FAMILY(SET_FAMILY_NAME)
  return info;
}
