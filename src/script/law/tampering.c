// A compiled law takes a body's fields from the engine, and V's operators as they came. Lua has
// ways round both, which are noted when they are used, since looking at every body would take too
// long.
#include "parts.h"

#include "registry.h"
#include "runtime.h"

static bool is_body(lua_State *L) {
  if (lua_type(L, 1) != LUA_TTABLE || luaL_getmetafield(L, 1, "kind") == LUA_TNIL) return false;
  bool found = lua_isinteger(L, -1) && lua_tointeger(L, -1) == MP_BODY;
  lua_pop(L, 1);
  return found;
}

// A guard has the upvalue of the function that it stands in for, and then that function.
static int call_guarded(lua_State *L) {
  return lua_tocfunction(L, lua_upvalueindex(2))(L);
}

static int raw_set(lua_State *L) {
  if (lua_type(L, 2) == LUA_TSTRING && is_body(L) && is_property(MP_BODY, lua_tostring(L, 2))) {
    runtime_of(L)->tampering = "rawset has hidden one of a body's fields";
  }
  return call_guarded(L);
}

static int set_metatable(lua_State *L) {
  if (is_body(L)) runtime_of(L)->tampering = "setmetatable was used on a body";
  return call_guarded(L);
}

// Looking is harmless, so the metatable is only watched from now on.
static int get_metatable(lua_State *L) {
  if (is_body(L)) {
    registry_push(L, REGISTRY_WATCHED);
    lua_getmetatable(L, 1);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
  return call_guarded(L);
}

static void guard(lua_State *L, const char *library, const char *name, lua_CFunction function) {
  if (lua_getglobal(L, library) == LUA_TTABLE) {
    lua_getfield(L, -1, name);
    if (!lua_getupvalue(L, -1, 1)) lua_pushnil(L);
    lua_insert(L, -2);
    lua_pushcclosure(L, function, 2);
    lua_setfield(L, -2, name);
  }
  lua_pop(L, 1);
}

void tampering_open(lua_State *L) {
  guard(L, "_G", "rawset", raw_set);
  guard(L, "_G", "setmetatable", set_metatable);
  guard(L, "_G", "getmetatable", get_metatable);
  lua_newtable(L);
  push_weak_metatable(L, "k");
  lua_setmetatable(L, -2);
  registry_store(L, REGISTRY_WATCHED);
  lua_pop(L, 1);
  if (!runtime_of(L)->options->trusted) return;
  // A copy of V's metatable, which the debug library can reach.
  int top = lua_gettop(L);
  lua_newtable(L);
  registry_store(L, REGISTRY_FIRST_VECTOR);
  registry_push(L, REGISTRY_VECTOR);
  for (lua_pushnil(L); lua_next(L, -2);) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, top + 1);
  }
  lua_settop(L, top);
}

static bool has_new_index(lua_State *L) {
  registry_push(L, REGISTRY_WATCHED);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
    lua_pushliteral(L, "__index");
    lua_rawget(L, -3);
    if (!lua_iscfunction(L, -1)) return true;
  }
  return false;
}

static bool has_new_operator(lua_State *L) {
  registry_push(L, REGISTRY_VECTOR);
  registry_push(L, REGISTRY_FIRST_VECTOR);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
    lua_pushvalue(L, -2);
    lua_rawget(L, -5);
    if (!lua_rawequal(L, -1, -2)) return true;
  }
  return false;
}

const char *tampering_found(lua_State *L) {
  const char *reason = runtime_of(L)->tampering;
  int top = lua_gettop(L);
  if (has_new_index(L)) reason = "the __index of bodies was replaced";
  if (runtime_of(L)->options->trusted && has_new_operator(L)) reason = "V's metatable was changed";
  lua_settop(L, top);
  return reason;
}
