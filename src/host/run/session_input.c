// The input of a live scene. While time stands still the scene hears none; when it moves again, the
// scene is told how the buttons and the mouse differ from what it last knew.
#include "session_parts.h"

#include <stdio.h>
#include <string.h>

static bool is_listening(session *self) {
  bool listening = !self->paused && !self->halted;
  if (!listening) self->input_is_stale = true;
  return listening;
}

static size_t find_button(const button_set *buttons, const char *name) {
  size_t i = 0;
  while (i < buttons->count && strcmp(buttons->items[i].name, name) != 0) i++;
  return i;
}

static bool is_held(const button_set *buttons, const char *name) {
  return find_button(buttons, name) < buttons->count;
}

static void follow(button_set *buttons, const input_event *event) {
  if (event->kind != INPUT_DOWN && event->kind != INPUT_UP) return;
  size_t i = find_button(buttons, event->name);
  if (i < buttons->count) buttons->items[i] = buttons->items[--buttons->count];
  if (event->kind == INPUT_DOWN && buttons->count < MOST_HELD) {
    buttons->items[buttons->count++] = *event;
  }
}

static void record(run_log *log, input_event event) {
  event.tick = log->horizon + 1;
  list_push(log->events, event);
}

// Releases come first, so that a dragged body is let go where it was.
static void bring_up_to_date(session *self, run_log *log) {
  button_set known = {0};
  for (size_t i = 0; i < log->events.count; i++) follow(&known, &log->events.items[i]);
  for (size_t i = 0; i < known.count; i++) {
    known.items[i].kind = INPUT_UP;
    if (!is_held(&self->held, known.items[i].name)) record(log, known.items[i]);
  }
  if (self->pointer.tick) record(log, self->pointer);
  for (size_t i = 0; i < self->held.count; i++) {
    if (!is_held(&known, self->held.items[i].name)) record(log, self->held.items[i]);
  }
}

void input_record(session *self) {
  run_log *log = self->scene->log;
  for (size_t i = 0; i < self->input.count; i++) record(log, self->input.items[i]);
  self->input.count = 0;
  if (self->input_is_stale) bring_up_to_date(self, log);
  self->input_is_stale = false;
}

void session_point(session *self, double x, double y) {
  self->pointer = (input_event){.tick = 1, .x = x, .y = y, .kind = INPUT_MOUSE};
  if (!is_listening(self)) return;
  size_t count = self->input.count;
  if (count && self->input.items[count - 1].kind == INPUT_MOUSE) self->input.count--;
  list_push(self->input, self->pointer);
}

void session_button(session *self, const char *name, bool down) {
  input_event event = {.kind = down ? INPUT_DOWN : INPUT_UP};
  snprintf(event.name, sizeof event.name, "%s", name);
  follow(&self->held, &event);
  if (is_listening(self)) list_push(self->input, event);
}
