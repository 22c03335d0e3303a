// What the scene process is told, and when it is stopped.
#include "player_parts.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  BEATS_TO_LOCATE = 30,
  BEATS_TO_INSIST = 8, // a scene that has not stopped by now is in one long call into C
  BEATS_TO_KILL = 24,
  MOST_EVENTS = 1 << 14, // in one command, which keeps a replay's messages small
};

version *player_version(const player *self) {
  return run_log_version(self->log, self->swaps);
}

bool player_can_replay(const player *self) {
  return !self->options->headless && !self->options->trusted;
}

void player_fail(player *self, failure *error) {
  if (self->error) {
    failure_free(error);
  } else {
    self->error = error;
  }
}

void player_rest(player *self) {
  self->busy = false;
  uv_timer_stop(&self->watchdog);
}

// Beats are counted, not timed: while the host is suspended or blocked, the scene is not to blame.
static void on_beat(uv_timer_t *timer) {
  player *self = timer->data;
  uint64_t pulse = child_shared(self->process)->pulse;
  self->stalled = pulse == self->pulse ? self->stalled + 1 : 0;
  self->pulse = pulse;
  double timeout = self->options->timeout;
  if (self->stopping) {
    self->stopping++;
    if (self->stopping == BEATS_TO_INSIST) child_signal(self->process, SIGNAL_STOP);
    if (self->stopping == BEATS_TO_KILL) child_signal(self->process, SIGKILL);
  } else if (timeout > 0 && self->stalled * BEAT_MILLISECONDS >= timeout * 1000) {
    player_stop(self);
  } else if (self->stalled == BEATS_TO_LOCATE && !self->options->headless) {
    child_signal(self->process, SIGNAL_LOCATE);
  }
}

static void send_command(player *self, message_kind kind, const void *command, size_t length,
                         const input_event *events, size_t count) {
  self->command = kind;
  child_shared(self->process)->request = self->sent = self->request;
  child_shared(self->process)->request.timing |= self->options->profiles;
  self->has_sightings &= kind == MESSAGE_INSPECT;
  self->stalled = self->stopping = 0;
  self->first_pulse = child_shared(self->process)->pulse;
  if (kind != MESSAGE_RUN) self->drawing = kind == MESSAGE_PAINT;
  child_send(self->process, kind, command, length, events, count * sizeof *events);
}

static bool spawn(player *self) {
  const options *chosen = self->options;
  configuration settings = {.memory = (uint64_t)chosen->megabytes << 20,
                            .threads = (uint32_t)chosen->threads,
                            .instructions = chosen->instructions,
                            .trusted = chosen->trusted,
                            .checkpoints = player_can_replay(self),
                            .allows_scripts = chosen->headless && !self->listener.frame};
  char *folder = version_folder(self->log->first);
  if (chosen->trusted) snprintf(settings.folder, sizeof settings.folder, "%s", folder);
  free(folder);
  const char *reason;
  self->process = child_spawn(&settings, player_ears(self), &reason);
  if (self->process) return true;
  char *message = format("cannot start a process for the scene: %s", reason);
  player_fail(self, failure_create(self->log->first, message));
  free(message);
  return false;
}

static void run_ticks(player *self) {
  const run_log *log = self->log;
  run_command command = {.last_tick = self->target, .quiet = self->state.tick < log->horizon};
  if (self->swaps < log->swaps.count) {
    command.last_tick = earlier(command.last_tick, log->swaps.items[self->swaps].tick);
  }
  if (command.quiet) command.last_tick = earlier(command.last_tick, log->horizon);
  size_t first = run_log_events_after(log, self->state.tick);
  if (first + MOST_EVENTS < log->events.count) {
    command.last_tick = earlier(command.last_tick, log->events.items[first + MOST_EVENTS].tick);
  }
  bool is_shown = self->state.tick + 1 >= self->draw_from;
  if (!is_shown) command.last_tick = earlier(command.last_tick, self->draw_from - 1);
  int64_t first_filmed =
      self->film_from > self->state.tick ? self->film_from : self->state.tick + 1;
  command.last_tick = earlier(command.last_tick, first_filmed);
  self->replaying = command.quiet;
  self->drawing = command.pictures = self->listener.frame && (is_shown || !command.quiet);
  send_command(self, MESSAGE_RUN, &command, sizeof command, log->events.items + first,
               run_log_events_after(log, command.last_tick) - first);
}

// A restart that the set-up asks for waits for the first tick, so that restarts cannot loop.
bool player_has_ended(const player *self) {
  return self->state.flags & (self->state.tick ? ~0U : ~(unsigned)OUTCOME_RESTART);
}

// The latest tick from which the seek can run on and still draw all that it must.
static int64_t latest_outset(const player *self) {
  int64_t outset = earlier(self->target, self->log->horizon);
  return self->draw_from > 0 ? earlier(outset, self->draw_from - 1) : 0;
}

