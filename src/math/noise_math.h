// What noise computes, with nothing of Lua. Each point with whole coordinates has a height and a
// slope, from a hash; the planes that they define are blended with a curve that keeps the second
// derivative continuous. A coordinate left out counts as 0.
#pragma once

#include "scramble.h"

#include <math.h>
#include <string.h>

enum { NOISE_DIMENSIONS = 3 };

static inline uint64_t noise_key(int64_t seed) {
  return scramble((uint64_t)seed ^ 0x6e6f697365);
}

// A whole number too large for an integer has no neighbour to agree with, so its bits will do.
static inline uint64_t noise_cell(double whole) {
  if (fabs(whole) < 0x1p62) return (uint64_t)(int64_t)whole;
  uint64_t bits;
  memcpy(&bits, &whole, sizeof bits);
  return bits;
}

// One of the four numbers in [-1, 1) that a hash holds.
static inline double noise_share(uint64_t hash, int which) {
  return (double)(hash >> 16 * which & 0xffff) * 0x1p-15 - 1;
}

// The coordinates must be finite. The loops are unrolled so that a loop over points can be
// vectorized.
static inline double noise_at(uint64_t key, const double *point, int dimensions) {
  static const uint64_t strides[] = {0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93};
  double offsets[NOISE_DIMENSIONS], heights[1 << NOISE_DIMENSIONS];
#pragma GCC unroll 8
  for (int axis = 0; axis < dimensions; axis++) {
    double whole = floor(point[axis]);
    offsets[axis] = point[axis] - whole;
    key += noise_cell(whole) * strides[axis];
  }
#pragma GCC unroll 8
  for (int corner = 0; corner < 1 << dimensions; corner++) {
    uint64_t hash = key;
#pragma GCC unroll 8
    for (int axis = 0; axis < dimensions; axis++) hash += (corner >> axis & 1) * strides[axis];
    hash = scramble(hash);
    heights[corner] = 0.75 * noise_share(hash, NOISE_DIMENSIONS);
#pragma GCC unroll 8
    for (int axis = 0; axis < dimensions; axis++) {
      heights[corner] += 1.25 * noise_share(hash, axis) * (offsets[axis] - (corner >> axis & 1));
    }
  }
#pragma GCC unroll 8
  for (int axis = dimensions - 1; axis >= 0; axis--) {
    double offset = offsets[axis];
    double weight = offset * offset * offset * (offset * (offset * 6 - 15) + 10);
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << axis; corner++) {
      heights[corner] += (heights[corner + (1 << axis)] - heights[corner]) * weight;
    }
  }
  // Squeezed into range, since clamping would leave flat spots.
  return 0.5 + 0.5 * heights[0] / sqrt(0.75 + heights[0] * heights[0]);
}
