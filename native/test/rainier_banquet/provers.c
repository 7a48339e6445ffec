/* Tests the cases of Rainier and Banquet that honest signing reaches only with negligible
 * probability: challenges equal to an interpolation point, and dishonest provers. The linker's
 * --wrap option intercepts the three functions below. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schemes/banquet/proof.h"
#include "schemes/rainier/params.h"
#include "test/check.h"
#include "tools/fixture.h"

#define WRAP(name)                                                                                 \
  typeof(name) real_##name __asm__("__real_" #name);                                               \
  typeof(name) wrap_##name __asm__("__wrap_" #name)

WRAP(hs_mpc_sample_point);
WRAP(hs_mpc_hash_final);
WRAP(hs_banquet_h3_init);

static const uint8_t message[] = "test message";

[[nodiscard]] static bool is_signature_valid(const fixture *test_fixture) {
  const headsign_status status = fixture_verify(test_fixture, message, sizeof message);
  CHECK(status == HEADSIGN_OK || status == HEADSIGN_INVALID_SIGNATURE);
  return status == HEADSIGN_OK;
}

static void sign_message(fixture *test_fixture) {
  expect_ok(fixture_sign(test_fixture, message, sizeof message), "sign");
}

/* Tests of challenges that equal an interpolation point. */

/* While `excluded_points` is nonzero, each challenge stream starts with x^(k+1) for k = `first` and
 * `first` + 1. The specification excludes the points with k < `excluded_points`. */
static struct {
  size_t excluded_points, first, sample_count;
} injected_points;

/* Computes x^(k+1) by repeated doubling. Requires: the result fits in 64 bits. */
static uint64_t compute_point(size_t k, size_t bytes) {
  const uint64_t modulus = bytes == 4 ? 0x10000008D : 0x100000000002D;
  uint64_t point = 1;
  for (size_t i = 0; i <= k; i++) {
    point <<= 1;
    point ^= bytes <= 6 && point >> (8 * bytes) ? modulus : 0;
  }
  return point;
}

void wrap_hs_mpc_sample_point(uint8_t *point, hs_sponge *stream, const hs_gf2n_field *field,
                              const uint8_t *points, size_t excluded_count) {
  if (injected_points.excluded_points == 0) {
    real_hs_mpc_sample_point(point, stream, field, points, excluded_count);
    return;
  }
  /* A sponge in its squeezing phase outputs its state, so the state of `mock_stream` is set to the
   * chosen `elements`. */
  const size_t bytes = field->bytes;
  mpc_element elements[3] = {{0}};
  hs_store64(elements[0], compute_point(injected_points.first, bytes));
  hs_store64(elements[1], compute_point(injected_points.first + 1, bytes));
  elements[2][0] = 3;
  hs_sponge mock_stream = {.rate = stream->rate};
  for (size_t i = 0; i < 3; i++) {
    hs_keccak_add_bytes(&mock_stream.state, i * bytes, elements[i], bytes);
  }
  real_hs_mpc_sample_point(point, &mock_stream, field, points, excluded_count);
  const size_t skipped = injected_points.first < injected_points.excluded_points
                             ? injected_points.excluded_points - injected_points.first
                             : 0;
  CHECK(memcmp(point, elements[hs_min(skipped, 2)], bytes) == 0);
  injected_points.sample_count++;
}

/* R must be resampled if it is one of the first `excluded_points` points, and signatures must
 * verify if R is any later point. */
static void test_challenge_resampling(fixture *test_fixture, const mpc_params *mpc,
                                      size_t excluded_points) {
  injected_points.excluded_points = excluded_points;
  for (injected_points.first = 0; injected_points.first <= 2 * excluded_points;
       injected_points.first++) {
    injected_points.sample_count = 0;
    sign_message(test_fixture);
    CHECK(is_signature_valid(test_fixture));
    CHECK(injected_points.sample_count == 2 * mpc->tau);
  }
  injected_points.excluded_points = 0;
  CHECK(!is_signature_valid(test_fixture));
}

/* Provers that corrupt one value and derive the remaining proof from the corrupted value */

static struct {
  size_t countdown, byte; /* the 1-based index of the digest to corrupt, and the byte offset */
} digest_fault;

void wrap_hs_mpc_hash_final(uint8_t *digest, const mpc_params *mpc, hs_sponge *hash) {
  real_hs_mpc_hash_final(digest, mpc, hash);
  if (digest_fault.countdown != 0) {
    digest_fault.countdown--;
    digest[digest_fault.byte] ^= digest_fault.countdown == 0;
  }
}

/* These signatures are rejected only if the verifier compares the corrupted byte of the digest. */
static void test_corrupted_digests(fixture *test_fixture, const mpc_params *mpc,
                                   size_t last_digest) {
  for (size_t byte = 0; byte < mpc->digest_bytes; byte++) {
    digest_fault.byte = byte;
    digest_fault.countdown = 1;
    sign_message(test_fixture);
    CHECK(!is_signature_valid(test_fixture));
    digest_fault.countdown = last_digest;
    sign_message(test_fixture);
    CHECK(digest_fault.countdown == 0 && !is_signature_valid(test_fixture));
  }
}

static uint8_t *offset_to_corrupt;

void wrap_hs_banquet_h3_init(banquet_proof *proof, const uint8_t *signature) {
  if (offset_to_corrupt) {
    *offset_to_corrupt ^= 1;
    offset_to_corrupt = nullptr;
  }
  real_hs_banquet_h3_init(proof, signature);
}

/* With a corrupted offset of P every digest still matches, so only the inner-product check rejects
 * these signatures. */
static void test_inner_product_check(fixture *test_fixture, const banquet_params *params) {
  for (size_t e = 0; e < params->mpc.tau; e++) {
    offset_to_corrupt = banquet_get_response(test_fixture->signature, e, params).P +
                        e % (params->m2 + 1) * params->lambda;
    sign_message(test_fixture);
    CHECK(offset_to_corrupt == nullptr && !is_signature_valid(test_fixture));
  }
}

static void test_rainier(fixture *test_fixture) {
  rainier_params params;
  hs_rainier_derive_params(&params, test_fixture->context.algorithm, 0);
  test_challenge_resampling(test_fixture, &params.mpc, params.r);
  test_corrupted_digests(test_fixture, &params.mpc, 2);
}

static void test_banquet(fixture *test_fixture) {
  banquet_params params;
  hs_banquet_derive_params(&params, test_fixture->context.algorithm, 0);
  test_challenge_resampling(test_fixture, &params.mpc, params.m2);
  test_corrupted_digests(test_fixture, &params.mpc, 3);
  test_inner_product_check(test_fixture, &params);
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  for (int i = 1; i < argc; i++) {
    fixture test_fixture = open_fixture(argv[i], flags);
    fixture_expand_key(&test_fixture);
    (strcmp(test_fixture.info.family, "rainier") == 0 ? test_rainier : test_banquet)(&test_fixture);
    sign_message(&test_fixture);
    CHECK(is_signature_valid(&test_fixture));
    close_fixture(&test_fixture);
  }
  printf("%u checks passed\n", passed_count);
  return 0;
}
