// A chart's ranges, grid and labels.
#include "figure.h"

#include <math.h>
#include <stdio.h>

#define COLOR_GRID 0x1affffffU
#define COLOR_ZERO 0x47ffffffU
#define ROUNDING 1e-12 // a range this small beside its values is only rounding

enum { GUTTER = 36, X_LABELS_HEIGHT = 18, Y_TICK_SPACING = 17, INSET = 5 };

// Light enough for a dark panel; neighbours differ in lightness as well as in hue.
static const uint32_t palette[] = {0xfff7b35aU, 0xff4da6ffU, 0xffa0d95fU, 0xff9b7affU,
                                   0xffff9db8U, 0xff6be0f0U, 0xffe8e070U, 0xffb0bcc9U};

uint32_t figure_color(const figure *self, size_t member) {
  if (self->members[member]->color) return self->members[member]->color;
  return palette[(self->first_color + member) % (sizeof palette / sizeof *palette)];
}

static void find_curve_ranges(figure *self, double now) {
  double left = INFINITY, right = -INFINITY, low = INFINITY, high = -INFINITY;
  bool from_start = false, whole = true;
  for (size_t member = 0; member < self->count && member < MOST_CURVES; member++) {
    const sample *all = self->members[member]->samples.items;
    from_start = from_start || all->tick <= 1;
    for (size_t i = series_count_at(self->members[member], self->tick); i--;) {
      if (all[i].x < left) left = all[i].x;
      if (all[i].x > right) right = all[i].x;
      if (!isfinite(all[i].y)) continue;
      if (all[i].y < low) low = all[i].y;
      if (all[i].y > high) high = all[i].y;
      whole = whole && all[i].y == floor(all[i].y);
    }
  }
  self->empty = low > high;
  // Magnified, rounding would make a conserved quantity look wild.
  bool counts = whole && fabs(high) <= 0x1p53;
  if (!self->empty && !counts && high - low < ROUNDING * fabs(high)) low = high;
  bool of_time = self->kind == SERIES_OF_TIME;
  if (of_time && from_start) left = fmin(left, 0);
  if (of_time) right = fmax(right, now);
  if (of_time && right == 0) right = 1;
  self->x_range = (axis_wish){left, right, .widen = !of_time};
  self->y_range = (axis_wish){low, high, .widen = true};
}

static void find_histogram_ranges(figure *self) {
  size_t count = series_count_at(self->members[0], self->tick);
  const histogram *bins = count ? &self->members[0]->pictures.items[count - 1] : NULL;
  self->bins = bins;
  self->empty = !bins || !bins->bin_count;
  if (self->empty) return;
  // A bar that stands for one whole number is centred on it.
  long double first = bins->first - (bins->whole && bins->width == 1 ? 0.5L : 0);
  self->x_range = (axis_wish){first * bins->width, (first + bins->bin_count) * bins->width,
                              .whole = bins->whole};
  self->y_range = (axis_wish){0, fmax(bins->top, 1), .widen = true, .whole = true};
}

figure figure_of(overlay *ui, const charts *store, size_t index, int64_t tick, double now) {
  const chart *group = &store->groups.items[index];
  figure self = {ui,
                 group->members.items,
                 group->members.count,
                 group->members.items[0]->kind,
                 tick,
                 group->members.count > 1 ? 0 : index};
  if (self.kind == SERIES_OF_HISTOGRAMS) {
    find_histogram_ranges(&self);
  } else {
    find_curve_ranges(&self, now);
  }
  return self;
}

float figure_trim(const chart *group) {
  return legend_height(group->members.items[0], group->members.count) + X_LABELS_HEIGHT;
}

static float widest_label(const figure *self, const axis *ruled) {
  float widest = 0;
  for (int i = 0; i < ruled->count; i++) {
    widest = fmaxf(widest, figure_text_width(self, ruled->ticks[i].label, LABEL_SIZE));
  }
  return widest;
}

// Takes fewer ticks until their labels have room.
static void choose_x_axis(figure *self) {
  for (self->x_range.intervals = 6; self->x_range.intervals >= 2; self->x_range.intervals--) {
    self->x = axis_choose(self->x_range);
    float spacing = (self->x.ticks[1].place - self->x.ticks[0].place) * self->field.width;
    if (self->x.count < 2 || spacing >= widest_label(self, &self->x) * 1.5F + INSET) return;
  }
}

