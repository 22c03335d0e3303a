// One run of a scene: its Lua state, and the calls that drive it. Each call that fails has sent the
// host an error. What a tick does is in scripts/lib/moonpool/driver.lua.
#pragma once

#include "arena.h"
#include "library.h"
#include "params.h"
#include "protocol.h"

#include <moonpool/world.h>

typedef struct runtime {
  lua_State *L;
  arena *memory;
  const configuration *options;
  outcome state;
  transform view;
  mp_box view_corners;
  uint32_t ink;
  int64_t seed;
  uint64_t ticks_begun;
  size_t engine_bytes; // allocated since Lua's collector was last told
  plot_list *plots;
  size_t plotted, printed; // bytes, by the call under way
  bool quiet;
  const inspection_request *request;
  lua_State *inspector_stack;
  params params;
  profile *summary;
  const char *tampering; // why no force law can be compiled, or NULL
  const struct table_object *vector_metatable;
  const struct string_object *hook_words[7]; // kept alive by the registry
} runtime;

runtime *runtime_create(arena *memory, const configuration *options, shared_memory *shared);
void runtime_close(runtime *self);

bool runtime_start(runtime *self, const start_command *command, const input_event *settings,
                   size_t count);
bool runtime_tick(runtime *self, const input_event *events, size_t count, frame_slot *slot);
bool runtime_paint(runtime *self, frame_slot *slot);
void runtime_inspect(runtime *self, frame_slot *slot);
bool runtime_swap(runtime *self);

// Fills in the outcome's fingerprint, straight after runtime_start. It changes nothing else.
void runtime_take_fingerprint(runtime *self);

// Writes out what a trusted scene has left in the C library's buffers.
void runtime_flush(void);

static inline runtime *runtime_of(lua_State *L) {
  return *(runtime **)lua_getextraspace(L);
}

// Each adds its functions for Moonpool's own Lua to the table on top of the stack.
void native_open(lua_State *L);
void heap_open(lua_State *L);
void plotting_open(lua_State *L);
void fingerprint_open(lua_State *L);

// A value's rank in the order in which objects were made; 0 for a plain value.
uint64_t heap_birth(lua_State *L, int index);

// A number that is the same for the Lua functions that share the variable.
lua_Integer heap_upvalue_id(lua_State *L, int function, int upvalue);

// Opens the standard library, all of it or the harmless part.
void sandbox_open(lua_State *L, bool trusted);

// Whether one of Lua's messages is about a global that the sandbox leaves out.
bool sandbox_caused(const char *message);
