// next and pairs, in an order that does not come from addresses: first the plain keys (numbers,
// strings, booleans) in Lua's own order, then the keys that are objects, oldest first.
//
// A table in which a walk has met an object has a roster, which holds those keys weakly and sorted.
// Nothing tells of a new key, so each walk checks the roster against the table, once. A step finds
// its place by the birth of the last key, so it does not matter if that key is gone by then.
#include "library.h"
#include "registry.h"

#include <lauxlib.h>
#include <string.h>

#define ROSTERS lua_upvalueindex(1)     // weak, from tables to their rosters
#define WEAK_VALUES lua_upvalueindex(2) // the metatable of a roster's keys
enum { TABLE = 1, KEY, ROSTER, KEYS };  // on the stack
enum { FIRST_CAPACITY = 4, FEW = 32 };

static const uint64_t PLAIN = 0, HIDDEN = UINT64_MAX; // ranks that are not births
static uint64_t (*birth_of)(const void *object);

typedef struct entry {
  uint64_t birth;
  size_t slot; // in the roster's user value, a list of the keys in Lua's own order
} entry;

typedef struct roster {
  size_t count, capacity;
  size_t cursor;   // the entry given last, which is most likely the next to be asked about
  bool checked;    // since the newest walk began
  bool mixed;      // the table had plain keys too when it was checked
  bool sorted;     // the entries agree with the births
  entry entries[]; // `capacity` of them, oldest first; then as many spare; then the births by slot
} roster;

static uint64_t *births_by_slot(roster *self) {
  return (uint64_t *)(self->entries + 2 * self->capacity);
}

static inline uint64_t rank_of(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TLIGHTUSERDATA) return HIDDEN;
  return type <= LUA_TSTRING ? PLAIN : birth_of(object_address(L, index));
}

static void insertion_sort(entry *entries, size_t count) {
  for (size_t i = 1; i < count; i++) {
    entry moving = entries[i];
    size_t place = i;
    for (; place > 0 && entries[place - 1].birth > moving.birth; place--) {
      entries[place] = entries[place - 1];
    }
    entries[place] = moving;
  }
}

