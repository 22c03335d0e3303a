// Where the library keeps its state in Lua's registry. The keys are small numbers posing as light
// userdata: real addresses would make the registry's layout differ from run to run.
#pragma once

#include <lua.h>
#include <stdint.h>

typedef enum registry_key {
  REGISTRY_VECTOR = 0x100,
  REGISTRY_COLORS,
  REGISTRY_RANDOM,
  REGISTRY_CANVAS,
  REGISTRY_SERIALS,
  REGISTRY_INSPECTOR,
  REGISTRY_BUILTINS,
  REGISTRY_WATCHED,
  REGISTRY_FIRST_VECTOR,
} registry_key;

static inline int registry_push(lua_State *L, registry_key key) {
  return lua_rawgetp(L, LUA_REGISTRYINDEX, (void *)(uintptr_t)key);
}

// Stores the value on top of the stack, and leaves it there.
static inline void registry_store(lua_State *L, registry_key key) {
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, (void *)(uintptr_t)key);
}

static inline void *registry_userdata(lua_State *L, registry_key key) {
  registry_push(L, key);
  void *memory = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return memory;
}

// Pushes a metatable that makes a table's keys ("k") or values ("v") weak.
static inline void push_weak_metatable(lua_State *L, const char *mode) {
  lua_createtable(L, 0, 1);
  lua_pushstring(L, mode);
  lua_setfield(L, -2, "__mode");
}
