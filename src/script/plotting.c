// The natives behind `plot`, which write to the list that the host takes.
#include "runtime.h"

#include <lauxlib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static _Noreturn void fail_full(lua_State *L) {
  fail(L, "too much plotting in one tick: the limit is %d MB", PLOT_TICK_LIMIT >> 20);
}

// plot(tick, time, value, x, series, chart, color)
static int plot(lua_State *L) {
  runtime *self = runtime_of(L);
  plot_point point = {lua_tointeger(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3),
                      luaL_optnumber(L, 4, NAN)};
  if (lua_toboolean(L, 7)) point.color = color_check(L, 7, "plot's color").rgba;
  if (!plot_list_add(self->plots, &self->plotted, point, luaL_checkstring(L, 5),
                     luaL_checkstring(L, 6))) {
    fail_full(L);
  }
  return 0;
}

// Leaves the memory that it returns on the stack.
static const double *read_values(lua_State *L, int index, size_t count) {
  double *values = lua_newuserdatauv(L, count * sizeof *values, 0);
  for (size_t i = 0; i < count; i++) {
    if (lua_rawgeti(L, index, (lua_Integer)i + 1) != LUA_TNUMBER) {
      char what[64];
      snprintf(what, sizeof what, "plot.histogram's value %zu", i + 1);
      fail_type(L, lua_gettop(L), what, "a number");
    }
    values[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return values;
}

// histogram(tick, time, name, values, state) gives the state for the name's next call.
static int add_histogram(lua_State *L) {
  runtime *self = runtime_of(L);
  binner state = {0};
  size_t length;
  const char *before = luaL_optlstring(L, 5, "", &length);
  if (length == sizeof state) memcpy(&state, before, sizeof state);
  size_t count = lua_rawlen(L, 4);
  if (count > INT32_MAX) fail(L, "plot.histogram's list is too long");
  binner_fill(&state, read_values(L, 4, count), count);
  plot_point when = {lua_tointeger(L, 1), lua_tonumber(L, 2)};
  if (!plot_list_add_histogram(self->plots, &self->plotted, when, luaL_checkstring(L, 3),
                               &state.bins)) {
    fail_full(L);
  }
  lua_pushlstring(L, (const char *)&state, sizeof state);
  return 1;
}

void plotting_open(lua_State *L) {
  static const luaL_Reg functions[] = {{"plot", plot}, {"histogram", add_histogram}, {0}};
  lua_pushnil(L); // an upvalue, as in native_open
  luaL_setfuncs(L, functions, 1);
  lua_pushinteger(L, LONGEST_PLOT_NAME);
  lua_setfield(L, -2, "longest_plot_name");
  lua_pushinteger(L, MOST_SERIES);
  lua_setfield(L, -2, "most_series");
  lua_pushinteger(L, MOST_HISTOGRAMS);
  lua_setfield(L, -2, "most_histograms");
}
