// Everything that a run was given since its start. The same log always leads to the same state.
#pragma once

#include "protocol.h"
#include "version.h"

typedef struct code_swap {
  int64_t tick; // made after this tick
  version *files;
} code_swap;

typedef struct fade_change {
  int64_t tick; // the first with this fade
  float fade;
} fade_change;

typedef struct run_log {
  int64_t seed;
  version *first;
  LIST(input_event) events; // in order of tick
  LIST(code_swap) swaps;    // likewise
  int64_t horizon;          // the last tick that has run, or -1; up to here nothing prints again
  // What the run was seen to do
  uint64_t fingerprint; // of tick 0
  LIST(fade_change) fades;
} run_log;

static inline int64_t earlier(int64_t a, int64_t b) {
  return a < b ? a : b;
}

run_log *run_log_create(int64_t seed, version *first);
run_log *run_log_copy(const run_log *self);
void run_log_free(run_log *self);

// Appends the events of `other` that come after the tick `after`, up to the tick `last`.
void run_log_copy_input(run_log *self, const run_log *other, int64_t after, int64_t last);

// Drops all that came later than `tick` and the swaps at its end.
void run_log_cut(run_log *self, int64_t tick);

// Drops the versions that only a replay would need.
void run_log_forget_past(run_log *self);

// Moves the horizon on to `tick`, the only one of the new ticks that may have changed the fade.
void run_log_extend(run_log *self, int64_t tick, float fade);

// The earliest tick whose drawing has not faded out of the picture of `tick`.
int64_t run_log_first_showing(const run_log *self, int64_t tick);

// The version in force once `swaps` swaps were made.
version *run_log_version(const run_log *self, size_t swaps);
size_t run_log_swaps_before(const run_log *self, int64_t tick);
void run_log_add_swap(run_log *self, int64_t tick, version *files);
void run_log_drop_swap(run_log *self); // the newest

// The index of the first event that comes after `tick`.
size_t run_log_events_after(const run_log *self, int64_t tick);
