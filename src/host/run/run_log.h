// Everything that a run was given since its start. The same log always leads to the same state.
#pragma once

#include "protocol.h"
#include "version.h"

typedef struct code_swap {
  int64_t tick; // made after this tick
  version *files;
} code_swap;

typedef struct run_log {
  int64_t seed;
  version *first;
  LIST(input_event) events; // in order of tick
  LIST(code_swap) swaps;    // likewise
  int64_t horizon;          // the last tick that has run, or -1; up to here nothing prints again
} run_log;

run_log *run_log_create(int64_t seed, version *first);
void run_log_free(run_log *self);

// The version in force once `swaps` swaps were made.
version *run_log_version(const run_log *self, size_t swaps);
size_t run_log_swaps_before(const run_log *self, int64_t tick);
void run_log_add_swap(run_log *self, int64_t tick, version *files);
void run_log_drop_swap(run_log *self); // the newest

// The index of the first event that comes after `tick`.
size_t run_log_events_after(const run_log *self, int64_t tick);
