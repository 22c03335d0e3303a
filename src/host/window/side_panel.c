// The panel beside the scene: a slider or switch for each param, then the charts.
#include "panels.h"
#include "params.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PADDING 14.0F
#define LABEL_HEIGHT 20.0F
#define SLIDER_HEIGHT 20.0F
#define SWITCH_HEIGHT 28.0F
#define GAP 4.0F

static float row_height(const param *entry) {
  return GAP + (entry->kind == PARAM_BOOLEAN ? SWITCH_HEIGHT : LABEL_HEIGHT + SLIDER_HEIGHT);
}

static void write_value(const param *entry, double value, char text[static 32]) {
  if (entry->kind == PARAM_BOOLEAN) {
    snprintf(text, 32, "%s", value != 0 ? "on" : "off");
  } else {
    snprintf(text, 32, entry->kind == PARAM_INTEGER ? "%.0f" : "%.6g", value + 0.0);
  }
}

// The name, and after it the way back to the default if the user has left that.
static void heading(app *self, const param *entry, area box) {
  widgets *controls = &self->controls;
  if (entry->is_set) {
    area button = area_cut_right(&box, 24);
    char value[32], hint[64];
    write_value(entry, entry->default_value, value);
    snprintf(hint, sizeof hint, "Back to the default, %s", value);
    widget_hint(controls, button, hint);
    if (widget_icon_button(controls, widget_named("reset", entry->name), button, ICON_RESTART,
                           true)) {
      session_reset_param(self->live, entry->name);
    }
  }
  char *name = printable(entry->name, strlen(entry->name));
  for (char *at = name; (at = strpbrk(at, "\n\t"));) *at = ' ';
  if (entry->read_by_setup && self->options->trusted) {
    widget_hint(controls, box, "With --trust, the set-up reads this at the next restart");
  } else if (widget_text_width(controls, TEXT_SIZE, name) > box.width) {
    widget_hint(controls, box, name);
  }
  widget_label(controls, box, DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_FAINT, name);
  free(name);
}

static void switch_row(app *self, const param *entry, area box) {
  bool on = entry->value != 0;
  if (widget_switch(&self->controls, widget_named("param", entry->name), area_cut_right(&box, 34),
                    on)) {
    session_set_param(self->live, entry->name, !on);
  }
  heading(self, entry, box);
}

static void slider_row(app *self, const param *entry, area box) {
  widgets *controls = &self->controls;
  area label = area_cut_top(&box, LABEL_HEIGHT);
  double share = (entry->value / 2 - entry->min / 2) / (entry->max / 2 - entry->min / 2);
  double value = entry->value;
  if (widget_slider(controls, widget_named("param", entry->name), box, &share, true)) {
    value = param_snap(entry, entry->min * (1 - share) + entry->max * share);
    if (value != entry->value) session_set_param(self->live, entry->name, value);
  }
  char text[32];
  write_value(entry, value, text);
  widget_label(controls, area_cut_right(&label, widget_text_width(controls, TEXT_SIZE, text) + 4),
               DRAW_TEXT_RIGHT, TEXT_SIZE, entry->is_set ? COLOR_ACCENT : COLOR_TEXT, text);
  heading(self, entry, label);
}

static bool overlap(area a, area b) {
  return a.y < b.y + b.height && b.y < a.y + a.height;
}

bool side_panel_has_contents(const app *self) {
  return self->params.count || charts_count(self->plots);
}

void side_panel_run(app *self, area box) {
  widgets *controls = &self->controls;
  widget_fill(controls, (area){box.x, box.y, 1, box.height}, 0, COLOR_EDGE);
  const param_list *params = &self->params;
  bool has_charts = charts_count(self->plots);
  float above_charts = params->count && has_charts ? PADDING : 0, length = 20 + above_charts;
  for (uint32_t i = 0; i < params->count; i++) length += row_height(&params->items[i]);
  // Charts give up some of their height before the panel has to scroll.
  float full = has_charts ? charts_height(self->plots) : 0;
  float height = box.height - length >= 0.75F * full ? fminf(full, box.height - length) : full;
  widget_scroller(controls, widget_named("side", "scroller"), box, length + height,
                  &self->side_offset);
  area rest = area_inset(box, PADDING, 10);
  rest.y -= self->side_offset;
  for (uint32_t i = 0; i < params->count; i++) {
    const param *entry = &params->items[i];
    area row = area_cut_top(&rest, row_height(entry));
    row.height -= GAP;
    if (overlap(row, box))
      (entry->kind == PARAM_BOOLEAN ? switch_row : slider_row)(self, entry, row);
  }
  area rule = area_cut_top(&rest, above_charts);
  if (above_charts > 0)
    widget_fill(controls, (area){box.x, rule.y + 2, box.width, 1}, 0, COLOR_EDGE);
  rest.height = height;
  if (has_charts && overlap(rest, box)) {
    charts_draw(self->plots, &self->ui, rest, session_tick(self->live));
  }
}
