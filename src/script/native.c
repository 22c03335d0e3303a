// What Moonpool's own Lua needs from C and from the host. Scenes never see these functions.
#include "runtime.h"

#include "buttons.h"
#include "connection.h"
#include "embedded.h"
#include "inspector.h"
#include "report.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

#define TEXTS "moonpool.texts"

enum {
  LONGEST_PRINT = 1 << 16,     // of one message; longer text goes in several
  PRINT_TICK_LIMIT = 64 << 20, // or a runaway would fill the disk before its time was up
};

static int native_fail(lua_State *L) {
  fail(L, "%s", luaL_checkstring(L, 1));
}

// fail_type(value, what, expected)
static int native_fail_type(lua_State *L) {
  fail_type(L, 1, luaL_checkstring(L, 2), luaL_checkstring(L, 3));
}

// Takes a word and a list of names.
static int choose_name(lua_State *L, const char *(*choose)(const char *, const char *const *)) {
  const char *word = luaL_checkstring(L, 1);
  size_t count = lua_rawlen(L, 2);
  const char **names = lua_newuserdatauv(L, (count + 1) * sizeof *names, 0);
  for (size_t i = 0; i <= count; i++) {
    lua_rawgeti(L, 2, (lua_Integer)i + 1);
    names[i] = lua_tostring(L, -1);
    lua_pop(L, 1);
  }
  lua_pushstring(L, choose(word, names));
  return 1;
}

static int nearest(lua_State *L) {
  return choose_name(L, nearest_name);
}

static int misspelt(lua_State *L) {
  return choose_name(L, misspelt_name);
}

static int set_warning(lua_State *L) {
  outcome *state = &runtime_of(L)->state;
  snprintf(state->warning, sizeof state->warning, "%s", luaL_checkstring(L, 1));
  return 0;
}

static int is_vector(lua_State *L) {
  lua_pushboolean(L, vector_test(L, 1) != NULL);
  return 1;
}

// check_color(value, what)
static int check_color(lua_State *L) {
  color_check(L, 1, luaL_checkstring(L, 2));
  return 0;
}

static void set_environment(lua_State *L, int environment) {
  lua_pushvalue(L, environment);
  if (!lua_setupvalue(L, -2, 1)) lua_pop(L, 1);
}

// builtin(name, environment) gives one of Moonpool's own files as a function, or nothing.
static int builtin(lua_State *L) {
  const embedded_file *file = embedded_find(embedded_lib, luaL_checkstring(L, 1));
  if (!file) return 0;
  if (luaL_loadbufferx(L, file->text, file->length, "=[moonpool]", "t")) return lua_error(L);
  set_environment(L, 2);
  return 1;
}

// source(module) gives the author's file as a function, or nil and why there is none.
static int source(lua_State *L) {
  static received_message reply;
  size_t length;
  const char *module = luaL_checklstring(L, 1, &length);
  connection_send(MESSAGE_NEED, module, length < LONGEST_PRINT ? length : LONGEST_PRINT, NULL, 0);
  connection_receive(&reply);
  if (reply.kind != MESSAGE_SOURCE) {
    lua_pushnil(L);
    lua_pushstring(L, reply.bytes);
    return 2;
  }
  size_t start = strlen(reply.bytes) + 1;
  report_note_chunk(reply.bytes);
  lua_getfield(L, LUA_REGISTRYINDEX, TEXTS);
  lua_pushlstring(L, reply.bytes + start, reply.length - start);
  lua_setfield(L, -2, reply.bytes);
  const char *chunk = lua_pushfstring(L, "@%s", reply.bytes);
  if (luaL_loadbufferx(L, reply.bytes + start, reply.length - start, chunk, "t")) lua_error(L);
  return 1;
}

// The host would spell out the halves of a character that was cut in two.
static size_t first_part(const char *text, size_t length) {
  if (length <= LONGEST_PRINT) return length;
  size_t part = LONGEST_PRINT;
  while (part > LONGEST_PRINT - 3 && (text[part] & 0xc0) == 0x80) part--;
  return part;
}

