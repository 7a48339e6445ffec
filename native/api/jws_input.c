#include "api/jws_input.h"

/* Returns -1 if `character` is not in the base64url alphabet. */
static int decode_sextet(uint8_t character) {
  if (character >= 'A' && character <= 'Z') {
    return character - 'A';
  }
  if (character >= 'a' && character <= 'z') {
    return character - 'a' + 26;
  }
  if (character >= '0' && character <= '9') {
    return character - '0' + 52;
  }
  if (character == '-') {
    return 62;
  }
  return character == '_' ? 63 : -1;
}

/* Returns the index of the first byte from `index` that is not base64url, or `text.length`. */
static size_t skip_base64url(hs_bytes text, size_t index) {
  while (index < text.length && decode_sextet(text.bytes[index]) >= 0) {
    index++;
  }
  return index;
}

/* Returns byte `index` of the decoding of the base64url text `encoded`, or 0 past its end. */
static unsigned decode_byte(hs_bytes encoded, size_t index) {
  const size_t first = index + index / 3;
  if (first + 1 >= encoded.length) {
    return 0;
  }
  const unsigned bits = (unsigned)decode_sextet(encoded.bytes[first]) << 6 |
                        (unsigned)decode_sextet(encoded.bytes[first + 1]);
  return bits >> (4 - 2 * (index % 3)) & 0xFF;
}

/* Reads one character of a JSON string at `*index`, and advances `*index`. An algorithm id contains
 * only letters, digits and hyphens, so \uXXXX is the only escape that can encode a character of an
 * id. */
static unsigned read_json_character(hs_bytes encoded, size_t *index) {
  const unsigned first = decode_byte(encoded, (*index)++);
  if (first != '\\' || decode_byte(encoded, (*index)++) != 'u') {
    return first;
  }
  unsigned code_unit = 0;
  for (size_t i = 0; i < 4; i++) {
    const unsigned digit = decode_byte(encoded, (*index)++);
    code_unit = code_unit << 4 | ((digit & 15) + (digit > '9' ? 9 : 0));
  }
  return code_unit;
}

static bool matches_json_string(hs_bytes encoded, size_t index, const char *text) {
  if (decode_byte(encoded, index++) != '"') {
    return false;
  }
  for (; *text != '\0'; text++) {
    if (read_json_character(encoded, &index) != (uint8_t)*text) {
      return false;
    }
  }
  return decode_byte(encoded, index) == '"';
}

bool hs_is_jws_signing_input(hs_bytes message, const char *id) {
  const hs_bytes header = {message.bytes, skip_base64url(message, 0)};
  if (header.length == message.length || message.bytes[header.length] != '.') {
    return false;
  }
  for (size_t index = 0; index < header.length; index++) {
    if (matches_json_string(header, index, id)) {
      return skip_base64url(message, header.length + 1) == message.length;
    }
  }
  return false;
}
