// What the scene process sends, which is checked as untrusted input.
#include "player_parts.h"

#include "summary.h"
#include "unpack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Tick 0 has no picture of its own. The one that a rewound scene paints leaves no trace, and may
// fail, as when `draw` needs what `update` makes.
static bool is_glancing(const player *self) {
  return self->command == MESSAGE_PAINT && self->draw_from == 0;
}

static void forget_place(player *self) {
  failure_free(self->place);
  self->place = NULL;
}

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
  float fade = player_can_replay(self) ? result->look.fade : 1;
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
  forget_place(self);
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
    player_fail(self, failure_create(player_version(self), "the scene failed"));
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
  self->error ? player_rest(self) : player_proceed(self);
}

static void on_message(void *context, message_kind kind, const char *bytes, size_t length) {
  player *self = context;
  if (!self->busy) return;
  switch (kind) {
  case MESSAGE_NEED: answer_need(self, bytes, length); break;
  case MESSAGE_PRINT: print(self, bytes, length); break;
  case MESSAGE_DONE: finish_command(self, bytes, length); break;
  case MESSAGE_ERROR:
    player_fail(self, failure_read(player_version(self), self->options, bytes, length));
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
  if (!player_can_replay(self)) deliver_points(self, false);
  summary_take(&child_shared(self->process)->summary);
  child_close(self->process);
  self->process = NULL;
  forget_place(self);
  self->started = false;
  if (self->options->trusted && !status && !signal && !self->error) {
    self->state.flags |= OUTCOME_QUIT; // os.exit
  } else if (self->stopping) {
    error_head head[2] = {{.cause = CAUSE_STOPPED}};
    player_fail(self, failure_read(player_version(self), self->options, (char *)head, sizeof head));
  } else if (signal == SIGSYS) {
    player_fail(self, failure_create(player_version(self),
                                     "the scene made a system call that the sandbox forbids"));
  } else {
    char *message = signal ? format("the scene's process ended (%s)", strsignal(signal))
                           : format("the scene's process ended with status %d", status);
    player_fail(self, failure_create(player_version(self), message));
    free(message);
  }
  player_rest(self);
}

child_listener player_ears(player *self) {
  return (child_listener){self, on_message, on_ended};
}
