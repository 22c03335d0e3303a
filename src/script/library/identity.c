// Keeps addresses, which differ from run to run, out of all that Lua does. The linker sends Lua's
// calls of three of its own functions here.
#include "library.h"
#include "registry.h"

#include <lauxlib.h>
#include <string.h>

enum { LONGEST_INTERNED_STRING = 40 };

const void *__real_lua_topointer(lua_State *L, int index);
void *__real_luaS_new(lua_State *L, const char *text);
void *luaS_newlstr(lua_State *L, const char *text, size_t length);

// Only the making of a state's seed, from addresses and the time, calls this from outside Lua's
// string module. The seed decides the order of string keys.
unsigned __wrap_luaS_hash(const char *bytes, size_t length, unsigned seed) {
  (void)bytes, (void)length, (void)seed;
  return 0x6d6f6f6e;
}

// Lua caches C strings by address. For one too long to be interned, a hit would save an allocation,
// and so move all later ones.
void *__wrap_luaS_new(lua_State *L, const char *text) {
  size_t length = strlen(text);
  if (length > LONGEST_INTERNED_STRING) return luaS_newlstr(L, text, length);
  return __real_luaS_new(L, text);
}

const void *object_address(lua_State *L, int index) {
  return __real_lua_topointer(L, index);
}

// A weak table from values to their serial numbers. Element 1 is the last number given.
static void push_serials(lua_State *L) {
  if (registry_push(L, REGISTRY_SERIALS) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_createtable(L, 1, 0);
  push_weak_metatable(L, "k");
  lua_setmetatable(L, -2);
  registry_store(L, REGISTRY_SERIALS);
}

// What tostring and "%p" show: 1 for the first value asked about, 2 for the second, and so on.
const void *__wrap_lua_topointer(lua_State *L, int index) {
  if (!object_address(L, index)) return NULL;
  index = lua_absindex(L, index);
  luaL_checkstack(L, 5, NULL);
  push_serials(L);
  int serials = lua_gettop(L);
  lua_pushvalue(L, index);
  if (lua_rawget(L, serials) == LUA_TNIL) {
    lua_rawgeti(L, serials, 1);
    lua_pushinteger(L, lua_tointeger(L, -1) + 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, serials, 1);
    lua_pushvalue(L, index);
    lua_pushvalue(L, -2);
    lua_rawset(L, serials);
  }
  uintptr_t serial = lua_tointeger(L, -1);
  lua_settop(L, serials - 1);
  return (const void *)serial;
}
