#include "headsign.h"

const char *headsign_status_text(headsign_status status) {
  switch (status) {
  case HEADSIGN_OK:
    return "success";
  case HEADSIGN_INVALID_SIGNATURE:
    return "the signature is invalid";
  case HEADSIGN_INVALID_KEY:
    return "the key has an invalid length, is malformed or is all zero";
  case HEADSIGN_WEAK_KEY:
    return "weak public key; its signatures can be forged";
  case HEADSIGN_SEED_REJECTED:
    return "the scheme rejected the seed; retry with a new random seed";
  case HEADSIGN_INVALID_ARGUMENT:
    return "an argument is NULL, has an invalid length or a reserved value, or does not match the "
           "key";
  case HEADSIGN_WORKSPACE_TOO_SMALL:
    return "the workspace is too small";
  case HEADSIGN_UNSUPPORTED:
    return "the scheme or the processor does not support this operation";
  case HEADSIGN_ALREADY_USED:
    return "the single-use prepared state was already consumed";
  case HEADSIGN_NO_RANDOMNESS:
    return "the random source failed";
  }
  return "unknown status";
}
