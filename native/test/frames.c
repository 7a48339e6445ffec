/* Prints a signature in every framed mode, for JavaScript to verify. The program also verifies each
 * signature, and checks the rejections that headsign.h documents. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/check.h"
#include "tools/fixture.h"

static constexpr size_t DATA_BYTES = 700;
static uint8_t data[DATA_BYTES]; /* byte i is i mod 251; each purpose is a prefix */
static const uint8_t reserved_prefix[] = "\xFFheadsign frame";

#define EXPECT(call, expected) CHECK((call) == (expected))

static headsign_status sign_message(fixture *f, const uint8_t *message, size_t length,
                                    size_t purpose_bytes) {
  f->signature_bytes = f->info.max_signature_bytes;
  return headsign_sign_message(&f->context, f->signature, &f->signature_bytes, f->secret_key,
                               f->info.secret_key_bytes, message, length, data, purpose_bytes,
                               f->coins, f->info.coins_bytes);
}

static headsign_status verify_message(const fixture *f, const uint8_t *message, size_t length,
                                      size_t purpose_bytes) {
  return headsign_verify_message(&f->context, f->signature, f->signature_bytes, f->public_key,
                                 f->info.public_key_bytes, message, length, data, purpose_bytes);
}

static headsign_status sign_digest(fixture *f, const headsign_digest *digest,
                                   size_t purpose_bytes) {
  f->signature_bytes = f->info.max_signature_bytes;
  return headsign_sign_digest(&f->context, f->signature, &f->signature_bytes, f->secret_key,
                              f->info.secret_key_bytes, digest, data, purpose_bytes, f->coins,
                              f->info.coins_bytes);
}

static headsign_status verify_digest(const fixture *f, const headsign_digest *digest,
                                     size_t purpose_bytes) {
  return headsign_verify_digest(&f->context, f->signature, f->signature_bytes, f->public_key,
                                f->info.public_key_bytes, digest, data, purpose_bytes);
}

/* Returns the `hash` digest of `data`, added in chunks of 0, 1, 2, ... bytes. */
static headsign_digest compute_data_digest(headsign_hash hash) {
  headsign_stream stream;
  headsign_digest digest;
  EXPECT(headsign_stream_start(&stream, hash), HEADSIGN_OK);
  EXPECT(headsign_stream_add(&stream, nullptr, 0), HEADSIGN_OK);
  for (size_t offset = 0, chunk_bytes = 0; offset < DATA_BYTES; offset += chunk_bytes++) {
    const size_t length = chunk_bytes < DATA_BYTES - offset ? chunk_bytes : DATA_BYTES - offset;
    EXPECT(headsign_stream_add(&stream, data + offset, length), HEADSIGN_OK);
  }
  EXPECT(headsign_stream_finish(&stream, &digest), HEADSIGN_OK);
  return digest;
}

static void print_signature(const fixture *f, const char *mode, size_t purpose_bytes) {
  char name[32];
  snprintf(name, sizeof name, "%s %u", mode, (unsigned)purpose_bytes);
  print_hex(name, f->signature, f->signature_bytes);
}

static void sign_in_every_mode(fixture *f, size_t purpose_bytes) {
  EXPECT(sign_message(f, data, DATA_BYTES, purpose_bytes), HEADSIGN_OK);
  EXPECT(verify_message(f, data, DATA_BYTES, purpose_bytes), HEADSIGN_OK);
  EXPECT(verify_message(f, data, DATA_BYTES, purpose_bytes ^ 1), HEADSIGN_INVALID_SIGNATURE);
  print_signature(f, "message", purpose_bytes);
  for (int i = 0; i < 2; i++) {
    headsign_digest digest = compute_data_digest(i ? HEADSIGN_SHA512 : HEADSIGN_SHAKE256);
    EXPECT(sign_digest(f, &digest, purpose_bytes), HEADSIGN_OK);
    EXPECT(verify_digest(f, &digest, purpose_bytes), HEADSIGN_OK);
    digest.hash = i ? HEADSIGN_SHAKE256 : HEADSIGN_SHA512;
    EXPECT(verify_digest(f, &digest, purpose_bytes), HEADSIGN_INVALID_SIGNATURE);
    print_signature(f, i ? "SHA-512" : "SHAKE256", purpose_bytes);
  }
}

