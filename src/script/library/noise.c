// The global noise. Its upvalue is the key that the seed gave.
#include "library.h"
#include "noise_math.h"

static int noise(lua_State *L) {
  static const char *const names[] = {"x in noise(x, y, z)", "y in noise(x, y, z)",
                                      "z in noise(x, y, z)"};
  int count = lua_gettop(L);
  if (count > NOISE_DIMENSIONS) fail(L, "noise takes at most three numbers, not %d", count);
  while (count > 1 && lua_isnil(L, count)) count--;
  double point[NOISE_DIMENSIONS] = {finite_check(L, 1, names[0])};
  for (int axis = 1; axis < count; axis++) point[axis] = finite_check(L, axis + 1, names[axis]);
  uint64_t key = lua_tointeger(L, lua_upvalueindex(1));
  // A constant count lets the compiler make a version for each.
  switch (count) {
  case 1: lua_pushnumber(L, noise_at(key, point, 1)); break;
  case 2: lua_pushnumber(L, noise_at(key, point, 2)); break;
  default: lua_pushnumber(L, noise_at(key, point, 3));
  }
  return 1;
}

void noise_open(lua_State *L, int64_t seed) {
  lua_pushinteger(L, (lua_Integer)noise_key(seed));
  lua_pushcclosure(L, noise, 1);
  lua_setglobal(L, "noise");
}
