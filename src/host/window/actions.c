#include "actions.h"

#include "gallery.h"
#include "keys.h"
#include "saving.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void toggle_pause(app *self, int direction) {
  (void)direction;
  session_pause(self->live, !self->live->paused);
}

static void step(app *self, int direction) {
  session_step(self->live, direction);
}

static void skip_second(app *self, int direction) {
  int64_t ticks = llround(fmax(1, self->shown.rate));
  session_seek(self->live, session_tick(self->live) + direction * ticks);
}

static void change_speed(app *self, int direction) {
  static const double SPEEDS[] = {SLOWEST_SPEED, 0.25, 0.5, 1, 2, 5, FASTEST_SPEED};
  enum { LAST = sizeof SPEEDS / sizeof *SPEEDS - 1 };
  int index = 0;
  while (index < LAST && SPEEDS[index] < self->live->speed) index++;
  index += direction;
  if (index >= 0 && index <= LAST) session_set_speed(self->live, SPEEDS[index]);
}

static void restart(app *self, int direction) {
  (void)direction;
  session_restart(self->live);
}

static void replay(app *self, int direction) {
  (direction > 0 ? session_replay : session_cut_short)(self->live);
}

static void zoom(app *self, int direction) {
  area stage = self->parts.stage;
  draw_point centre = {stage.x + stage.width / 2, stage.y + stage.height / 2};
  if (direction) {
    zoom_about(self, centre, exp2f((float)direction / 2));
  } else {
    zoom_reset(self);
  }
}

static void toggle(app *self, int which) {
  bool *const switches[ACTION_COUNT] = {[ACTION_ARROWS] = &self->shows_arrows,
                                        [ACTION_TIMING] = &self->shows_timing,
                                        [ACTION_PANELS] = &self->hides_panels,
                                        [ACTION_HELP] = &self->shows_help};
  *switches[which] = !*switches[which];
}

static void save(app *self, int which) {
  (which == ACTION_SAVE_PICTURE ? saving_picture : saving_table)(self);
}

static void record(app *self, int which) {
  saving_toggle_recording(self, which == ACTION_RECORD_GIF ? &GIF_ENCODER : &MP4_ENCODER);
}

static void browse(app *self, int direction) {
  (void)direction;
  gallery_toggle(self);
}

static void quit(app *self, int direction) {
  (void)direction;
  glfwSetWindowShouldClose(self->window, true);
}

