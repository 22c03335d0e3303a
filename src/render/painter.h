// Paints draw lists on the bound framebuffer, choosing for each item the quickest way that is
// exact. This is where items stop being trusted: what is not finite, or has no size, is left out.
#pragma once

#include "batch.h"

typedef struct painter painter;

painter *painter_create(void);
void painter_destroy(painter *self);

// Starts painting, at `scale` device pixels to the logical one. Returns NULL, or why it cannot.
const char *painter_begin(painter *self, surface where, point scale, camera view);
// Covers `share` of all that is there with the opaque form of a colour.
void painter_cover(painter *self, uint32_t color, float share);
void painter_paint(painter *self, const draw_command *command, const void *items);
// Returns NULL, or why some commands were left out.
const char *painter_end(painter *self);

bool painter_lacks_fonts(const painter *self);

// In ems.
double painter_text_width(painter *self, const char *text, size_t length);
