// Gathers boxes, round shapes and masks, in painting order, into few draw calls of one program.
// With a software driver, a crowd of them goes to a layer instead.
// Everything is in device pixels from the top left, and must lie within some thousands of pixels of
// the surface, where floats are still exact enough.
#pragma once

#include "quad.h"
#include "renderer.h"
#include "target.h"

typedef struct batch batch;

// The part of the bound framebuffer that is drawn on.
typedef struct surface {
  int left, bottom, width, height; // as glViewport takes them
  bool is_window;                  // a window's first row is its bottom one
  const target *picture;           // if the surface is the whole of one
} surface;

// Masks live in an atlas of two parts, each emptied when it is full.
typedef enum atlas_part { ATLAS_GLYPHS, ATLAS_TILES, ATLAS_PART_COUNT } atlas_part;
enum { MASK_SIZE_LIMIT = 512 };

// A block of coverage bytes in the atlas.
typedef struct mask {
  uint16_t x, y, width, height;
} mask;

batch *batch_create(void);
void batch_destroy(batch *self);

// Returns NULL, or why the driver rejects the program.
const char *batch_begin(batch *self, surface where);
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

// These two are short cuts that only a layer offers; the caller paints what they leave.
// The discs may hold any bits. Returns how many were passed before one wider than `largest_radius`.
size_t batch_try_discs(batch *self, const draw_disc *discs, size_t count, placement where,
                       double largest_radius);
// `extent` is the bounds of the corners. Returns whether the polygon was taken.
bool batch_try_polygon(batch *self, const point *corners, size_t count, bounds extent,
                       uint32_t color);

// Covers `share` of the whole surface with the opaque form of a colour.
void batch_cover(batch *self, uint32_t color, float share);

// Copies coverage into the atlas. The mask lasts until its part's generation changes.
mask batch_store_mask(batch *self, atlas_part which, const unsigned char *rows, int stride,
                      int width, int height);
uint64_t batch_generation(const batch *self, atlas_part part);
