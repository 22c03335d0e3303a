// The linker sends two of Lua's own calls through here, while the stack still stands.
#include "shortage.h"

static report latest;

void shortage_forget(void) {
  latest.length = 0;
}

const report *shortage_report(void) {
  if (!latest.length) report_describe(&latest, NULL, CAUSE_MEMORY, "");
  return &latest;
}

// Unwinding can run short again, when none of the scene's calls is left.
static void note(lua_State *L) {
  static report place;
  report_describe(&place, L, CAUSE_MEMORY, "");
  if (place.head.line) latest = place;
}

_Noreturn void __real_luaD_throw(lua_State *L, int status);
void __real_luaC_fullgc(lua_State *L, int is_emergency);

_Noreturn void __wrap_luaD_throw(lua_State *L, int status) {
  if (status == LUA_ERRMEM) note(L);
  __real_luaD_throw(L, status);
}

// A stack that cannot grow throws out of the linker's reach, but only after this last resort.
void __wrap_luaC_fullgc(lua_State *L, int is_emergency) {
  if (is_emergency) note(L);
  __real_luaC_fullgc(L, is_emergency);
}

void shortage_collect(lua_State *L) {
  __real_luaC_fullgc(L, true);
}
