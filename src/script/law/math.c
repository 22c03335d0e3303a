// math.* and noise, of numbers that vary.
#include "parts.h"

#define PI 3.141592653589793238462643383279502884

static column number_column(const builtin *self, const values *arguments, int index) {
  return column_of(number_argument_of(self, arguments, index));
}

static column optional_column(const builtin *self, const values *arguments, int index,
                              double usual) {
  bool is_absent = argument_of(arguments, index).kind == NIL;
  return is_absent ? emit_number(usual) : number_column(self, arguments, index);
}

static void unary(const builtin *self, const values *arguments, values *results) {
  results->items[0] = float_column(emit(self->variant, number_column(self, arguments, 0), 0));
}

static void absolute(const builtin *self, const values *arguments, values *results) {
  value number = number_argument_of(self, arguments, 0);
  results->items[0] = (value){number.kind, .x = emit(MP_LAW_ABS, exact_column_of(number), 0)};
}

static void to_whole(const builtin *self, const values *arguments, values *results) {
  value number = number_argument_of(self, arguments, 0);
  if (number.kind == FLOAT) number = whole_column(emit(self->variant, column_of(number), 0));
  results->items[0] = number;
}

static void to_integer(const builtin *self, const values *arguments, values *results) {
  value number = number_argument_of(self, arguments, 0);
  if (number.kind == FLOAT) {
    column x = column_of(number), whole = emit(MP_LAW_FLOOR, x, 0);
    column is_whole = emit(MP_LAW_EQUAL, whole, x);
    number = choose(is_whole, whole_column(emit_select(is_whole, x, ZERO)), (value){NIL});
  }
  results->items[0] = number;
}

static void split_number(const builtin *self, const values *arguments, values *results) {
  value number = number_argument_of(self, arguments, 0), fraction = {FLOAT, .number = 0};
  if (number.kind == FLOAT) {
    column x = column_of(number), up = emit(MP_LAW_CEIL, x, 0), down = emit(MP_LAW_FLOOR, x, 0);
    column whole = emit_select(emit(MP_LAW_LESS, x, ZERO), up, down);
    number = whole_column(whole);
    fraction = float_column(emit(MP_LAW_SUBTRACT, x, number.x));
    fraction.x = emit(MP_LAW_ADD, fraction.x, ZERO);
  }
  *results = (values){2, .items = {number, fraction}};
}

static void number_type(const builtin *self, const values *arguments, values *results) {
  (void)self;
  value item = arguments->items[0];
  lua_pushstring(compiling.L, item.kind == INTEGER ? "integer"
                              : item.kind == FLOAT ? "float"
                                                   : NULL);
  results->items[0] = keep_value();
}

// The winner is handed on as it is, integer or float, and the first wins a tie.
static void extreme(const builtin *self, const values *arguments, values *results) {
  value winner = number_argument_of(self, arguments, 0);
  column best = exact_column_of(winner);
  for (int i = 1; i < arguments->count; i++) {
    column next = exact_column_of(number_argument_of(self, arguments, i));
    column wins = self->variant > 0 ? emit(MP_LAW_LESS, best, next) : emit(MP_LAW_LESS, next, best);
    winner = choose(wins, arguments->items[i], winner);
    best = emit_select(wins, next, best);
  }
  results->items[0] = winner;
}

static void truncated_modulo(const builtin *self, const values *arguments, values *results) {
  value a = number_argument_of(self, arguments, 0), b = number_argument_of(self, arguments, 1);
  column left = exact_column_of(a), right = exact_column_of(b),
         rest = emit(MP_LAW_FMOD, left, right);
  results->items[0] = float_column(rest);
  if (a.kind == FLOAT || b.kind == FLOAT) return;
  give_up_if(emit(MP_LAW_EQUAL, right, ZERO), "an integer is divided by zero", NULL);
  results->items[0] = whole_column(rest);
}

static void arc_tangent(const builtin *self, const values *arguments, values *results) {
  column y = number_column(self, arguments, 0);
  results->items[0] = float_column(emit(MP_LAW_ATAN2, y, optional_column(self, arguments, 1, 1)));
}

