// V's methods: each checks its arguments and leaves the arithmetic to vector_math.h.
#include "registry.h"
#include "vector_math.h"
#include "vector_object.h"

#include <lauxlib.h>
#include <string.h>

// A method called with a dot always lacks a good argument, so that slip is looked for only here.
static _Noreturn void fail_argument(lua_State *L, int index, const char *expected) {
  lua_Debug call;
  lua_getstack(L, 0, &call);
  lua_getinfo(L, "n", &call);
  lua_settop(L, index);
  const char *name = lua_tostring(L, lua_upvalueindex(2));
  if (index == 1 || strcmp(call.namewhat, "field") == 0) {
    fail(L, "%s is a method: call it with a colon, as in v:%s(...)", name, name);
  }
  fail_type(L, index, lua_pushfstring(L, "argument %d of v:%s", index - 1, name), expected);
}

static inline mp_vector vector_argument(lua_State *L, int index) {
  const mp_vector *vector = vector_at(L, index);
  if (!vector) fail_argument(L, index, "a V");
  return *vector;
}

static inline double number_argument(lua_State *L, int index) {
  double number;
  if (!slot_to_number(slot_at(L, index), &number)) fail_argument(L, index, "a number");
  return number;
}

static inline double length_argument(lua_State *L, int index) {
  double length = number_argument(L, index);
  if (!(length >= 0)) fail_argument(L, index, "0 or more");
  return length;
}

static int magnitude(lua_State *L) {
  return return_number(L, mp_length(vector_argument(L, 1)));
}

static int magnitude_squared(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_number(L, mp_dot(self, self));
}

static int normalize(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  if (vector_is_zero(self)) fail(L, "cannot normalize the zero vector; normalize_or_zero can");
  return return_vector(L, vector_direction(self));
}

static int normalize_or_zero(lua_State *L) {
  return return_vector(L, vector_direction(vector_argument(L, 1)));
}

static int with_length(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_vector(L, vector_with_length(self, number_argument(L, 2)));
}

static int clamp_length(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  double shortest = length_argument(L, 2), longest = length_argument(L, 3);
  if (shortest > longest)
    fail(L, "clamp_length's min, %g, is above its max, %g", shortest, longest);
  return return_vector(L, vector_clamp_length(self, shortest, longest));
}

static int limit(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_vector(L, vector_clamp_length(self, 0, length_argument(L, 2)));
}

static int with_x(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_vector(L, (mp_vector){number_argument(L, 2), self.y});
}

static int with_y(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_vector(L, (mp_vector){self.x, number_argument(L, 2)});
}

static int dot(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_number(L, mp_dot(self, vector_argument(L, 2)));
}

static int cross(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_number(L, mp_cross(self, vector_argument(L, 2)));
}

static int perp(lua_State *L) {
  return return_vector(L, mp_perpendicular(vector_argument(L, 1)));
}

static int distance(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_number(L, mp_length(mp_minus(self, vector_argument(L, 2))));
}

static int angle(lua_State *L) {
  return return_number(L, vector_angle(vector_argument(L, 1)));
}

static int rotate(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_vector(L, vector_rotate(self, number_argument(L, 2)));
}

static int lerp(lua_State *L) {
  mp_vector self = vector_argument(L, 1), other = vector_argument(L, 2);
  return return_vector(L, vector_lerp(self, other, number_argument(L, 3)));
}

static int reflect(lua_State *L) {
  mp_vector self = vector_argument(L, 1), normal = vector_argument(L, 2);
  if (vector_is_zero(normal)) fail(L, "cannot reflect off a normal that is zero");
  return return_vector(L, vector_reflect(self, normal));
}

static int project(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return return_vector(L, vector_project(self, vector_argument(L, 2)));
}

static int round_parts(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  double digits = lua_isnoneornil(L, 2) ? 0 : number_argument(L, 2);
  if (digits != floor(digits) || fabs(digits) > 308) {
    fail_argument(L, 2, "a whole number from -308 to 308");
  }
  return return_vector(L, vector_round(self, digits));
}

static int unpack(lua_State *L) {
  mp_vector self = vector_argument(L, 1);
  return_number(L, self.x);
  return_number(L, self.y);
  return 2;
}

static const luaL_Reg methods[] = {
    {"magnitude", magnitude},
    {"length", magnitude},
    {"magnitude_squared", magnitude_squared},
    {"normalize", normalize},
    {"normalize_or_zero", normalize_or_zero},
    {"with_length", with_length},
    {"clamp_length", clamp_length},
    {"limit", limit},
    {"with_x", with_x},
    {"with_y", with_y},
    {"dot", dot},
    {"cross", cross},
    {"perp", perp},
    {"distance", distance},
    {"angle", angle},
    {"rotate", rotate},
    {"lerp", lerp},
    {"reflect", reflect},
    {"project", project},
    {"round", round_parts},
    {"unpack", unpack},
};
enum { METHOD_COUNT = sizeof methods / sizeof *methods };

// A method's upvalues are the metatable and its own name.
void vector_add_methods(lua_State *L) {
  for (int i = 0; i < METHOD_COUNT; i++) {
    registry_push(L, REGISTRY_VECTOR);
    lua_pushstring(L, methods[i].name);
    lua_pushcclosure(L, methods[i].func, 2);
    lua_setfield(L, -2, methods[i].name);
  }
}

void vector_fail_field(lua_State *L, const char *name) {
  const char *names[METHOD_COUNT + 3] = {"x", "y"};
  for (int i = 0; i < METHOD_COUNT; i++) names[i + 2] = methods[i].name;
  if (strlen(name) == 1) fail(L, "a V has no field '%s'; its parts are 'x' and 'y'", name);
  fail_unknown(L, "a V has no field or method", name, names);
}
