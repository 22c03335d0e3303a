// Each function is SLEEF's `cinz` one of that name, good to one unit in the last place.
// All widths of a `cinz` function give the same bits, so the choice between one lane and two is
// only which is the quicker for a single value.
#include "portable_math.h"

#include <math.h>
#include <sleef.h>
#include <stdbool.h>
#include <stdlib.h>

#define ONE_LANE(name, ...) Sleef_cinz_##name##d1_u10purec(__VA_ARGS__)
#ifdef __SSE2__
#define LANES(x) _mm_set1_pd(x)
#define TWO_LANES(name, ...) _mm_cvtsd_f64(Sleef_cinz_##name##d2_u10sse2(__VA_ARGS__))
#else
#define LANES(x) (x)
#define TWO_LANES ONE_LANE
#endif

#define UNARY(name, value)                                                                         \
  double portable_##name(double x) {                                                               \
    return value;                                                                                  \
  }

UNARY(exp, TWO_LANES(exp, LANES(x)))
UNARY(log, ONE_LANE(log, x))
UNARY(log2, TWO_LANES(log2, LANES(x)))
UNARY(log10, TWO_LANES(log10, LANES(x)))
UNARY(sin, TWO_LANES(sin, LANES(x)))
UNARY(cos, TWO_LANES(cos, LANES(x)))
UNARY(tan, TWO_LANES(tan, LANES(x)))
UNARY(asin, ONE_LANE(asin, x))
UNARY(acos, ONE_LANE(acos, x))
UNARY(sinh, TWO_LANES(sinh, LANES(x)))
UNARY(cosh, TWO_LANES(cosh, LANES(x)))
UNARY(tanh, TWO_LANES(tanh, LANES(x)))

double portable_atan2(double y, double x) {
  return TWO_LANES(atan2, LANES(y), LANES(x));
}

// base ^ (halves / 2), by multiplying.
static double power_in_halves(double base, int halves) {
  double product = halves % 2 ? sqrt(base) : 1;
  for (int left = abs(halves); left >= 2; left -= 2) product *= base;
  return halves < 0 ? 1 / product : product;
}

// The exponents of force laws, multiples of a half up to 4, take a short cut where no product can
// overflow. It is exact when the result is a double, and within 5 units in the last place
// otherwise. Powers of ten take it too, so that 10 ^ -5 is 1e-5.
double portable_pow(double base, double exponent) {
  double halves = 2 * exponent;
  if (fabs(exponent) <= 22 && halves == (int)halves) {
    bool whole = (int)halves % 2 == 0;
    double size = whole ? fabs(base) : base;
    bool small = fabs(exponent) <= SHORT_POWER_EXPONENT && size > 1 / SHORT_POWER_BASE &&
                 size < SHORT_POWER_BASE;
    if (small || (whole && base == 10)) return power_in_halves(base, (int)halves);
  }
  if (exponent == 0.5 && base > 0) return sqrt(base);
  return TWO_LANES(pow, LANES(base), LANES(exponent));
}
