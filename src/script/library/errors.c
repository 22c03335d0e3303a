// Errors that point at the author's line, and the checks of numbers that raise them.
#include "library.h"

#include <lauxlib.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 40 };

static void push_authors_line(lua_State *L) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.source[0] == '@' && frame.currentline > 0) {
      lua_pushfstring(L, "%s:%d: ", frame.source + 1, frame.currentline);
      return;
    }
  }
  lua_pushliteral(L, "");
}

void fail(lua_State *L, const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  luaL_checkstack(L, 4, NULL);
  push_authors_line(L);
  lua_pushstring(L, message);
  lua_concat(L, 2);
  lua_error(L);
  __builtin_unreachable();
}

// May leave values on the stack.
static const char *describe(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNONE:
  case LUA_TNIL: return "nil";
  case LUA_TBOOLEAN: return luaL_tolstring(L, index, NULL);
  case LUA_TNUMBER: return isnan(lua_tonumber(L, index)) ? "NaN" : luaL_tolstring(L, index, NULL);
  case LUA_TSTRING:
    if (lua_rawlen(L, index) > LONGEST_QUOTE) return "a string";
    return lua_pushfstring(L, "the string \"%s\"", lua_tostring(L, index));
  default:
    if (vector_test(L, index)) return luaL_tolstring(L, index, NULL);
    bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    const char *name = named ? lua_tostring(L, -1) : luaL_typename(L, index);
    return lua_pushfstring(L, "%s %s", strspn(name, "AEIO") ? "an" : "a", name);
  }
}

void fail_type(lua_State *L, int index, const char *what, const char *expected) {
  luaL_checkstack(L, 4, NULL);
  fail(L, "%s must be %s, not %s", what, expected, describe(L, lua_absindex(L, index)));
}

void fail_unknown(lua_State *L, const char *problem, const char *word, const char *const *names) {
  const char *nearest = nearest_name(word, names);
  if (nearest) fail(L, "%s '%s'; did you mean '%s'?", problem, word, nearest);
  fail(L, "%s '%s'", problem, word);
}

double number_check(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TNUMBER) fail_type(L, index, what, "a number");
  return lua_tonumber(L, index);
}

double finite_check(lua_State *L, int index, const char *what) {
  double number = number_check(L, index, what);
  if (!isfinite(number)) fail_type(L, index, what, "finite");
  return number;
}
