// Paints single glyphs: small ones from images kept in the atlas, large ones from their outlines.
#pragma once

#include "coverage.h"
#include "fonts.h"

typedef struct glyphs glyphs;

glyphs *glyphs_create(batch *output, coverage *shape);
void glyphs_destroy(glyphs *self);

// `origin` is on the baseline, and `size` is the em, both in device pixels.
void glyphs_paint(glyphs *self, character which, point origin, double size, uint32_t color);
