// Small sums on numbers and vectors, beyond those that the engine shares with Lua.
#pragma once

#include "vector_math.h"

#define MP_ORIGIN ((mp_vector){0, 0})

// Unlike fmin and fmax these are one instruction; with a NaN they give `b`.
static inline double mp_min(double a, double b) {
  return a < b ? a : b;
}

static inline double mp_max(double a, double b) {
  return a > b ? a : b;
}

static inline double mp_clamp(double value, double low, double high) {
  return mp_min(mp_max(value, low), high);
}

static inline double mp_squared(mp_vector vector) {
  return mp_dot(vector, vector);
}

// The square of the speed must be finite.
static inline mp_vector mp_capped(mp_vector velocity, double most) {
  double squared = mp_squared(velocity);
  return squared > most * most ? mp_times(velocity, most / sqrt(squared)) : velocity;
}

// At least the length, and at most 1.42 times it.
static inline double mp_rough_length(mp_vector vector) {
  return fabs(vector.x) + fabs(vector.y);
}

static inline bool mp_same(mp_vector a, mp_vector b) {
  return a.x == b.x && a.y == b.y;
}
