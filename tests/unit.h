// What every C test needs: cmocka, a comparison of doubles and a seeded generator.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

#define assert_near(actual, expected, tolerance)                                                   \
  do {                                                                                             \
    double got = (actual), wanted = (expected);                                                    \
    if (!(fabs(got - wanted) <= (tolerance))) {                                                    \
      fail_msg("%s is %.17g, not %.17g (off by %.3g)", #actual, got, wanted, got - wanted);        \
    }                                                                                              \
  } while (0)

// A number in [low, high), from a linear congruential generator.
static inline double uniform(uint64_t *seed, double low, double high) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}
