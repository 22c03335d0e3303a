// How a V is held in Lua, inline for the files whose speed rests on it.
#pragma once

#include "library.h"
#include "slots.h"

#include <stddef.h>

typedef struct vector_object {
  mp_vector value;
  uint32_t mark;
} vector_object;

// A V is known by its mark and by an odd size, which no C struct with a word in it has.
enum { VECTOR_MARK = 0x56ec7012, VECTOR_SIZE = offsetof(vector_object, mark) + 5 };

static inline const mp_vector *vector_in(const lua_slot *value) {
  if (value->tag != USERDATA_TAG || value->userdata->size != VECTOR_SIZE) return NULL;
  const vector_object *object = (const vector_object *)value->userdata->bytes;
  return object->mark == VECTOR_MARK ? &object->value : NULL;
}

static inline const mp_vector *vector_at(lua_State *L, int index) {
  return vector_in(slot_at(L, index));
}

// A V, or a number that stands for both parts.
static inline bool vector_operand(const lua_slot *value, mp_vector *operand) {
  const mp_vector *vector = vector_in(value);
  double number = 0;
  if (!vector && !slot_to_number(value, &number)) return false;
  *operand = vector ? *vector : (mp_vector){number, number};
  return true;
}

// The registry keeps the metatable alive, so the collector need not be told of this use of it.
static inline void vector_store(lua_State *L, lua_slot *place, mp_vector value,
                                const table_object *metatable) {
  userdata_object *userdata = luaS_newudata(L, VECTOR_SIZE, 0);
  vector_object *object = (vector_object *)userdata->bytes;
  object->value = value;
  object->mark = VECTOR_MARK;
  userdata->metatable = metatable;
  place->userdata = userdata;
  place->tag = USERDATA_TAG;
}

// For use outside a call, where the collector cannot be given its turn.
static inline bool vector_try_store(lua_State *L, lua_slot *place, mp_vector value,
                                    const table_object *metatable) {
  if (collector_is_due(L)) return false;
  vector_store(L, place, value, metatable);
  return true;
}

static inline void vector_push_with(lua_State *L, mp_vector value, const table_object *metatable) {
  lua_slot made;
  if (collector_is_due(L)) luaC_step(L);
  vector_store(L, &made, value, metatable);
  slot_copy(slot_push(L), &made);
}

// Ends a function whose first upvalue is V's metatable.
static inline int return_vector(lua_State *L, mp_vector value) {
  vector_push_with(L, value, slot_at(L, lua_upvalueindex(1))->table);
  return 1;
}

// Which NaN an operation gives is up to the compiler, and Lua prints its sign. So all are made one.
static inline void store_number(lua_slot *place, double number) {
  slot_set_number(place, isnan(number) ? NAN : number);
}

static inline int return_number(lua_State *L, double number) {
  store_number(slot_push(L), number);
  return 1;
}

// Does what `index` would, if that is V's __index and a V has the field.
bool vector_try_read(const c_closure *index, const lua_slot *object, const string_object *name,
                     lua_slot *result);

// Adds the methods to the table on top of the stack.
void vector_add_methods(lua_State *L);
_Noreturn void vector_fail_field(lua_State *L, const char *name);
