// Textures, and framebuffers that draw into one. Their first row is the picture's top row.
#pragma once

#include <stdbool.h>

typedef struct target {
  unsigned framebuffer, texture, format;
  int width, height;
} target;

// Makes and binds a texture of undefined contents, to be read texel by texel.
unsigned texture_create(unsigned format, int width, int height);

// Gives the target, which may be all zeros, this size and format, and stretches its picture over
// it. Returns false, with the target unchanged, when the driver has no room.
bool target_reshape(target *self, unsigned format, int width, int height);

// Likewise, but fills it with these RGBA pixels.
bool target_load(target *self, const unsigned char *pixels, int width, int height);
void target_release(target *self);

// Stretches the picture over a rectangle of another framebuffer, given by the corners at which its
// top left and bottom right land.
void target_copy(const target *self, unsigned framebuffer, int left, int top, int right,
                 int bottom);
