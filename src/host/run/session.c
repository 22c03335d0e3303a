#include "session_parts.h"

#include "params.h"

#include <math.h>
#include <stdlib.h>

enum { PATIENT_BEATS = 500 / BEAT_MILLISECONDS }; // that a save or a seek waits for a tick

void session_show_error(session *self, failure *error) {
  failure_free(self->error);
  self->error = error;
  if (error) failure_print(error);
}

static void on_frame(void *context, const draw_frame *frame) {
  session *self = context;
  int64_t tick = self->scene->pictured;
  bool stands_alone = run_log_first_showing(self->scene->log, tick) == tick;
  if (stands_alone && !self->trial.active && !self->options->trusted) {
    reel_take(&self->recent, tick, frame);
  }
  if (self->previewed) return; // it is of a tick that the user has left
  self->on_show = tick;
  self->listener.run.frame(self->listener.run.context, frame);
}

static void on_plotted(void *context, plot_reader points) {
  session *self = context;
  edits_commit_history(self);
  self->listener.run.plotted(self->listener.run.context, points);
  self->listener.charted(self->listener.run.context, points);
}

player_listener session_ears(session *self) {
  return (player_listener){self, on_frame, on_plotted};
}

void session_start(session *self, int64_t seed, version *files) {
  if (self->scene->log) self->earlier_ticks += session_horizon(self);
  run_log *log = run_log_create(seed, files);
  params_carry_over(self, log);
  player_load(self->scene, log);
  edits_try_again(self);
  reel_forget_after(&self->recent, -1);
  self->listener.restarted(self->listener.run.context);
  self->halted = self->must_restart = self->previewed = false;
  self->must_show = self->paused;
  self->cursor = self->on_show = 0;
  // A key that restarts the scene is still down, and must not do so again.
  self->input.count = self->held.count = 0;
  self->input_is_stale = true;
  self->scene->must_paint = self->options->ticks == 0;
  player_seek(self->scene, 0);
}

session *session_create(const options *chosen, version *files, session_listener listener) {
  session *self = allocate_zeroed(sizeof *self);
  self->options = chosen;
  self->listener = listener;
  self->newest = version_keep(files);
  self->speed = 1;
  self->scene = player_create(chosen, session_ears(self));
  session_start(self, chosen->seed, files);
  return self;
}

void session_destroy(session *self) {
  edits_discard(self);
  reel_forget_after(&self->recent, -1);
  player_destroy(self->scene);
  version_release(self->newest);
  failure_free(self->error);
  free(self->input.items);
  free(self);
}

// The newest save gets another chance even if it failed in the run that ends here.
static void restart(session *self) {
  const run_log *log = self->scene->log;
  version *files = run_log_version(log, log->swaps.count);
  if (self->options->trusted || log->horizon < 0) files = self->newest;
  self->saved = files != self->newest;
  session_show_error(self, NULL);
  session_start(self, (int64_t)((uint64_t)log->seed + 1), files);
}

static bool is_wanted_elsewhere(const session *self) {
  bool is_sought = self->must_show && self->scene->log->horizon >= 0;
  return is_sought || self->must_restart || edits_are_waiting(self);
}

// A broken edit is taken out again, and the old code runs on. Any other error halts the scene as it
// was before the tick.
static void recover(session *self) {
  failure *error = self->scene->error;
  self->scene->error = NULL;
  bool is_edited = edits_are_waiting(self), was_tried = self->trial.active;
  bool was_halted = self->halted, was_given_up = error->stopped && self->gave_up;
  bool undone = edits_undo(self);
  if (!undone && (!was_given_up || is_edited || self->options->trusted)) self->halted = true;
  if (was_given_up && (is_edited || !was_tried)) {
    failure_free(error);
  } else {
    if (was_given_up) failure_reword(error, "this did not end, so the edit was taken out");
    session_show_error(self, error);
  }
  self->steps = 0;
  self->cursor = session_tick(self);
  // If it is the way back that has failed, trying that again could go on for ever.
  if (self->scene->started && (was_tried || !was_halted)) self->must_show = true;
}

void session_tick_on(session *self, double now) {
  const run_log *log = self->scene->log;
  input_record(self);
  // Ticks that are missed are not made up, beyond a moment's worth: the clock slows instead.
  double period = 1 / (self->scene->state.look.rate * self->speed);
  self->next_tick_at = fmax(self->next_tick_at, now - fmax(period, 0.04)) + period;
  if (log->horizon == 0 || self->trial.active || self->paused) self->next_tick_at = now + period;
  self->cursor = log->horizon + 1;
  player_show(self->scene, self->cursor);
}

static bool has_run_out(const session *self) {
  const player *scene = self->scene;
  return (scene->state.flags & OUTCOME_QUIT) ||
         (scene->started && self->earlier_ticks + scene->log->horizon >= self->options->ticks);
}

// A save is the way out of an endless loop, and so are a seek and a restart.
static void hurry(session *self) {
  if (!is_wanted_elsewhere(self)) return;
  if (!self->trial.active && (self->must_show || self->must_restart)) player_yield(self->scene);
  if (self->scene->stalled <= PATIENT_BEATS) return;
  self->gave_up = true;
  player_stop(self->scene);
}

static bool begin_tick(session *self, double now, int ticks) {
  if (ticks <= 0 || now < session_due(self)) return false;
  if (self->steps) self->steps--;
  self->cursor < self->scene->log->horizon ? time_resume(self, now) : session_tick_on(self, now);
  return true;
}

int session_update(session *self, double now, int ticks) {
  if (!self->scene->busy) {
    self->scene->error ? recover(self) : edits_accept(self);
    self->gave_up = false;
  }
  edits_watch(self, now);
  if (self->must_preview) time_preview(self);
  const player *scene = self->scene;
  if (scene->busy) return hurry(self), 0;
  self->finished = !self->halted && has_run_out(self);
  if (self->finished || scene->error) return 0;
  if (self->must_restart) {
    restart(self);
  } else if ((scene->state.flags & OUTCOME_RESTART) && scene->state.tick > 0) {
    session_start(self, scene->state.restart_seed, player_version(scene));
  } else if (edits_are_waiting(self)) {
    edits_apply(self, now);
    return self->trial.active;
  } else if (self->must_show) {
    time_show(self);
  }
  return begin_tick(self, now, ticks);
}

double session_due(const session *self) {
  bool must_wait = self->next && self->next->needs_lead;
  if (self->scene->busy || self->finished || self->halted || must_wait) return INFINITY;
  if (self->paused) return self->steps ? 0 : INFINITY;
  return fmax(self->next_tick_at, self->hushed_until);
}
