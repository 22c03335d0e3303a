// The contours of circles and of wide lines, added to a shape that is being filled.
#pragma once

#include "coverage.h"

// How many half widths a loop's corner may stick out; a sharper one is rounded.
enum { MITER_LIMIT = 4 };

// A hole winds the other way.
void outline_circle(coverage *shape, point centre, double radius, bool is_hole);

// An open line has round ends and joints, a closed one pointed corners. There must be at least one
// point, and no point may equal the next.
void outline_stroke(coverage *shape, const point *points, size_t count, double half_width,
                    bool is_closed);
