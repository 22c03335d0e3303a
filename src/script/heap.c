// What reloading needs from Lua's heap and cannot get quickly, or at all, from Lua.
#include "runtime.h"

#include <lauxlib.h>

// replace_functions(roots, successors, skipped) uses `roots` as its list of objects to visit.
enum { PENDING = 1, SUCCESSORS, SKIPPED, SEEN, OBJECT };

// Takes the value on top of the stack. Returns true, with its successor there, if it has one.
static bool visit(lua_State *L) {
  int type = lua_type(L, -1);
  bool replaced = false;
  if (type == LUA_TFUNCTION) {
    lua_pushvalue(L, -1);
    replaced = lua_rawget(L, SUCCESSORS) != LUA_TNIL;
    lua_remove(L, replaced ? -2 : -1);
  }
  if (type == LUA_TTABLE || type == LUA_TFUNCTION ||
      (type == LUA_TUSERDATA && !vector_test(L, -1))) {
    lua_pushvalue(L, -1);
    bool seen = lua_rawget(L, SEEN) != LUA_TNIL;
    lua_pop(L, 1);
    if (!seen) {
      lua_pushvalue(L, -1);
      lua_pushboolean(L, true);
      lua_rawset(L, SEEN);
      lua_pushvalue(L, -1);
      lua_rawseti(L, PENDING, (lua_Integer)lua_rawlen(L, PENDING) + 1);
    }
  }
  if (!replaced) lua_pop(L, 1);
  return replaced;
}

// Functions that are keys keep their place: only values are replaced.
static void visit_table(lua_State *L) {
  for (lua_pushnil(L); lua_next(L, OBJECT);) {
    if (visit(L)) {
      lua_pushvalue(L, -2);
      lua_insert(L, -2);
      lua_rawset(L, OBJECT);
    }
    if (!lua_istable(L, -1)) continue;
    lua_pushvalue(L, -1);
    visit(L);
  }
  if (lua_getmetatable(L, OBJECT)) visit(L);
}

static void visit_contents(lua_State *L) {
  if (lua_istable(L, OBJECT)) {
    visit_table(L);
  } else if (lua_isuserdata(L, OBJECT)) {
    for (int i = 1; lua_getiuservalue(L, OBJECT, i) != LUA_TNONE; i++) {
      if (visit(L)) lua_setiuservalue(L, OBJECT, i);
    }
  } else if (!lua_iscfunction(L, OBJECT)) {
    for (int i = 1; lua_getupvalue(L, OBJECT, i); i++) {
      if (visit(L)) lua_setupvalue(L, OBJECT, i);
    }
  }
}

static int replace_functions(lua_State *L) {
  lua_settop(L, SKIPPED);
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, SKIPPED);) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, SEEN);
  }
  for (lua_Integer i = 1; lua_rawgeti(L, PENDING, i) != LUA_TNIL; i++) {
    visit_contents(L);
    lua_settop(L, SEEN);
  }
  return 0;
}

// upvalue_id(function, index) gives an integer that is the same for functions that share the
// variable.
static int upvalue_id(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)((char *)lua_upvalueid(L, 1, (int)lua_tointeger(L, 2)) -
                                   (char *)runtime_of(L)));
  return 1;
}

void heap_open(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"replace_functions", replace_functions}, {"upvalue_id", upvalue_id}, {0}};
  luaL_setfuncs(L, functions, 0);
}
