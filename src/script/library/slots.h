// Lua's values, read and written in place, for the few paths where calls of its API would be most
// of the cost. The structs are the leading fields of Lua's own, and they and the functions declared
// here are the same in each release that third_party/lua.cmake accepts.
// tests/script/slots_test.c holds each against the API.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(LUA_VERSION_NUM == 504 && sizeof(void *) == 8, "these are 64-bit Lua 5.4's layouts");

#define OBJECT_HEAD                                                                                \
  void *next_object;                                                                               \
  uint8_t tag, marks

enum {
  INTEGER_TAG = 3,
  FLOAT_TAG = 19,
  POINTER_TAG = 2,
  SHORT_STRING_TAG = 68,
  LONG_STRING_TAG = 84,
  TABLE_TAG = 69,
  C_CLOSURE_TAG = 102,
  USERDATA_TAG = 71,
};

// Lua's numbers for the metamethods of operators.
enum { ADD_EVENT = 6, SUBTRACT_EVENT, MULTIPLY_EVENT, MODULO_EVENT, DIVIDE_EVENT = 11 };

typedef struct string_object {
  OBJECT_HEAD;
  uint8_t extra, short_length;
  unsigned hash;
  size_t long_length;
  char text[];
} string_object;

typedef struct table_object {
  OBJECT_HEAD;
  void *parts[3];
  const struct table_object *metatable;
} table_object;

typedef struct userdata_object {
  OBJECT_HEAD;
  uint16_t user_value_count;
  size_t size;
  const table_object *metatable;
  unsigned char bytes[]; // if it has no user values
} userdata_object;

// Lua keeps other things in the padding, so a slot is never assigned whole.
typedef struct lua_slot {
  union {
    lua_Integer integer;
    double number;
    void *pointer;
    const string_object *string;
    const table_object *table;
    userdata_object *userdata;
    const struct c_closure *closure;
  };
  uint8_t tag;
} lua_slot;

typedef struct c_closure {
  OBJECT_HEAD;
  void *next_grey;
  lua_CFunction function;
  lua_slot upvalues[];
} c_closure;

typedef struct thread_object {
  OBJECT_HEAD;
  lua_slot *top;
  const struct {
    void *allocator[2];
    ptrdiff_t bytes, debt;
  } * heap;
  lua_slot *const *call; // begins with the place of the running function
} thread_object;

const lua_slot *luaH_get(const table_object *table, const lua_slot *key);
const lua_slot *luaH_getint(const table_object *table, lua_Integer key);
const lua_slot *luaH_getshortstr(const table_object *table, const string_object *key);
void luaC_step(lua_State *L);

// It never runs a step of the collector, so the stack stays where it is.
userdata_object *luaS_newudata(lua_State *L, size_t size, int user_value_count);

static inline const c_closure *running_closure(lua_State *L) {
  return (*((const thread_object *)L)->call)->closure;
}

// The value at an index of the stack, or at an upvalue's. It lasts until the next call of the API.
static inline const lua_slot *slot_at(lua_State *L, int index) {
  static const lua_slot none;
  const thread_object *thread = (const thread_object *)L;
  const lua_slot *function = *thread->call;
  if (index > 0) return function + index < thread->top ? function + index : &none;
  if (index > LUA_REGISTRYINDEX) return thread->top + index;
  return &running_closure(L)->upvalues[LUA_REGISTRYINDEX - index - 1];
}

// The caller fills it in.
static inline lua_slot *slot_push(lua_State *L) {
  return ((thread_object *)L)->top++;
}

static inline const lua_slot *slot_pop(lua_State *L) {
  return --((thread_object *)L)->top;
}

// Only for a place on a stack, which the collector need not be told about.
static inline void slot_copy(lua_slot *to, const lua_slot *from) {
  to->integer = from->integer;
  to->tag = from->tag;
}

static inline void slot_set_number(lua_slot *to, double number) {
  to->number = number;
  to->tag = FLOAT_TAG;
}

static inline bool slot_to_number(const lua_slot *value, double *number) {
  if (value->tag != FLOAT_TAG && value->tag != INTEGER_TAG) return false;
  *number = value->tag == FLOAT_TAG ? value->number : (double)value->integer;
  return true;
}

// What a table lacks is a kind of nil that must not be copied to the stack.
static inline int slot_type(const lua_slot *value) {
  return value->tag & 15;
}

// These two are for a userdata that has user values, which are counted from 0.
static inline const lua_slot *user_value(const userdata_object *object, int index) {
  return (const lua_slot *)(object->bytes + sizeof(void *)) + index;
}

static inline void *userdata_bytes(const userdata_object *object) {
  return (void *)user_value(object, object->user_value_count);
}

static inline bool collector_is_due(lua_State *L) {
  return ((const thread_object *)L)->heap->debt > 0;
}
