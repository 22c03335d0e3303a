// A chart's title, and the names and present values of its series.
#include "figure.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_LINES = 4, // of a legend; more series than that take two columns
  ENTRY_SIZE = 11,
  SWATCH_WIDTH = 14,
  COLUMN_GAP = 14,
  STALE_TICKS = 60, // an older value is greyed
  VALUE_SIZE = 2 * NUMBER_SIZE,
};

float figure_text_width(const figure *self, const char *text, float size) {
  return renderer_text_width(self->ui->renderer, text, strlen(text), size);
}

// The length of the longest start of `text`, in whole characters, that is no wider than `width`.
static size_t fitting_length(const figure *self, const char *text, float size, float width) {
  size_t fitting = 0;
  for (size_t end = 1; text[end - 1]; end++) {
    if ((text[end] & 0xc0) == 0x80) continue;
    if (renderer_text_width(self->ui->renderer, text, end, size) > width) break;
    fitting = end;
  }
  return fitting;
}

// Names often differ only at their ends, so a long one loses its middle.
static char *shortened(const figure *self, const char *text, float size, float width) {
  const char *tail = text + strlen(text);
  for (int characters = 0; characters < 3 && tail > text;) characters += (*--tail & 0xc0) != 0x80;
  if (figure_text_width(self, tail, size) > width / 2) tail = "";
  width -= figure_text_width(self, "…", size) + figure_text_width(self, tail, size) + 1;
  if (width < 0) return format("%s", "");
  return format("%.*s…%s", (int)fitting_length(self, text, size, width), text, tail);
}

static void draw_name(const figure *self, area box, float size, uint32_t color, const char *name) {
  char *text = printable(name, strlen(name));
  for (char *blank = text; (blank = strpbrk(blank, "\n\t"));) *blank = ' ';
  if (figure_text_width(self, text, size) > box.width) {
    char *whole = text;
    text = shortened(self, whole, size, box.width);
    free(whole);
  }
  overlay_text(self->ui, DRAW_TEXT_LEFT, (draw_point){box.x, box.y}, size, color, text);
  free(text);
}

static void write_total(char *text, const histogram *bins, bool brief) {
  uint64_t total = 0;
  for (size_t i = 0; i < bins->bin_count; i++) total += bins->counts[i];
  int length = snprintf(text, VALUE_SIZE, "n = %" PRIu64, total);
  if (brief || !bins->skipped) return;
  snprintf(text + length, VALUE_SIZE - length, ", %" PRIu32 " left out", bins->skipped);
}

// Draws a series' value at the right of `box`, in two thirds of it at most, and returns its width.
static float draw_value(const figure *self, const series *data, area box, float size) {
  size_t count = series_count_at(data, self->tick);
  if (!count) return 0;
  const sample *present = &data->samples.items[count - 1];
  bool guessed = present->tick < self->tick && series_is_thinned_after(data, count - 1);
  int wanted = (int)fmin(fmax(self->y.digits + 1, 5), 17);
  for (int digits = wanted; digits >= 1; digits--) {
    char value[VALUE_SIZE], text[VALUE_SIZE + 8];
    if (self->bins) write_total(value, self->bins, digits < wanted);
    if (!self->bins) number_text(value, present->y, digits);
    snprintf(text, sizeof text, "%s%s", guessed ? "≈ " : "", value);
    float width = figure_text_width(self, text, size);
    if (width > box.width * 2 / 3) continue;
    bool faint = guessed || self->bins || self->tick - present->tick > STALE_TICKS;
    overlay_text(self->ui, DRAW_TEXT_RIGHT, (draw_point){box.x + box.width, box.y}, size,
                 faint ? COLOR_FAINT : COLOR_TEXT, text);
    return width;
  }
  return 0;
}

static void draw_entry(const figure *self, size_t member, area box, float size, uint32_t color) {
  overlay_box(self->ui, (area){box.x, box.y + roundf(size * 0.6F) - 4, 8, 8}, 2,
              figure_color(self, member));
  box.x += SWATCH_WIDTH, box.width -= SWATCH_WIDTH;
  box.width -= draw_value(self, self->members[member], box, size) + 6;
  draw_name(self, box, size, color, self->members[member]->name);
}

// One series in a chart of its own name needs only the title's line.
static size_t line_count(const series *first, size_t count) {
  if (count == 1 && (!*first->chart || strcmp(first->name, first->chart) == 0)) return 0;
  size_t lines = count > MOST_LINES ? (count + 1) / 2 : count;
  return lines < MOST_LINES ? lines : MOST_LINES;
}

float legend_height(const series *first, size_t count) {
  size_t lines = line_count(first, count);
  return (float)(TITLE_HEIGHT + lines * LEGEND_LINE + (lines ? 2 : 0));
}

static void draw_title(const figure *self, area box) {
  char note[VALUE_SIZE];
  if (self->count > MOST_CURVES) {
    snprintf(note, sizeof note, "%d of %zu", MOST_CURVES, self->count);
    overlay_text(self->ui, DRAW_TEXT_RIGHT, (draw_point){box.x + box.width, box.y + 1}, ENTRY_SIZE,
                 COLOR_FAINT, note);
    box.width -= figure_text_width(self, note, ENTRY_SIZE) + 6;
  }
  draw_name(self, box, NAME_SIZE, COLOR_TEXT, self->members[0]->chart);
}

void legend_draw(const figure *self, area box) {
  size_t lines = line_count(self->members[0], self->count);
  if (!lines) {
    draw_entry(self, 0, box, NAME_SIZE, COLOR_TEXT);
    return;
  }
  draw_title(self, box);
  size_t columns = self->count > lines ? 2 : 1, cells = lines * columns;
  float width = floorf((box.width + COLUMN_GAP) / (float)columns) - COLUMN_GAP;
  for (size_t i = 0; i < cells && i < self->count; i++) {
    size_t column = i / lines, line = i % lines;
    area cell = {box.x + (float)column * (width + COLUMN_GAP),
                 box.y + (float)(TITLE_HEIGHT - 3 + line * LEGEND_LINE), width};
    if (i + 1 < cells || self->count == cells) {
      draw_entry(self, i, cell, ENTRY_SIZE, COLOR_FAINT);
      continue;
    }
    char more[VALUE_SIZE];
    snprintf(more, sizeof more, "and %zu more", self->count - i);
    draw_name(self, cell, ENTRY_SIZE, COLOR_FAINT, more);
  }
}
