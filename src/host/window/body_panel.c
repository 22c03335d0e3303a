// The fields of the body on which the pointer has come to rest.
#include "inspect.h"
#include "panels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REST_SECONDS 0.35
#define ROW 17.0F
#define WIDEST_NAME 130.0F
#define WIDEST_VALUE 240.0F
#define DISTANCE 22.0F // from the pointer

enum { MOST_FIELDS = 40, TICKS_TO_ANSWER = 3 };

// A parked pointer would flash up every body that passed, so it asks only until it finds none.
static bool is_hovering(app *self, double now) {
  hover *pointed = &self->pointed;
  bool is_free = !self->scene_buttons && !self->panning && !self->controls.held;
  if (self->hides_panels || self->shows_help || !is_free ||
      !area_contains(self->parts.stage, self->controls.pointer) ||
      now < pointed->moved_at + REST_SECONDS) {
    pointed->ticks = 0;
    return false;
  }
  if (self->live->paused || session_inspection(self->live)->text[0]) pointed->ticks = 0;
  return pointed->ticks < TICKS_TO_ANSWER;
}

void body_panel_follow_pointer(app *self, double now) {
  inspection_request request = {.arrows = self->shows_arrows, .timing = self->shows_timing};
  request.hovering = self->pointed.asked = is_hovering(self, now);
  if (request.hovering) {
    double x, y;
    zoom_locate(self, self->controls.pointer, &x, &y);
    request.x = (float)x, request.y = (float)y;
  }
  if (request.arrows || request.hovering) request.zoom = self->view.zoom * zoom_fit(self);
  session_inspect(self->live, request);
}

typedef struct sheet {
  const char *title, *names[MOST_FIELDS], *values[MOST_FIELDS];
  int count;
  float name_width, width;
} sheet;

// Cuts `text` up in place.
static sheet read_sheet(widgets *controls, char *text, int most) {
  sheet fields = {.title = strsep(&text, "\n")};
  float value_width = 0;
  while (text && *text && fields.count < most) {
    char *value = strsep(&text, "\n"), *name = strsep(&value, "\t");
    if (!value) continue;
    fields.names[fields.count] = name, fields.values[fields.count++] = value;
    fields.name_width = fmaxf(fields.name_width, widget_text_width(controls, TEXT_SIZE, name));
    value_width = fmaxf(value_width, widget_text_width(controls, TEXT_SIZE, value));
  }
  if (text && *text && fields.count) {
    fields.names[fields.count - 1] = "…", fields.values[fields.count - 1] = "";
  }
  fields.name_width = fminf(fields.name_width, WIDEST_NAME) + 14;
  // In steps, so that the card does not tremble as the numbers change.
  value_width =
      fmaxf(value_width, widget_text_width(controls, 13, fields.title) - fields.name_width);
  fields.width = fields.name_width + fminf(ceilf(value_width / 40) * 40, WIDEST_VALUE);
  return fields;
}

void body_panel_draw(app *self, area room) {
  const char *answer = session_inspection(self->live)->text;
  if (!self->pointed.asked || !answer[0]) return;
  widgets *controls = &self->controls;
  char *text = printable(answer, strlen(answer));
  sheet fields = read_sheet(controls, text, (int)fminf(MOST_FIELDS, (room.height - 46) / ROW));
  area card = {controls->pointer.x + DISTANCE, 0, fminf(fields.width + 24, room.width - 8),
               (float)fields.count * ROW + 38};
  if (card.x + card.width > room.width - 4) card.x = fmaxf(4, card.x - 2 * DISTANCE - card.width);
  card.y = fmaxf(4, fminf(controls->pointer.y + DISTANCE / 2, room.height - card.height - 4));
  widget_card(controls, card);
  area rest = area_inset(card, 12, 8);
  widget_label(controls, area_cut_top(&rest, 22), DRAW_TEXT_LEFT, 13, COLOR_ACCENT, fields.title);
  for (int i = 0; i < fields.count; i++) {
    area row = area_cut_top(&rest, ROW), name = area_cut_left(&row, fields.name_width);
    name.width -= 10;
    widget_label(controls, name, DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_FAINT, fields.names[i]);
    widget_label(controls, row, DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_TEXT, fields.values[i]);
  }
  free(text);
}
