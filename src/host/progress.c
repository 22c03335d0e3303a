#include "progress.h"

#include "options.h"
#include "support.h"

#include <inttypes.h>
#include <unistd.h>
#include <uv.h>

enum { FIRST_WAIT = 500000000, INTERVAL = 100000000 }; // nanoseconds

progress progress_start(void) {
  uint64_t now = uv_hrtime();
  return (progress){now, isatty(STDERR_FILENO) ? now + FIRST_WAIT : UINT64_MAX - INTERVAL};
}

void progress_show(progress *self, int64_t ticks, int64_t goal) {
  uint64_t now = uv_hrtime();
  if (now < self->shown_at + INTERVAL || !ticks) return;
  self->shown_at = now;
  if (goal == NO_TICK_LIMIT) {
    status_show("tick %" PRId64 "; Ctrl+C ends the run", ticks);
    return;
  }
  double share = (double)ticks / (double)goal, seconds = (double)(now - self->began) / 1e9;
  status_show("tick %" PRId64 " of %" PRId64 " (%d%%), about %.0f s left", ticks, goal,
              (int)(100 * share), seconds / share - seconds);
}
