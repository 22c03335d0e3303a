#include "run_log.h"

#include <math.h>
#include <stdlib.h>

#define FAINTEST (1.0 / 512) // half a step of a colour

run_log *run_log_create(int64_t seed, version *first) {
  run_log *self = allocate_zeroed(sizeof *self);
  *self = (run_log){.seed = seed, .first = version_keep(first), .horizon = -1};
  list_reserve(self->events, 1);
  return self;
}

void run_log_copy_input(run_log *self, const run_log *other, int64_t after, int64_t last) {
  size_t end = run_log_events_after(other, last);
  for (size_t i = run_log_events_after(other, after); i < end; i++) {
    list_push(self->events, other->events.items[i]);
  }
}

run_log *run_log_copy(const run_log *self) {
  run_log *copy = run_log_create(self->seed, self->first);
  copy->horizon = self->horizon;
  copy->fingerprint = self->fingerprint;
  run_log_copy_input(copy, self, -1, INT64_MAX);
  for (size_t i = 0; i < self->fades.count; i++) list_push(copy->fades, self->fades.items[i]);
  for (size_t i = 0; i < self->swaps.count; i++) {
    run_log_add_swap(copy, self->swaps.items[i].tick, self->swaps.items[i].files);
  }
  return copy;
}

void run_log_free(run_log *self) {
  if (!self) return;
  while (self->swaps.count) run_log_drop_swap(self);
  version_release(self->first);
  free(self->events.items);
  free(self->swaps.items);
  free(self->fades.items);
  free(self);
}

static size_t fades_until(const run_log *self, int64_t tick) {
  size_t count = self->fades.count;
  while (count && self->fades.items[count - 1].tick > tick) count--;
  return count;
}

void run_log_cut(run_log *self, int64_t tick) {
  self->horizon = earlier(self->horizon, tick);
  self->events.count = run_log_events_after(self, tick);
  self->fades.count = fades_until(self, tick);
  while (run_log_swaps_before(self, tick + 1) < self->swaps.count) run_log_drop_swap(self);
}

void run_log_forget_past(run_log *self) {
  version *latest = version_keep(run_log_version(self, self->swaps.count));
  while (self->swaps.count) run_log_drop_swap(self);
  version_release(self->first);
  self->first = latest;
}

void run_log_extend(run_log *self, int64_t tick, float fade) {
  self->horizon = tick;
  size_t count = self->fades.count = fades_until(self, tick - 1);
  if (count && self->fades.items[count - 1].fade == fade) return;
  list_push(self->fades, (fade_change){tick, fade});
}

// Each tick's fade weakens all that was drawn before it.
int64_t run_log_first_showing(const run_log *self, int64_t tick) {
  double left = -log(FAINTEST);
  for (size_t i = fades_until(self, tick); i-- && tick > 1;) {
    fade_change change = self->fades.items[i];
    if (change.fade >= 1) return tick;
    double loss = -log1p(-(double)change.fade), ticks = (double)(tick - change.tick + 1);
    if (loss * ticks >= left) return (int64_t)fmax(1, (double)tick - floor(left / loss));
    left -= loss * ticks;
    tick = change.tick - 1;
  }
  return 1;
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
  version_share(files, run_log_version(self, self->swaps.count));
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
