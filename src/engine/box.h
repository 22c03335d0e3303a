// The geometry of boxes.
#pragma once

#include "arithmetic.h"

#include <moonpool/world.h>

#define MP_NOWHERE ((mp_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define MP_EVERYWHERE ((mp_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

static inline bool mp_box_is_empty(mp_box box) {
  return box.low.x > box.high.x;
}

static inline bool mp_boxes_meet(mp_box a, mp_box b) {
  return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
         (b.low.y <= a.high.y);
}

static inline mp_box mp_box_union(mp_box a, mp_box b) {
  return (mp_box){{mp_min(a.low.x, b.low.x), mp_min(a.low.y, b.low.y)},
                  {mp_max(a.high.x, b.high.x), mp_max(a.high.y, b.high.y)}};
}

static inline mp_vector mp_box_middle(mp_box box) {
  return mp_plus(mp_times(box.low, 0.5), mp_times(box.high, 0.5));
}

static inline mp_vector mp_box_nearest(mp_box box, mp_vector point) {
  return (mp_vector){mp_max(mp_min(point.x, box.high.x), box.low.x),
                     mp_max(mp_min(point.y, box.high.y), box.low.y)};
}

// The distance along each axis from a point to the furthest corner.
static inline mp_vector mp_box_furthest(mp_box box, mp_vector point) {
  return (mp_vector){mp_max(box.high.x - point.x, point.x - box.low.x),
                     mp_max(box.high.y - point.y, point.y - box.low.y)};
}

// Along each axis, at most the shortest way from a point to any place in the box.
static inline mp_vector mp_box_gap(mp_box box, mp_vector point, mp_vector period) {
  mp_vector direct = {mp_max(box.low.x - point.x, point.x - box.high.x),
                      mp_max(box.low.y - point.y, point.y - box.high.y)};
  mp_vector around = mp_minus(period, mp_box_furthest(box, point));
  double x = mp_min(around.x, direct.x), y = mp_min(around.y, direct.y);
  // GCC would make a branch of mp_max(x, 0).
  return (mp_vector){(x + fabs(x)) / 2, (y + fabs(y)) / 2};
}
