// Lua's operators. No operand is a choice.
#include "parts.h"

static const char *const events[] = {"__add", "__sub",  "__mul",  "__mod", "__pow",
                                     "__div", "__idiv", "__band", "__bor", "__bxor",
                                     "__shl", "__shr",  "__unm",  "__bnot"};
static const mp_law_code codes[] = {MP_LAW_ADD,         MP_LAW_SUBTRACT, MP_LAW_MULTIPLY,
                                    MP_LAW_MODULO,      MP_LAW_POWER,    MP_LAW_DIVIDE,
                                    MP_LAW_FLOOR_DIVIDE};

static value call_metamethod(const char *event, value a, value b) {
  value method = metafield_of(a, event);
  if (method.kind == NIL) method = metafield_of(b, event);
  if (method.kind == NIL) {
    give_up("an operator cannot take a %s", type_name(is_number(a) || a.kind == VECTOR ? b : a));
  }
  return call_with_two(method, a, b);
}

static value operate_on_constants(int symbol, value a, value b) {
  push_constant(a);
  if (symbol < LUA_OPUNM) push_constant(b);
  lua_arith(compiling.L, symbol);
  return pop_value();
}

static value operate_on_integers(int symbol, value a, value b) {
  if (symbol == LUA_OPMOD || symbol == LUA_OPIDIV) {
    if (!b.x && !b.integer) give_up("an integer is divided by zero", NULL);
    if (b.x) give_up_if(emit(MP_LAW_EQUAL, b.x, ZERO), "an integer is divided by zero", NULL);
  }
  if (!a.x && !b.x) return operate_on_constants(symbol, a, b);
  if (symbol == LUA_OPUNM) return (value){INTEGER, .x = emit(MP_LAW_SUBTRACT, ZERO, a.x)};
  if (symbol > LUA_OPIDIV) give_up("a bitwise operator depends on the body", NULL);
  column left = exact_column_of(a);
  return whole_column(emit(codes[symbol], left, exact_column_of(b)));
}

static value bitwise_operand(value number) {
  if (number.kind == INTEGER) return number;
  lua_Integer integer;
  if (number.x) give_up("a bitwise operator depends on the body", NULL);
  if (number.number != floor(number.number) || !lua_numbertointeger(number.number, &integer)) {
    give_up("a bitwise operator needs whole numbers", NULL);
  }
  return integer_value(integer);
}

static value operate_on_numbers(int symbol, value a, value b) {
  if (symbol > LUA_OPIDIV && symbol != LUA_OPUNM) {
    return operate_on_integers(symbol, bitwise_operand(a), bitwise_operand(b));
  }
  if (a.kind == INTEGER && b.kind == INTEGER && symbol != LUA_OPPOW && symbol != LUA_OPDIV) {
    return operate_on_integers(symbol, a, b);
  }
  if (!a.x && !b.x) return operate_on_constants(symbol, a, b);
  if (symbol == LUA_OPUNM) return float_column(emit(MP_LAW_NEGATE, a.x, 0));
  column left = column_of(a), right = column_of(b);
  if (symbol == LUA_OPPOW && emit(MP_LAW_EQUAL, right, emit_number(2)) == ALL) {
    return float_column(emit(MP_LAW_MULTIPLY, left, left));
  }
  return float_column(emit(codes[symbol], left, right));
}

static value operate_on_vectors(int symbol, value a, value b) {
  if (symbol == LUA_OPPOW || (symbol > LUA_OPDIV && symbol != LUA_OPUNM)) {
    give_up("this operator cannot take a V", NULL);
  }
  if (!a.x && !b.x) return operate_on_constants(symbol, a, b);
  a = spread(a);
  b = symbol == LUA_OPUNM ? (value){NIL} : spread(b);
  mp_law_code code = symbol == LUA_OPUNM ? MP_LAW_NEGATE : codes[symbol];
  column x = emit(code, a.x, b.x);
  return vector_columns(x, emit(code, a.y, b.y));
}

value operate(int symbol, value a, value b) {
  if (is_number(a) && is_number(b)) return operate_on_numbers(symbol, a, b);
  if ((is_number(a) || a.kind == VECTOR) && (is_number(b) || b.kind == VECTOR)) {
    return operate_on_vectors(symbol, a, b);
  }
  // V leaves the operators that it has to a table on its right.
  if (a.kind == VECTOR && (symbol == LUA_OPPOW || !is_table(b))) {
    give_up("an operator cannot take a V and a %s", type_name(b));
  }
  return call_metamethod(events[symbol], a, b);
}

