// Pausing, seeking, and going on from an earlier tick.
#include "session_parts.h"

#include <math.h>
#include <stdlib.h>

enum { PREVIEW_REACH = 30 }; // ticks

int64_t session_horizon(const session *self) {
  const run_log *log = self->trial.former_log ? self->trial.former_log : self->scene->log;
  return log->horizon > 0 ? log->horizon : 0;
}

int64_t session_tick(const session *self) {
  return earlier(self->cursor, session_horizon(self));
}

// Going on from an error tries the failed tick again.
static void lift_halt(session *self) {
  if (!self->halted || self->options->trusted || self->scene->log->horizon < 0) return;
  self->halted = false;
  session_show_error(self, NULL);
}

void session_pause(session *self, bool paused) {
  if (self->paused && !paused) lift_halt(self);
  if (paused && self->cursor == 0) self->must_show = true;
  self->paused = paused;
  self->steps = 0;
}

void session_seek(session *self, int64_t tick) {
  session_pause(self, true);
  if (self->options->trusted) return;
  self->cursor = earlier(tick < 0 ? 0 : tick, session_horizon(self));
  self->must_show = self->must_preview = true;
}

void session_step(session *self, int direction) {
  if (direction < 0 || self->cursor < session_horizon(self)) {
    session_seek(self, session_tick(self) + direction);
    return;
  }
  self->paused = true;
  lift_halt(self);
  // Steps that a slow scene cannot keep up with would go on long after the key is let go.
  if (!self->halted && self->steps < MOST_STEPS) self->steps++;
}

void session_set_speed(session *self, double speed) {
  self->speed = fmin(fmax(speed, SLOWEST_SPEED), FASTEST_SPEED);
  self->next_tick_at = 0;
}

void session_restart(session *self) {
  self->must_restart = true;
}

void time_preview(session *self) {
  self->must_preview = false;
  if (self->trial.active) return;
  int64_t reach = earlier(llabs(self->cursor - self->on_show), PREVIEW_REACH);
  const still *near = reel_nearest(&self->recent, self->cursor, reach);
  // Trails need the pictures before, too.
  if (!near || run_log_first_showing(self->scene->log, self->cursor) < self->cursor) return;
  self->listener.run.frame(self->listener.run.context, &near->frame);
  self->on_show = near->tick;
  self->previewed = true;
}

void time_show(session *self) {
  if (self->previewed) player_forget_picture(self->scene);
  self->must_show = self->previewed = false;
  self->cursor = session_tick(self);
  if (self->scene->log->horizon >= 0) player_show(self->scene, self->cursor);
}

void time_void_after(session *self, int64_t tick) {
  reel_forget_after(&self->recent, tick);
  self->listener.rewound(self->listener.run.context, tick);
}

void time_go_back(session *self) {
  run_log_cut(self->scene->log, self->cursor);
  time_void_after(self, self->cursor);
  edits_try_again(self);
  self->input_is_stale = true;
}

void time_resume(session *self, double now) {
  run_log *log = self->scene->log;
  version *latest = version_keep(run_log_version(log, log->swaps.count));
  time_go_back(self);
  if (latest == run_log_version(log, log->swaps.count)) {
    session_tick_on(self, now);
  } else {
    edits_try_swap(self, latest, now);
  }
  version_release(latest);
}
