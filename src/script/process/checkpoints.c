#include "checkpoints.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
  BUDGET = 384 << 20,   // bytes; one checkpoint is kept even if it is larger
  WORK_A_COPY = 12,     // ticks take this many times as long as the copying does
  LEAST_WORK = 5000000, // nanoseconds: replaying this much goes unnoticed
  OLD_WORK = 250000000, // nanoseconds: a seek to before the recent ticks may replay this much
  RECENT_TICKS = 3600,  // checkpoints are spread evenly over these, and thinly before them
};

static checkpoint take_out(checkpoints *self, size_t index) {
  checkpoint taken = self->kept[index];
  self->bytes -= taken.capacity;
  self->count--;
  memmove(self->kept + index, self->kept + index + 1, (self->count - index) * sizeof taken);
  return taken;
}

// The longest replay that there would be without a checkpoint.
static uint64_t work_spanned(const checkpoints *self, size_t index) {
  uint64_t from = index ? self->kept[index - 1].work : 0;
  return (index + 1 < self->count ? self->kept[index + 1].work : self->work) - from;
}

// Otherwise even the smallest scene would in time fill the whole budget.
static void thin_the_old(checkpoints *self, int64_t now) {
  for (size_t i = 0; i + 1 < self->count && self->kept[i + 1].tick <= now - RECENT_TICKS;) {
    work_spanned(self, i) <= OLD_WORK ? free(take_out(self, i).copy) : (void)i++;
  }
}

// The checkpoint whose loss leaves the shortest replay, old ticks counting for less.
static size_t most_dispensable(const checkpoints *self, int64_t now) {
  size_t best = 0;
  double least = 0;
  for (size_t i = 0; i < self->count; i++) {
    double age = (double)llabs(now - self->kept[i].tick) / RECENT_TICKS;
    double loss = (double)work_spanned(self, i) / (age > 1 ? age * age * age : 1);
    if (i == 0 || loss < least) best = i, least = loss;
  }
  return best;
}

// Makes room within the budget, and reuses a freed copy if it can: fresh pages are slow to touch.
static checkpoint make_room(checkpoints *self, size_t size, int64_t tick) {
  checkpoint spare = {0};
  while (self->count == MOST_CHECKPOINTS || (self->count && self->bytes + size > BUDGET)) {
    free(spare.copy);
    spare = take_out(self, most_dispensable(self, tick));
  }
  if (spare.capacity >= size && spare.capacity <= size + size / 4) return spare;
  free(spare.copy);
  return (checkpoint){.capacity = size, .copy = malloc(size)};
}

void checkpoints_consider(checkpoints *self, arena *memory, int64_t tick, uint64_t work) {
  self->work += work;
  const checkpoint *newest = self->count ? &self->kept[self->count - 1] : NULL;
  if (newest && newest->tick >= tick) {
    if (newest->tick == tick) self->work = newest->work;
    return;
  }
  if (newest && self->work < newest->work) self->work = newest->work; // a replay was quicker
  uint64_t unsaved = self->work - (newest ? newest->work : 0);
  if (unsaved < LEAST_WORK || unsaved < self->copy_time * WORK_A_COPY) return;
  thin_the_old(self, tick);
  uint64_t start = uv_hrtime();
  checkpoint fresh = make_room(self, arena_copy_size(memory), tick);
  if (!fresh.copy) return;
  arena_save(memory, fresh.copy);
  fresh.tick = tick, fresh.work = self->work;
  self->kept[self->count++] = fresh;
  self->bytes += fresh.capacity;
  // One copy that the system held up must not leave a long stretch with no checkpoint.
  uint64_t taken = uv_hrtime() - start, most = self->copy_time ? 2 * self->copy_time : taken;
  self->copy_time = taken < most ? taken : most;
}

const checkpoint *checkpoints_find(const checkpoints *self, int64_t tick) {
  size_t after = self->count;
  while (after && self->kept[after - 1].tick > tick) after--;
  return after ? &self->kept[after - 1] : NULL;
}

void checkpoints_restore(checkpoints *self, arena *memory, const checkpoint *chosen) {
  self->work = chosen->work;
  arena_restore(memory, chosen->copy);
}

void checkpoints_forget_after(checkpoints *self, int64_t tick) {
  while (self->count && self->kept[self->count - 1].tick > tick) {
    free(take_out(self, self->count - 1).copy);
  }
}
