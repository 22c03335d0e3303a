// next and pairs, in an order that does not come from the addresses of keys that are objects.
//
// A table in which a walk has met an object has a roster: a list of its keys, held weakly, with one
// entry that stands for all the plain keys (numbers, strings, booleans) in Lua's own order. Nothing
// tells of a new key, so a walk that runs off the end of the roster checks it against the table.
// What that finds is appended as one batch: the plain keys, then the objects, oldest first. No
// entry ever goes in front of another, so next(t) can answer from the roster with no check.
#include "library.h"
#include "registry.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#define ROSTERS lua_upvalueindex(1) // weak, from tables to their rosters
#define WEAK lua_upvalueindex(2)    // the metatable of a roster's keys

// On the stack. KEYS maps the birth of each listed object to it, and an object to its batch unless
// that is 0. The batch outlives the entry, as a walk may go on from a key that it has cleared.
enum { TABLE = 1, KEY, ROSTER, KEYS };
enum { KEYS_VALUE = 1, OLD_KEYS_VALUE, ENTRIES_VALUE, ROSTER_VALUES = ENTRIES_VALUE };
enum { FEW = 8 };

static const uint64_t PLAIN = 0, HIDDEN = UINT64_MAX; // ranks that are not births
static uint64_t (*birth_of)(const void *object);

typedef struct entry {
  uint64_t batch, birth;
} entry;

typedef struct roster {
  entry *entries;
  size_t first, end; // the listed entries, in order
  size_t found;      // the end of those that a check has yet to sort
  size_t capacity;
  size_t cursor;  // the entry given last, which is most likely the next to be asked about
  size_t dropped; // since KEYS was made
  uint64_t batches, plain_batch;
  bool lists_plain;
  bool checked; // since the newest walk began
  entry few[FEW];
} roster;

static inline uint64_t rank_of(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TLIGHTUSERDATA) return HIDDEN;
  return type <= LUA_TSTRING ? PLAIN : birth_of(object_address(L, index));
}

static int compare_entries(const void *a, const void *b) {
  const entry *first = a, *second = b;
  if (first->batch != second->batch) return first->batch < second->batch ? -1 : 1;
  return (first->birth > second->birth) - (first->birth < second->birth);
}

// ---- Keeping a roster

static void push_weak_table(lua_State *L) {
  lua_createtable(L, 0, FEW / 2);
  lua_pushvalue(L, WEAK);
  lua_setmetatable(L, -2);
}

// Pushes the table's roster, or nil.
static inline roster *find_roster(lua_State *L) {
  lua_pushvalue(L, TABLE);
  lua_rawget(L, ROSTERS);
  return lua_touserdata(L, -1);
}

// Pushes the table's roster. A new one lists only the plain keys, and so gives the same order as
// none: when a walk first meets an object does depend on addresses.
static roster *push_roster(lua_State *L) {
  roster *self = find_roster(L);
  if (self) return self;
  lua_pop(L, 1);
  self = lua_newuserdatauv(L, sizeof *self, ROSTER_VALUES);
  *self = (roster){self->few, .end = 1, .found = 1, .capacity = FEW, .lists_plain = true};
  push_weak_table(L);
  lua_setiuservalue(L, -2, KEYS_VALUE);
  lua_pushvalue(L, TABLE);
  lua_pushvalue(L, -2);
  lua_rawset(L, ROSTERS);
  return self;
}

static void make_room(lua_State *L, roster *self) {
  if (self->found < self->capacity) return;
  entry *entries = lua_newuserdatauv(L, 2 * self->capacity * sizeof *entries, 0);
  self->entries = memcpy(entries, self->entries, self->found * sizeof *entries);
  self->capacity *= 2;
  lua_setiuservalue(L, ROSTER, ENTRIES_VALUE);
}

// Files the object on top of the stack in the table at `keys`.
static void file_object(lua_State *L, int keys, entry place) {
  if (place.batch) {
    lua_pushvalue(L, -1);
    lua_pushinteger(L, (lua_Integer)place.batch);
    lua_rawset(L, keys);
  }
  lua_pushvalue(L, -1);
  lua_rawseti(L, keys, (lua_Integer)place.birth);
}

