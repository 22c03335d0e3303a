// Stacks the charts in a box.
#include "figure.h"

#include <math.h>

enum { FULL_WELL = 96, SMALLEST_WELL = 40, CHART_GAP = 12, NARROWEST = 160 };

static float height_with(const charts *self, float well) {
  float height = -CHART_GAP;
  for (size_t i = 0; i < self->groups.count; i++) {
    height += figure_trim(&self->groups.items[i]) + well + CHART_GAP;
  }
  return fmaxf(height, 0);
}

float charts_height(const charts *self) {
  return height_with(self, FULL_WELL);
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
  if (!self->groups.count || box.width < NARROWEST) return;
  // Hairlines are sharp only on whole pixels.
  area row = {ceilf(box.x), ceilf(box.y), floorf(box.x + box.width) - ceilf(box.x)};
  float bottom = floorf(box.y + box.height);
  float well = floorf((bottom - row.y - height_with(self, 0)) / (float)self->groups.count);
  well = fminf(fmaxf(well, SMALLEST_WELL), FULL_WELL);
  double now = time_at(self, tick);
  for (size_t i = 0; i < self->groups.count && row.y < ui->height; i++) {
    row.height = figure_trim(&self->groups.items[i]) + well;
    if (row.y + row.height > bottom) return;
    if (row.y + row.height > 0) {
      figure shown = figure_of(ui, self, i, tick, now);
      figure_draw(&shown, row);
    }
    row.y += row.height + CHART_GAP;
  }
}
