// How a V is held in Lua, inline for the files whose speed rests on it.
#pragma once

#include "library.h"

#include <stddef.h>

typedef struct vector_object {
  mp_vector value;
  uint32_t mark;
} vector_object;

// A V is known by its mark and by an odd size, which no C struct with a word in it has. That takes
// half the calls of comparing metatables.
enum { VECTOR_MARK = 0x56ec7012, VECTOR_SIZE = offsetof(vector_object, mark) + 5 };

static inline const mp_vector *vector_at(lua_State *L, int index) {
  const vector_object *object = lua_touserdata(L, index);
  bool marked = object && lua_rawlen(L, index) == VECTOR_SIZE && object->mark == VECTOR_MARK;
  return marked ? &object->value : NULL;
}

static inline void vector_push_bare(lua_State *L, mp_vector value) {
  vector_object *object = lua_newuserdatauv(L, VECTOR_SIZE, 0);
  object->value = value;
  object->mark = VECTOR_MARK;
}

// Ends a function whose first upvalue is V's metatable.
static inline int return_vector(lua_State *L, mp_vector value) {
  vector_push_bare(L, value);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_setmetatable(L, -2);
  return 1;
}

// Which NaN an operation gives is up to the compiler, and Lua prints its sign. So all are made one.
static inline int return_number(lua_State *L, double number) {
  lua_pushnumber(L, isnan(number) ? NAN : number);
  return 1;
}

// Adds the methods to the table on top of the stack.
void vector_add_methods(lua_State *L);
_Noreturn void vector_fail_field(lua_State *L, const char *name);
