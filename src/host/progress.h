// A line on the terminal that tells how far a long headless run has come.
#pragma once

#include <stdint.h>

typedef struct progress {
  uint64_t began, shown_at; // nanoseconds
} progress;

progress progress_start(void);

// Cheap enough to call at every tick. `goal` may be NO_TICK_LIMIT.
void progress_show(progress *self, int64_t ticks, int64_t goal);