static void draw_y_axis(const figure *self, area well) {
  for (int i = 0; i < self->y.count; i++) {
    const axis_tick *tick = &self->y.ticks[i];
    float y = roundf(self->field.y + (1 - tick->place) * self->field.height);
    bool is_zero = tick->label[0] == '0' && !tick->label[1] && !*self->y.offset;
    overlay_box(self->ui, (area){well.x, y, well.width, 1}, 0, is_zero ? COLOR_ZERO : COLOR_GRID);
    overlay_text(self->ui, DRAW_TEXT_RIGHT, (draw_point){well.x - 5, y - 5}, LABEL_SIZE,
                 COLOR_FAINT, tick->label);
  }
}

// A label at an end moves in to stay under the well, and is left out if it then meets another.
static void draw_x_axis(const figure *self, area well) {
  float free_from = -INFINITY;
  for (int i = 0; i < self->x.count; i++) {
    const axis_tick *tick = &self->x.ticks[i];
    float x = roundf(self->field.x + tick->place * self->field.width);
    if (!self->bins) overlay_box(self->ui, (area){x, well.y, 1, well.height}, 0, COLOR_GRID);
    overlay_box(self->ui, (area){x, well.y + well.height, 1, 3}, 0, COLOR_ZERO);
    char text[NUMBER_SIZE + 2];
    bool has_unit = self->kind == SERIES_OF_TIME && i == self->x.count - 1;
    snprintf(text, sizeof text, "%s%s", tick->label, has_unit ? " s" : "");
    float width = figure_text_width(self, text, LABEL_SIZE);
    float left = fminf(fmaxf(x + 0.5F - width / 2, well.x - INSET), well.x + well.width - width);
    if (left < free_from || width > well.width) continue;
    overlay_text(self->ui, DRAW_TEXT_LEFT, (draw_point){left, well.y + well.height + 5}, LABEL_SIZE,
                 COLOR_FAINT, text);
    free_from = left + width + INSET;
  }
}

// What an axis's labels leave out goes on a tag in its corner of the well.
static void draw_offset(const figure *self, area well, const axis *ruled) {
  float width = figure_text_width(self, ruled->offset, LABEL_SIZE) + 8;
  if (!*ruled->offset || width > well.width) return;
  area tag = {well.x + 1, well.y + 1, width, 14};
  if (ruled == &self->x) {
    tag.x = well.x + well.width - width - 1;
    tag.y = well.y + well.height - 15;
  }
  overlay_box(self->ui, tag, 3, (COLOR_WELL & 0xffffffU) | 0xa8000000U);
  overlay_text(self->ui, DRAW_TEXT_LEFT, (draw_point){tag.x + 4, tag.y + 1}, LABEL_SIZE, COLOR_TEXT,
               ruled->offset);
}

static area inset(area box, float margin) {
  return (area){box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin};
}

void figure_draw(figure *self, area box) {
  float legend = legend_height(self->members[0], self->count), gutter = GUTTER;
  float height = box.height - legend - X_LABELS_HEIGHT;
  if (!self->empty) {
    self->y_range.intervals = (int)fminf(fmaxf((height - 2 * INSET) / Y_TICK_SPACING, 2), 5);
    self->y = axis_choose(self->y_range);
    gutter = fmaxf(gutter, ceilf(widest_label(self, &self->y)) + 5);
  }
  legend_draw(self, box);
  area well = {box.x + gutter, box.y + legend, box.width - gutter, height};
  overlay_box(self->ui, well, 4, COLOR_WELL);
  if (self->empty) {
    overlay_text(self->ui, DRAW_TEXT_CENTER,
                 (draw_point){well.x + well.width / 2, well.y + height / 2 - 6}, LABEL_SIZE,
                 COLOR_FAINT, "nothing to draw");
    return;
  }
  self->field = inset(well, INSET);
  choose_x_axis(self);
  draw_y_axis(self, well);
  draw_x_axis(self, well);
  marks_draw(self);
  draw_offset(self, well, &self->y);
  draw_offset(self, well, &self->x);
}
