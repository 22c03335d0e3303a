// The functions of src/math for a vector of numbers. Each takes the usual case in all lanes at
// once, and leaves any other to the scalar function itself.
#pragma once

#include "lanes.h"
#include "noise_math.h"
#include "vector_math.h"

#include <sleef.h>
#include <stdlib.h>

// Every width of a `cinz` function gives the same bits.
#if LANES == 8
#define ELEMENTARY(name) Sleef_cinz_##name##d8_u10avx512fnofma
#elif LANES == 4
#define ELEMENTARY(name) Sleef_cinz_##name##d4_u10avx
#elif defined(__SSE2__)
#define ELEMENTARY(name) Sleef_cinz_##name##d2_u10sse2
#endif

INLINE lanes each_one(double (*function)(double), lanes a) {
  EACH_LANE (lane) a[lane] = function(a[lane]);
  return a;
}

static inline lanes each_two(double (*function)(double, double), lanes a, lanes b) {
  EACH_LANE (lane) a[lane] = function(a[lane], b[lane]);
  return a;
}

#ifdef ELEMENTARY
#define OF_ONE(name, a) ELEMENTARY(name)(a)
#define OF_TWO(name, a, b) ELEMENTARY(name)(a, b)
#else
#define OF_ONE(name, a) each_one(portable_##name, a)
#define OF_TWO(name, a, b) each_two(portable_##name, a, b)
#endif

INLINE bool every(mask condition) {
  return bits_of(condition) == (1U << LANES) - 1;
}

INLINE mask equal(lanes a, lanes b) {
  return ~differs(a, b);
}

INLINE lanes round_down(lanes a) {
#if LANES > 2
  return INTRINSIC(floor)(a);
#else
  return each_one(floor, a);
#endif
}

INLINE mask is_zero(pair a) {
  return ~(nonzero(a.x) | nonzero(a.y));
}

// Whether no lane's square overflows or underflows.
INLINE bool can_square(pair a) {
  lanes squared = dot(a, a);
  return every((less(all(0x1p-900), squared) & less(squared, all(0x1p900))) | is_zero(a));
}

static inline double length_of(double x, double y) {
  return mp_length((mp_vector){x, y});
}

INLINE lanes length(pair a) {
  return can_square(a) ? root(dot(a, a)) : each_two(length_of, a.x, a.y);
}

static inline double direction_part_of(double part, double other) {
  return vector_direction((mp_vector){part, other}).x;
}

INLINE lanes direction_part(lanes part, lanes other, lanes whole_length) {
  pair a = {part, other};
  if (!can_square(a)) return each_two(direction_part_of, part, other);
  return pick(is_zero(a), all(0), part / whole_length);
}

INLINE lanes heading(pair a) {
  return pick(is_zero(a), all(0), OF_TWO(atan2, a.y + 0.0, a.x));
}

// Within one lap either side of [0, b), which is where wrapping mostly finds a number.
INLINE lanes modulo(lanes a, lanes b) {
  if (!every(less(-b, a) & less(a, b + b))) return each_two(floored_modulo, a, b);
  return pick(less(a, all(0)), a + b, pick(less(a, b), a, a - b));
}

static inline double power_of(double base, double exponent) {
  return exponent == 2 ? base * base : portable_pow(base, exponent);
}

INLINE lanes power_in_halves(lanes base, int halves) {
  lanes product = halves % 2 ? root(base) : all(1);
  for (int left = abs(halves); left >= 2; left -= 2) product *= base;
  return halves < 0 ? 1 / product : product;
}

INLINE lanes power(lanes base, lanes exponent) {
  if (every(equal(exponent, all(2)))) return base * base;
  lanes halves = 2 * exponent;
  if (every(differs(halves, round_down(halves)))) return OF_TWO(pow, base, exponent);
  if (every(equal(halves, all(halves[0]))) && fabs(exponent[0]) <= SHORT_POWER_EXPONENT) {
    lanes size = (int)halves[0] % 2 ? base : absolute(base);
    if (every(less(all(1 / SHORT_POWER_BASE), size) & less(size, all(SHORT_POWER_BASE)))) {
      return power_in_halves(base, (int)halves[0]);
    }
  }
  return each_two(power_of, base, exponent);
}

// The compiler makes vector instructions of the loop, where the instruction set has them.
INLINE lanes noise(uint64_t key, int dimensions, lanes a, lanes b, lanes c) {
  mask finite = finite_lanes(a);
  if (dimensions > 1) finite &= finite_lanes(b);
  if (dimensions > 2) finite &= finite_lanes(c);
  double x[LANES], y[LANES], z[LANES], results[LANES];
  store(x, a), store(y, b), store(z, c);
#pragma GCC unroll 1
  EACH_LANE (lane) results[lane] = noise_at(key, (double[]){x[lane], y[lane], z[lane]}, dimensions);
  return pick(finite, load(results), all(NAN));
}