// Sorts a byte at a time, passing over those in which no births differ.
static void radix_sort(entry *entries, size_t count, entry *spare) {
  uint64_t differing = 0;
  for (size_t i = 0; i < count; i++) differing |= entries[i].birth ^ entries[0].birth;
  for (int shift = 0; shift < 64; shift += 8) {
    if ((differing >> shift & 255) == 0) continue;
    uint32_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(entries[i].birth >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++)
      spare[starts[entries[i].birth >> shift & 255]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
  }
}

static void sort_roster(roster *self) {
  const uint64_t *births = births_by_slot(self);
  for (size_t i = 0; i < self->count; i++) self->entries[i] = (entry){births[i], i + 1};
  if (self->count <= FEW) {
    insertion_sort(self->entries, self->count);
  } else {
    radix_sort(self->entries, self->count, self->entries + self->capacity);
  }
  self->sorted = true;
}

// Pushes the table's roster, or nil.
static inline roster *find_roster(lua_State *L) {
  lua_pushvalue(L, TABLE);
  lua_rawget(L, ROSTERS);
  return lua_touserdata(L, -1);
}

// Pushes a new, empty roster for the table, in place of the list of keys on top of the stack.
static roster *make_roster(lua_State *L, size_t capacity) {
  size_t size = sizeof(roster) + capacity * (2 * sizeof(entry) + sizeof(uint64_t));
  roster *self = lua_newuserdatauv(L, size, 1);
  *self = (roster){.capacity = capacity};
  memset(births_by_slot(self), 0, capacity * sizeof(uint64_t));
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
  lua_pushvalue(L, TABLE);
  lua_pushvalue(L, -2);
  lua_rawset(L, ROSTERS);
  return self;
}

static roster *grow_roster(lua_State *L, roster *full) {
  lua_pushvalue(L, KEYS);
  roster *self = make_roster(L, 2 * full->capacity);
  memcpy(births_by_slot(self), births_by_slot(full), full->capacity * sizeof(uint64_t));
  lua_replace(L, ROSTER);
  return self;
}

// Pushes the table's roster, made if need be.
static inline roster *push_roster(lua_State *L) {
  roster *self = find_roster(L);
  if (self) return self;
  lua_pop(L, 1);
  lua_createtable(L, FIRST_CAPACITY, 0);
  lua_pushvalue(L, WEAK_VALUES);
  lua_setmetatable(L, -2);
  return make_roster(L, FIRST_CAPACITY);
}

// Brings the roster up to date. It may be replaced by a larger one.
static roster *check_roster(lua_State *L, roster *self) {
  bool mixed = false;
  size_t count = 0;
  self->checked = false;
  for (lua_pushnil(L); lua_next(L, TABLE);) {
    lua_pop(L, 1);
    uint64_t rank = rank_of(L, -1);
    mixed |= rank == PLAIN;
    if (rank == PLAIN || rank == HIDDEN) continue;
    if (count == self->capacity) self = grow_roster(L, self);
    uint64_t *known = &births_by_slot(self)[count++];
    if (*known == rank) continue;
    self->sorted = false;
    lua_pushvalue(L, -1);
    lua_rawseti(L, KEYS, (lua_Integer)count);
    *known = rank;
  }
  if (count != self->count) self->sorted = false;
  self->count = count;
  self->mixed = mixed;
  if (!self->sorted) sort_roster(self);
  self->checked = true;
  return self;
}

static inline size_t first_born_after(const roster *self, uint64_t birth) {
  if (self->cursor < self->count && self->entries[self->cursor].birth == birth) {
    return self->cursor + 1;
  }
  size_t low = 0, high = self->count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (self->entries[middle].birth <= birth) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static int return_end(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static inline int return_object_after(lua_State *L, roster *self, uint64_t birth) {
  for (size_t i = first_born_after(self, birth); i < self->count; i++) {
    lua_rawgeti(L, KEYS, (lua_Integer)self->entries[i].slot);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, TABLE) != LUA_TNIL) {
      self->cursor = i;
      return 2;
    }
    lua_pop(L, 2);
  }
  return return_end(L);
}

static inline int step_from_object(lua_State *L, uint64_t birth) {
  roster *self = push_roster(L);
  lua_getiuservalue(L, ROSTER, 1);
  return return_object_after(L, self->checked ? self : check_roster(L, self), birth);
}

// After the last plain key. A table with no roster has shown no object on the way there.
static int step_to_objects(lua_State *L) {
  lua_settop(L, KEY);
  roster *self = find_roster(L);
  if (!self) return return_end(L);
  lua_getiuservalue(L, ROSTER, 1);
  return return_object_after(L, check_roster(L, self), PLAIN);
}

// Goes on from the object at KEY to the next plain key.
static int pass_objects(lua_State *L) {
  push_roster(L);
  lua_pop(L, 1);
  for (; lua_next(L, TABLE); lua_pop(L, 1)) {
    if (rank_of(L, KEY) == PLAIN) return 2;
  }
  return step_to_objects(L);
}

// next(t), when Lua's own first key, at KEY, is an object. As it may only be asking whether t is
// empty, it finds the oldest with no sorting and no roster.
static int begin_at_object(lua_State *L, uint64_t oldest) {
  enum { OLDEST = KEY, PASSING };
  for (lua_pushvalue(L, KEY); lua_next(L, TABLE);) {
    lua_pop(L, 1);
    uint64_t rank = rank_of(L, PASSING);
    if (rank >= oldest) continue;
    oldest = rank;
    lua_copy(L, PASSING, OLDEST);
    if (rank == PLAIN) break;
  }
  roster *self = oldest == PLAIN ? push_roster(L) : find_roster(L);
  if (self) self->checked = false;
  lua_pushvalue(L, OLDEST);
  lua_pushvalue(L, OLDEST);
  lua_rawget(L, TABLE);
  return 2;
}

// The same for a loop. It will go on, so one scan may as well do both jobs.
static int begin_loop_at_object(lua_State *L) {
  roster *self = push_roster(L);
  if (!self->mixed) {
    lua_getiuservalue(L, ROSTER, 1);
    self = check_roster(L, self);
    if (!self->mixed) return return_object_after(L, self, PLAIN);
  }
  lua_settop(L, KEY);
  return pass_objects(L);
}

static inline int step(lua_State *L, bool in_loop) {
  if (!lua_istable(L, TABLE)) luaL_typeerror(L, TABLE, "table");
  lua_settop(L, KEY);
  int type = lua_type(L, KEY);
  uint64_t rank = type <= LUA_TSTRING ? PLAIN : birth_of(object_address(L, KEY));
  if (rank != PLAIN) return step_from_object(L, rank);
  while (lua_next(L, TABLE)) {
    rank = rank_of(L, KEY);
    if (rank == PLAIN) return 2;
    lua_pop(L, 1);
    if (rank == HIDDEN) continue;
    if (type != LUA_TNIL) return pass_objects(L);
    return in_loop ? begin_loop_at_object(L) : begin_at_object(L, rank);
  }
  return step_to_objects(L);
}

static int next(lua_State *L) {
  return step(L, false);
}

static int next_in_loop(lua_State *L) {
  return step(L, true);
}

static int return_three(lua_State *L, int status, lua_KContext context) {
  (void)L, (void)status, (void)context;
  return 3;
}

// The upvalues are next_in_loop and the string "__pairs".
static int pairs(lua_State *L) {
  luaL_checkany(L, TABLE);
  if (lua_getmetatable(L, TABLE)) {
    lua_pushvalue(L, lua_upvalueindex(2));
    if (lua_rawget(L, -2) != LUA_TNIL) {
      lua_pushvalue(L, TABLE);
      lua_callk(L, 1, 3, 0, return_three);
      return 3;
    }
  }
  if (!lua_istable(L, TABLE)) luaL_typeerror(L, TABLE, "table");
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, TABLE);
  lua_pushnil(L);
  return 3;
}

void order_open(lua_State *L, uint64_t (*birth)(const void *object)) {
  birth_of = birth;
  lua_newtable(L);
  push_weak_metatable(L, "k");
  lua_setmetatable(L, -2);
  push_weak_metatable(L, "v");
  lua_pushvalue(L, -2);
  lua_pushvalue(L, -2);
  lua_pushcclosure(L, next, 2);
  lua_setglobal(L, "next");
  lua_pushcclosure(L, next_in_loop, 2);
  lua_pushliteral(L, "__pairs");
  lua_pushcclosure(L, pairs, 2);
  lua_setglobal(L, "pairs");
}
