// Debian 12's Lua 5.4.4 keeps a pointer into the stack while a __concat metamethod runs, and uses
// it afterwards, though the stack may have moved. The linker sends that call through here. If the
// stack moves, its old block is held back from being freed, and the stack returns to it afterwards.
#include "slots.h"

void __real_luaT_tryconcatTM(lua_State *L);

#if LUA_VERSION_RELEASE_NUM == 50404

enum { EXTRA_SLOTS = 5 }; // that a stack's block has beyond its size

int luaD_rawrunprotected(lua_State *L, void (*function)(lua_State *, void *), void *context);
int luaD_reallocstack(lua_State *L, int size, int raises);
_Noreturn void luaD_throw(lua_State *L, int status);

typedef struct anchor {
  lua_Alloc allocate; // the allocator that this one stands in front of
  void *context;
  uintptr_t operand; // an address in the stack as it was
  void *block;       // which held that stack, once Lua has let go of it
  size_t size;
  bool returning; // the next new block is the stack's
} anchor;

static void *allocate_anchored(void *context, void *block, size_t old_size, size_t size) {
  anchor *self = context;
  if (self->returning && !block) return self->block;
  if (block && !size && self->operand - (uintptr_t)block < old_size) {
    self->block = block, self->size = old_size;
    return NULL;
  }
  return self->allocate(self->context, block, old_size, size);
}

static void call_metamethod(lua_State *L, void *context) {
  (void)context;
  __real_luaT_tryconcatTM(L);
}

void __wrap_luaT_tryconcatTM(lua_State *L) {
  anchor self = {.operand = (uintptr_t)slot_at(L, -1)};
  self.allocate = lua_getallocf(L, &self.context);
  lua_setallocf(L, allocate_anchored, &self);
  int status = luaD_rawrunprotected(L, call_metamethod, NULL);
  self.returning = self.block && status == LUA_OK;
  if (self.returning) luaD_reallocstack(L, (int)(self.size / sizeof(lua_slot)) - EXTRA_SLOTS, true);
  lua_setallocf(L, self.allocate, self.context);
  if (status == LUA_OK) return;
  // An error or a yield never comes back to the code that has the pointer.
  if (self.block) self.allocate(self.context, self.block, self.size, 0);
  luaD_throw(L, status);
}

#else

void __wrap_luaT_tryconcatTM(lua_State *L) {
  __real_luaT_tryconcatTM(L);
}

#endif
