// The list of keys: in one column or two, shrunk to fit a small window.
#include "actions.h"
#include "panels.h"

#include <math.h>

#define FULL_SIZE 13.0F

// In ems.
#define ROW 1.85F
#define KEYS_WIDTH 7.2F
#define COLUMN_WIDTH 21.0F
#define PADDING 1.4F

enum { HEADINGS = 3, LEFT_ROWS = ACTION_ZOOM_IN + 2 };
_Static_assert(ACTION_COUNT + HEADINGS <= 2 * LEFT_ROWS,
               "the second column must not be the longer");

static void group(app *self, area *rest, float size, const char *heading, action_name first,
                  action_name end) {
  widgets *controls = &self->controls;
  widget_label(controls, area_cut_top(rest, ROW * size), DRAW_TEXT_LEFT, size, COLOR_ACCENT,
               heading);
  for (action_name name = first; name < end; name++) {
    bool allowed = action_is_allowed(self, name);
    area row = area_cut_top(rest, ROW * size), cap = area_cut_left(&row, KEYS_WIDTH * size);
    cap.width = widget_text_width(controls, size * 0.9F, ACTIONS[name].keys) + size * 0.9F;
    widget_fill(controls, area_inset(cap, 0, size * 0.17F), size * 0.3F, COLOR_EDGE);
    uint32_t color = allowed ? COLOR_TEXT : COLOR_DISABLED;
    widget_label(controls, cap, DRAW_TEXT_CENTER, size * 0.9F, color, ACTIONS[name].keys);
    widget_label(controls, row, DRAW_TEXT_LEFT, size, color, ACTIONS[name].meaning);
  }
}

static draw_point extent(int columns) {
  float rows = (float)(columns == 1 ? ACTION_COUNT + HEADINGS : LEFT_ROWS) + 1.2F;
  return (draw_point){COLUMN_WIDTH * (float)columns + 2 * PADDING, rows * ROW + 1.4F * PADDING};
}

static float fitting_size(area room, int columns) {
  return fminf(FULL_SIZE, fminf(room.width / extent(columns).x, room.height / extent(columns).y));
}

void help_panel_draw(app *self, area room) {
  // It spreads over the side panel before it shrinks.
  room.width = fminf(fmaxf(room.width, extent(2).x * FULL_SIZE + 12), self->ui.width);
  room = area_inset(room, 6, 6);
  int columns = fitting_size(room, 2) >= fitting_size(room, 1) ? 2 : 1;
  float size = fitting_size(room, columns);
  if (size < 1) return;
  area card = area_inset(room, (room.width - extent(columns).x * size) / 2,
                         (room.height - extent(columns).y * size) / 2);
  widget_card(&self->controls, card);
  area inner = area_inset(card, PADDING * size, 0.7F * PADDING * size), rest = inner;
  rest.width = COLUMN_WIDTH * size;
  group(self, &rest, size, "Time", ACTION_PAUSE, ACTION_SAVE_PICTURE);
  group(self, &rest, size, "Save", ACTION_SAVE_PICTURE, ACTION_ZOOM_IN);
  if (columns == 2) rest.x += rest.width, rest.y = inner.y;
  group(self, &rest, size, "View", ACTION_ZOOM_IN, ACTION_COUNT);
  area_cut_top(&inner, inner.height - ROW * size);
  widget_label(&self->controls, inner, DRAW_TEXT_LEFT, size * 0.9F, COLOR_FAINT,
               "All plain keys belong to the scene.");
}
