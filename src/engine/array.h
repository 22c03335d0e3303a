// Growing arrays in the caller's memory. The world frees those that lie in its own struct; one that
// lies in another array's item needs an mp_free.
#pragma once

#include <moonpool/world.h>

#define MP_ARRAY(type)                                                                             \
  struct {                                                                                         \
    type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    uint32_t count, capacity;                                                                      \
  }

// Each is false, with the world's error set and the array as it was, when memory is short.
#define mp_array_reserve(world, array, wanted)                                                     \
  ((wanted) <= (array).capacity ||                                                                 \
   mp_array_grow(world, &(array).items, &(array).capacity, sizeof *(array).items, wanted))

#define mp_array_resize(world, array, wanted)                                                      \
  (mp_array_reserve(world, array, wanted) && ((array).count = (wanted), true))

#define mp_array_push(world, array, ...)                                                           \
  (mp_array_reserve(world, array, (size_t)(array).count + 1) &&                                    \
   ((array).items[(array).count++] = (__VA_ARGS__), true))

// `items` is the address of a pointer of any type.
bool mp_array_grow(mp_world *world, void *items, uint32_t *capacity, size_t size, size_t wanted);
bool mp_reallocate(mp_world *world, void *items, size_t bytes);
void mp_free(mp_world *world, void *block);
void mp_free_arrays(mp_world *world);
