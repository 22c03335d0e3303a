// A transparent sheet in memory, for when OpenGL runs on the processor. Such a driver spends far
// more on setting up a quad than a small shape's pixels cost, so a crowd of shapes is blended here,
// and the layer is laid on the picture at once.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "target.h"

// Blending may run this far past any side without being clipped.
enum { LAYER_BORDER = 8 };

typedef struct layer {
  int width, height, stride;
  uint64_t *memory;
  uint64_t *pixels; // the top left one; premultiplied RGBA, 16 bits a channel
  void *band;       // room for some rows of the picture
} layer;

// Makes an empty layer ready, at this size. Returns false when there is no memory for it.
bool layer_prepare(layer *self, int width, int height);
void layer_release(layer *self);

// Lays the layer on a picture of its size, whose framebuffer is bound, and empties it.
void layer_lay(layer *self, const target *picture);
