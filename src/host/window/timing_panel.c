// Where a tick's time goes, at the top right of the scene, with the scale of the arrows below it.
#include "inspect.h"
#include "panels.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define WIDTH 232.0F
#define ROW 20.0F
#define SMOOTHING 0.08 // the newest sample's share

enum { MOST_SHOWN_LAWS = 4 };

static void smooth(double *mean, double sample) {
  *mean += (sample - *mean) * (*mean > 0 ? SMOOTHING : 1);
}

void timing_take_tick(timing *self, const session *live) {
  tick_times times = session_inspection(live)->times;
  if (session_tick(live) == self->tick || !(times.lua | times.engine | times.drawing)) return;
  self->tick = session_tick(live);
  smooth(&self->lua, (double)times.lua * 1e-9);
  smooth(&self->engine, (double)times.engine * 1e-9);
  smooth(&self->drawing, (double)times.drawing * 1e-9);
}

void timing_take_painting(timing *self, double seconds) {
  smooth(&self->painting, seconds);
}

static void row(app *self, area *rest, const char *name, double seconds, double whole,
                uint32_t color) {
  widgets *controls = &self->controls;
  area box = area_cut_top(rest, ROW);
  char text[32];
  snprintf(text, sizeof text, "%.*f ms", seconds < 1e-3 ? 3 : seconds < 0.1 ? 2 : 0, seconds * 1e3);
  widget_label(controls, area_cut_left(&box, 62), DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_FAINT, name);
  widget_label(controls, area_cut_right(&box, 68), DRAW_TEXT_RIGHT, TEXT_SIZE, COLOR_TEXT, text);
  if (whole > 0) widget_meter(controls, box, (float)(seconds / whole), color);
}

// Takes a card with room for so many rows off the top right of `room`, and returns its inside.
static area open_card(app *self, area *room, float width, float rows) {
  area strip = area_inset(area_cut_top(room, rows * ROW + 26), 10, 0);
  area_cut_top(&strip, 10);
  area card = area_cut_right(&strip, fminf(width, strip.width));
  widget_card(&self->controls, card);
  return area_inset(card, 12, 8);
}

static void add_line(char *text, size_t size, const char *first, const char *second) {
  size_t used = strlen(text);
  snprintf(text + used, size - used, "%s%s%s", used ? "\n" : "", first, second);
}

// Those that are slow come first.
static void write_laws(const law_notes *laws, char *text, size_t size) {
  uint32_t shown = 0;
  for (int slow = 1; slow >= 0; slow--) {
    for (const law_note *law = laws->items; law < laws->items + laws->count; law++) {
      if ((law->interpreted > 0) != slow || shown++ >= MOST_SHOWN_LAWS) continue;
      add_line(text, size,
               slow ? "A force runs body by body because of " : "Compiled: the force at ",
               slow ? law->reason : law->place);
    }
  }
  if (shown > MOST_SHOWN_LAWS) add_line(text, size, "--profile lists the other forces.", "");
}

// Lines for the foot of the panel; empty if there is nothing to say.
static void write_notes(const app *self, double tick, char *text, size_t size) {
  double allowed = 1 / (self->shown.rate * self->live->speed);
  *text = 0;
  if (tick == 0) {
    snprintf(text, size, "Waiting for the next tick.");
  } else if (tick > allowed) {
    snprintf(text, size, "The clock runs slow: a tick has %.3g ms at this speed.", allowed * 1e3);
  }
  write_laws(&session_inspection(self->live)->laws, text, size);
}

void timing_panel_draw(app *self, area *room) {
  const timing *times = &self->times;
  double tick = times->lua + times->engine + times->drawing;
  char notes[1536];
  write_notes(self, tick, notes, sizeof notes);
  float below = overlay_paragraph(&self->ui, (area){0, 0, WIDTH - 24, room->height}, 11, 0, notes);
  area rest = open_card(self, room, WIDTH, 5.4F + below / ROW);
  row(self, &rest, "Tick", tick, 0, 0);
  row(self, &rest, "Lua", times->lua, tick, COLOR_ACCENT);
  row(self, &rest, "Engine", times->engine, tick, VELOCITY_COLOR);
  row(self, &rest, "Drawing", times->drawing, tick, COLOR_WARNING);
  area rule = area_cut_top(&rest, 0.4F * ROW);
  widget_fill(&self->controls, (area){rule.x, rule.y + 4, rule.width, 1}, 0, COLOR_EDGE);
  row(self, &rest, "Painting", times->painting, 0, 0);
  rest.y += 2, rest.height += 1;
  overlay_paragraph(&self->ui, rest, 11, COLOR_FAINT, notes);
}

static void arrow_row(app *self, area *rest, const char *name, double size, uint32_t color) {
  area box = area_cut_top(rest, ROW), sample = area_cut_left(&box, ARROW_LENGTH + 10);
  char text[48];
  snprintf(text, sizeof text, size > 0 ? "%s %.4g" : "%s", name, size);
  widget_fill(&self->controls, (area){sample.x, sample.y + ROW / 2 - 1, ARROW_LENGTH, 2}, 0, color);
  widget_label(&self->controls, box, DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_TEXT, text);
}

void arrow_legend_draw(app *self, area *room) {
  const inspection *answer = session_inspection(self->live);
  area rest = open_card(self, room, self->shows_timing ? WIDTH : 184, 2);
  arrow_row(self, &rest, "velocity", answer->speed, VELOCITY_COLOR);
  arrow_row(self, &rest, "force", answer->force, FORCE_COLOR);
}
