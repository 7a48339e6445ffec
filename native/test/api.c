/* Checks the contracts of the public headers for each id in argv. Buffers have no padding, so that
 * a sanitizer detects any overflow. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/check.h"
#include "tools/fixture.h"

static const uint8_t message[] = "MPC in the head";

static bool is_all_zero(const uint8_t *bytes, size_t length) {
  return bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0;
}

static headsign_status sign_message(fixture *f) { return fixture_sign(f, message, sizeof message); }
static headsign_status verify_message(const fixture *f) {
  return fixture_verify(f, message, sizeof message);
}

static bool are_signatures_equal(const fixture *a, const fixture *b) {
  return a->signature_bytes == b->signature_bytes &&
         memcmp(a->signature, b->signature, a->signature_bytes) == 0;
}

static void test_mode_equivalence(const fixture *signer) {
  for (unsigned mode = 0; mode < 4; mode++) {
    fixture f = open_fixture(signer->info.id, signer->context.flags ^ (mode & HEADSIGN_LOW_MEMORY));
    if (mode & 2) {
      fixture_expand_key(&f);
    }
    /* The minimum workspace of each operation, filled with non-zero bytes and misaligned. */
    void *full_workspace = f.context.workspace;
    for (headsign_operation operation = HEADSIGN_SIGN; operation <= HEADSIGN_VERIFY; operation++) {
      f.context.workspace_bytes =
          headsign_workspace_bytes(f.context.algorithm, operation, f.context.flags);
      uint8_t *memory = allocate_zeroed_buffer(f.context.workspace_bytes + 1);
      f.context.workspace = memset(memory + 1, 0xA5, f.context.workspace_bytes);
      CHECK((operation == HEADSIGN_SIGN ? sign_message(&f) : verify_message(&f)) == HEADSIGN_OK);
      CHECK(are_signatures_equal(&f, signer));
      f.context.workspace_bytes--;
      CHECK(operation == HEADSIGN_SIGN || verify_message(&f) == HEADSIGN_WORKSPACE_TOO_SMALL);
      free(memory);
    }
    f.context.workspace = full_workspace;
    close_fixture(&f);
  }
}

static void test_invalid_signatures(const fixture *signer) {
  const size_t valid_length = signer->signature_bytes;
  fixture f = *signer;
  for (size_t length = 0; length <= valid_length + 1; length++) {
    if (length < 200 || length == valid_length / 2 || length == valid_length - 1 ||
        length == valid_length + 1) {
      f.signature = memcpy(allocate_zeroed_buffer(length), signer->signature,
                           length < valid_length ? length : valid_length);
      f.signature_bytes = length;
      CHECK(verify_message(&f) == HEADSIGN_INVALID_SIGNATURE);
      free(f.signature);
    }
  }
  for (size_t part = 0; part <= 4; part++) {
    uint8_t *byte = signer->signature + (valid_length - 1) * part / 4;
    *byte ^= 0x80;
    CHECK(verify_message(signer) == HEADSIGN_INVALID_SIGNATURE);
    *byte ^= 0x80;
  }
  CHECK(fixture_verify(signer, nullptr, 0) == HEADSIGN_INVALID_SIGNATURE);
}

static void test_invalid_arguments(const fixture *valid) {
  fixture f = *valid;
  f.info.public_key_bytes--;
  CHECK(verify_message(&f) == HEADSIGN_INVALID_KEY);
  CHECK(fixture_keygen(&f) == HEADSIGN_INVALID_ARGUMENT);
  f.info.secret_key_bytes++;
  CHECK(sign_message(&f) == HEADSIGN_INVALID_KEY && f.signature_bytes == 0);
  f = *valid;
  f.info.coins_bytes++;
  CHECK(fixture_hazmat_sign(&f, nullptr, 0) == HEADSIGN_INVALID_ARGUMENT);
  for (size_t length = 0; length <= HEADSIGN_COINS_BYTES + 1; length++) {
    if (length != HEADSIGN_COINS_BYTES && length != valid->info.coins_bytes) {
      f.signature_bytes = f.info.max_signature_bytes;
      CHECK(headsign_sign(&f.context, f.signature, &f.signature_bytes, f.secret_key,
                          f.info.secret_key_bytes, nullptr, 0, f.coins,
                          length) == HEADSIGN_INVALID_ARGUMENT);
    }
  }
  f = *valid;
  f.info.max_signature_bytes--;
  CHECK(sign_message(&f) == HEADSIGN_INVALID_ARGUMENT);
  f = *valid;
  CHECK(fixture_verify(&f, nullptr, 1) == HEADSIGN_INVALID_ARGUMENT);
  f.context.workspace_bytes = 1;
  CHECK(sign_message(&f) == HEADSIGN_WORKSPACE_TOO_SMALL);
  f.context.flags = 1U << 20;
  CHECK(sign_message(&f) == HEADSIGN_INVALID_ARGUMENT);
  f.context = (headsign_context){};
  CHECK(sign_message(&f) == HEADSIGN_INVALID_ARGUMENT);
  CHECK(headsign_verify(nullptr, nullptr, 0, nullptr, 0, nullptr, 0) == HEADSIGN_INVALID_ARGUMENT);
  CHECK(headsign_nist_keypair(&valid->context, f.public_key, f.secret_key, (headsign_random){}) ==
        HEADSIGN_NO_RANDOMNESS);
}