// ---- Comparing

static column compare_constants(int symbol, value a, value b) {
  push_constant(a);
  push_constant(b);
  lua_State *L = compiling.L;
  bool holds = symbol == LUA_OPEQ ? lua_rawequal(L, -2, -1) : lua_compare(L, -2, -1, symbol);
  lua_pop(L, 2);
  return holds ? ALL : NONE;
}

static column are_equal(value a, value b) {
  if (a.kind == BODY || b.kind == BODY) {
    if (is_table(a) || is_table(b)) give_up("it asks which body this is", NULL);
    return a.kind == b.kind ? ALL : NONE;
  }
  if (are_same(a, b) && a.kind != VECTOR) return ALL;
  if (is_table(a) && is_table(b)) {
    bool has_method = metafield_of(a, "__eq").kind != NIL || metafield_of(b, "__eq").kind != NIL;
    return has_method ? truth_of(call_metamethod("__eq", a, b)) : NONE;
  }
  if (a.kind == OBJECT && (a.tag & 15) == LUA_TUSERDATA) give_up("it compares a userdata", NULL);
  if (a.kind != b.kind) return NONE;
  switch (a.kind) {
  case BOOLEAN: return emit_select(a.x, b.x, emit_not(b.x));
  case OBJECT: return compare_constants(LUA_OPEQ, a, b);
  case BUILTIN: return a.builtin == b.builtin ? ALL : NONE;
  case VECTOR: {
    a = spread(a);
    b = spread(b);
    column same_x = emit(MP_LAW_EQUAL, a.x, b.x);
    return emit_and(same_x, emit(MP_LAW_EQUAL, a.y, b.y));
  }
  default: return NONE;
  }
}

column compare(int symbol, value a, value b) {
  static const mp_law_code comparisons[] = {MP_LAW_EQUAL, MP_LAW_LESS, MP_LAW_LESS_OR_EQUAL};
  if (is_number(a) && is_number(b)) {
    if (!a.x && !b.x) return compare_constants(symbol, a, b);
    column left = exact_column_of(a);
    return emit(comparisons[symbol], left, exact_column_of(b));
  }
  if (symbol == LUA_OPEQ) return are_equal(a, b);
  if (text_of(a) && text_of(b)) return compare_constants(symbol, a, b);
  if (a.kind == VECTOR) give_up("this operator cannot take a V", NULL);
  return truth_of(call_metamethod(symbol == LUA_OPLT ? "__lt" : "__le", a, b));
}

// ---- Lengths and strings

value length_of(value item) {
  if (!text_of(item) && (!is_table(item) || metafield_of(item, "__len").kind != NIL)) {
    return call_metamethod("__len", item, item);
  }
  if (item.kind == OBJECT) {
    push_constant(item);
    lua_Integer length = (lua_Integer)lua_rawlen(compiling.L, -1);
    lua_pop(compiling.L, 1);
    return integer_value(length);
  }
  // Which border Lua finds in a list with holes depends on how it is stored.
  lua_Integer count = 0, last = 0;
  for (int i = 0; i < item.table->count; i++) {
    value key = item.table->keys[i], entry = settle(item.table->items[i]);
    if (key.kind != INTEGER || key.integer < 1 || entry.kind == NIL) continue;
    if (entry.kind == CHOICE && truth_of(entry) != ALL) {
      give_up("the length of a list depends on the body", NULL);
    }
    count++;
    if (key.integer > last) last = key.integer;
  }
  if (count != last) give_up("it takes the length of a list with holes", NULL);
  return integer_value(count);
}

value concatenate_values(value a, value b) {
  if (!(text_of(a) || (is_number(a) && !a.x)) || !(text_of(b) || (is_number(b) && !b.x))) {
    give_up(".. is compiled only for strings and numbers that all bodies share", NULL);
  }
  push_constant(a);
  push_constant(b);
  lua_concat(compiling.L, 2);
  if (lua_rawlen(compiling.L, -1) > 256) give_up("it makes a long string", NULL);
  return keep_value();
}
