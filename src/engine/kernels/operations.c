// The arithmetic of a force law: one operation over whole registers.
#include "entries.h"
#include "functions.h"

typedef struct operands {
  const double *a, *b, *c;
} operands;

INLINE lanes truth(mask condition) {
  return pick(condition, all(1), all(0));
}

INLINE whole_lanes raw(lanes a) {
  return (whole_lanes)a;
}

#define EACH(value)                                                                                \
  for (uint32_t i = 0; i < count; i += LANES) {                                                    \
    __attribute__((unused)) lanes a = load(in.a + i), b = load(in.b + i), c = load(in.c + i);      \
    store(result + i, value);                                                                      \
  }                                                                                                \
  break

__attribute__((flatten)) static void compute_noise(const mp_law_operation *operation,
                                                   double *result, operands in, uint32_t count) {
  uint64_t key = operation->key;
  switch (!!operation->b + !!operation->c) {
  case 0: EACH(noise(key, 1, a, a, a));
  case 1: EACH(noise(key, 2, a, b, b));
  default: EACH(noise(key, 3, a, b, c));
  }
}

static void compute_costly(const mp_law_operation *operation, double *result, operands in,
                           uint32_t count) {
  switch (operation->code) {
  case MP_LAW_EXP: EACH(OF_ONE(exp, a));
  case MP_LAW_LOG: EACH(OF_ONE(log, a));
  case MP_LAW_LOG2: EACH(OF_ONE(log2, a));
  case MP_LAW_LOG10: EACH(OF_ONE(log10, a));
  case MP_LAW_SIN: EACH(OF_ONE(sin, a));
  case MP_LAW_COS: EACH(OF_ONE(cos, a));
  case MP_LAW_TAN: EACH(OF_ONE(tan, a));
  case MP_LAW_ASIN: EACH(OF_ONE(asin, a));
  case MP_LAW_ACOS: EACH(OF_ONE(acos, a));
  case MP_LAW_SINH: EACH(OF_ONE(sinh, a));
  case MP_LAW_COSH: EACH(OF_ONE(cosh, a));
  case MP_LAW_TANH: EACH(OF_ONE(tanh, a));
  case MP_LAW_MODULO: EACH(modulo(a, b));
  case MP_LAW_FMOD: EACH(each_two(fmod, a, b));
  case MP_LAW_POWER: EACH(power(a, b));
  case MP_LAW_ATAN2: EACH(OF_TWO(atan2, a, b));
  case MP_LAW_ROUND: EACH(each_two(round_to_digits, a, b));
  case MP_LAW_HEADING: EACH(heading((pair){a, b}));
  default: compute_noise(operation, result, in, count);
  }
}

void KERNEL(compute)(const mp_law_operation *operation, double *result, const double *first,
                     const double *second, const double *third, uint32_t count) {
  const operands in = {first, second, third};
  const lanes constant = all(operation->number);
  switch (operation->code) {
  case MP_LAW_TRUE: EACH(all(1));
  case MP_LAW_FALSE: EACH(all(0));
  case MP_LAW_CONSTANT: EACH(constant);
  case MP_LAW_NEGATE: EACH(-a);
  case MP_LAW_ABS: EACH(absolute(a));
  case MP_LAW_SQRT: EACH(root(a));
  case MP_LAW_FLOOR: EACH(round_down(a));
  case MP_LAW_CEIL: EACH(-round_down(-a));
  case MP_LAW_ADD: EACH(a + b);
  case MP_LAW_SUBTRACT: EACH(a - b);
  case MP_LAW_MULTIPLY: EACH(a * b);
  case MP_LAW_DIVIDE: EACH(a / b);
  case MP_LAW_FLOOR_DIVIDE: EACH(round_down(a / b));
  case MP_LAW_LENGTH: EACH(length((pair){a, b}));
  case MP_LAW_DIRECTION_X: EACH(direction_part(a, b, c));
  case MP_LAW_DIRECTION_Y: EACH(direction_part(b, a, c));
  case MP_LAW_EQUAL: EACH(truth(equal(a, b)));
  case MP_LAW_LESS: EACH(truth(less(a, b)));
  case MP_LAW_LESS_OR_EQUAL: EACH(truth(at_most(a, b)));
  case MP_LAW_FINITE: EACH(truth(finite_lanes(a)));
  case MP_LAW_AND: EACH((lanes)(raw(a) & raw(b)));
  case MP_LAW_OR: EACH((lanes)(raw(a) | raw(b)));
  case MP_LAW_XOR: EACH((lanes)(raw(a) ^ raw(b)));
  case MP_LAW_AND_NOT: EACH((lanes)(raw(a) & ~raw(b)));
  case MP_LAW_NOT: EACH(1 - a);
  case MP_LAW_SELECT: EACH(pick(nonzero(a), b, c));
  default: compute_costly(operation, result, in, count);
  }
}