static bool must_restore(const player *self) {
  if (!self->sound || self->state.tick > self->target) return true;
  if (self->swaps > self->log->swaps.count) return true;
  int64_t way = latest_outset(self) - self->state.tick;
  return self->may_jump && (way < 0 || way > 1);
}

static void restore(player *self) {
  restore_command command = {latest_outset(self), self->log->horizon};
  self->sound &= self->swaps <= self->log->swaps.count && self->state.tick <= command.tick;
  command.may_stay = self->sound;
  self->may_jump = false;
  if (!self->sound) self->swaps = 0;
  send_command(self, MESSAGE_RESTORE, &command, sizeof command, NULL, 0);
}

void player_proceed(player *self) {
  const run_log *log = self->log;
  if (!self->process && !spawn(self)) {
    player_rest(self);
    return;
  }
  if (!self->started) {
    self->swaps = 0;
    self->state.tick = 0;
    start_command command = {log->seed, .quiet = log->horizon >= 0, .last_valid = log->horizon};
    send_command(self, MESSAGE_START, &command, sizeof command, log->events.items,
                 run_log_events_after(log, 0));
  } else if (must_restore(self)) {
    restore(self);
  } else if (self->swaps < log->swaps.count &&
             log->swaps.items[self->swaps].tick == self->state.tick) {
    self->swaps++;
    send_command(self, MESSAGE_SWAP, NULL, 0, NULL, 0);
  } else if (self->state.tick < self->target && !player_has_ended(self)) {
    self->may_jump = false;
    run_ticks(self);
  } else if (self->must_paint) {
    self->must_paint = false;
    send_command(self, MESSAGE_PAINT, NULL, 0, NULL, 0);
  } else if (self->must_inspect) {
    self->must_inspect = false;
    send_command(self, MESSAGE_INSPECT, NULL, 0, NULL, 0);
  } else {
    player_rest(self);
  }
}

static void set_out(player *self, int64_t tick, int64_t draw_from) {
  self->target = tick;
  self->draw_from = draw_from;
  self->may_jump = player_can_replay(self);
  self->busy = true;
  if (self->process) child_shared(self->process)->yield = false;
  uv_update_time(uv_default_loop());
  uv_timer_start(&self->watchdog, on_beat, BEAT_MILLISECONDS, BEAT_MILLISECONDS);
  player_proceed(self);
}

void player_seek(player *self, int64_t tick) {
  set_out(self, tick, NO_TICK);
}

void player_show(player *self, int64_t tick) {
  if (!player_can_replay(self) || self->pictured == tick) {
    player_seek(self, tick);
    return;
  }
  int64_t first = tick ? run_log_first_showing(self->log, tick) : 0;
  self->must_wipe = self->pictured < 1 || self->pictured > tick || self->pictured < first - 1 ||
                    self->picture_from > first;
  self->must_paint = tick == 0;
  set_out(self, tick, self->must_wipe ? first : self->pictured + 1);
}

void player_forget_picture(player *self) {
  self->pictured = -1;
}

void player_doubt(player *self) {
  self->sound = false;
  player_forget_picture(self);
}

int64_t player_reached(const player *self) {
  if (!self->busy || self->command != MESSAGE_RUN) return self->state.tick;
  uint64_t ticks = child_shared(self->process)->pulse - self->first_pulse;
  return earlier(self->state.tick + (int64_t)(ticks & INT32_MAX), self->target);
}

void player_paint(player *self) {
  self->must_paint = true;
  player_seek(self, self->state.tick);
}

void player_inspect(player *self) {
  self->must_inspect = true;
  player_seek(self, self->state.tick);
}

void player_yield(player *self) {
  if (self->busy) child_shared(self->process)->yield = true;
}

void player_stop(player *self) {
  if (!self->busy || self->stopping) return;
  self->stopping = 1;
  child_signal(self->process, SIGNAL_STOP);
}

player *player_create(const options *chosen, player_listener listener) {
  player *self = allocate_zeroed(sizeof *self);
  self->options = chosen;
  self->listener = listener;
  self->film_from = NO_TICK;
  uv_timer_init(uv_default_loop(), &self->watchdog);
  self->watchdog.data = self;
  return self;
}

void player_load(player *self, run_log *log) {
  run_log_free(self->log);
  self->log = log;
  self->started = false;
  self->swaps = 0;
  self->state.tick = 0;
  self->state.flags = 0;
  player_forget_picture(self);
}

static void on_closed(uv_handle_t *watchdog) {
  free(watchdog->data);
}

void player_destroy(player *self) {
  if (!self) return;
  if (self->process) child_close(self->process);
  run_log_free(self->log);
  failure_free(self->error);
  failure_free(self->place);
  uv_close((uv_handle_t *)&self->watchdog, on_closed);
}
