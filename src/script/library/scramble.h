#pragma once

#include <stdint.h>

// The finaliser of SplitMix64: one to one, and each bit given sways every bit returned.
static inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}
