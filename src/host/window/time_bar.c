// The bar below the scene. As the window narrows it drops what matters least.
#include "actions.h"
#include "panels.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define BUTTON_WIDTH 28.0F
#define LEAST_TIMELINE 90.0F
#define REPLAY_WIDTH 250.0F
#define SAVE_WIDTH 36.0F
#define GAP 8.0F

static widget_id id_of(action_name name) {
  return widget_named("action", ACTIONS[name].keys);
}

static void icon_button(app *self, area box, action_name name, icon picture, bool useful) {
  action_hint(self, name, box);
  bool enabled = useful && action_is_allowed(self, name);
  if (widget_icon_button(&self->controls, id_of(name), box, picture, enabled)) {
    action_perform(self, name);
  }
}

static void text_button(app *self, area box, action_name name, uint32_t color, const char *text) {
  action_hint(self, name, box);
  if (widget_text_button(&self->controls, id_of(name), box, color, text))
    action_perform(self, name);
}

static void transport(app *self, area *rest) {
  const session *live = self->live;
  icon_button(self, area_cut_left(rest, BUTTON_WIDTH), ACTION_GALLERY, ICON_GALLERY, true);
  icon_button(self, area_cut_left(rest, BUTTON_WIDTH), ACTION_RESTART, ICON_RESTART, true);
  icon_button(self, area_cut_left(rest, BUTTON_WIDTH), ACTION_STEP_BACK, ICON_BACK,
              session_tick(live) > 0);
  icon_button(self, area_cut_left(rest, BUTTON_WIDTH), ACTION_PAUSE,
              live->paused ? ICON_PLAY : ICON_PAUSE, true);
  icon_button(self, area_cut_left(rest, BUTTON_WIDTH), ACTION_STEP_FORWARD, ICON_FORWARD, true);
}

static void speed(app *self, area box) {
  double now = self->live->speed;
  icon_button(self, area_cut_left(&box, 20), ACTION_SLOWER, ICON_MINUS, now > SLOWEST_SPEED);
  icon_button(self, area_cut_right(&box, 20), ACTION_FASTER, ICON_PLUS, now < FASTEST_SPEED);
  char text[16];
  snprintf(text, sizeof text, "%g×", now);
  widget_hint(&self->controls, box, now == 1 ? "Speed" : "Back to normal speed");
  if (widget_text_button(&self->controls, widget_named("bar", "speed"), box,
                         now == 1 ? COLOR_TEXT : COLOR_ACCENT, text)) {
    session_set_speed(self->live, 1);
  }
}

static void zoom(app *self, area box) {
  char text[16];
  snprintf(text, sizeof text, "%.0f%%", self->view.zoom * 100);
  text_button(self, box, ACTION_ZOOM_RESET, COLOR_ACCENT, text);
}

static void save_buttons(app *self, area box) {
  const encoder *running = self->film.format;
  text_button(self, area_cut_left(&box, SAVE_WIDTH), ACTION_SAVE_PICTURE, COLOR_FAINT, "PNG");
  text_button(self, area_cut_left(&box, SAVE_WIDTH), ACTION_RECORD_GIF,
              running == &GIF_ENCODER ? COLOR_ERROR : COLOR_FAINT, "GIF");
  text_button(self, area_cut_left(&box, SAVE_WIDTH), ACTION_RECORD_VIDEO,
              running == &MP4_ENCODER ? COLOR_ERROR : COLOR_FAINT, "MP4");
  text_button(self, box, ACTION_SAVE_TABLE, COLOR_FAINT, "CSV");
}

static void write_time(const app *self, int64_t tick, char text[static 32]) {
  int64_t hundredths = self->shown.rate > 0 ? (int64_t)((double)tick * 100 / self->shown.rate) : 0;
  snprintf(text, 32, "%" PRId64 ":%05.2f", hundredths / 6000, (double)(hundredths % 6000) / 100);
}

// The room is that of the run's last tick, so that the timeline keeps its length while it is held.
static void clock_face(app *self, area *rest) {
  int64_t tick = session_tick(self->live), last = session_horizon(self->live);
  char time[32], count[32];
  write_time(self, last, time);
  snprintf(count, sizeof count, "tick %04" PRId64, last);
  float width = GAP + fmaxf(widget_text_width(&self->controls, TEXT_SIZE, time),
                            widget_text_width(&self->controls, 10, count));
  if (rest->width < width + LEAST_TIMELINE / 2) return;
  area box = area_inset(area_cut_right(rest, ceilf(width)), 0, 4);
  write_time(self, tick, time);
  snprintf(count, sizeof count, "tick %" PRId64, tick);
  widget_label(&self->controls, area_cut_top(&box, 16), DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_TEXT,
               time);
  widget_label(&self->controls, box, DRAW_TEXT_LEFT, 10, COLOR_FAINT, count);
}

static void timeline(app *self, area box) {
  widgets *controls = &self->controls;
  int64_t tick = session_tick(self->live), span = session_horizon(self->live);
  bool enabled = action_is_allowed(self, ACTION_STEP_BACK);
  widget_hint(controls, box, enabled ? "Drag to go back in time" : NO_REPLAYS);
  double share = span > 0 ? (double)tick / (double)span : 0;
  if (widget_slider(controls, widget_named("bar", "timeline"), box, &share, enabled)) {
    int64_t wanted = llround(share * (double)span);
    if (wanted != tick || !self->live->paused) session_seek(self->live, wanted);
  } else if (enabled && controls->wheel != 0 && area_contains(box, controls->pointer)) {
    session_step(self->live, controls->wheel > 0 ? -1 : 1);
  }
}

static void replay(app *self, area box, replay_progress progress) {
  text_button(self, area_cut_right(&box, 68), ACTION_CUT_SHORT, COLOR_WARNING, "Cut short");
  char text[64];
  snprintf(text, sizeof text, "Replaying %" PRId64 " of %" PRId64, progress.tick, progress.goal);
  box = area_inset(box, 2, 4);
  widget_label(&self->controls, area_cut_top(&box, 16), DRAW_TEXT_LEFT, 11, COLOR_TEXT, text);
  widget_meter(&self->controls, box, (float)progress.tick / fmaxf(1, (float)progress.goal),
               COLOR_WARNING);
}

void time_bar_run(app *self, area box) {
  widget_fill(&self->controls, (area){box.x, box.y, box.width, 1}, 0, COLOR_EDGE);
  area rest = area_inset(box, 6, 0);
  transport(self, &rest);
  replay_progress progress = session_progress(self->live);
  float needed = LEAST_TIMELINE + 60;
  if (rest.width >= needed + BUTTON_WIDTH) {
    text_button(self, area_cut_right(&rest, BUTTON_WIDTH), ACTION_HELP,
                self->shows_help ? COLOR_ACCENT : COLOR_FAINT, "F1");
  }
  bool moved = self->view.zoom != 1 || self->view.pan.x != 0 || self->view.pan.y != 0;
  if (moved && rest.width >= needed + 56) zoom(self, area_cut_right(&rest, 56));
  if (rest.width >= needed + 82) speed(self, area_cut_right(&rest, 82));
  if (rest.width >= REPLAY_WIDTH + 4 * SAVE_WIDTH)
    save_buttons(self, area_cut_right(&rest, 4 * SAVE_WIDTH));
  if (!progress.active || rest.width >= REPLAY_WIDTH + 60) clock_face(self, &rest);
  rest = area_inset(rest, GAP, 0);
  if (rest.width < 24) return;
  if (progress.active) {
    replay(self, rest, progress);
  } else {
    timeline(self, rest);
  }
}
