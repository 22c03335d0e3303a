// A Lua state with V, colours and draw, under a view that a test can set.
#pragma once

#include "library.h"
#include "unit.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

static transform test_view;

static inline transform view_of_test(__attribute__((unused)) lua_State *L) {
  return test_view;
}

static inline lua_State *open_state(void) {
  test_view = (transform){{1, 0}, {0, 1}, {0, 0}};
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  vector_open(L);
  color_open(L);
  draw_open(L, view_of_test);
  return L;
}

// Returns the error, or "" and leaves the results on the stack.
static inline const char *attempt(lua_State *L, const char *code) {
  bool failed = luaL_loadbuffer(L, code, strlen(code), "@scene.lua") != LUA_OK ||
                lua_pcall(L, 0, LUA_MULTRET, 0) != LUA_OK;
  return failed ? lua_tostring(L, -1) : "";
}

static inline void run(lua_State *L, const char *code) {
  assert_string_equal(attempt(L, code), "");
}
