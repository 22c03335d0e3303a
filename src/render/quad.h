// What all that is painted comes down to, in device pixels from the top left.
#pragma once

#include "geometry.h"

enum { SHAPE_BAR, SHAPE_ROUND, SHAPE_MASK };

typedef struct quad {
  float centre[2], axis[2];
  float half_size[2];
  float detail[2]; // round: the inner radius and half the segment; mask: from pixel to texel
  float kind;
  uint32_t color;
} quad;

enum { ATLAS_WIDTH = 2048, ATLAS_HEIGHT = 2048 };

// A smaller circle curves too much within a pixel to be a round shape.
enum { SMALLEST_ROUND_RADIUS = 1 };

// The side of the square that stands for such a disc, having its area.
static inline double square_side(double radius) {
  return radius * sqrt(M_PI);
}

// A round shape's edge counts as straight within each pixel, which adds pi / 12 to a circle's area.
// This radius takes that back.
static inline double tangent_radius(double radius) {
  return sqrt(radius * radius - 1.0 / 12);
}
