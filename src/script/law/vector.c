// V's constructors and methods, of vectors that vary. Each takes the steps that vector_math.h does.
#include "parts.h"

#include <string.h>

typedef enum method {
  MAGNITUDE,
  MAGNITUDE_SQUARED,
  NORMALIZE,
  NORMALIZE_OR_ZERO,
  PERP,
  ANGLE,
  UNPACK,
  WITH_LENGTH,
  LIMIT,
  WITH_X,
  WITH_Y,
  ROTATE,
  DOT,
  CROSS,
  DISTANCE,
  REFLECT,
  PROJECT,
} method;

static value vector_argument_of(const builtin *self, const values *arguments, int index) {
  if (argument_of(arguments, index).kind != VECTOR) refuse_arguments(self);
  return spread(arguments->items[index]);
}

static column length_argument_of(const builtin *self, const values *arguments, int index) {
  column length = column_of(number_argument_of(self, arguments, index));
  give_up_if(emit_not(emit(MP_LAW_LESS_OR_EQUAL, ZERO, length)), "a length is negative", NULL);
  return length;
}

static value scaled(value a, column factor) {
  return operate(LUA_OPMUL, a, float_column(factor));
}

static value along(value a, value b, column factor) {
  return operate(LUA_OPADD, a, scaled(b, factor));
}

static value either(column mask, value inside, value outside) {
  return spread(settle(choose(mask, inside, outside)));
}

static column dot(value a, value b) {
  value product = operate(LUA_OPMUL, a, b);
  return emit(MP_LAW_ADD, product.x, product.y);
}

static column is_zero(value a) {
  return compare(LUA_OPEQ, a, vector_columns(ZERO, ZERO));
}

static value perpendicular(value a) {
  return vector_columns(emit(MP_LAW_NEGATE, a.y, 0), a.x);
}

static value direction(value a) {
  column length = emit(MP_LAW_LENGTH, a.x, a.y);
  column x = emit_operation((mp_law_operation){MP_LAW_DIRECTION_X, a.x, a.y, length});
  return vector_columns(x,
                        emit_operation((mp_law_operation){MP_LAW_DIRECTION_Y, a.x, a.y, length}));
}

static value clamped(value a, column shortest, column longest) {
  column length = emit(MP_LAW_LENGTH, a.x, a.y);
  column is_long = emit(MP_LAW_LESS, longest, length);
  column is_short = shortest == ZERO ? NONE : emit(MP_LAW_LESS, length, shortest);
  column wanted = is_short == NONE ? longest : emit_select(is_long, longest, shortest);
  value changed = scaled(direction(a), wanted);
  return either(emit_or(is_long, is_short), changed, a);
}

static value turn_of(column angle) {
  column cosine = emit(MP_LAW_COS, angle, 0);
  return vector_columns(cosine, emit(MP_LAW_SIN, angle, 0));
}

static value projection(value a, value onto) {
  column width = emit(MP_LAW_ABS, onto.x, 0), height = emit(MP_LAW_ABS, onto.y, 0);
  column larger = emit_select(emit(MP_LAW_LESS, height, width), width, height);
  value tamed = operate(LUA_OPDIV, onto, float_column(larger));
  column overlap = dot(a, tamed);
  value part = scaled(tamed, emit(MP_LAW_DIVIDE, overlap, dot(tamed, tamed)));
  return either(is_zero(onto), vector_columns(ZERO, ZERO), part);
}

static void alone(const builtin *self, const values *arguments, values *results) {
  value a = vector_argument_of(self, arguments, 0), *result = results->items;
  if (self->variant == NORMALIZE) give_up_if(is_zero(a), "it normalizes the zero vector", NULL);
  switch (self->variant) {
  case MAGNITUDE: *result = float_column(emit(MP_LAW_LENGTH, a.x, a.y)); break;
  case MAGNITUDE_SQUARED: *result = float_column(dot(a, a)); break;
  case PERP: *result = perpendicular(a); break;
  case ANGLE: *result = float_column(emit(MP_LAW_HEADING, a.x, a.y)); break;
  case UNPACK: *results = (values){2, .items = {float_column(a.x), float_column(a.y)}}; break;
  default: *result = direction(a);
  }
}

static void with_number(const builtin *self, const values *arguments, values *results) {
  value a = vector_argument_of(self, arguments, 0), *result = results->items;
  column number = column_of(number_argument_of(self, arguments, 1));
  switch (self->variant) {
  case WITH_LENGTH: *result = scaled(direction(a), number); break;
  case LIMIT: *result = clamped(a, ZERO, length_argument_of(self, arguments, 1)); break;
  case WITH_X: *result = vector_columns(number, a.y); break;
  case WITH_Y: *result = vector_columns(a.x, number); break;
  default: {
    value turn = turn_of(number), straight = scaled(a, turn.x);
    *result = along(straight, perpendicular(a), turn.y);
  }
  }
}

