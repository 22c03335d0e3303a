// Lays out UTF-8 text: lines, alignment, tabs and kerning. Invalid bytes show as U+FFFD.
#pragma once

#include "coverage.h"

typedef struct typesetter typesetter;

typedef struct text_style {
  double size;      // the em, in device pixels
  double alignment; // the share of each line that lies left of the location
  uint32_t color;
} text_style;

typesetter *typesetter_create(batch *output, coverage *shape);
void typesetter_destroy(typesetter *self);

bool text_lacks_fonts(const typesetter *self);

// The width of the widest line, in ems.
double text_width(typesetter *self, const char *text, size_t length);

// Paints lines downwards from `location`, and returns how far down they reach, or a place below
// the surface.
double text_paint(typesetter *self, const char *text, size_t length, point location,
                  text_style style);
