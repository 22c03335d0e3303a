#pragma once

#include <stdint.h>
#include <string.h>

// The finaliser of SplitMix64: one to one, and each bit given sways every bit returned.
static inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// These add to a hash.
static inline uint64_t scramble_in(uint64_t hash, uint64_t word) {
  return scramble(hash * 0x9e3779b97f4a7c15 + word + 1);
}

static inline uint64_t scramble_bytes(uint64_t hash, const void *bytes, size_t length) {
  hash += length << 32;
  for (size_t done = 0; done < length; done += 8) {
    uint64_t word = 0;
    memcpy(&word, (const char *)bytes + done, length - done < 8 ? length - done : 8);
    hash = scramble_in(hash, word);
  }
  return hash;
}