static bool is_listed(lua_State *L, uint64_t birth) {
  bool listed = lua_rawgeti(L, KEYS, (lua_Integer)birth) != LUA_TNIL;
  lua_pop(L, 1);
  return listed;
}

// Lists the key on top of the stack, unless it is listed.
static void enlist(lua_State *L, roster *self, uint64_t rank) {
  if (rank == PLAIN ? self->lists_plain : is_listed(L, rank)) return;
  entry place = {self->batches, rank};
  make_room(L, self);
  if (rank == PLAIN) {
    self->lists_plain = true;
    self->plain_batch = place.batch;
  } else {
    file_object(L, KEYS, place);
  }
  self->entries[self->found++] = place;
}

static void drop(lua_State *L, roster *self, entry place) {
  self->dropped++;
  if (place.birth == PLAIN) {
    self->lists_plain = false;
  } else {
    lua_pushnil(L);
    lua_rawseti(L, KEYS, (lua_Integer)place.birth);
  }
}

// Pushes the object and its value, if it is still in the table.
static inline bool push_object(lua_State *L, uint64_t birth) {
  lua_rawgeti(L, KEYS, (lua_Integer)birth);
  lua_pushvalue(L, -1);
  if (lua_rawget(L, TABLE) != LUA_TNIL) return true;
  lua_pop(L, 2);
  return false;
}

static void drop_absent(lua_State *L, roster *self, bool has_plain) {
  size_t kept = 0;
  for (size_t i = self->first; i < self->found; i++, lua_settop(L, KEYS)) {
    entry place = self->entries[i];
    if (i >= self->end || (place.birth == PLAIN ? has_plain : push_object(L, place.birth))) {
      self->entries[kept++] = place;
    } else {
      drop(L, self, place);
    }
  }
  self->first = 0;
  self->end = self->found = kept;
}

// Lets go of the batches of objects dropped before the last call. A key was added since then, after
// which Lua lets no earlier walk go on.
static void renew_keys(lua_State *L, roster *self) {
  push_weak_table(L);
  for (size_t i = self->first; i < self->end; i++, lua_pop(L, 1)) {
    entry place = self->entries[i];
    if (lua_rawgeti(L, KEYS, (lua_Integer)place.birth) != LUA_TNIL) file_object(L, KEYS + 1, place);
  }
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, ROSTER, KEYS_VALUE);
  lua_insert(L, KEYS);
  lua_setiuservalue(L, ROSTER, OLD_KEYS_VALUE);
  self->dropped = 0;
}

static void check_roster(lua_State *L, roster *self) {
  bool has_plain = false;
  size_t objects = 0;
  for (lua_pushnil(L); lua_next(L, TABLE);) {
    lua_pop(L, 1);
    uint64_t rank = rank_of(L, -1);
    if (rank == HIDDEN) continue;
    has_plain |= rank == PLAIN;
    objects += rank != PLAIN;
    enlist(L, self, rank);
  }
  size_t added = self->found - self->end;
  qsort(self->entries + self->end, added, sizeof(entry), compare_entries);
  self->batches += added > 0;
  if (self->batches && objects + has_plain != self->found) drop_absent(L, self, has_plain);
  self->end = self->found;
  self->checked = true;
  if (added && self->dropped > objects + FEW) renew_keys(L, self);
}

// ---- Walking

// Replaces the key on top of the stack by the next plain key and its value, or pops it.
static inline bool push_next_plain(lua_State *L) {
  for (bool met_object = false; lua_next(L, TABLE); lua_pop(L, 1)) {
    uint64_t rank = rank_of(L, -2);
    if (rank == PLAIN) return true;
    if (rank == HIDDEN || met_object) continue;
    met_object = true;
    push_roster(L);
    lua_pop(L, 1);
  }
  return false;
}

static bool push_first_plain(lua_State *L) {
  lua_pushnil(L);
  return push_next_plain(L);
}

