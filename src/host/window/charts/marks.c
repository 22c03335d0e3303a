// Curves and bars. A curve gets a fixed number of lines, however many samples it has.
#include "figure.h"

#include <math.h>
#include <string.h>

enum {
  MOST_LINES = 4096,  // shared by the curves of a chart
  FEWEST_LINES = 600, // that a curve may have all the same
  LONGEST_GUESS = 6,  // pixels: a longer line over thinned samples could cut across a loop
};

// A line of no length is a dot.
typedef struct trace {
  draw_line lines[MOST_LINES];
  size_t count, limit; // the count goes on past the limit
  draw_point pen;
  bool down, moved; // since the pen came down
  uint32_t color;
} trace;

static void add_line(trace *self, draw_point to) {
  if (self->count < self->limit) self->lines[self->count] = (draw_line){self->pen, to, self->color};
  self->count++;
}

static void lift(trace *self) {
  if (self->down && !self->moved) add_line(self, self->pen);
  self->down = self->moved = false;
}

static void move(trace *self, draw_point to) {
  if (self->down && to.x == self->pen.x && to.y == self->pen.y) return;
  if (self->down) add_line(self, to);
  self->moved = self->down;
  self->down = true;
  self->pen = to;
}

// Infinity is at the field's edge.
static draw_point place(const figure *self, const sample *at) {
  float up = isinf(at->y) ? (float)(at->y > 0) : axis_place(&self->y, at->y);
  return (draw_point){self->field.x + 0.5F + axis_place(&self->x, at->x) * self->field.width,
                      self->field.y + 0.5F + (1 - up) * self->field.height};
}

// Draws the samples from `start` that share a column, as the lowest and the highest of them, and
// returns where they end. A gap within a column is too narrow to see.
static size_t trace_column(const figure *self, trace *out, const sample *all, size_t start,
                           size_t count, float grain) {
  long double width = (self->x.high - self->x.low) * grain / self->field.width;
  double edge = (double)(self->x.low + (floorl((all[start].x - self->x.low) / width) + 1) * width);
  size_t low = start, high = start, last = start, end = start + 1;
  for (; end < count && all[end].x < edge; end++) {
    if (!isfinite(all[end].y)) continue;
    if (all[end].y < all[low].y) low = end;
    if (all[end].y > all[high].y) high = end;
    last = end;
  }
  if (all[start].after_gap) lift(out);
  move(out, place(self, &all[low < high ? low : high]));
  move(out, place(self, &all[low < high ? high : low]));
  if (end == count || all[end].after_gap) move(out, place(self, &all[last]));
  return end;
}

static void trace_time(const figure *self, trace *out, const series *data, float grain) {
  size_t count = series_count_at(data, self->tick);
  for (size_t i = 0; i < count;) {
    bool finite = isfinite(data->samples.items[i].y);
    i = finite ? trace_column(self, out, data->samples.items, i, count, grain) : i + 1;
  }
}

static void trace_path(const figure *self, trace *out, const series *data, float grain) {
  const sample *all = data->samples.items;
  size_t count = series_count_at(data, self->tick);
  bool turns_back = series_turns_back(data, count), gap = false;
  for (size_t i = 0; i < count; i++) {
    if (!isfinite(all[i].y)) continue;
    gap = gap || all[i].after_gap;
    draw_point to = place(self, &all[i]);
    float distance = fmaxf(fabsf(to.x - out->pen.x), fabsf(to.y - out->pen.y));
    if (out->down && distance < grain && i + 1 < count) continue;
    bool guessed = turns_back && i && series_is_thinned_after(data, i - 1);
    if (gap || (guessed && distance > LONGEST_GUESS)) lift(out);
    gap = false;
    move(out, to);
  }
}

static void add_dot(const figure *self, draw_kind kind, draw_disc dot) {
  draw_disc *room =
      draw_list_add(&self->ui->writer, (draw_command){.kind = kind, .count = 1, .size = 1});
  if (room) *room = dot;
}

// Infinities are rings on the edge, and the present value is a dot.
static void draw_dots(const figure *self, const series *data, uint32_t color) {
  const sample *all = data->samples.items;
  size_t count = series_count_at(data, self->tick), rings = 0;
  float last_x[2] = {-INFINITY, -INFINITY};
  for (size_t i = 0; i < count && rings < 64; i++) {
    if (!isinf(all[i].y)) continue;
    draw_point at = place(self, &all[i]);
    if (fabsf(at.x - last_x[all[i].y > 0]) < 7) continue;
    last_x[all[i].y > 0] = at.x;
    add_dot(self, DRAW_RINGS, (draw_disc){at, 2, color});
    rings++;
  }
  if (!count || !isfinite(all[count - 1].y)) return;
  add_dot(self, DRAW_DISCS, (draw_disc){place(self, &all[count - 1]), 2.5F, color});
}

static void draw_curve(const figure *self, const series *data, uint32_t color) {
  trace out = {.limit = MOST_LINES / self->count, .color = color};
  if (out.limit < FEWEST_LINES) out.limit = FEWEST_LINES;
  for (int grain = 1; grain == 1 || out.count > out.limit; grain *= 2) {
    out.count = 0;
    (self->kind == SERIES_OF_TIME ? trace_time : trace_path)(self, &out, data, (float)grain);
    lift(&out);
  }
  draw_command command = {.kind = DRAW_LINES, .count = (uint32_t)out.count, .size = 1.5F};
  draw_line *room = out.count ? draw_list_add(&self->ui->writer, command) : NULL;
  if (room) memcpy(room, out.lines, out.count * sizeof *room);
  draw_dots(self, data, color);
}

// A bin that is not empty always shows.
static void draw_bars(const figure *self) {
  area field = self->field;
  float pitch = field.width / (float)self->bins->bin_count, gap = pitch >= 4 ? 1 : 0;
  for (uint32_t i = 0; i < self->bins->bin_count; i++) {
    if (!self->bins->counts[i]) continue;
    float share = fminf(axis_place(&self->y, self->bins->counts[i]), 1);
    float height = fmaxf(roundf(share * field.height), 1);
    float left = roundf(field.x + (float)i * pitch),
          right = roundf(field.x + (float)(i + 1) * pitch);
    area bar = {left + gap, field.y + field.height - height, fmaxf(right - left - gap, 1), height};
    overlay_box(self->ui, bar, 0, figure_color(self, 0));
  }
}

void marks_draw(const figure *self) {
  if (self->bins) {
    draw_bars(self);
    return;
  }
  // The first curves are those in the legend, so they go on top.
  for (size_t i = self->count < MOST_CURVES ? self->count : MOST_CURVES; i--;) {
    draw_curve(self, self->members[i], figure_color(self, i));
  }
}
