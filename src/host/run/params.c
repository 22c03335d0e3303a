#include "params.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(input_event) event_list;

// Keeps the last setting of each name.
static void note(event_list *settings, input_event event) {
  if (event.kind != INPUT_PARAM) return;
  event.tick = 0;
  size_t i = 0;
  while (i < settings->count && strcmp(settings->items[i].name, event.name) != 0) i++;
  if (i == settings->count) list_push(*settings, event);
  settings->items[i] = event;
}

// Those made after tick `after`, without any in a future that the user has rewound from.
static event_list settings_since(const session *self, int64_t after) {
  const run_log *log = self->scene->log;
  int64_t shown = session_tick(self);
  size_t end = shown < log->horizon ? run_log_events_after(log, shown) : log->events.count;
  event_list settings = {0};
  for (size_t i = run_log_events_after(log, after); i < end; i++) {
    note(&settings, log->events.items[i]);
  }
  for (size_t i = 0; i < self->input.count; i++) note(&settings, self->input.items[i]);
  return settings;
}

void session_params(const session *self, param_list *into) {
  *into = self->scene->params;
  event_list coming = settings_since(self, self->scene->state.tick);
  for (size_t i = 0; i < coming.count; i++) {
    int index = param_list_find(into, coming.items[i].name);
    if (index >= 0) param_apply(&into->items[index], coming.items[i].setting);
  }
  free(coming.items);
}

// A slider that is dragged while the scene is paused leaves one event.
static void change(session *self, const param *item, param_setting setting) {
  input_event event = {.kind = INPUT_PARAM, .setting = setting};
  memcpy(event.name, item->name, sizeof item->name);
  size_t kept = 0;
  for (size_t i = 0; i < self->input.count; i++) {
    const input_event *other = &self->input.items[i];
    if (other->kind == INPUT_PARAM && strcmp(other->name, event.name) == 0) continue;
    self->input.items[kept++] = *other;
  }
  self->input.count = kept;
  list_push(self->input, event);
  if (item->read_by_setup) session_replay(self);
}

void session_set_param(session *self, const char *name, double value) {
  param_list all;
  session_params(self, &all);
  int index = param_list_find(&all, name);
  if (index < 0) return;
  const param *item = &all.items[index];
  param_setting setting = {param_snap(item, value),
                           item->kind == PARAM_BOOLEAN ? PARAM_BOOLEAN : PARAM_NUMBER};
  if (setting.value != item->value) change(self, item, setting);
}

void session_reset_param(session *self, const char *name) {
  param_list all;
  session_params(self, &all);
  int index = param_list_find(&all, name);
  if (index < 0 || !all.items[index].is_set) return;
  change(self, &all.items[index], (param_setting){.kind = PARAM_UNSET});
}

void params_carry_over(const session *self, run_log *log) {
  if (!self->scene->log) {
    const options *chosen = self->options;
    for (size_t i = 0; i < chosen->setting_count; i++) list_push(log->events, chosen->settings[i]);
    return;
  }
  event_list settings = settings_since(self, -1);
  for (size_t i = 0; i < settings.count; i++) list_push(log->events, settings.items[i]);
  free(settings.items);
}

static bool is_for_setup(const session *self, const input_event *event) {
  const param_list *all = &self->scene->params;
  int index = event->kind == INPUT_PARAM ? param_list_find(all, event->name) : -1;
  return index >= 0 && all->items[index].read_by_setup;
}

void params_backdate(const session *self, run_log *log) {
  event_list settings = settings_since(self, -1), events = {0};
  list_reserve(events, log->events.count + 1);
  for (size_t i = 0; i < settings.count; i++) {
    if (is_for_setup(self, &settings.items[i])) list_push(events, settings.items[i]);
  }
  for (size_t i = 0; i < log->events.count; i++) {
    if (!is_for_setup(self, &log->events.items[i])) list_push(events, log->events.items[i]);
  }
  free(settings.items);
  free(log->events.items);
  log->events.items = events.items;
  log->events.count = events.count;
  log->events.capacity = events.capacity;
}

void params_check_setup(session *self) {
  const run_log *log = self->scene->log;
  event_list changes = settings_since(self, 0);
  size_t initial_count = run_log_events_after(log, 0);
  for (size_t at = 0; at < changes.count; at++) {
    const input_event *latest = &changes.items[at];
    param_setting initial = {.kind = PARAM_UNSET};
    for (size_t i = 0; i < initial_count; i++) {
      if (strcmp(log->events.items[i].name, latest->name) == 0)
        initial = log->events.items[i].setting;
    }
    bool is_same = initial.kind == latest->setting.kind && initial.value == latest->setting.value;
    if (!is_same && is_for_setup(self, latest)) session_replay(self);
  }
  free(changes.items);
}