static void with_vector(const builtin *self, const values *arguments, values *results) {
  value a = vector_argument_of(self, arguments, 0), b = vector_argument_of(self, arguments, 1);
  value *result = results->items;
  switch (self->variant) {
  case DOT: *result = float_column(dot(a, b)); break;
  case CROSS:
    a = operate(LUA_OPMUL, a, vector_columns(b.y, b.x));
    *result = float_column(emit(MP_LAW_SUBTRACT, a.x, a.y));
    break;
  case DISTANCE:
    a = operate(LUA_OPSUB, a, b);
    *result = float_column(emit(MP_LAW_LENGTH, a.x, a.y));
    break;
  case REFLECT:
    give_up_if(is_zero(b), "it reflects off a normal that is zero", NULL);
    b = projection(a, b);
    *result = along(a, b, emit_number(-2));
    break;
  default: *result = projection(a, b);
  }
}

static void clamp_length(const builtin *self, const values *arguments, values *results) {
  value a = vector_argument_of(self, arguments, 0);
  column shortest = length_argument_of(self, arguments, 1);
  column longest = length_argument_of(self, arguments, 2);
  give_up_if(emit(MP_LAW_LESS, longest, shortest), "clamp_length's min is above its max", NULL);
  results->items[0] = clamped(a, shortest, longest);
}

static void lerp(const builtin *self, const values *arguments, values *results) {
  value a = vector_argument_of(self, arguments, 0), b = vector_argument_of(self, arguments, 1);
  column fraction = column_of(number_argument_of(self, arguments, 2));
  value between = along(a, operate(LUA_OPSUB, b, a), fraction);
  results->items[0] = either(emit(MP_LAW_EQUAL, fraction, emit_number(1)), b, between);
}

static void round_parts(const builtin *self, const values *arguments, values *results) {
  value a = vector_argument_of(self, arguments, 0);
  column digits = ZERO;
  if (argument_of(arguments, 1).kind != NIL) {
    digits = column_of(number_argument_of(self, arguments, 1));
    column fits = emit(MP_LAW_EQUAL, digits, emit(MP_LAW_FLOOR, digits, 0));
    column size = emit(MP_LAW_ABS, digits, 0);
    fits = emit_and(fits, emit(MP_LAW_LESS_OR_EQUAL, size, emit_number(308)));
    give_up_if(emit_not(fits), "round needs a whole number of digits", NULL);
    digits = emit_select(fits, digits, ZERO);
  }
  column x = emit(MP_LAW_ROUND, a.x, digits);
  results->items[0] = vector_columns(x, emit(MP_LAW_ROUND, a.y, digits));
}

static double double_of(value number) {
  return number.kind == INTEGER ? (double)number.integer : number.number;
}

// The first argument is the table V.
static void construct(const builtin *self, const values *arguments, values *results) {
  if (arguments->count != 3) refuse_arguments(self);
  value x = number_argument_of(self, arguments, 1), y = number_argument_of(self, arguments, 2);
  if (!x.x && !y.x) {
    results->items[0] = (value){VECTOR, .vector = {double_of(x), double_of(y)}};
    return;
  }
  column first = column_of(x);
  results->items[0] = vector_columns(first, column_of(y));
}

static void from_angle(const builtin *self, const values *arguments, values *results) {
  value turn = turn_of(column_of(number_argument_of(self, arguments, 0)));
  if (argument_of(arguments, 1).kind != NIL) {
    turn = scaled(turn, column_of(number_argument_of(self, arguments, 1)));
  }
  results->items[0] = turn;
}

const builtin vector_builtins[] = {
    {NULL, "magnitude", alone, MAGNITUDE},
    {NULL, "length", alone, MAGNITUDE},
    {NULL, "magnitude_squared", alone, MAGNITUDE_SQUARED},
    {NULL, "normalize", alone, NORMALIZE},
    {NULL, "normalize_or_zero", alone, NORMALIZE_OR_ZERO},
    {NULL, "perp", alone, PERP},
    {NULL, "angle", alone, ANGLE},
    {NULL, "unpack", alone, UNPACK},
    {NULL, "with_length", with_number, WITH_LENGTH},
    {NULL, "limit", with_number, LIMIT},
    {NULL, "with_x", with_number, WITH_X},
    {NULL, "with_y", with_number, WITH_Y},
    {NULL, "rotate", with_number, ROTATE},
    {NULL, "dot", with_vector, DOT},
    {NULL, "cross", with_vector, CROSS},
    {NULL, "distance", with_vector, DISTANCE},
    {NULL, "reflect", with_vector, REFLECT},
    {NULL, "project", with_vector, PROJECT},
    {NULL, "clamp_length", clamp_length},
    {NULL, "lerp", lerp},
    {NULL, "round", round_parts},
    {"V", "V", construct},
    {"V", "from_angle", from_angle},
    {0},
};

value vector_field(value vector, const char *name) {
  if ((*name == 'x' || *name == 'y') && !name[1]) {
    if (vector.x) return float_column(*name == 'x' ? vector.x : vector.y);
    double part = *name == 'x' ? vector.vector.x : vector.vector.y;
    return (value){FLOAT, .number = isnan(part) ? NAN : part};
  }
  for (const builtin *one = vector_builtins; !one->library; one++) {
    if (*one->name == *name && strcmp(one->name, name) == 0)
      return (value){BUILTIN, .builtin = one};
  }
  give_up("a V has no field '%s'", name);
}