static void test_key_operations(const fixture *f) {
  const size_t length = f->info.public_key_bytes;
  uint8_t *derived = allocate_zeroed_buffer(length);
  CHECK(headsign_check_public_key(f->context.algorithm, f->public_key, length) == HEADSIGN_OK);
  CHECK(headsign_check_public_key(f->context.algorithm, f->public_key, length - 1) ==
        HEADSIGN_INVALID_KEY);
  CHECK(headsign_public_key(&f->context, derived, length, f->secret_key,
                            f->info.secret_key_bytes) == HEADSIGN_OK);
  CHECK(memcmp(derived, f->public_key, length) == 0);
  free(derived);

  fixture other = open_fixture(f->info.id, f->context.flags);
  fixture_expand_key(&other);
  do {
    other.seed[0]++;
    other.seed[f->info.seed_bytes - 1]++;
  } while (fixture_keygen(&other) == HEADSIGN_SEED_REJECTED);
  /* Signing returns HEADSIGN_INVALID_ARGUMENT with a mismatched expanded key, unless the expansion
   * is key-independent. */
  const headsign_status status = sign_message(&other);
  free((void *)other.context.expanded_key);
  other.context.expanded_key = nullptr;
  CHECK(status == HEADSIGN_INVALID_ARGUMENT || verify_message(&other) == HEADSIGN_OK);
  close_fixture(&other);
}

static headsign_status sign_prepared(fixture *f, uint8_t *prepared) {
  return fixture_sign_prepared(f, prepared, message, sizeof message);
}

static void test_prepared_signing(fixture *signer) {
  fixture f = open_fixture(signer->info.id, signer->context.flags);
  uint8_t *prepared = allocate_zeroed_buffer(f.info.prepared_bytes);
  const headsign_status status = fixture_prepare(&f, prepared);
  const bool is_supported = f.info.prepared_bytes != 0 && !(f.context.flags & HEADSIGN_LOW_MEMORY);
  CHECK(status == (is_supported ? HEADSIGN_OK : HEADSIGN_UNSUPPORTED));
  if (is_supported) {
    CHECK(fixture_hazmat_sign(signer, message, sizeof message) == HEADSIGN_OK);
    f.secret_key[0] ^= 1;
    CHECK(sign_prepared(&f, prepared) == HEADSIGN_INVALID_ARGUMENT);
    f.secret_key[0] ^= 1;
    CHECK(sign_prepared(&f, prepared) == HEADSIGN_OK && are_signatures_equal(&f, signer));
    CHECK(is_all_zero(prepared, f.info.prepared_bytes));
    CHECK(sign_prepared(&f, prepared) == HEADSIGN_ALREADY_USED);
  }
  CHECK(is_all_zero(f.context.workspace, f.context.workspace_bytes));
  free(prepared);
  close_fixture(&f);
}

static int fill_with_zeros(void *, uint8_t *bytes, size_t length) {
  memset(bytes, 0, length);
  return 0;
}

static void test_zero_secrets(const fixture *signer) {
  fixture f = open_fixture(signer->info.id, signer->context.flags);
  memset(f.seed, 0, f.info.seed_bytes);
  CHECK(fixture_keygen(&f) == HEADSIGN_INVALID_ARGUMENT);
  CHECK(headsign_nist_keypair(&f.context, f.public_key, f.secret_key,
                              (headsign_random){fill_with_zeros, nullptr}) ==
        HEADSIGN_INVALID_ARGUMENT);
  memset(f.secret_key, 0, f.info.secret_key_bytes);
  CHECK(headsign_public_key(&f.context, f.public_key, f.info.public_key_bytes, f.secret_key,
                            f.info.secret_key_bytes) == HEADSIGN_INVALID_KEY);
  CHECK(sign_message(&f) == HEADSIGN_INVALID_KEY);
  CHECK(fixture_hazmat_sign(&f, nullptr, 0) == HEADSIGN_INVALID_KEY);
  close_fixture(&f);
}

/* The all-zero public key is weak in every family that has weak keys. */
static void test_weak_key(const fixture *signer) {
  fixture f = *signer;
  f.public_key = allocate_zeroed_buffer(f.info.public_key_bytes);
  if (headsign_check_public_key(f.context.algorithm, f.public_key, f.info.public_key_bytes) ==
      HEADSIGN_WEAK_KEY) {
    uint8_t *opened = allocate_zeroed_buffer(f.signature_bytes);
    uint8_t *expanded = allocate_zeroed_buffer(f.info.expanded_key_bytes);
    size_t opened_bytes = 0;
    CHECK(verify_message(&f) == HEADSIGN_WEAK_KEY);
    CHECK(headsign_nist_open(&f.context, opened, &opened_bytes, f.signature, f.signature_bytes,
                             f.public_key) == HEADSIGN_WEAK_KEY);
    CHECK(headsign_expand_key(&f.context, expanded, f.info.expanded_key_bytes, f.public_key,
                              f.info.public_key_bytes) == HEADSIGN_WEAK_KEY);
    free(opened);
    free(expanded);
  }
  free(f.public_key);
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  CHECK(headsign_find("mirith") == nullptr && headsign_find(nullptr) == nullptr);
  for (headsign_status status = HEADSIGN_OK; status >= HEADSIGN_NO_RANDOMNESS; status--) {
    CHECK(strcmp(headsign_status_text(status), headsign_status_text(status - 1)) != 0);
  }
  for (int i = 1; i < argc; i++) {
    fixture f = open_fixture(argv[i], flags);
    CHECK(sign_message(&f) == HEADSIGN_OK);
    CHECK(is_all_zero(f.context.workspace, f.context.workspace_bytes));
    CHECK(verify_message(&f) == HEADSIGN_OK);
    test_mode_equivalence(&f);
    test_invalid_signatures(&f);
    test_invalid_arguments(&f);
    test_key_operations(&f);
    test_zero_secrets(&f);
    test_weak_key(&f);
    test_prepared_signing(&f);
    close_fixture(&f);
  }
  printf("%u checks passed\n", passed_count);
  return 0;
}
