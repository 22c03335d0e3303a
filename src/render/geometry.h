// Points and boxes in doubles. Shapes are clipped in these before they become floats, so one that
// reaches far outside the window stays exact inside it.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "draw_list.h"

typedef struct point {
  double x, y;
} point;

typedef struct bounds {
  point low, high;
} bounds;

// Takes a draw list's points to device pixels.
typedef struct placement {
  point scale, shift;
} placement;

// Unlike fmin and fmax, these are single instructions. They give `b` when either is NaN.
static inline double lesser(double a, double b) {
  return a < b ? a : b;
}

static inline double greater(double a, double b) {
  return a > b ? a : b;
}

// NaN becomes `low`.
static inline double clamp(double value, double low, double high) {
  return lesser(greater(value, low), high);
}

static inline point place(placement where, draw_point p) {
  return (point){p.x * where.scale.x + where.shift.x, p.y * where.scale.y + where.shift.y};
}

static inline bool is_finite(point p) {
  return isfinite(p.x) && isfinite(p.y);
}

static inline point plus(point a, point b) {
  return (point){a.x + b.x, a.y + b.y};
}

static inline point minus(point a, point b) {
  return (point){a.x - b.x, a.y - b.y};
}

static inline point times(point p, double factor) {
  return (point){p.x * factor, p.y * factor};
}

static inline point along(point start, point direction, double distance) {
  return plus(start, times(direction, distance));
}

static inline double dot(point a, point b) {
  return a.x * b.x + a.y * b.y;
}

static inline double magnitude(point p) {
  return sqrt(dot(p, p));
}

static inline point transposed(point p) {
  return (point){p.y, p.x};
}

static inline bounds including(bounds box, point p) {
  return (bounds){{lesser(box.low.x, p.x), lesser(box.low.y, p.y)},
                  {greater(box.high.x, p.x), greater(box.high.y, p.y)}};
}

static inline bounds spanning(point a, point b) {
  return including((bounds){a, a}, b);
}

static inline bounds widened(bounds box, double margin) {
  return (bounds){{box.low.x - margin, box.low.y - margin},
                  {box.high.x + margin, box.high.y + margin}};
}

static inline bool overlaps(bounds a, bounds b) {
  return a.low.x < b.high.x && a.high.x > b.low.x && a.low.y < b.high.y && a.high.y > b.low.y;
}

static inline point nearest_inside(bounds box, point p) {
  return (point){clamp(p.x, box.low.x, box.high.x), clamp(p.y, box.low.y, box.high.y)};
}

// Where a segment crosses `x`. It measures from the nearer end, as the other may be too far away to
// tell pixels apart.
static inline point crossing_x(point a, point b, double x) {
  point start = fabs(a.x - x) < fabs(b.x - x) ? a : b;
  return (point){x, start.y + (x - start.x) * ((b.y - a.y) / (b.x - a.x))};
}

static inline point crossing_y(point a, point b, double y) {
  return transposed(crossing_x(transposed(a), transposed(b), y));
}

// Cuts a segment to low <= x <= high. Returns false when nothing is left.
static inline bool clip_x(point *a, point *b, double low, double high) {
  point *left = a->x < b->x ? a : b, *right = a->x < b->x ? b : a;
  if (right->x <= low || left->x >= high) return false;
  if (left->x < low) *left = crossing_x(*a, *b, low);
  if (right->x > high) *right = crossing_x(*a, *b, high);
  return true;
}
