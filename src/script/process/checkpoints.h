// Copies of the arena between ticks, from which any earlier tick can be reached by replaying.
#pragma once

#include "arena.h"

enum { MOST_CHECKPOINTS = 256 };

typedef struct checkpoint {
  int64_t tick;
  uint64_t work; // nanoseconds spent on ticks up to here
  size_t capacity;
  unsigned char *copy;
} checkpoint;

typedef struct checkpoints {
  checkpoint kept[MOST_CHECKPOINTS]; // in order of tick
  size_t count, bytes;
  uint64_t work, copy_time;
} checkpoints;

// Call after each tick, with the nanoseconds that it took. Takes a copy when that pays.
void checkpoints_consider(checkpoints *self, arena *memory, int64_t tick, uint64_t work);

// The newest that is not after `tick`, or NULL.
const checkpoint *checkpoints_find(const checkpoints *self, int64_t tick);
void checkpoints_restore(checkpoints *self, arena *memory, const checkpoint *chosen);

void checkpoints_forget_after(checkpoints *self, int64_t tick);
