// Two-dimensional vectors, passed by value.
#pragma once

#include <math.h>

typedef struct mp_vector {
  double x, y;
} mp_vector;

// C++ has no compound literals.
static inline mp_vector mp_vector_of(double x, double y) {
  mp_vector vector = {x, y};
  return vector;
}

static inline mp_vector mp_plus(mp_vector a, mp_vector b) {
  return mp_vector_of(a.x + b.x, a.y + b.y);
}

static inline mp_vector mp_minus(mp_vector a, mp_vector b) {
  return mp_vector_of(a.x - b.x, a.y - b.y);
}

static inline mp_vector mp_times(mp_vector a, double factor) {
  return mp_vector_of(a.x * factor, a.y * factor);
}

// a + b * factor
static inline mp_vector mp_along(mp_vector a, mp_vector b, double factor) {
  return mp_plus(a, mp_times(b, factor));
}

static inline double mp_dot(mp_vector a, mp_vector b) {
  return a.x * b.x + a.y * b.y;
}

static inline double mp_cross(mp_vector a, mp_vector b) {
  return a.x * b.y - a.y * b.x;
}

// A quarter turn, from the x axis towards the y axis.
static inline mp_vector mp_perpendicular(mp_vector a) {
  return mp_vector_of(-a.y, a.x);
}

// Overflows and underflows only when the result does. Unlike hypot, the same on every system.
static inline double mp_length(mp_vector a) {
  double squared = mp_dot(a, a);
  if (squared > 0x1p-900 && squared < 0x1p900) return sqrt(squared);
  double scale = squared > 1 ? 0x1p-600 : 0x1p600;
  a = mp_times(a, scale);
  return sqrt(mp_dot(a, a)) / scale;
}
