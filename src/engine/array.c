#include "array.h"

#include "state.h"

#include <string.h>

_Static_assert(sizeof(mp_world) <= MP_MOST_WORLD_WORDS * sizeof(void *), "raise the most words");

static void note_owned(mp_world *world, const void *items) {
  size_t word = ((uintptr_t)items - (uintptr_t)world) / sizeof(void *);
  if (word < sizeof *world / sizeof(void *)) world->owned[word / 64] |= (uint64_t)1 << word % 64;
}

bool mp_reallocate(mp_world *world, void *items, size_t bytes) {
  void *block;
  memcpy(&block, items, sizeof block);
  block = world->platform.reallocate(world->platform.context, block, bytes);
  if (!block) {
    mp_fail(world, MP_NO_MEMORY, "not enough memory");
    return false;
  }
  memcpy(items, &block, sizeof block);
  note_owned(world, items);
  return true;
}

bool mp_array_grow(mp_world *world, void *items, uint32_t *capacity, size_t size, size_t wanted) {
  size_t grown = (size_t)*capacity + *capacity / 2 + 8;
  if (grown < wanted) grown = wanted;
  if (grown > UINT32_MAX) {
    mp_fail(world, MP_NO_MEMORY, "not enough memory");
    return false;
  }
  if (!mp_reallocate(world, items, grown * size)) return false;
  *capacity = (uint32_t)grown;
  return true;
}

void mp_free(mp_world *world, void *block) {
  if (block) world->platform.reallocate(world->platform.context, block, 0);
}

void mp_free_arrays(mp_world *world) {
  for (size_t word = 0; word < MP_MOST_WORLD_WORDS; word++) {
    if (!(world->owned[word / 64] >> word % 64 & 1)) continue;
    void *block;
    memcpy(&block, (char *)world + word * sizeof block, sizeof block);
    mp_free(world, block);
  }
}
