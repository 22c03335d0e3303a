#include "player.h"

#include "summary.h"
#include "unpack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  BEATS_TO_LOCATE = 30,
  BEATS_TO_INSIST = 8, // a scene that has not stopped by now is in one long call into C
  BEATS_TO_KILL = 24,
  MOST_EVENTS = 1 << 14, // in one command, which keeps a replay's messages small
};

#define NO_TICK INT64_MAX

static void proceed(player *self);

version *player_version(const player *self) {
  return run_log_version(self->log, self->swaps);
}

static bool can_replay(const options *chosen) {
  return !chosen->headless && !chosen->trusted;
}

// Tick 0 has no picture of its own. The one that a rewound scene paints leaves no trace, and may
// fail, as when `draw` needs what `update` makes.
static bool is_glancing(const player *self) {
  return self->command == MESSAGE_PAINT && self->draw_from == 0;
}

static void fail_with(player *self, failure *error) {
  if (self->error) {
    failure_free(error);
  } else {
    self->error = error;
  }
}

static void rest(player *self) {
  self->busy = false;
  uv_timer_stop(&self->watchdog);
}

// ---- What the scene process sends

static void answer_need(player *self, const char *bytes, size_t length) {
  char *module = format("%.*s", (int)length, bytes);
  const source *file = unpacked_source(player_version(self), module);
  free(module);
  if (file->problem) {
    child_send(self->process, MESSAGE_NO_SOURCE, file->problem, strlen(file->problem), NULL, 0);
  } else {
    child_send(self->process, MESSAGE_SOURCE, file->chunk, strlen(file->chunk) + 1, file->text,
               file->length);
  }
}

// Control characters could make a terminal do things, and a pipe or a file may end up on one.
static void print(player *self, const char *bytes, size_t length) {
  if (self->muted || is_glancing(self)) return;
  status_hide();
  char *text = printable(bytes, length);
  fputs(text, stdout);
  free(text);
  if (ferror(stdout) && self->options->headless) player_yield(self);
}

static bool is_sensible(scene_look *look) {
  look->title[sizeof look->title - 1] = 0;
  return look->rate >= 1e-3 && look->rate <= 1e9 && look->fade >= 0 && look->fade <= 1 &&
         look->width >= SMALLEST_SIDE && look->width <= LARGEST_SIDE &&
         look->height >= SMALLEST_SIDE && look->height <= LARGEST_SIDE;
}

static void deliver_picture(player *self, int64_t tick, const scene_look *look, draw_reader list) {
  draw_frame frame = {look->width, look->height, look->background, look->fade, list};
  if (self->command == MESSAGE_RUN && !self->replaying) frame.seconds = 1 / look->rate;
  if (self->must_wipe) {
    frame.fade = 1;
    self->picture_from = tick;
  }
  self->must_wipe = false;
  self->pictured = tick;
  self->listener.frame(self->listener.context, &frame);
}

static void deliver_frame(player *self, int64_t tick) {
  const frame_slot *slot = &child_shared(self->process)->slots[tick & 1];
  scene_look look = slot->look;
  uint64_t length = slot->length;
  if (slot->tick != tick || length > sizeof slot->list || !is_sensible(&look)) return;
  inspection_read(&self->answer, &slot->answer);
  self->recorded = self->answered = self->sent;
  self->has_sightings = true;
  deliver_picture(self, tick, &look, (draw_reader){slot->list, length});
}

static void deliver_points(player *self, bool of_script) {
  plot_list *list = &child_shared(self->process)->plots;
  uint64_t length = list->length;
  list->length = 0;
  if (!length || length > sizeof list->bytes) return;
  self->listener.plotted(self->listener.context, (plot_reader){list->bytes, length, of_script});
}

// Once, though replays and restarts bring it again.
static void tell_warning(outcome *state) {
  static char told[sizeof state->warning];
  state->warning[sizeof told - 1] = 0;
  if (*state->warning && strcmp(state->warning, told) != 0) {
    complain("warning: %s", state->warning);
    memcpy(told, state->warning, sizeof told);
  }
}

static void succeed(player *self, const outcome *result) {
  int64_t before = self->state.tick;
  if (self->command == MESSAGE_RESTORE && !(self->sound && result->tick == before)) {
    self->swaps = run_log_swaps_before(self->log, result->tick);
  }
  self->state = *result;
  tell_warning(&self->state);
  self->started = true;
  self->sound = !is_glancing(self);
  if (self->log->horizon < 0) self->log->fingerprint = result->fingerprint;
  // Only a replay needs the fades, whose list would grow with the length of a run.
  float fade = can_replay(self->options) ? result->look.fade : 1;
  if (result->tick > self->log->horizon) run_log_extend(self->log, result->tick, fade);
  if (self->command == MESSAGE_INSPECT) {
    inspection_read(&self->answer, &child_shared(self->process)->slots[result->tick & 1].answer);
  }
  if (!self->drawing) return;
  // A run ends at the first picture that leaves trails, which is drawn over the one before it.
  if (result->look.fade < 1 && result->tick - 1 > before) deliver_frame(self, result->tick - 1);
  deliver_frame(self, result->tick);
}