static void logarithm(const builtin *self, const values *arguments, values *results) {
  column x = number_column(self, arguments, 0), result = emit(MP_LAW_LOG, x, 0);
  if (argument_of(arguments, 1).kind != NIL) {
    column base = number_column(self, arguments, 1);
    result = emit(MP_LAW_DIVIDE, result, emit(MP_LAW_LOG, base, 0));
    column is_two = emit(MP_LAW_EQUAL, base, emit_number(2));
    result = emit_select(is_two, emit(MP_LAW_LOG2, x, 0), result);
    column is_ten = emit(MP_LAW_EQUAL, base, emit_number(10));
    result = emit_select(is_ten, emit(MP_LAW_LOG10, x, 0), result);
  }
  results->items[0] = float_column(result);
}

// Unlike ^, it does not square by multiplying, which gives the same only for moderate numbers.
static void power(const builtin *self, const values *arguments, values *results) {
  column base = number_column(self, arguments, 0), exponent = number_column(self, arguments, 1);
  column size = emit(MP_LAW_ABS, base, 0), is_tame = emit(MP_LAW_LESS, emit_number(0x1p-250), size);
  is_tame = emit_or(is_tame, emit(MP_LAW_EQUAL, size, ZERO));
  is_tame = emit_and(is_tame, emit(MP_LAW_LESS, size, emit_number(0x1p250)));
  column is_square = emit(MP_LAW_EQUAL, exponent, emit_number(2));
  give_up_if(emit_and(is_square, emit_not(is_tame)), "math.pow squares an extreme number", NULL);
  results->items[0] = float_column(emit(MP_LAW_POWER, base, exponent));
}

static void convert_angle(const builtin *self, const values *arguments, values *results) {
  column factor = emit_number(self->variant > 0 ? 180 / PI : PI / 180);
  results->items[0] =
      float_column(emit(MP_LAW_MULTIPLY, number_column(self, arguments, 0), factor));
}

static void noise(const builtin *self, const values *arguments, values *results) {
  column point[3] = {0};
  int count = arguments->count;
  if (count > 3) refuse_arguments(self);
  while (count > 1 && arguments->items[count - 1].kind == NIL) count--;
  for (int axis = 0; axis < count; axis++) {
    point[axis] = number_column(self, arguments, axis);
    give_up_if(emit_not(emit(MP_LAW_FINITE, point[axis], 0)), "noise needs finite numbers", NULL);
  }
  push_builtin(self);
  lua_getupvalue(compiling.L, -1, 1);
  uint64_t key = lua_tointeger(compiling.L, -1);
  lua_pop(compiling.L, 2);
  column where = present_mask() == ALL ? 0 : present_mask();
  results->items[0] = float_column(emit_operation(
      (mp_law_operation){MP_LAW_NOISE, point[0], point[1], point[2], where, .key = key}));
}

const builtin math_builtins[] = {
    {"math", "sqrt", unary, MP_LAW_SQRT},
    {"math", "exp", unary, MP_LAW_EXP},
    {"math", "sin", unary, MP_LAW_SIN},
    {"math", "cos", unary, MP_LAW_COS},
    {"math", "tan", unary, MP_LAW_TAN},
    {"math", "asin", unary, MP_LAW_ASIN},
    {"math", "acos", unary, MP_LAW_ACOS},
    {"math", "sinh", unary, MP_LAW_SINH},
    {"math", "cosh", unary, MP_LAW_COSH},
    {"math", "tanh", unary, MP_LAW_TANH},
    {"math", "log10", unary, MP_LAW_LOG10},
    {"math", "abs", absolute},
    {"math", "floor", to_whole, MP_LAW_FLOOR},
    {"math", "ceil", to_whole, MP_LAW_CEIL},
    {"math", "tointeger", to_integer},
    {"math", "modf", split_number},
    {"math", "type", number_type},
    {"math", "max", extreme, 1},
    {"math", "min", extreme, -1},
    {"math", "fmod", truncated_modulo},
    {"math", "atan", arc_tangent},
    {"math", "atan2", arc_tangent},
    {"math", "log", logarithm},
    {"math", "pow", power},
    {"math", "deg", convert_angle, 1},
    {"math", "rad", convert_angle, -1},
    {"math", "ult"},
    {"math", "frexp"},
    {"math", "ldexp"},
    {"_G", "noise", noise},
    {0},
};
