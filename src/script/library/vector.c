// V: its constructors, fields and operators. Every function has the metatable as its first upvalue.
#include "registry.h"
#include "vector_math.h"
#include "vector_object.h"

#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

void vector_push(lua_State *L, mp_vector value) {
  registry_push(L, REGISTRY_VECTOR);
  vector_push_with(L, value, slot_pop(L)->table);
}

const mp_vector *vector_test(lua_State *L, int index) {
  return vector_at(L, index);
}

mp_vector vector_check(lua_State *L, int index, const char *what) {
  const mp_vector *vector = vector_at(L, index);
  if (!vector) fail_type(L, index, what, "a V");
  return *vector;
}

// The first argument is the table V, which was called.
static int construct(lua_State *L) {
  if (lua_gettop(L) != 3) fail(L, "V(x, y) takes two numbers, not %d", lua_gettop(L) - 1);
  double x = number_check(L, 2, "x in V(x, y)");
  double y = number_check(L, 3, "y in V(x, y)");
  return return_vector(L, (mp_vector){x, y});
}

static int from_angle(lua_State *L) {
  double angle = number_check(L, 1, "the angle of V.from_angle");
  double length = lua_isnoneornil(L, 2) ? 1 : number_check(L, 2, "the length of V.from_angle");
  return return_vector(L, mp_times(vector_from_angle(angle), length));
}

// The second upvalue of __index is the table of methods.
static inline bool read_field(const c_closure *index, const mp_vector *self,
                              const string_object *name, lua_slot *result) {
  if (name->short_length == 1 && (*name->text == 'x' || *name->text == 'y')) {
    store_number(result, *name->text == 'x' ? self->x : self->y);
    return true;
  }
  const lua_slot *method = luaH_getshortstr(index->upvalues[1].table, name);
  if (slot_type(method) == LUA_TNIL) return false;
  slot_copy(result, method);
  return true;
}

static int get_field(lua_State *L) {
  const char *name = lua_tostring(L, 2);
  if (!name) fail_type(L, 2, "the name of a V's field", "a string");
  const lua_slot *self = slot_at(L, 1), *key = slot_at(L, 2);
  lua_slot found;
  if (key->tag != SHORT_STRING_TAG ||
      !vector_try_read(running_closure(L), self, key->string, &found)) {
    vector_fail_field(L, name);
  }
  slot_copy(slot_push(L), &found);
  return 1;
}

bool vector_try_read(const c_closure *index, const lua_slot *object, const string_object *name,
                     lua_slot *result) {
  const mp_vector *self = index->function == get_field ? vector_in(object) : NULL;
  return self && read_field(index, self, name, result);
}

static int set_field(lua_State *L) {
  const char *name = lua_tostring(L, 2);
  const char *part = name && strcmp(name, "y") == 0 ? "y" : "x";
  fail(L, "a V cannot be changed; make a new one, as in v = v:with_%s(1)", part);
}

static inline mp_vector operand(lua_State *L, int index, const char *what) {
  mp_vector value;
  if (!vector_operand(slot_at(L, index), &value)) fail_type(L, index, what, "a V or a number");
  return value;
}

// An object on the right that knows the operator, such as a wire, decides what it means.
static bool defers(lua_State *L, const char *event) {
  if (lua_type(L, 2) != LUA_TTABLE || luaL_getmetafield(L, 2, event) == LUA_TNIL) return false;
  lua_insert(L, 1);
  lua_call(L, 2, 1);
  return true;
}

#define OPERATOR(name, symbol, event, function)                                                    \
  static int name(lua_State *L) {                                                                  \
    mp_vector left = operand(L, 1, "the left side of " symbol);                                    \
    if (!vector_at(L, 2) && defers(L, event)) return 1;                                            \
    mp_vector right = operand(L, 2, "the right side of " symbol);                                  \
    return return_vector(L, function(left, right));                                                \
  }

OPERATOR(add, "+", "__add", mp_plus)
OPERATOR(subtract, "-", "__sub", mp_minus)
OPERATOR(multiply, "*", "__mul", vector_product)
OPERATOR(divide, "/", "__div", vector_quotient)
OPERATOR(modulo, "%", "__mod", vector_modulo)

static int negate(lua_State *L) {
  const mp_vector *self = lua_touserdata(L, 1);
  return return_vector(L, (mp_vector){-self->x, -self->y});
}

static int equal(lua_State *L) {
  const mp_vector *left = vector_at(L, 1), *right = vector_at(L, 2);
  lua_pushboolean(L, left && right && left->x == right->x && left->y == right->y);
  return 1;
}

static int refuse_order(lua_State *L) {
  fail(L, "a V is neither less nor greater than anything; compare v:magnitude(), v.x or v.y");
}

static int refuse_count(lua_State *L) {
  fail(L, "# does not work on a V; its length is v:magnitude()");
}

static int refuse_power(lua_State *L) {
  fail(L, "^ does not work on a V; use v:magnitude() ^ n or v:magnitude_squared()");
}

typedef struct part_text {
  char text[32];
} part_text;

// Shows no sign on zero or NaN.
static part_text format_part(double part) {
  part_text result = {"nan"};
  if (!isnan(part)) snprintf(result.text, sizeof result.text, "%.14g", part + 0.0);
  return result;
}

static int to_string(lua_State *L) {
  const mp_vector *self = lua_touserdata(L, 1);
  part_text x = format_part(self->x), y = format_part(self->y);
  lua_pushfstring(L, "V(%s, %s)", x.text, y.text);
  return 1;
}

static int concatenate(lua_State *L) {
  for (int side = 1; side <= 2; side++) {
    if (!lua_isstring(L, side) && !vector_at(L, side)) {
      fail_type(L, side, "each side of ..", "a string, a number or a V");
    }
    luaL_tolstring(L, side, NULL);
  }
  lua_concat(L, 2);
  return 1;
}

static const luaL_Reg metamethods[] = {
    {"__index", get_field},    {"__add", add},
    {"__sub", subtract},       {"__mul", multiply},
    {"__div", divide},         {"__mod", modulo},
    {"__unm", negate},         {"__eq", equal},
    {"__lt", refuse_order},    {"__le", refuse_order},
    {"__len", refuse_count},   {"__pow", refuse_power},
    {"__newindex", set_field}, {"__tostring", to_string},
    {"__concat", concatenate}, {NULL, NULL},
};

static void make_metatable(lua_State *L) {
  lua_createtable(L, 0, 64); // sparse, so that few lookups follow a chain
  registry_store(L, REGISTRY_VECTOR);
  lua_pushvalue(L, -1);
  lua_createtable(L, 0, 64);
  vector_add_methods(L);
  luaL_setfuncs(L, metamethods, 2);
  lua_pushliteral(L, "V");
  lua_setfield(L, -2, "__name");
  lua_pushliteral(L, "V");
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 1);
}

static void set_function(lua_State *L, const char *name, lua_CFunction function) {
  registry_push(L, REGISTRY_VECTOR);
  lua_pushcclosure(L, function, 1);
  lua_setfield(L, -2, name);
}

void vector_open(lua_State *L) {
  make_metatable(L);
  lua_newtable(L);
  set_function(L, "from_angle", from_angle);
  vector_push(L, (mp_vector){0, 0});
  lua_setfield(L, -2, "zero");
  vector_push(L, (mp_vector){1, 1});
  lua_setfield(L, -2, "one");
  lua_newtable(L);
  set_function(L, "__call", construct);
  lua_setmetatable(L, -2);
  lua_setglobal(L, "V");
}