static void finish_command(player *self, const char *bytes, size_t length) {
  outcome result = {.flags = OUTCOME_FAILED};
  if (length == sizeof result) memcpy(&result, bytes, length);
  failure_free(self->place);
  self->place = NULL;
  deliver_points(self, result.flags & OUTCOME_SCRIPT);
  summary_take(&child_shared(self->process)->summary);
  // After a swap, only a tick tells which params the new code has.
  if (self->command != MESSAGE_SWAP)
    param_list_read(&self->params, &child_shared(self->process)->params);
  if (!(result.flags & OUTCOME_FAILED) && is_sensible(&result.look) && result.tick >= 0 &&
      result.tick <= self->target) {
    succeed(self, &result);
  } else if (self->command == MESSAGE_RESTORE) {
    self->started = false;
  } else if (is_glancing(self)) {
    failure_free(self->error);
    self->error = NULL;
    self->sound = false;
    deliver_picture(self, 0, &self->state.look, (draw_reader){(const unsigned char *)"", 0});
  } else {
    fail_with(self, failure_create(player_version(self), "the scene failed"));
    // A trusted scene may have acted on the outside, so it is never taken back and replayed.
    self->sound = self->options->trusted;
    self->started &= self->command != MESSAGE_START;
    if (self->command == MESSAGE_RUN) self->state.tick = result.tick;
  }
  // A stop that came too late for this command still ends the seek.
  if (self->stopping || child_shared(self->process)->yield) {
    self->target = self->state.tick;
    self->draw_from = NO_TICK;
    self->must_paint = false;
  }
  self->error ? rest(self) : proceed(self);
}

static void on_message(void *context, message_kind kind, const char *bytes, size_t length) {
  player *self = context;
  if (!self->busy) return;
  switch (kind) {
  case MESSAGE_NEED: answer_need(self, bytes, length); break;
  case MESSAGE_PRINT: print(self, bytes, length); break;
  case MESSAGE_DONE: finish_command(self, bytes, length); break;
  case MESSAGE_ERROR:
    fail_with(self, failure_read(player_version(self), self->options, bytes, length));
    break;
  case MESSAGE_PLACE:
    failure_free(self->place);
    self->place = failure_read(player_version(self), self->options, bytes, length);
    break;
  default: child_signal(self->process, SIGKILL);
  }
}

static void on_ended(void *context, int status, int signal) {
  player *self = context;
  // A scene that is replayed runs the ticks of an unfinished command again, and plots them then.
  if (!can_replay(self->options)) deliver_points(self, false);
  summary_take(&child_shared(self->process)->summary);
  child_close(self->process);
  self->process = NULL;
  failure_free(self->place);
  self->place = NULL;
  self->started = false;
  if (self->options->trusted && !status && !signal && !self->error) {
    self->state.flags |= OUTCOME_QUIT; // os.exit
  } else if (self->stopping) {
    error_head head[2] = {{.cause = CAUSE_STOPPED}};
    fail_with(self, failure_read(player_version(self), self->options, (char *)head, sizeof head));
  } else if (signal == SIGSYS) {
    fail_with(self, failure_create(player_version(self),
                                   "the scene made a system call that the sandbox forbids"));
  } else {
    char *message = signal ? format("the scene's process ended (%s)", strsignal(signal))
                           : format("the scene's process ended with status %d", status);
    fail_with(self, failure_create(player_version(self), message));
    free(message);
  }
  rest(self);
}

// ---- What it is told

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
                            .checkpoints = can_replay(chosen),
                            .allows_scripts = chosen->headless && !self->listener.frame};
  char *folder = version_folder(self->log->first);
  if (chosen->trusted) snprintf(settings.folder, sizeof settings.folder, "%s", folder);
  free(folder);
  const char *reason;
  self->process = child_spawn(&settings, (child_listener){self, on_message, on_ended}, &reason);
  if (self->process) return true;
  char *message = format("cannot start a process for the scene: %s", reason);
  fail_with(self, failure_create(self->log->first, message));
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

static void proceed(player *self) {
  const run_log *log = self->log;
  if (!self->process && !spawn(self)) {
    rest(self);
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
    rest(self);
  }
}

static void set_out(player *self, int64_t tick, int64_t draw_from) {
  self->target = tick;
  self->draw_from = draw_from;
  self->may_jump = can_replay(self->options);
  self->busy = true;
  if (self->process) child_shared(self->process)->yield = false;
  uv_update_time(uv_default_loop());
  uv_timer_start(&self->watchdog, on_beat, BEAT_MILLISECONDS, BEAT_MILLISECONDS);
  proceed(self);
}

void player_seek(player *self, int64_t tick) {
  set_out(self, tick, NO_TICK);
}

void player_show(player *self, int64_t tick) {
  if (!can_replay(self->options) || self->pictured == tick) {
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
