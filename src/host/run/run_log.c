#include "run_log.h"

#include <stdlib.h>

run_log *run_log_create(int64_t seed, version *first) {
  run_log *self = allocate_zeroed(sizeof *self);
  *self = (run_log){.seed = seed, .first = version_keep(first), .horizon = -1};
  list_reserve(self->events, 1);
  return self;
}

void run_log_free(run_log *self) {
  if (!self) return;
  while (self->swaps.count) run_log_drop_swap(self);
  version_release(self->first);
  free(self->events.items);
  free(self->swaps.items);
  free(self);
}

version *run_log_version(const run_log *self, size_t swaps) {
  return swaps ? self->swaps.items[swaps - 1].files : self->first;
}

size_t run_log_swaps_before(const run_log *self, int64_t tick) {
  size_t count = self->swaps.count;
  while (count && self->swaps.items[count - 1].tick >= tick) count--;
  return count;
}

void run_log_add_swap(run_log *self, int64_t tick, version *files) {
  list_push(self->swaps, (code_swap){tick, version_keep(files)});
}

void run_log_drop_swap(run_log *self) {
  version_release(self->swaps.items[--self->swaps.count].files);
}

size_t run_log_events_after(const run_log *self, int64_t tick) {
  size_t low = 0, high = self->events.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (self->events.items[middle].tick <= tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
