// A colour is refused with a message, or reads back as it was written, but for the case.
#include "fuzz.h"
#include "library.h"

#include <lauxlib.h>

static int read_back(lua_State *L) {
  color_push(L, color_check(L, 1, "color"));
  return 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static lua_State *L;
  if (!L) color_open(L = luaL_newstate());
  lua_settop(L, 0);
  lua_pushcfunction(L, read_back);
  lua_pushlstring(L, (const char *)bytes, length);
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) {
    REQUIRE(lua_rawlen(L, 1) == length);
    REQUIRE(strncasecmp(lua_tostring(L, 1), (const char *)bytes, length) == 0);
  } else {
    REQUIRE(strstr(lua_tostring(L, 1), "color"));
  }
  return 0;
}
