// A stable table.sort. It merges the positions of the elements in a copy of the list, and writes
// the list only at the end, so a comparison that fails or contradicts itself can lose nothing.
#include "library.h"

#include <lauxlib.h>
#include <limits.h>
#include <string.h>

enum { LIST = 1, COMPARISON, COPY }; // on the stack
enum { SHORT_LIST = 64 };

typedef struct element {
  union {
    double number;    // its value, when the sort is BY_NUMBER
    const char *text; // or BY_TEXT
  };
  int position;
} element;

typedef enum method { BY_NUMBER, BY_TEXT, BY_OPERATOR, BY_FUNCTION } method;

typedef struct sorter {
  lua_State *L;
  method method;
  bool on_stack; // the copy is the stack from COPY up, which saves making a table
} sorter;

static inline void push_element(const sorter *self, const element *item) {
  if (self->on_stack) {
    lua_pushvalue(self->L, COPY + item->position);
  } else {
    lua_rawgeti(self->L, COPY, item->position + 1);
  }
}

static inline bool precedes(const sorter *self, const element *a, const element *b) {
  if (self->method == BY_NUMBER) return a->number < b->number;
  if (self->method == BY_TEXT) return strcoll(a->text, b->text) < 0;
  lua_State *L = self->L;
  if (self->method == BY_OPERATOR) {
    push_element(self, a);
    push_element(self, b);
    bool less = lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, 2);
    return less;
  }
  lua_pushvalue(L, COMPARISON);
  push_element(self, a);
  push_element(self, b);
  lua_call(L, 2, 1);
  bool less = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return less;
}

// `spare` has room for half of the items.
static void merge_sort(const sorter *self, element *items, int count, element *spare) {
  if (count < 2) return;
  int half = count / 2;
  merge_sort(self, items, half, spare);
  merge_sort(self, items + half, count - half, spare);
  // Lists are often nearly in order already. In short runs, looking costs more than it saves.
  if (count > 8 && !precedes(self, &items[half], &items[half - 1])) return;
  memcpy(spare, items, half * sizeof *items);
  const element *left = spare, *right = items + half, *end = items + count;
  while (left < spare + half) {
    bool from_right = right < end && precedes(self, right, left);
    *items++ = from_right ? *right++ : *left++;
  }
}

// The quickest way to compare the value on top of the stack with others of its kind.
static method read_value(lua_State *L, int type, element *item) {
  if (type == LUA_TNUMBER) {
    item->number = lua_tonumber(L, -1);
    if (fabs(item->number) < 0x1p53 || !lua_isinteger(L, -1)) return BY_NUMBER;
  } else if (type == LUA_TSTRING) {
    item->text = lua_tostring(L, -1);
    if (strlen(item->text) == lua_rawlen(L, -1)) return BY_TEXT;
  }
  return BY_OPERATOR;
}

// Also settles the method, unless there is a function.
static void copy_list(sorter *self, element *items, int count) {
  lua_State *L = self->L;
  for (int i = 0; i < count; i++) {
    int type = lua_geti(L, LIST, i + 1);
    items[i] = (element){.position = i};
    if (self->method != BY_FUNCTION) {
      method own = read_value(L, type, &items[i]);
      self->method = i == 0 || own == self->method ? own : BY_OPERATOR;
    }
    if (!self->on_stack) lua_rawseti(L, COPY, i + 1);
  }
}

static int sort(lua_State *L) {
  luaL_checktype(L, LIST, LUA_TTABLE);
  bool has_function = !lua_isnoneornil(L, COMPARISON);
  if (has_function) luaL_checktype(L, COMPARISON, LUA_TFUNCTION);
  lua_Integer count = luaL_len(L, LIST);
  if (count < 2) return 0;
  luaL_argcheck(L, count < INT_MAX, LIST, "array too big");
  lua_settop(L, COMPARISON);

  sorter self = {L, has_function ? BY_FUNCTION : BY_OPERATOR, count <= SHORT_LIST};
  element few[SHORT_LIST + SHORT_LIST / 2], *items = few;
  if (self.on_stack) {
    luaL_checkstack(L, (int)count + LUA_MINSTACK, NULL);
  } else {
    lua_createtable(L, (int)count, 0);
    items = lua_newuserdatauv(L, (count + count / 2) * sizeof *items, 0);
  }
  copy_list(&self, items, (int)count);
  merge_sort(&self, items, (int)count, items + count);
  for (int i = 0; i < count; i++) {
    push_element(&self, &items[i]);
    lua_seti(L, LIST, i + 1);
  }
  return 0;
}

void sort_open(lua_State *L) {
  lua_getglobal(L, "table");
  lua_pushnil(L); // only a closure has a rank in order of creation
  lua_pushcclosure(L, sort, 1);
  lua_setfield(L, -2, "sort");
  lua_pop(L, 1);
}
