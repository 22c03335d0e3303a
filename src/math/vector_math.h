// What V computes, with nothing of Lua. Whatever else evaluates V's arithmetic must use these, or
// the same operations in the same order, to give the same bits.
#pragma once

#include "portable_math.h"

#include <moonpool/vector.h>
#include <stdbool.h>

static inline bool vector_is_zero(mp_vector a) {
  return a.x == 0 && a.y == 0;
}

static inline bool vector_is_finite(mp_vector a) {
  return isfinite(a.x) && isfinite(a.y);
}

// The next three work part by part. A number on either side stands for the vector (n, n).
static inline mp_vector vector_product(mp_vector a, mp_vector b) {
  return (mp_vector){a.x * b.x, a.y * b.y};
}

static inline mp_vector vector_quotient(mp_vector a, mp_vector b) {
  return (mp_vector){a.x / b.x, a.y / b.y};
}

// As Lua's %, whose result has the sign of the divisor.
static inline double floored_modulo(double a, double b) {
  double rest = fmod(a, b);
  return (rest > 0 && b < 0) || (rest < 0 && b > 0) ? rest + b : rest;
}

static inline mp_vector vector_modulo(mp_vector a, mp_vector b) {
  return (mp_vector){floored_modulo(a.x, b.x), floored_modulo(a.y, b.y)};
}

static inline mp_vector vector_over(mp_vector a, double divisor) {
  return vector_quotient(a, (mp_vector){divisor, divisor});
}

// The same direction with 1 as its larger part, so that it can be squared. Not for zero.
static inline mp_vector vector_tamed(mp_vector a) {
  return vector_over(a, fabs(a.x) > fabs(a.y) ? fabs(a.x) : fabs(a.y));
}

// Of length 1, but zero for zero.
static inline mp_vector vector_direction(mp_vector a) {
  double squared = mp_dot(a, a);
  if (squared > 0x1p-900 && squared < 0x1p900) return vector_over(a, sqrt(squared));
  if (vector_is_zero(a)) return (mp_vector){0, 0};
  a = vector_tamed(a);
  return vector_over(a, sqrt(mp_dot(a, a)));
}

static inline mp_vector vector_with_length(mp_vector a, double length) {
  return mp_times(vector_direction(a), length);
}

static inline mp_vector vector_clamp_length(mp_vector a, double shortest, double longest) {
  double length = mp_length(a);
  if (length > longest) return vector_with_length(a, longest);
  return length < shortest ? vector_with_length(a, shortest) : a;
}

static inline double vector_angle(mp_vector a) {
  // Adding zero turns -0 into 0, so that -V(1, 0) has the angle pi, as V(-1, 0) has.
  return vector_is_zero(a) ? 0 : portable_atan2(a.y + 0.0, a.x);
}

static inline mp_vector vector_from_angle(double angle) {
  return (mp_vector){portable_cos(angle), portable_sin(angle)};
}

static inline mp_vector vector_rotate(mp_vector a, double angle) {
  mp_vector turn = vector_from_angle(angle);
  return mp_along(mp_times(a, turn.x), mp_perpendicular(a), turn.y);
}

static inline mp_vector vector_lerp(mp_vector a, mp_vector b, double fraction) {
  return fraction == 1 ? b : mp_along(a, mp_minus(b, a), fraction);
}

// The part of a that lies along `onto`; zero if that is zero.
static inline mp_vector vector_project(mp_vector a, mp_vector onto) {
  if (vector_is_zero(onto)) return (mp_vector){0, 0};
  onto = vector_tamed(onto);
  return mp_times(onto, mp_dot(a, onto) / mp_dot(onto, onto));
}

static inline mp_vector vector_reflect(mp_vector a, mp_vector normal) {
  return mp_along(a, vector_project(a, normal), -2);
}

// Halves go away from zero. `digits` is whole, and within 308 of zero.
static inline double round_to_digits(double number, double digits) {
  double unit = portable_pow(10, fabs(digits));
  double scaled = digits < 0 ? number / unit : number * unit;
  if (!(fabs(scaled) < 0x1p52)) return number;
  return (digits < 0 ? round(scaled) * unit : round(scaled) / unit) + 0.0;
}

static inline mp_vector vector_round(mp_vector a, double digits) {
  return (mp_vector){round_to_digits(a.x, digits), round_to_digits(a.y, digits)};
}
