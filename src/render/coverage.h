// Fills closed outlines by the non-zero rule, painting each pixel once with the area covered. Time
// grows with the outline's length inside the surface, not with its area or its crossings.
#pragma once

#include "batch.h"

typedef struct coverage coverage;

coverage *coverage_create(batch *output);
void coverage_destroy(coverage *self);

// Starts a shape that lies within `extent`. Its points are device pixels once their y is multiplied
// by `stretch`. Returns false when none of it can be painted; then nothing may be added.
bool coverage_begin(coverage *self, bounds extent, double stretch);

// Whether any of the box can show. Past the overdraw limit, nothing can.
bool coverage_touches(const coverage *self, bounds box);

// Adds a corner, which must be finite, to the open contour, or starts a contour there.
void coverage_add(coverage *self, point corner);
void coverage_close(coverage *self);

// Closes the open contour and paints the shape.
void coverage_fill(coverage *self, uint32_t color);