// clang-format off
const action ACTIONS[ACTION_COUNT] = {
  [ACTION_PAUSE] = {"F5", "Pause or resume", toggle_pause, 0, 0, GLFW_KEY_F5},
  [ACTION_STEP_BACK] = {"F6", "One tick back", step, -1, REPEATS | REPLAYS, GLFW_KEY_F6},
  [ACTION_STEP_FORWARD] = {"F7", "One tick forward", step, 1, REPEATS, GLFW_KEY_F7},
  [ACTION_SECOND_BACK] = {"Ctrl+Left", "One second back", skip_second, -1,
                          WITH_CONTROL | REPEATS | REPLAYS, GLFW_KEY_LEFT},
  [ACTION_SECOND_FORWARD] = {"Ctrl+Right", "One second forward", skip_second, 1,
                             WITH_CONTROL | REPEATS | REPLAYS, GLFW_KEY_RIGHT},
  [ACTION_SLOWER] = {"Ctrl+Down", "Slower", change_speed, -1, WITH_CONTROL, GLFW_KEY_DOWN},
  [ACTION_FASTER] = {"Ctrl+Up", "Faster", change_speed, 1, WITH_CONTROL, GLFW_KEY_UP},
  [ACTION_RESTART] = {"Ctrl+R", "Restart", restart, 0, WITH_CONTROL, 0, "r"},
  [ACTION_REPLAY] = {"F8", "Replay from the set-up", replay, 1, REPLAYS, GLFW_KEY_F8},
  [ACTION_CUT_SHORT] = {"F9", "Cut a replay short", replay, -1, REPLAYS, GLFW_KEY_F9},
  [ACTION_SAVE_PICTURE] = {"F12", "Save a picture", save, ACTION_SAVE_PICTURE, 0, GLFW_KEY_F12},
  [ACTION_RECORD_GIF] = {"F11", "Start or stop a GIF", record, ACTION_RECORD_GIF, WITHOUT_SHIFT,
                         GLFW_KEY_F11},
  [ACTION_RECORD_VIDEO] = {"Shift+F11", "Start or stop a video", record, ACTION_RECORD_VIDEO,
                           WITH_SHIFT, GLFW_KEY_F11},
  [ACTION_SAVE_TABLE] = {"Ctrl+E", "Save the plots as CSV", save, ACTION_SAVE_TABLE, WITH_CONTROL,
                         0, "e"},
  [ACTION_ZOOM_IN] = {"Ctrl+Plus", "Zoom in", zoom, 1, WITH_CONTROL | REPEATS, 0, "+="},
  [ACTION_ZOOM_OUT] = {"Ctrl+Minus", "Zoom out", zoom, -1, WITH_CONTROL | REPEATS, 0, "-"},
  [ACTION_ZOOM_RESET] = {"Ctrl+0", "Reset zoom and pan", zoom, 0, WITH_CONTROL, 0, "0"},
  [ACTION_WHEEL_ZOOM] = {"Ctrl+wheel", "Zoom at the pointer"},
  [ACTION_PAN] = {"Ctrl+drag", "Pan"},
  [ACTION_ARROWS] = {"F3", "Velocity and force arrows", toggle, ACTION_ARROWS, 0, GLFW_KEY_F3},
  [ACTION_TIMING] = {"F4", "Time per tick", toggle, ACTION_TIMING, 0, GLFW_KEY_F4},
  [ACTION_PANELS] = {"F2", "Hide or show the panels", toggle, ACTION_PANELS, 0, GLFW_KEY_F2},
  [ACTION_HELP] = {"F1", "List the keys", toggle, ACTION_HELP, 0, GLFW_KEY_F1},
  [ACTION_GALLERY] = {"Ctrl+G", "Gallery of scenes", browse, 0, WITH_CONTROL | IN_GALLERY, 0, "g"},
  [ACTION_QUIT] = {"Ctrl+Q", "Quit", quit, 0, WITH_CONTROL | IN_GALLERY, 0, "qw"},
};
// clang-format on

bool action_is_allowed(const app *self, action_name name) {
  return !(self->options->trusted && (ACTIONS[name].flags & REPLAYS));
}

void action_perform(app *self, action_name name) {
  if (action_is_allowed(self, name)) {
    ACTIONS[name].perform(self, ACTIONS[name].direction);
  } else {
    toast_show(&self->notice, NO_REPLAYS);
  }
  self->dirty = true;
}

static bool has_key(const action *entry, int key) {
  if (!entry->characters) return entry->perform && entry->key == key;
  const char *name = key_name(key);
  return name && strlen(name) == 1 && strchr(entry->characters, name[0]);
}

void action_take_key(app *self, int key, int modifiers, bool repeated) {
  bool with_control = modifiers & GLFW_MOD_CONTROL;
  for (action_name name = 0; name < ACTION_COUNT; name++) {
    unsigned flags = ACTIONS[name].flags;
    if (with_control != (bool)(flags & WITH_CONTROL) || (repeated && !(flags & REPEATS))) continue;
    if (flags & (modifiers & GLFW_MOD_SHIFT ? WITHOUT_SHIFT : WITH_SHIFT)) continue;
    if (self->browsing && !(flags & IN_GALLERY)) continue;
    if (has_key(&ACTIONS[name], key)) action_perform(self, name);
  }
}

void action_hint(app *self, action_name name, area box) {
  char text[80];
  snprintf(text, sizeof text, "%s  (%s)", ACTIONS[name].meaning, ACTIONS[name].keys);
  widget_hint(&self->controls, box, action_is_allowed(self, name) ? text : NO_REPLAYS);
}
