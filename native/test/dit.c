/* Checks that PSTATE.DIT is set while a scheme processes secrets, and then restored. The scheme is
 * a mock whose operations succeed only if DIT is set. Requires: a processor with FEAT_DIT. */
#include <sys/auxv.h>

#include "core/scheme.h"
#include "headsign_hazmat.h"
#include "test/check.h"

typeof(getauxval) get_real_auxval __asm__("__real_getauxval");
typeof(getauxval) get_auxval_with_dit __asm__("__wrap_getauxval");

/* QEMU 7.2 implements FEAT_DIT but omits it from AT_HWCAP. Like Linux, this wrapper derives
 * HWCAP_DIT from bits 48 to 51 of ID_AA64PFR0_EL1. */
unsigned long get_auxval_with_dit(unsigned long type) {
  uint64_t features;
  __asm__("mrs %0, id_aa64pfr0_el1" : "=r"(features));
  const bool adds_dit = type == AT_HWCAP && (features >> 48 & 15) != 0;
  return get_real_auxval(type) | (adds_dit ? HWCAP_DIT : 0);
}

static bool is_dit_set(void) {
  uint64_t value;
  __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(value));
  return value != 0;
}

static headsign_status require_dit(void) {
  return is_dit_set() ? HEADSIGN_OK : HEADSIGN_UNSUPPORTED;
}

static headsign_info get_info(const headsign_algorithm *algorithm) {
  return (headsign_info){.id = algorithm->id,
                         .seed_bytes = 1,
                         .secret_key_bytes = 1,
                         .coins_bytes = 1,
                         .prepared_bytes = 1};
}

static void compute_workspace_size(hs_call *, headsign_operation) {}

static headsign_status generate_key_pair(hs_call *, uint8_t *, uint8_t *, const uint8_t *) {
  return require_dit();
}

static headsign_status derive_public_key(hs_call *, uint8_t *, const uint8_t *) {
  return require_dit();
}

static headsign_status sign_message(hs_call *, uint8_t *, size_t *, const uint8_t *, hs_bytes,
                                    const uint8_t *) {
  return require_dit();
}

static headsign_status prepare_signer(hs_call *, uint8_t *, const uint8_t *, const uint8_t *) {
  return require_dit();
}

static headsign_status sign_prepared(hs_call *, uint8_t *, size_t *, uint8_t *, const uint8_t *,
                                     hs_bytes) {
  return require_dit();
}

static void test_secret_calls(const headsign_context *context) {
  const bool was_set = is_dit_set();
  const uint8_t one = 1;
  const uint8_t zero = 0;
  uint8_t output = 0;
  uint8_t prepared = 0;
  size_t length = 0;
#define CHECK_CALL(expected, function, ...)                                                        \
  CHECK(function(context, __VA_ARGS__) == (expected) && is_dit_set() == was_set)
  CHECK_CALL(HEADSIGN_OK, headsign_keygen, nullptr, 0, &output, 1, &one, 1);
  CHECK_CALL(HEADSIGN_OK, headsign_public_key, nullptr, 0, &one, 1);
  CHECK_CALL(HEADSIGN_OK, headsign_sign, &output, &length, &one, 1, nullptr, 0, &one, 1);
  CHECK_CALL(HEADSIGN_OK, headsign_hazmat_sign, &output, &length, &one, 1, nullptr, 0, &one, 1);
  CHECK_CALL(HEADSIGN_OK, headsign_hazmat_prepare, &prepared, 1, &one, 1, &one, 1);
  CHECK_CALL(HEADSIGN_OK, headsign_hazmat_sign_prepared, &output, &length, &prepared, 1, &one, 1,
             nullptr, 0);
  CHECK_CALL(HEADSIGN_INVALID_KEY, headsign_public_key, nullptr, 0, &zero, 1);
  CHECK_CALL(HEADSIGN_INVALID_KEY, headsign_public_key, nullptr, 0, &one, 0);
}

int main(void) {
  const hs_scheme scheme = {.get_info = get_info,
                            .compute_workspace_size = compute_workspace_size,
                            .keygen = generate_key_pair,
                            .derive_public_key = derive_public_key,
                            .sign = sign_message,
                            .prepare_signer = prepare_signer,
                            .sign_prepared = sign_prepared};
  const headsign_algorithm algorithm = {"mock", &scheme};
  uint8_t workspace[256];
  const headsign_context context = {
      .algorithm = &algorithm, .workspace = workspace, .workspace_bytes = sizeof workspace};
  CHECK(!is_dit_set());
  test_secret_calls(&context);
  __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"((uint64_t)1 << 24));
  CHECK(is_dit_set());
  test_secret_calls(&context);
  puts("DIT is set and restored");
  return 0;
}
