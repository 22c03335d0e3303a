#include "text.h"

#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

#include "glyphs.h"

// In ems. They do not depend on the font, so that a layout is the same on every machine.
static const double BASELINE = 0.95, TAB_WIDTH = 2;
// FreeType draws nothing smaller than a pixel to the em.
static const double SMALLEST_SIZE = 1;
// Setting a byte takes as long as painting this many pixels, even if it does not show.
static const double BYTE_COST = 64;

struct typesetter {
  batch *output;
  fonts *fonts;
  glyphs *glyphs;
};

// A place in one line.
typedef struct cursor {
  const char *next, *end;
  character current;
  double x; // of the current character, in ems
} cursor;

typesetter *typesetter_create(batch *output, coverage *shape) {
  typesetter *self = malloc(sizeof *self);
  if (!self) return NULL;
  *self = (typesetter){output, fonts_create(), glyphs_create(output, shape)};
  if (self->fonts && self->glyphs) return self;
  typesetter_destroy(self);
  return NULL;
}

void typesetter_destroy(typesetter *self) {
  if (!self) return;
  glyphs_destroy(self->glyphs);
  fonts_destroy(self->fonts);
  free(self);
}

bool text_lacks_fonts(const typesetter *self) {
  return fonts_are_missing(self->fonts);
}

static cursor line_at(const char *start, const char *end) {
  const char *newline = start < end ? memchr(start, '\n', end - start) : NULL;
  return (cursor){.next = start, .end = newline ? newline : end};
}

// Moves on to the next character. Returns false at the end of the line.
static bool advance(typesetter *self, cursor *at) {
  if (at->next >= at->end) return false;
  int32_t code_point = 0;
  ptrdiff_t used = utf8proc_iterate((const uint8_t *)at->next, at->end - at->next, &code_point);
  at->next += used > 0 ? used : 1;
  character found = fonts_find(self->fonts, used > 0 ? code_point : 0xfffd);
  at->x += at->current.advance + fonts_kerning(at->current, found);
  if (code_point == '\t') at->x = (floor(at->x / TAB_WIDTH) + 1) * TAB_WIDTH;
  at->current = found;
  return true;
}

static double line_width(typesetter *self, cursor line) {
  while (advance(self, &line)) {
  }
  return line.x + line.current.advance;
}

double text_width(typesetter *self, const char *text, size_t length) {
  double widest = 0;
  for (size_t start = 0; start < length;) {
    cursor line = line_at(text + start, text + length);
    widest = greater(widest, line_width(self, line));
    start = line.end - text + 1;
  }
  return widest;
}

static void paint_line(typesetter *self, cursor line, point location, text_style style) {
  if (!batch_spend(self->output, BYTE_COST * (double)(line.end - line.next))) return;
  if (style.alignment > 0) location.x -= style.alignment * style.size * line_width(self, line);
  double right = batch_bounds(self->output).high.x + style.size;
  while (advance(self, &line)) {
    point origin = plus(location, times((point){line.x, BASELINE}, style.size));
    if (origin.x > right) return;
    glyphs_paint(self->glyphs, line.current, origin, style.size, style.color);
  }
}

double text_paint(typesetter *self, const char *text, size_t length, point location,
                  text_style style) {
  if (!is_finite(location) || !isfinite(style.size) || style.size < SMALLEST_SIZE) {
    return location.y;
  }
  // Accents and tails can reach out of their line.
  bounds near = widened(batch_bounds(self->output), style.size);
  for (size_t start = 0; start <= length && location.y < near.high.y;) {
    cursor line = line_at(text + start, text + length);
    double bottom = location.y + RENDERER_LINE_HEIGHT * style.size;
    if (bottom > near.low.y) paint_line(self, line, location, style);
    location.y = bottom;
    start = line.end - text + 1;
  }
  return location.y;
}
