#ifndef FIRMWARE_H
#define FIRMWARE_H

#include <headsign.h>

/* Copies up to `capacity` bytes of `image` to `chunk`, and returns the byte count, or 0 at the end
 * of `image`. */
typedef size_t (*firmware_reader)(void *image, uint8_t *chunk, size_t capacity);

/* Returns HEADSIGN_OK only if `signature` is the release key's signature of the bytes that `read`
 * returned. */
headsign_status firmware_check(firmware_reader read, void *image, const uint8_t *signature,
                               size_t signature_bytes);

#endif