// Pushes the first key that is still there, from entry `start` on, and its value.
static inline bool push_from(lua_State *L, roster *self, size_t start) {
  for (size_t i = start; i < self->end; i++) {
    uint64_t birth = self->entries[i].birth;
    if (birth == PLAIN ? push_first_plain(L) : push_object(L, birth)) {
      self->cursor = i;
      return true;
    }
  }
  return false;
}

static size_t index_after(const roster *self, entry last) {
  size_t low = self->first, high = self->end;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (compare_entries(&self->entries[middle], &last) <= 0) {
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

// `start` is the index after `last`.
static inline int step_after(lua_State *L, roster *self, entry last, size_t start) {
  if (push_from(L, self, start)) return 2;
  if (self->checked) return return_end(L);
  check_roster(L, self);
  return push_from(L, self, index_after(self, last)) ? 2 : return_end(L);
}

// Drops the entries that it passes, so that taking the first key until none is left is linear.
static int begin(lua_State *L, roster *self) {
  lua_getiuservalue(L, ROSTER, KEYS_VALUE);
  self->checked = false;
  if (!push_from(L, self, self->first)) {
    check_roster(L, self);
    if (!push_from(L, self, self->first)) return return_end(L);
  }
  while (self->first < self->cursor) drop(L, self, self->entries[self->first++]);
  return 2;
}

static uint64_t batch_of_key(lua_State *L) {
  lua_pushvalue(L, KEY);
  if (lua_rawget(L, KEYS) == LUA_TNIL &&
      lua_getiuservalue(L, ROSTER, OLD_KEYS_VALUE) == LUA_TTABLE) {
    lua_pushvalue(L, KEY);
    lua_rawget(L, -2);
  }
  uint64_t batch = (uint64_t)lua_tointeger(L, -1);
  lua_settop(L, KEYS);
  return batch;
}

static int step_from_object(lua_State *L, uint64_t birth) {
  roster *self = push_roster(L);
  lua_getiuservalue(L, ROSTER, KEYS_VALUE);
  size_t cursor = self->cursor;
  if (cursor >= self->first && cursor < self->end && self->entries[cursor].birth == birth) {
    return step_after(L, self, self->entries[cursor], cursor + 1);
  }
  // A walk may start from a key that no walk has given.
  lua_pushvalue(L, KEY);
  bool is_new = lua_rawget(L, TABLE) != LUA_TNIL && !is_listed(L, birth);
  lua_pop(L, 1);
  if (is_new) check_roster(L, self);
  entry last = {batch_of_key(L), birth};
  return step_after(L, self, last, index_after(self, last));
}

// After the last plain key. A table with no roster has shown no object on the way there.
static int step_from_plain_keys(lua_State *L) {
  lua_settop(L, KEY);
  roster *self = find_roster(L);
  if (!self) return return_end(L);
  lua_getiuservalue(L, ROSTER, KEYS_VALUE);
  entry last = {self->plain_batch, PLAIN};
  return step_after(L, self, last, index_after(self, last));
}

static int next(lua_State *L) {
  if (!lua_istable(L, TABLE)) luaL_typeerror(L, TABLE, "table");
  lua_settop(L, KEY);
  int type = lua_type(L, KEY);
  if (type == LUA_TNIL) {
    roster *self = find_roster(L);
    if (self) return begin(L, self);
    lua_pop(L, 1);
  }
  uint64_t rank = type <= LUA_TSTRING ? PLAIN : birth_of(object_address(L, KEY));
  if (rank != PLAIN) return step_from_object(L, rank);
  return push_next_plain(L) ? 2 : step_from_plain_keys(L);
}

static int return_three(lua_State *L, int status, lua_KContext context) {
  (void)L, (void)status, (void)context;
  return 3;
}

// The upvalues are next and the string "__pairs".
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
  push_weak_metatable(L, "kv");
  lua_pushcclosure(L, next, 2);
  lua_pushvalue(L, -1);
  lua_setglobal(L, "next");
  lua_pushliteral(L, "__pairs");
  lua_pushcclosure(L, pairs, 2);
  lua_setglobal(L, "pairs");
}
