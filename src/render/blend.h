// Blends shapes into a layer, with the coverage that the batch's shader and coverage.c give them.
#pragma once

#include "layer.h"
#include "quad.h"

// In device pixels, but for the corners.
enum { BLEND_RADIUS_LIMIT = 48, BLEND_POLYGON_SIDE_LIMIT = 64, BLEND_CORNER_LIMIT = 8 };

// The atlas must have a spare row after its last.
void blend_shape(const layer *sheet, const quad *item, const unsigned char *atlas);

// Fills a polygon by the non-zero rule. Its corners are finite, and `extent` is their bounds.
void blend_polygon(const layer *sheet, const point *corners, int count, bounds extent,
                   uint32_t color);

// The discs may hold any bits. It stops before one that is wider than `largest_radius`, which is at
// most BLEND_RADIUS_LIMIT, and returns how many it passed. Their area is taken from `allowance`,
// and none is painted once that is negative.
size_t blend_discs(const layer *sheet, const draw_disc *discs, size_t count, placement where,
                   float largest_radius, double *allowance);
