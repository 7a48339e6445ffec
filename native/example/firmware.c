/* A boot loader's verification of a firmware image, with no heap and no other library.
 *
 *     headsign keygen --algorithm mirith-hypercube-Ia-fast --out release
 *     headsign pubkey --key release.pub --format c > release_key.h
 *     headsign sign --key release.key --raw --out image.sig image.bin */
#include "firmware.h"

#include "release_key.h"

/* The workspace size of mirith-hypercube-Ia-fast. For another algorithm, see
 * headsign_workspace_bytes(). */
#ifndef FIRMWARE_WORKSPACE_BYTES
#define FIRMWARE_WORKSPACE_BYTES 15000
#endif

enum { CHUNK_BYTES = 256 };

/* A failed read truncates `image`, so verification then returns HEADSIGN_INVALID_SIGNATURE. */
static headsign_status hash_image(headsign_digest *digest, firmware_reader read, void *image) {
  uint8_t chunk[CHUNK_BYTES];
  headsign_stream stream;
  headsign_status status = headsign_stream_start(&stream, HEADSIGN_SHAKE256);
  while (status == HEADSIGN_OK) {
    const size_t length = read(image, chunk, sizeof chunk);
    if (length == 0) {
      return headsign_stream_finish(&stream, digest);
    }
    status = headsign_stream_add(&stream, chunk, length);
  }
  return status;
}

headsign_status firmware_check(firmware_reader read, void *image, const uint8_t *signature,
                               size_t signature_bytes) {
  static uint8_t workspace[FIRMWARE_WORKSPACE_BYTES];
  const headsign_context context = {.algorithm = headsign_find(headsign_key_algorithm),
                                    .workspace = workspace,
                                    .workspace_bytes = sizeof workspace,
                                    .flags = HEADSIGN_LOW_MEMORY};
  headsign_digest digest;
  const headsign_status status = hash_image(&digest, read, image);
  if (status != HEADSIGN_OK) {
    return status;
  }
  return headsign_verify_digest(&context, signature, signature_bytes, headsign_key_bytes,
                                sizeof headsign_key_bytes, &digest, NULL, 0);
}
