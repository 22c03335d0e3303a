// One chart as of one tick, and the parts that draw it.
#pragma once

#include "axis.h"
#include "store.h"

enum {
  MOST_CURVES = 32, // drawn in one chart
  NAME_SIZE = 12,   // of text
  LABEL_SIZE = 10,
  TITLE_HEIGHT = 22,
  LEGEND_LINE = 16,
};

typedef struct figure {
  overlay *ui;
  series *const *members;
  size_t count; // of members
  series_kind kind;
  int64_t tick;
  size_t first_color;
  const histogram *bins; // NULL unless it is a histogram with something to show
  axis_wish x_range, y_range;
  bool empty; // there is nothing finite to draw
  axis x, y;
  area field; // where the data goes
} figure;

// ---- figure.c

// `now` is where an axis of time ends.
figure figure_of(overlay *ui, const charts *store, size_t index, int64_t tick, double now);
uint32_t figure_color(const figure *self, size_t member);

// The height of all but the field.
float figure_trim(const chart *group);

void figure_draw(figure *self, area box);

// ---- marks.c

// The curves or the bars, in the field.
void marks_draw(const figure *self);

// ---- legend.c

float legend_height(const series *first, size_t count);
void legend_draw(const figure *self, area box);

float figure_text_width(const figure *self, const char *text, float size);
