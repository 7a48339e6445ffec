/* Runs firmware.c on two files, which simulate a device's flash memory.
 *     cc -I. firmware.c firmware_main.c $(pkg-config --cflags --libs headsign) -o check
 *     ./check image.bin image.sig */
#include <stdio.h>

#include "firmware.h"

enum { MAX_SIGNATURE_BYTES = 1 << 16 };

static size_t read_file(void *image, uint8_t *chunk, size_t capacity) {
  FILE *file = image;
  return feof(file) || ferror(file) ? 0 : fread(chunk, 1, capacity, file);
}

static int report_read_error(const char *path) {
  perror(path);
  return 2;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: check IMAGE SIGNATURE\n", stderr);
    return 2;
  }
  static uint8_t signature[MAX_SIGNATURE_BYTES];
  FILE *file = fopen(argv[2], "rb");
  if (!file) {
    return report_read_error(argv[2]);
  }
  const size_t signature_bytes = read_file(file, signature, sizeof signature);
  bool has_error = ferror(file);
  fclose(file);
  if (has_error) {
    return report_read_error(argv[2]);
  }

  file = fopen(argv[1], "rb");
  if (!file) {
    return report_read_error(argv[1]);
  }
  const headsign_status status = firmware_check(read_file, file, signature, signature_bytes);
  has_error = ferror(file);
  fclose(file);
  if (has_error) {
    return report_read_error(argv[1]);
  }
  puts(status == HEADSIGN_OK ? "the image is authentic" : headsign_status_text(status));
  return status == HEADSIGN_OK ? 0 : 1;
}
