// Gathers boxes, round shapes and masks, in painting order, into few draw calls of one program.
// Everything is in device pixels from the top left, and must lie within some thousands of pixels of
// the surface, where floats are still exact enough.
#pragma once

#include "geometry.h"
#include "renderer.h"

typedef struct batch batch;

// The part of the bound framebuffer that is drawn on.
typedef struct surface {
  int left, bottom, width, height; // as glViewport takes them
  bool is_window;                  // a window's first row is its bottom one
} surface;

// Masks live in an atlas of two parts, each emptied when it is full.
typedef enum atlas_part { ATLAS_GLYPHS, ATLAS_TILES, ATLAS_PART_COUNT } atlas_part;
enum { MASK_SIZE_LIMIT = 512 };

// A block of coverage bytes in the atlas.
typedef struct mask {
  uint16_t x, y, width, height;
} mask;

// A smaller circle curves too much within a pixel to be a round shape.
enum { SMALLEST_ROUND_RADIUS = 1 };

// The side of the square that stands for such a disc, having its area.
static inline double square_side(double radius) {
  return radius * sqrt(M_PI);
}

// A round shape's edge counts as straight within each pixel, which adds pi / 12 to a circle's area.
// This radius takes that back.
static inline double tangent_radius(double radius) {
  return sqrt(radius * radius - 1.0 / 12);
}

batch *batch_create(void);
void batch_destroy(batch *self);

// Returns false when the driver rejects the program.
bool batch_begin(batch *self, surface where);
void batch_flush(batch *self);
bounds batch_bounds(const batch *self);
// Whether OpenGL runs on the processor, where every quad and every pixel is dear.
bool batch_is_software(const batch *self);

// Counts work, in pixels painted, towards RENDERER_OVERDRAW_LIMIT. Returns false past the limit,
// where shapes are dropped until the next batch_begin.
bool batch_spend(batch *self, double pixels);

// Clips the box itself, so it may be of any size.
void batch_add_box(batch *self, bounds box, uint32_t color);
// A box that lies along the unit vector `axis`.
void batch_add_bar(batch *self, point centre, point axis, point half_size, uint32_t color);
// All that is between `inner` and `outer` from a segment. With no hole, `inner` is `-outer`.
void batch_add_round(batch *self, point centre, point axis, double half_length, double inner,
                     double outer, uint32_t color);
void batch_add_mask(batch *self, int left, int top, mask source, uint32_t color);

// Covers `share` of the whole surface with the opaque form of a colour.
void batch_cover(batch *self, uint32_t color, float share);

// Copies coverage into the atlas. The mask lasts until its part's generation changes.
mask batch_store_mask(batch *self, atlas_part which, const unsigned char *rows, int stride,
                      int width, int height);
uint64_t batch_generation(const batch *self, atlas_part part);
