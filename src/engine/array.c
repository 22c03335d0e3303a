#include "array.h"

#include "state.h"

#include <string.h>

bool mp_reallocate(mp_world *world, void *items, size_t bytes) {
  void *block;
  memcpy(&block, items, sizeof block);
  block = world->platform.reallocate(world->platform.context, block, bytes);
  if (!block) {
    mp_fail(world, MP_NO_MEMORY, "not enough memory");
    return false;
  }
  memcpy(items, &block, sizeof block);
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
