// All the memory of a scene, Lua's and the engine's, in one range of addresses. The allocator keeps
// its own books inside that range, so a copy of the pages in use is the scene's whole state.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct arena arena;

arena *arena_create(size_t limit); // NULL if the addresses cannot be had
void arena_reset(arena *self);

// As realloc, except that size 0 frees. Blocks are aligned to 8 bytes.
void *arena_reallocate(arena *self, void *block, size_t size);

// A lua_Alloc, which also notes the order in which objects are made.
void *arena_allocate_for_lua(void *context, void *block, size_t old_size, size_t size);

// The rank in that order of the Lua object that `pointer` points into, or 0.
uint64_t arena_birth(const arena *self, const void *pointer);

size_t arena_copy_size(const arena *self);
void arena_save(arena *self, unsigned char *copy);
void arena_restore(arena *self, const unsigned char *copy);
