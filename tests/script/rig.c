// Runs a Lua test that plays the host to a scene in this process, so that a swap costs no save and
// no wait. It stands in for connection.c. rig.lua is the Lua side.
#include "connection.h"
#include "pool.h"
#include "runtime.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

enum { MEMORY = 1 << 30 };

static lua_State *test;
static const configuration options = {.memory = MEMORY, .checkpoints = true};
static shared_memory shared;
static arena *memory;
static runtime *scene;

// Calls the test's function `name` with the text, and leaves one result.
static void tell(const char *name, const char *text, size_t length) {
  lua_getfield(test, 1, name);
  lua_pushlstring(test, text, length);
  lua_call(test, 1, 1);
}

void connection_send(message_kind kind, const void *first, size_t first_length, const void *second,
                     size_t second_length) {
  (void)second_length;
  lua_settop(test, 1);
  if (kind != MESSAGE_ERROR) {
    tell(kind == MESSAGE_NEED ? "source" : "printed", first, first_length);
    return;
  }
  const error_head *head = first;
  const char *text = lua_pushfstring(test, "%s:%d: %s\n", head->chunk, head->line, second);
  tell("printed", text, strlen(text));
}

void connection_receive(received_message *into) {
  into->kind = lua_isnil(test, -1) ? MESSAGE_NO_SOURCE : MESSAGE_SOURCE;
  into->bytes = (char *)luaL_optlstring(test, -1, "no such module", &into->length);
}

static int start(lua_State *L) {
  arena_reset(memory);
  scene = runtime_create(memory, &options, &shared);
  lua_pushboolean(L, runtime_start(scene, &(start_command){.seed = 1}, NULL, 0));
  return 1;
}

static int fingerprint(lua_State *L) {
  runtime_take_fingerprint(scene);
  lua_pushinteger(L, (lua_Integer)scene->state.fingerprint);
  return 1;
}

static int swap(lua_State *L) {
  lua_pushboolean(L, runtime_swap(scene));
  return 1;
}

static int tick(lua_State *L) {
  static const input_event none[1];
  scene->quiet = false;
  lua_pushboolean(L, runtime_tick(scene, none, 0, NULL));
  return 1;
}

// What survives a collection, which takes two rounds where there are finalisers.
static int bytes(lua_State *L) {
  for (int i = 0; i < 2; i++) lua_gc(scene->L, LUA_GCCOLLECT);
  lua_pushinteger(L, lua_gc(scene->L, LUA_GCCOUNT) * 1024 + lua_gc(scene->L, LUA_GCCOUNTB));
  return 1;
}

// The address of the next table, which any allocation or collection before it would move.
static int next_address(lua_State *L) {
  lua_newtable(scene->L);
  lua_pushinteger(L, (lua_Integer)(uintptr_t)object_address(scene->L, -1));
  lua_pop(scene->L, 1);
  return 1;
}

int main(int count, char **arguments) {
  static const luaL_Reg functions[] = {{"start", start},
                                       {"fingerprint", fingerprint},
                                       {"swap", swap},
                                       {"tick", tick},
                                       {"bytes", bytes},
                                       {"next_address", next_address},
                                       {0}};
  memory = arena_create(MEMORY);
  pool_start(1);
  test = luaL_newstate();
  luaL_openlibs(test);
  luaL_getsubtable(test, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  luaL_newlib(test, functions);
  lua_setfield(test, -2, "rig.native");
  bool failed = count != 2 || luaL_dofile(test, arguments[1]);
  if (failed) fprintf(stderr, "%s\n", lua_tostring(test, -1));
  lua_close(test);
  return failed;
}
