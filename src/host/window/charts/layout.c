// Shares a box among the charts. All are open if they fit. Otherwise those from the focus on are
// open as far as there is room, and the others take a line each.
#include "figure.h"

#include <math.h>
#include <stdio.h>

enum { FULL_WELL = 96, SMALL_WELL = 48, CHART_GAP = 12, LINE_HEIGHT = 20, NARROWEST = 160 };

typedef struct layout {
  size_t first, end;           // the charts that show
  size_t first_open, end_open; // those of them that have axes
  float well;                  // the height of each one's well
} layout;

static float open_height(const charts *self, size_t index, float well) {
  return figure_trim(&self->groups.items[index]) + well + CHART_GAP;
}

static float height_with(const charts *self, float well) {
  float height = 0;
  for (size_t i = 0; i < self->groups.count; i++) height += open_height(self, i, well);
  return height;
}

float charts_height(const charts *self) {
  return fmaxf(height_with(self, FULL_WELL) - CHART_GAP, 0);
}

// For more charts than have a line each: the list starts at the focus, and ends in a count.
static layout lay_out_part(const charts *self, size_t focus, float height) {
  layout plan = {focus, focus, focus, focus, SMALL_WELL};
  float room = height - LINE_HEIGHT, open = open_height(self, focus, SMALL_WELL);
  if (open <= room) room -= open, plan.end = ++plan.end_open;
  size_t lines = (size_t)fmaxf(room / LINE_HEIGHT, 0);
  for (; lines && plan.end < self->groups.count; lines--) plan.end++;
  for (; lines && plan.first; lines--) plan.first--;
  return plan;
}

static layout lay_out(const charts *self, float height) {
  size_t count = self->groups.count, focus = self->focus < count ? self->focus : count - 1;
  float well = floorf((height + CHART_GAP - height_with(self, 0)) / (float)count);
  if (well >= SMALL_WELL) return (layout){0, count, 0, count, fminf(well, FULL_WELL)};
  layout plan = {0, count, focus, focus, SMALL_WELL};
  float spare = height - (float)count * LINE_HEIGHT;
  while (plan.end_open - plan.first_open < count) {
    bool onward = plan.end_open < count;
    size_t next = onward ? plan.end_open : plan.first_open - 1;
    float extra = open_height(self, next, SMALL_WELL) - LINE_HEIGHT;
    if (extra > spare) break;
    spare -= extra;
    if (onward) plan.end_open++;
    if (!onward) plan.first_open--;
  }
  size_t open = plan.end_open - plan.first_open;
  if (open) plan.well = fminf(SMALL_WELL + floorf(spare / (float)open), FULL_WELL);
  bool could_open = open_height(self, focus, SMALL_WELL) + LINE_HEIGHT <= height;
  return open || (spare >= 0 && !could_open) ? plan : lay_out_part(self, focus, height);
}

// The time of the last point up to `tick`, so that all the axes of time end together.
static double time_at(const charts *self, int64_t tick) {
  double latest = 0;
  for (size_t i = 0; i < self->all.count; i++) {
    const series *each = self->all.items[i];
    size_t count = each->kind == SERIES_OF_X ? 0 : series_count_at(each, tick);
    if (count) latest = fmax(latest, each->samples.items[count - 1].x);
  }
  return latest;
}

void charts_draw(const charts *self, overlay *ui, area box, int64_t tick) {
  if (!self->groups.count || box.width < NARROWEST || box.height < LINE_HEIGHT) return;
  // Hairlines are sharp only on whole pixels.
  area row = {ceilf(box.x), ceilf(box.y), floorf(box.x + box.width) - ceilf(box.x)};
  layout plan = lay_out(self, floorf(box.y + box.height) - row.y);
  double now = time_at(self, tick);
  for (size_t i = plan.first; i < plan.end; i++) {
    figure shown = figure_of(ui, self, i, tick, now);
    if (i >= plan.first_open && i < plan.end_open) {
      bool after_lines = plan.first < plan.first_open;
      row.y += after_lines ? CHART_GAP / 2.0F : 0;
      row.height = open_height(self, i, plan.well) - CHART_GAP;
      figure_draw(&shown, row);
      row.y += after_lines ? CHART_GAP / 2.0F : CHART_GAP;
    } else {
      row.height = LINE_HEIGHT;
      figure_draw_line(&shown, row);
    }
    row.y += row.height;
  }
  size_t hidden = self->groups.count - (plan.end - plan.first);
  if (!hidden) return;
  char text[48];
  snprintf(text, sizeof text, "scroll for %zu more", hidden);
  overlay_text(ui, DRAW_TEXT_CENTER, (draw_point){row.x + row.width / 2, row.y + 5}, LABEL_SIZE,
               COLOR_FAINT, text);
}