static int print(lua_State *L) {
  int count = lua_gettop(L);
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&line, '\t');
    luaL_tolstring(L, i, NULL);
    luaL_addvalue(&line);
  }
  luaL_addchar(&line, '\n');
  const char *text = luaL_buffaddr(&line);
  size_t length = runtime_of(L)->quiet ? 0 : luaL_bufflen(&line);
  // A trusted scene can also use io.write, and the two must stay in order.
  if (runtime_of(L)->options->trusted) {
    if (fwrite(text, 1, length, stdout) < length || fflush(stdout)) fail(L, "cannot print");
    return 0;
  }
  runtime_of(L)->printed += luaL_bufflen(&line);
  if (runtime_of(L)->printed > PRINT_TICK_LIMIT) {
    fail(L, "too much printing in one tick: the limit is %d MB; --trust lifts it",
         PRINT_TICK_LIMIT >> 20);
  }
  for (size_t part; length; text += part, length -= part) {
    part = first_part(text, length);
    connection_send(MESSAGE_PRINT, text, part, NULL, 0);
  }
  return 0;
}

// set_look(title, size, background, fade, rate)
static int set_look(lua_State *L) {
  runtime *self = runtime_of(L);
  scene_look *look = &self->state.look;
  snprintf(look->title, sizeof look->title, "%s", luaL_checkstring(L, 1));
  mp_vector size = vector_check(L, 2, "window.size");
  look->width = (float)size.x, look->height = (float)size.y;
  look->background = color_check(L, 3, "window.background").rgba;
  look->fade = (float)luaL_checknumber(L, 4);
  look->rate = luaL_checknumber(L, 5);
  self->ink = color_ink_on(look->background);
  draw_set_ink(L, self->ink);
  return 0;
}

// set_view(scale, origin, corner, corner): a point p of the scene is at p * scale + origin in
// logical pixels.
static int set_view(lua_State *L) {
  mp_vector scale = vector_check(L, 1, "the scale");
  runtime_of(L)->view = (transform){{scale.x, 0}, {0, scale.y}, vector_check(L, 2, "the origin")};
  runtime_of(L)->view_corners =
      (mp_box){vector_check(L, 3, "a corner"), vector_check(L, 4, "a corner")};
  draw_view_changed(L);
  return 0;
}

static int restart(lua_State *L) {
  runtime *self = runtime_of(L);
  uint64_t next_seed = (uint64_t)self->seed + 1;
  self->state.restart_seed = luaL_optinteger(L, 1, (lua_Integer)next_seed);
  self->state.flags |= OUTCOME_RESTART;
  return 0;
}

static int quit(lua_State *L) {
  runtime_of(L)->state.flags |= OUTCOME_QUIT;
  return 0;
}

static void push_button_names(lua_State *L) {
#define NAME(constant, name) name,
  static const char *const names[] = {NAMED_KEYS(NAME) MOUSE_BUTTONS(NAME) WHEEL_UP, WHEEL_DOWN};
  lua_newtable(L);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    lua_pushstring(L, names[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

void native_open(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"fail", native_fail},
      {"fail_type", native_fail_type},
      {"nearest", nearest},
      {"misspelt", misspelt},
      {"set_warning", set_warning},
      {"is_vector", is_vector},
      {"check_color", check_color},
      {"builtin", builtin},
      {"source", source},
      {"print", print},
      {"set_look", set_look},
      {"set_view", set_view},
      {"restart", restart},
      {"quit", quit},
      {"mark_drawing", inspector_mark_drawing},
      {0},
  };
  // An upvalue makes each an object: a plain C function's address would differ from run to run.
  lua_pushnil(L);
  luaL_setfuncs(L, functions, 1);
  lua_pushcfunction(L, luaopen_debug);
  lua_call(L, 0, 1);
  lua_setfield(L, -2, "debug");
  luaL_getsubtable(L, LUA_REGISTRYINDEX, TEXTS);
  lua_setfield(L, -2, "texts");
  push_button_names(L);
  lua_setfield(L, -2, "button_names");
  lua_pushstring(L, runtime_of(L)->options->folder);
  lua_setfield(L, -2, "folder");
  lua_pushboolean(L, runtime_of(L)->options->trusted);
  lua_setfield(L, -2, "trusted");
  lua_pushinteger(L, LARGEST_SIDE);
  lua_setfield(L, -2, "largest_side");
  plotting_open(L);
}
