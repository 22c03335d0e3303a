// Finds the glyph for a character: in the system's sans-serif face, or else in the nearest face
// that has it. No font is opened before the first character is asked for.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ft2build.h>
#include FT_FREETYPE_H

typedef struct fonts fonts;

typedef struct character {
  FT_Face face; // NULL when there is nothing to draw, or no font to draw it with
  uint32_t glyph;
  float advance; // in ems
} character;

fonts *fonts_create(void);
void fonts_destroy(fonts *self);

character fonts_find(fonts *self, int32_t code_point);

// Whether a character was wanted, and there was no font at all.
bool fonts_are_missing(const fonts *self);

// What to add to the first character's advance, in ems.
double fonts_kerning(character first, character second);