static void test_rejected_frames(fixture *f) {
  const headsign_digest digest = compute_data_digest(HEADSIGN_SHAKE256);
  const size_t prefix_bytes = sizeof reserved_prefix - 1;
  EXPECT(fixture_sign(f, reserved_prefix, prefix_bytes), HEADSIGN_OK);
  EXPECT(verify_message(f, reserved_prefix, prefix_bytes, 0), HEADSIGN_INVALID_SIGNATURE);
  EXPECT(sign_message(f, reserved_prefix, prefix_bytes, 0), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(f->signature_bytes, 0);
  EXPECT(sign_message(f, reserved_prefix, prefix_bytes - 1, 0), HEADSIGN_OK);
  EXPECT(sign_message(f, reserved_prefix, prefix_bytes, 1), HEADSIGN_OK);
  EXPECT(sign_message(f, nullptr, 0, 1), HEADSIGN_OK);
  EXPECT(sign_message(f, nullptr, 1, 1), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(sign_message(f, data, 1, 256), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(verify_message(f, data, 1, 256), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(sign_digest(f, &digest, 256), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(verify_digest(f, nullptr, 0), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(sign_message(f, data, SIZE_MAX, 1), HEADSIGN_WORKSPACE_TOO_SMALL);

  f->context.workspace_bytes =
      headsign_workspace_bytes(f->context.algorithm, HEADSIGN_VERIFY, f->context.flags);
  EXPECT(verify_message(f, data, 1, 1), HEADSIGN_WORKSPACE_TOO_SMALL);
  EXPECT(verify_digest(f, &digest, 255), HEADSIGN_INVALID_SIGNATURE);

  memset(f->public_key, 0, f->info.public_key_bytes);
  EXPECT(verify_message(f, data, 1, 0), HEADSIGN_WEAK_KEY);
  EXPECT(verify_digest(f, &digest, 0), HEADSIGN_WEAK_KEY);
}

static void test_failed_streams(fixture *f) {
  headsign_stream stream = {};
  headsign_digest digest;
  EXPECT(headsign_stream_add(&stream, data, 1), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(headsign_stream_start(nullptr, HEADSIGN_SHA512), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(headsign_stream_start(&stream, HEADSIGN_NO_HASH), HEADSIGN_INVALID_ARGUMENT);

  /* Finishing a stream twice, or after a failed update, does not produce a valid digest. */
  EXPECT(headsign_stream_start(&stream, HEADSIGN_SHAKE256), HEADSIGN_OK);
  EXPECT(headsign_stream_finish(&stream, &digest), HEADSIGN_OK);
  EXPECT(headsign_stream_finish(&stream, &digest), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(sign_digest(f, &digest, 0), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(headsign_stream_start(&stream, HEADSIGN_SHAKE256), HEADSIGN_OK);
  EXPECT(headsign_stream_add(&stream, nullptr, 1), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(headsign_stream_add(&stream, data, 1), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(headsign_stream_finish(&stream, &digest), HEADSIGN_INVALID_ARGUMENT);
  EXPECT(sign_digest(f, &digest, 0), HEADSIGN_INVALID_ARGUMENT);
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  if (argc != 2) {
    fputs("usage: test-frames [--baseline] [--low-memory] MIRITH_ID\n", stderr);
    return 2;
  }
  for (size_t i = 0; i < DATA_BYTES; i++) {
    data[i] = (uint8_t)(i % 251);
  }
  fixture f = open_fixture(argv[1], flags);
  free(f.context.workspace);
  f.context.workspace_bytes += HEADSIGN_FRAME_BYTES + DATA_BYTES;
  f.context.workspace = allocate_zeroed_buffer(f.context.workspace_bytes);
  print_hex("sk", f.secret_key, f.info.secret_key_bytes);
  sign_in_every_mode(&f, 0);
  sign_in_every_mode(&f, 7);
  sign_in_every_mode(&f, HEADSIGN_MAX_PURPOSE_BYTES);
  test_failed_streams(&f);
  test_rejected_frames(&f);
  close_fixture(&f);
  return 0;
}
