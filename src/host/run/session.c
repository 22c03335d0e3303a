#include "session.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void show_error(session *self, failure *error) {
  failure_free(self->error);
  self->error = error;
  if (error) failure_print(error);
}

static void start(session *self, int64_t seed, version *files) {
  if (self->scene->log && self->scene->log->horizon > 0) {
    self->earlier_ticks += self->scene->log->horizon;
  }
  player_load(self->scene, run_log_create(seed, files));
  self->listener.restarted(self->listener.run.context);
  self->halted = self->on_trial = false;
  self->input.count = 0;
  if (self->pointer.tick) list_push(self->input, self->pointer);
  self->scene->must_paint = self->options->ticks == 0;
  player_seek(self->scene, 0);
}

session *session_create(const options *chosen, version *files, session_listener listener) {
  session *self = allocate_zeroed(sizeof *self);
  *self = (session){.options = chosen, .listener = listener, .newest = version_keep(files)};
  self->speed = 1;
  self->scene = player_create(chosen, listener.run);
  start(self, chosen->seed, files);
  return self;
}

void session_destroy(session *self) {
  player_destroy(self->scene);
  version_release(self->newest);
  failure_free(self->error);
  free(self->input.items);
  free(self);
}

// A broken edit is taken out again, and the old code runs on. Any other error halts the scene as it
// was before the tick.
static void recover(session *self) {
  player *scene = self->scene;
  failure *error = scene->error;
  scene->error = NULL;
  if (error->stopped && self->saved) {
    failure_free(error);
  } else {
    show_error(self, error);
  }
  bool can_undo = !self->options->trusted || scene->command == MESSAGE_SWAP;
  if (self->on_trial && can_undo) {
    run_log_drop_swap(scene->log);
    if (self->options->trusted) scene->swaps = scene->log->swaps.count;
  } else {
    self->halted = true;
  }
  self->on_trial = false;
  if (scene->started) player_seek(scene, scene->log->horizon);
}

static void take_save(session *self) {
  player *scene = self->scene;
  self->saved = false;
  if (scene->log->horizon < 0 || (self->options->trusted && !scene->started)) {
    show_error(self, NULL);
    start(self, scene->log->seed, self->newest);
    return;
  }
  run_log_add_swap(scene->log, scene->log->horizon, self->newest);
  self->on_trial = true;
}

static void tick(session *self, double now) {
  run_log *log = self->scene->log;
  for (size_t i = 0; i < self->input.count; i++) {
    self->input.items[i].tick = log->horizon + 1;
    list_push(log->events, self->input.items[i]);
  }
  self->input.count = 0;
  // Ticks that are missed are not made up, beyond a moment's worth: the clock slows instead.
  double period = 1 / (self->scene->state.look.rate * self->speed);
  self->next_tick_at = fmax(self->next_tick_at, now - fmax(period, 0.04)) + period;
  if (log->horizon == 0) self->next_tick_at = now + period;
  player_seek(self->scene, log->horizon + 1);
}

static void notice_save(session *self, double now) {
  if (watcher_saw_save(&self->files, self->newest, now)) {
    version *next = version_next(self->newest);
    version_release(self->newest);
    self->newest = next;
    self->saved = true;
  }
  // A save is the way out of an endless loop.
  if (self->saved && self->scene->stalled * BEAT_MILLISECONDS > 500) player_stop(self->scene);
}

static bool has_run_out(const session *self) {
  const player *scene = self->scene;
  return (scene->state.flags & OUTCOME_QUIT) ||
         (scene->started && self->earlier_ticks + scene->log->horizon >= self->options->ticks);
}

int session_update(session *self, double now, int ticks) {
  player *scene = self->scene;
  notice_save(self, now);
  if (!scene->busy && scene->error) recover(self);
  if (scene->busy) return 0;
  run_log *log = scene->log;
  if (self->on_trial && log->swaps.items[log->swaps.count - 1].tick < log->horizon) {
    self->on_trial = self->halted = false;
    show_error(self, NULL);
  }
  self->finished = !self->halted && has_run_out(self);
  if (self->finished) return 0;
  if ((scene->state.flags & OUTCOME_RESTART) && scene->state.tick > 0) {
    start(self, scene->state.restart_seed, player_version(scene));
  } else if (self->saved) {
    take_save(self);
  }
  if (ticks <= 0 || now < session_due(self)) return 0;
  tick(self, now);
  return 1;
}

double session_due(const session *self) {
  if (self->scene->busy || self->finished || self->paused || (self->halted && !self->on_trial))
    return INFINITY;
  return self->next_tick_at;
}

void session_point(session *self, double x, double y) {
  self->pointer = (input_event){.tick = 1, .x = x, .y = y, .kind = INPUT_MOUSE};
  size_t count = self->input.count;
  if (count && self->input.items[count - 1].kind == INPUT_MOUSE) self->input.count--;
  list_push(self->input, self->pointer);
}

// A halted scene would get every press at once when it resumed, so it gets only the releases.
void session_button(session *self, const char *name, bool down) {
  if (down && self->halted) return;
  input_event event = {.kind = down ? INPUT_DOWN : INPUT_UP};
  snprintf(event.name, sizeof event.name, "%s", name);
  list_push(self->input, event);
}

void session_pause(session *self, bool paused) {
  self->paused = paused;
}

void session_step(session *self, int direction) {
  session_seek(self, session_tick(self) + direction);
}

void session_seek(session *self, int64_t tick) {
  self->paused = true;
  if (!self->scene->busy && tick >= 0 && tick <= session_horizon(self))
    player_seek(self->scene, tick);
}

void session_set_speed(session *self, double speed) {
  self->speed = fmin(fmax(speed, SLOWEST_SPEED), FASTEST_SPEED);
}

void session_restart(session *self) {
  if (!self->scene->busy) start(self, self->scene->log->seed, self->newest);
}

void session_replay(session *self) {
  session_restart(self);
}

void session_cut_short(session *self) {
  (void)self;
}

int64_t session_tick(const session *self) {
  return self->scene->state.tick;
}

int64_t session_horizon(const session *self) {
  return self->scene->log->horizon > 0 ? self->scene->log->horizon : 0;
}

replay_progress session_progress(const session *self) {
  (void)self;
  return (replay_progress){0};
}
