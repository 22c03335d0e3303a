// Hashes a graph of Lua values so that neither addresses nor the layout of tables matter. An object
// stands for its name if it has one, and otherwise for its rank by age among those reached, and the
// hashes of all their contents are summed. The first of two passes finds them.
#include "member.h"
#include "prototype.h"
#include "runtime.h"
#include "scramble.h"

#include <string.h>

// On the stack. SHARERS counts the closures of each upvalue, and CODE keeps prototypes' hashes.
enum { ENTRIES = 1, NAMES, LAST_BUILT_IN, FOUND, SHARERS, CODE, BLOCKS, OBJECT };

// 64 births, and how many objects were found before them.
typedef struct block {
  uint64_t found, earlier;
} block;

typedef struct walk {
  lua_State *L;
  uint64_t last_built_in;
  block *blocks;
  lua_Integer count;
  bool is_finding;
} walk;

static uint64_t hash_reference(walk *self) {
  lua_State *L = self->L;
  uint64_t birth = heap_birth(L, -1);
  if (birth <= self->last_built_in) return scramble(birth);
  block *own = &self->blocks[birth / 64];
  uint64_t bit = (uint64_t)1 << birth % 64;
  if (own->found & bit) return own->earlier + __builtin_popcountll(own->found & (bit - 1));
  lua_pushvalue(L, -1);
  bool is_named = lua_rawget(L, NAMES) != LUA_TNIL;
  uint64_t name = lua_tointeger(L, -1);
  lua_pop(L, 1);
  if (is_named) return name;
  own->found |= bit;
  lua_pushvalue(L, -1);
  lua_rawseti(L, FOUND, ++self->count);
  return 0;
}

static uint64_t hash_top(walk *self) {
  lua_State *L = self->L;
  switch (lua_type(L, -1)) {
  case LUA_TNIL:
  case LUA_TLIGHTUSERDATA: return 0;
  case LUA_TBOOLEAN: return lua_toboolean(L, -1);
  case LUA_TNUMBER: {
    double number = lua_tonumber(L, -1);
    return lua_isinteger(L, -1) ? (uint64_t)lua_tointeger(L, -1)
                                : scramble_bytes(0, &number, sizeof number);
  }
  case LUA_TSTRING: return scramble_bytes(0, lua_tostring(L, -1), lua_rawlen(L, -1));
  default: {
    const mp_vector *vector = vector_test(L, -1);
    return vector ? scramble_bytes(0, vector, sizeof *vector) : hash_reference(self);
  }
  }
}

// Pops a value into the hash.
static uint64_t take(walk *self, uint64_t hash) {
  hash = scramble_in(scramble_in(hash, lua_type(self->L, -1)), hash_top(self));
  lua_pop(self->L, 1);
  return hash;
}

static uint64_t hash_table(walk *self) {
  lua_State *L = self->L;
  uint64_t sum = lua_getmetatable(L, OBJECT) ? take(self, 0) : 0;
  for (lua_pushnil(L); lua_next(L, OBJECT);) {
    uint64_t value = take(self, 0);
    lua_pushvalue(L, -1);
    sum += take(self, value);
  }
  return sum;
}

