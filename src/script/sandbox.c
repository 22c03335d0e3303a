// The standard library as a scene gets it.
#include "runtime.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

static const char *const allowed_globals[] = {
    "_G",       "_VERSION", "assert", "collectgarbage", "error",        "getmetatable",
    "ipairs",   "load",     "next",   "pairs",          "pcall",        "rawequal",
    "rawget",   "rawlen",   "rawset", "select",         "setmetatable", "tonumber",
    "tostring", "type",     "xpcall", "coroutine",      "math",         "string",
    "table",    "utf8",     NULL};

enum { DEEPEST_CLOSE = 1 << 20 }; // bytes of the C stack

static uintptr_t stack_start;

static int call_original(lua_State *L) {
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// Bytecode can corrupt the interpreter.
static int load_text(lua_State *L) {
  if (lua_gettop(L) < 3) lua_settop(L, 3);
  lua_pushliteral(L, "t");
  lua_replace(L, 3);
  return call_original(L);
}

static int set_metatable(lua_State *L) {
  if (lua_istable(L, 2)) {
    lua_pushliteral(L, "__gc");
    if (lua_rawget(L, 2) != LUA_TNIL) {
      fail(L, "__gc needs --trust: it runs at no set time, so the scene could not be replayed");
    }
    lua_pop(L, 1);
  }
  return call_original(L);
}

// Lua before 5.4.5 does not count the C calls of coroutines that close one another.
static int close_coroutine(lua_State *L) {
  if ((uintptr_t)__builtin_frame_address(0) < stack_start - DEEPEST_CLOSE) {
    fail(L, "C stack overflow");
  }
  return call_original(L);
}

static void guard(lua_State *L, const char *library, const char *name, lua_CFunction guarded) {
  lua_getglobal(L, library);
  lua_getfield(L, -1, name);
  lua_pushcclosure(L, guarded, 1);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

static bool is_allowed(const char *name) {
  for (const char *const *allowed = allowed_globals; *allowed; allowed++) {
    if (strcmp(*allowed, name) == 0) return true;
  }
  return false;
}

static void keep_allowed_globals(lua_State *L) {
  lua_pushglobaltable(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (is_allowed(lua_tostring(L, -2))) continue;
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, -5);
  }
  lua_getfield(L, -1, "string");
  lua_pushnil(L);
  lua_setfield(L, -2, "dump");
  lua_pop(L, 2);
}

// A plain C function is only an address, which differs from run to run. As a closure it is an
// object with a place in the order of creation, like any other key.
static void make_closures(lua_State *L) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    lua_CFunction function = lua_tocfunction(L, -1);
    if (!function) continue;
    if (lua_getupvalue(L, -1, 1)) {
      lua_pop(L, 1);
      continue;
    }
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_pushcclosure(L, function, 1);
    lua_rawset(L, -5);
  }
}

void sandbox_open(lua_State *L, bool trusted) {
  static const luaL_Reg harmless[] = {{LUA_GNAME, luaopen_base},
                                      {LUA_COLIBNAME, luaopen_coroutine},
                                      {LUA_MATHLIBNAME, luaopen_math},
                                      {LUA_STRLIBNAME, luaopen_string},
                                      {LUA_TABLIBNAME, luaopen_table},
                                      {LUA_UTF8LIBNAME, luaopen_utf8},
                                      {0}};
  for (const luaL_Reg *library = harmless; library->name; library++) {
    luaL_requiref(L, library->name, library->func, true);
    make_closures(L);
    lua_pop(L, 1);
  }
  if (trusted) {
    luaL_openlibs(L);
    return;
  }
  keep_allowed_globals(L);
  guard(L, LUA_GNAME, "load", load_text);
  guard(L, LUA_GNAME, "setmetatable", set_metatable);
  guard(L, LUA_COLIBNAME, "close", close_coroutine);
  stack_start = (uintptr_t)__builtin_frame_address(0);
}

bool sandbox_caused(const char *message) {
  // `local os = os` is common, so those two count as any kind of variable.
  static const char *const left_out[] = {" 'io')",
                                         " 'os')",
                                         "(global 'debug')",
                                         "(global 'package')",
                                         "(global 'dofile')",
                                         "(global 'loadfile')",
                                         "(global 'warn')",
                                         "(field 'dump')"};
  const char *variable = strstr(message, "a nil value (");
  for (size_t i = 0; variable && i < sizeof left_out / sizeof *left_out; i++) {
    if (strstr(variable, left_out[i])) return true;
  }
  return false;
}
