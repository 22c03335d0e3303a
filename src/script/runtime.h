// One run of a scene: its Lua state, and the calls that drive it. Each call that fails has sent the
// host an error. What a tick does is in scripts/lib/moonpool/driver.lua.
#pragma once

#include "arena.h"
#include "library.h"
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
  size_t engine_bytes; // allocated since Lua's collector was last told
  plot_list *plots;
  size_t plotted; // bytes, by the call under way
  bool quiet;
} runtime;

runtime *runtime_create(arena *memory, const configuration *options, plot_list *plots);
void runtime_close(runtime *self);

bool runtime_start(runtime *self, const start_command *command);
bool runtime_tick(runtime *self, const input_event *events, size_t count, frame_slot *slot);
bool runtime_paint(runtime *self, frame_slot *slot);
bool runtime_swap(runtime *self);

// Writes out what a trusted scene has left in the C library's buffers.
void runtime_flush(void);

static inline runtime *runtime_of(lua_State *L) {
  return *(runtime **)lua_getextraspace(L);
}

// Each adds its functions for Moonpool's own Lua to the table on top of the stack.
void native_open(lua_State *L);
void heap_open(lua_State *L);

// Opens the standard library, all of it or the harmless part.
void sandbox_open(lua_State *L, bool trusted);

// Whether one of Lua's messages is about a global that the sandbox leaves out.
bool sandbox_caused(const char *message);