static lua_Integer integer_at(lua_State *L, int table, lua_Integer key) {
  lua_rawgeti(L, table, key);
  lua_Integer value = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

static uint64_t hash_code(lua_State *L, int index) {
  const prototype *code = prototype_of(L, index);
  // The distance between two functions of the program is the same in every process.
  if (!code) return (uintptr_t)lua_tocfunction(L, index) - (uintptr_t)fingerprint_open;
  lua_Integer key = (lua_Integer)(uintptr_t)code, hash = integer_at(L, CODE, key);
  if (hash) return hash;
  hash = (lua_Integer)prototype_hash(code);
  lua_pushinteger(L, hash);
  lua_rawseti(L, CODE, key);
  return hash;
}

// Which variable it is matters as well as its value: one for all closures is not one for each.
static uint64_t hash_variable(walk *self, int function, int upvalue) {
  lua_State *L = self->L;
  lua_Integer id = heap_upvalue_id(L, function, upvalue), name = integer_at(L, NAMES, id);
  if (name) return name;
  lua_Integer sharers = integer_at(L, SHARERS, id);
  if (!self->is_finding) return sharers;
  lua_pushinteger(L, sharers + 1);
  lua_rawseti(L, SHARERS, id);
  return 0;
}

static uint64_t hash_function(walk *self, int index) {
  lua_State *L = self->L;
  uint64_t hash = hash_code(L, index);
  for (int i = 1; lua_getupvalue(L, index, i); i++) {
    hash = take(self, hash);
    if (!lua_iscfunction(L, index)) hash = scramble_in(hash, hash_variable(self, index, i));
  }
  return hash;
}

// A function that is under way cannot be swapped, so here even a named one counts by its code.
static uint64_t hash_coroutine(walk *self) {
  lua_State *L = self->L, *thread = lua_tothread(L, OBJECT);
  uint64_t hash = lua_status(thread);
  lua_Debug frame;
  if (!lua_checkstack(thread, 1)) fail(L, "not enough memory");
  for (int level = 0; lua_getstack(thread, level, &frame); level++) {
    lua_getinfo(thread, "f", &frame);
    lua_xmove(thread, L, 1);
    hash = scramble_in(hash, hash_function(self, OBJECT + 1));
    lua_pop(L, 1);
    // Temporaries, whose names are in brackets, can hold leftovers.
    const char *name;
    for (int i = 1; (name = lua_getlocal(thread, &frame, i)); i++) {
      lua_xmove(thread, L, 1);
      strstr(name, "temporary)") ? lua_pop(L, 1) : (void)(hash = take(self, hash));
    }
  }
  if (lua_status(thread) != LUA_OK || !lua_gettop(thread)) return hash;
  lua_pushvalue(thread, 1);
  lua_xmove(thread, L, 1);
  return take(self, hash);
}

static uint64_t hash_userdata(walk *self) {
  lua_State *L = self->L;
  const world_box *box = luaL_testudata(L, OBJECT, WORLD_BOX);
  uint64_t hash = box && box->engine && !self->is_finding ? world_hash(box) : 0;
  for (int i = 1; lua_getiuservalue(L, OBJECT, i) != LUA_TNONE; i++) hash = take(self, hash);
  return hash;
}

static uint64_t hash_contents(walk *self) {
  switch (lua_type(self->L, OBJECT)) {
  case LUA_TTABLE: return hash_table(self);
  case LUA_TFUNCTION: return hash_function(self, OBJECT);
  case LUA_TTHREAD: return hash_coroutine(self);
  default: return hash_userdata(self);
  }
}

static uint64_t hash_all(walk *self) {
  lua_State *L = self->L;
  uint64_t sum = 0;
  for (lua_Integer i = 1; lua_rawgeti(L, ENTRIES, i) != LUA_TNIL; i++, lua_settop(L, BLOCKS)) {
    uint64_t hash = 0;
    for (int part = 1; part <= 3; part++) {
      lua_rawgeti(L, OBJECT, part);
      hash = take(self, hash);
    }
    sum += hash;
  }
  lua_settop(L, BLOCKS);
  for (lua_Integer i = 1; i <= self->count; i++, lua_settop(L, BLOCKS)) {
    lua_rawgeti(L, FOUND, i);
    uint64_t rank = scramble(hash_reference(self));
    sum += scramble_in(rank, hash_contents(self));
  }
  return sum;
}

// fingerprint(entries, names, last_built_in): each entry is a list of three values, and the order
// of the entries does not matter.
static int fingerprint(lua_State *L) {
  walk self = {.L = L, .last_built_in = lua_tointeger(L, LAST_BUILT_IN), .is_finding = true};
  for (int i = FOUND; i <= CODE; i++) lua_newtable(L);
  size_t block_count = heap_birth(L, CODE) / 64 + 1;
  self.blocks = lua_newuserdatauv(L, block_count * sizeof(block), 0);
  memset(self.blocks, 0, block_count * sizeof(block));
  hash_all(&self);
  for (size_t i = 1; i < block_count; i++) {
    const block *before = &self.blocks[i - 1];
    self.blocks[i].earlier = before->earlier + __builtin_popcountll(before->found);
  }
  self.is_finding = false;
  uint64_t hash = scramble_bytes(hash_all(&self), random_stream_of(L), sizeof(random_stream));
  lua_pushinteger(L, (lua_Integer)hash);
  return 1;
}

// name_within(name, key) names what a slot holds. Keys that are objects are all alike.
static int name_within(lua_State *L) {
  walk self = {.L = L, .last_built_in = UINT64_MAX};
  if (lua_type(L, 2) > LUA_TSTRING) lua_pushnil(L);
  lua_pushinteger(L, (lua_Integer)take(&self, lua_tointeger(L, 1)));
  return 1;
}

void fingerprint_open(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"fingerprint", fingerprint}, {"name_within", name_within}, {0}};
  luaL_setfuncs(L, functions, 0);
}
