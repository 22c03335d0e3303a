// What reloading needs from Lua's heap and cannot get quickly, or at all, from Lua.
#include "prototype.h"
#include "runtime.h"

#include <lauxlib.h>
#include <string.h>

uint64_t heap_birth(lua_State *L, int index) {
  if (lua_type(L, index) < LUA_TTABLE) return 0;
  return arena_birth(runtime_of(L)->memory, object_address(L, index));
}

lua_Integer heap_upvalue_id(lua_State *L, int function, int upvalue) {
  return (char *)lua_upvalueid(L, function, upvalue) - (char *)runtime_of(L);
}

// replace_functions(roots, successors, last_built_in) uses `roots` as its list of objects to visit.
// It returns one closure of each prototype that is still in use; LISTED has those prototypes.
enum { PENDING = 1, SUCCESSORS, LAST_BUILT_IN, SEEN, LISTED, CLOSURES, OBJECT };

static void append(lua_State *L, int list) {
  lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
}

// Queues the value on top of the stack, and leaves it there.
static void enqueue(lua_State *L) {
  lua_Integer birth = (lua_Integer)heap_birth(L, -1);
  if (birth <= lua_tointeger(L, LAST_BUILT_IN) || vector_test(L, -1)) return;
  // Objects that were made together share a word of bits, which keeps the set small.
  lua_rawgeti(L, SEEN, birth / 64);
  uint64_t seen = lua_tointeger(L, -1), bit = (uint64_t)1 << birth % 64;
  lua_pop(L, 1);
  if (seen & bit) return;
  lua_pushinteger(L, (lua_Integer)(seen | bit));
  lua_rawseti(L, SEEN, birth / 64);
  lua_pushvalue(L, -1);
  append(L, PENDING);
}

// Takes the value on top of the stack. Returns true, with its successor there, if it has one.
static bool visit(lua_State *L) {
  bool replaced = false;
  if (lua_isfunction(L, -1)) {
    lua_pushvalue(L, -1);
    replaced = lua_rawget(L, SUCCESSORS) != LUA_TNIL;
    lua_remove(L, replaced ? -2 : -1);
  }
  enqueue(L);
  if (!replaced) lua_pop(L, 1);
  return replaced;
}

// A walk must not add keys, so this follows it.
static void replace_keys(lua_State *L) {
  enum { MOVED = OBJECT + 1, KEY };
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, KEY)) {
    lua_pushvalue(L, KEY);
    if (!visit(L)) continue;
    lua_insert(L, -2);
    lua_rawset(L, MOVED);
    lua_pushvalue(L, KEY);
    lua_pushnil(L);
    lua_rawset(L, OBJECT);
  }
  for (lua_pushnil(L); lua_next(L, MOVED);) {
    lua_pushvalue(L, KEY);
    lua_insert(L, -2);
    lua_rawset(L, OBJECT);
  }
}

static void visit_table(lua_State *L) {
  bool has_old_keys = false;
  for (lua_pushnil(L); lua_next(L, OBJECT);) {
    if (visit(L)) {
      lua_pushvalue(L, -2);
      lua_insert(L, -2);
      lua_rawset(L, OBJECT);
    }
    lua_pushvalue(L, -1);
    if (!visit(L)) continue;
    has_old_keys = true;
    lua_pop(L, 1);
  }
  if (lua_getmetatable(L, OBJECT)) visit(L);
  if (has_old_keys) replace_keys(L);
}

static void visit_function(lua_State *L) {
  for (int i = 1; lua_getupvalue(L, OBJECT, i); i++) {
    if (visit(L)) lua_setupvalue(L, OBJECT, i);
  }
  const prototype *code = prototype_of(L, OBJECT);
  if (!code || lua_rawgetp(L, LISTED, code) != LUA_TNIL) return;
  lua_pushboolean(L, true);
  lua_rawsetp(L, LISTED, code);
  lua_pushvalue(L, OBJECT);
  append(L, CLOSURES);
}

// The functions that are under way go on as they were.
static void visit_coroutine(lua_State *L) {
  lua_State *thread = lua_tothread(L, OBJECT);
  lua_Debug frame;
  if (!lua_checkstack(thread, 1)) fail(L, "not enough memory");
  for (int level = 0; lua_getstack(thread, level, &frame); level++) {
    lua_getinfo(thread, "f", &frame);
    lua_xmove(thread, L, 1);
    enqueue(L);
    lua_pop(L, 1);
    for (int i = 1; lua_getlocal(thread, &frame, i); i++) {
      lua_xmove(thread, L, 1);
      if (!visit(L)) continue;
      lua_xmove(L, thread, 1);
      lua_setlocal(thread, &frame, i);
    }
  }
  if (lua_status(thread) != LUA_OK || !lua_gettop(thread)) return;
  lua_pushvalue(thread, 1);
  lua_xmove(thread, L, 1);
  if (!visit(L)) return;
  lua_xmove(L, thread, 1);
  lua_replace(thread, 1);
}

static void visit_contents(lua_State *L) {
  switch (lua_type(L, OBJECT)) {
  case LUA_TTABLE: visit_table(L); break;
  case LUA_TFUNCTION: visit_function(L); break;
  case LUA_TTHREAD: visit_coroutine(L); break;
  default:
    for (int i = 1; lua_getiuservalue(L, OBJECT, i) != LUA_TNONE; i++) {
      if (visit(L)) lua_setiuservalue(L, OBJECT, i);
    }
  }
}

static int replace_functions(lua_State *L) {
  lua_settop(L, LAST_BUILT_IN);
  for (int i = SEEN; i <= CLOSURES; i++) lua_newtable(L);
  for (lua_Integer i = 1; lua_rawgeti(L, PENDING, i) != LUA_TNIL; i++) {
    visit_contents(L);
    lua_settop(L, CLOSURES);
  }
  lua_settop(L, CLOSURES);
  return 1;
}

static int birth(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)heap_birth(L, 1));
  return 1;
}

static int upvalue_id(lua_State *L) {
  lua_pushinteger(L, heap_upvalue_id(L, 1, (int)lua_tointeger(L, 2)));
  return 1;
}

// random_state([state]) gives the state of the random stream, and then sets it.
static int random_state(lua_State *L) {
  const char *state = lua_tostring(L, 1);
  random_stream *stream = random_stream_of(L);
  lua_pushlstring(L, (const char *)stream, sizeof *stream);
  if (state) memcpy(stream, state, sizeof *stream);
  return 1;
}

void heap_open(lua_State *L) {
  static const luaL_Reg functions[] = {{"replace_functions", replace_functions},
                                       {"birth", birth},
                                       {"upvalue_id", upvalue_id},
                                       {"random_state", random_state},
                                       {0}};
  luaL_setfuncs(L, functions, 0);
  prototype_open(L);
  fingerprint_open(L);
}
