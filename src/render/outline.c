#include "outline.h"

// How far, in pixels, a curve may be from the straight pieces that stand for it.
static const double FLATNESS = 0.08;
// After this many halvings, an arc is as straight as doubles can tell.
enum { ARC_DEPTH = 26 };

typedef struct pen {
  coverage *shape;
  double radius;
  bool has_pointed_corners;
} pen;

typedef struct segment {
  point direction;
  double length;
} segment;

static point unit(point p) {
  return times(p, 1 / magnitude(p));
}

static point left_of(point direction) {
  return (point){direction.y, -direction.x};
}

// Adds an arc between two unit vectors, at most a quarter turn apart, without its start. Only what
// can show is divided, so a huge circle costs little.
static void add_arc(const pen *tool, point centre, point from, point to, int depth) {
  point middle = unit(plus(from, to)), end = along(centre, to, tool->radius);
  double bulge = tool->radius * (1 - dot(middle, to));
  bounds reach = widened(spanning(along(centre, from, tool->radius), end), bulge);
  if (depth == 0 || !coverage_touches(tool->shape, reach)) {
    coverage_add(tool->shape, end);
  } else if (bulge < FLATNESS) {
    // A triangle has the area of the arc when it is a third higher.
    coverage_add(tool->shape, along(centre, middle, tool->radius + bulge / 3));
    coverage_add(tool->shape, end);
  } else {
    add_arc(tool, centre, from, middle, depth - 1);
    add_arc(tool, centre, middle, to, depth - 1);
  }
}

void outline_circle(coverage *shape, point centre, double radius, bool is_hole) {
  pen tool = {shape, radius, false};
  point from = {1, 0};
  for (int quarter = 0; quarter < 4; quarter++) {
    point to = times(left_of(from), is_hole ? -1 : 1);
    add_arc(&tool, centre, from, to, ARC_DEPTH);
    from = to;
  }
  coverage_close(shape);
}

// Adds the left side of a joint. The end of a line is a joint that turns right round.
static void add_joint(const pen *tool, point at, segment in, segment out) {
  point before = left_of(in.direction), after = left_of(out.direction), sum = plus(before, after);
  double cosine = magnitude(sum) / 2; // of half the turn
  double radius = tool->radius;
  bool is_outside = cosine < 1e-9 || dot(before, out.direction) <= 0;
  bool sides_meet;
  if (is_outside) {
    sides_meet = radius * (1 - cosine) < FLATNESS * cosine && cosine > 0.9;
    sides_meet |= tool->has_pointed_corners && cosine * MITER_LIMIT > 1;
  } else {
    double sine = magnitude(minus(before, after)) / 2;
    sides_meet = radius * sine < cosine * lesser(in.length, out.length) / 2;
  }
  if (sides_meet) {
    coverage_add(tool->shape, along(at, sum, radius / (2 * cosine * cosine)));
    return;
  }
  coverage_add(tool->shape, along(at, before, radius));
  if (is_outside) {
    point middle = unit(plus(sum, minus(in.direction, out.direction)));
    add_arc(tool, at, before, middle, ARC_DEPTH);
    add_arc(tool, at, middle, after, ARC_DEPTH);
  } else {
    // Going by the joint itself keeps both segments whole, however short they are.
    coverage_add(tool->shape, at);
    coverage_add(tool->shape, along(at, after, radius));
  }
}

static segment joining(point from, point to) {
  double length = magnitude(minus(to, from));
  return (segment){times(minus(to, from), 1 / length), length};
}

// Adds the left side of `count` joints, going `step` through the points, between two neighbours.
static void add_side(const pen *tool, point previous, const point *first, size_t count,
                     ptrdiff_t step, point following) {
  segment in = joining(previous, *first);
  for (size_t i = 0; i < count; i++) {
    const point *at = first + (ptrdiff_t)i * step;
    segment out = joining(*at, i + 1 < count ? at[step] : following);
    add_joint(tool, *at, in, out);
    in = out;
  }
}

void outline_stroke(coverage *shape, const point *points, size_t count, double half_width,
                    bool is_closed) {
  pen tool = {shape, half_width, is_closed};
  const point *last = points + count - 1;
  if (count == 1) {
    outline_circle(shape, *points, half_width, false);
  } else if (is_closed && count > 2) {
    add_side(&tool, *last, points, count, 1, *points);
    coverage_close(shape);
    add_side(&tool, *points, last, count, -1, *last);
  } else {
    add_side(&tool, points[1], points, count - 1, 1, *last);
    add_side(&tool, last[-1], last, count - 1, -1, *points);
  }
  coverage_close(shape);
}
