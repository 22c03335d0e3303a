// The linker sends calls of libm's functions here, Lua's own included.
#include "portable_math.h"

#define WRAP(name)                                                                                 \
  double __wrap_##name(double x) {                                                                 \
    return portable_##name(x);                                                                     \
  }

WRAP(exp)
WRAP(log)
WRAP(log2)
WRAP(log10)
WRAP(sin)
WRAP(cos)
WRAP(tan)
WRAP(asin)
WRAP(acos)
WRAP(sinh)
WRAP(cosh)
WRAP(tanh)

double __wrap_atan2(double y, double x) {
  return portable_atan2(y, x);
}

double __wrap_pow(double base, double exponent) {
  return portable_pow(base, exponent);
}

// What a compiler makes of sin and cos of one angle.
void __wrap_sincos(double x, double *sine, double *cosine) {
  *sine = portable_sin(x);
  *cosine = portable_cos(x);
}
