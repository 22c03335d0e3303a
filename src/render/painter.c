#include "painter.h"

#include <stdlib.h>

#include "outline.h"
#include "text.h"

// Floats cannot place the edge of a shape that is larger than this, in device pixels.
static const double LARGEST_RADIUS = 4096;
// A software driver takes longer to shade a hole of this radius than the ring takes to outline.
static const double COSTLY_HOLE = 64;
// How far from its ellipse, in device pixels, a stretched circle may be drawn.
static const double ROUNDNESS = 0.25;
static const double NOTE_MARGIN = 8;

// Outlines are built in a space with the same scale both ways, and stretched as they are filled.
struct painter {
  batch *batch;
  coverage *shape;
  typesetter *typesetter;
  placement device, unstretched;
  double scale, stretch;
  double round_limit; // the largest radius that can be drawn as a circle
  double note_top;
  point *points;
  size_t point_capacity;
  const char *problem;
};

painter *painter_create(void) {
  painter *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  self->batch = batch_create();
  self->shape = coverage_create(self->batch);
  self->typesetter = typesetter_create(self->batch, self->shape);
  if (self->batch && self->shape && self->typesetter) return self;
  painter_destroy(self);
  return NULL;
}

void painter_destroy(painter *self) {
  if (!self) return;
  typesetter_destroy(self->typesetter);
  coverage_destroy(self->shape);
  batch_destroy(self->batch);
  free(self->points);
  free(self);
}

static placement looking(camera view, point scale) {
  return (placement){times(scale, view.zoom), {view.pan.x * scale.x, view.pan.y * scale.y}};
}

const char *painter_begin(painter *self, surface where, point scale, camera view) {
  const char *refusal = batch_begin(self->batch, where);
  if (refusal) return refusal;
  self->device = looking(view, scale);
  self->unstretched = looking(view, (point){scale.x, scale.x});
  self->scale = scale.x;
  self->stretch = scale.y / scale.x;
  self->round_limit = lesser(ROUNDNESS / fabs(self->stretch - 1), LARGEST_RADIUS);
  self->note_top = NOTE_MARGIN * scale.y;
  self->problem = NULL;
  return NULL;
}

void painter_cover(painter *self, uint32_t color, float share) {
  batch_cover(self->batch, color, share);
}

static bool is_size(double length) {
  return length > 0 && isfinite(length);
}

static bool shows(const painter *self, bounds box) {
  return overlaps(box, batch_bounds(self->batch));
}

// Paints a ring, or a disc when `inner` is not positive.
static void paint_circle(painter *self, draw_disc circle, double inner, double outer) {
  point centre = place(self->device, circle.centre), axis = {1, 0};
  if (!is_finite(centre) || !is_size(outer)) return;
  bool has_hole = inner > 0;
  if (outer > self->round_limit || (has_hole && inner < SMALLEST_ROUND_RADIUS) ||
      (inner > COSTLY_HOLE && batch_is_software(self->batch))) {
    centre = place(self->unstretched, circle.centre);
    bounds extent = widened((bounds){centre, centre}, outer * 1.1);
    if (!coverage_begin(self->shape, extent, self->stretch)) return;
    outline_circle(self->shape, centre, outer, false);
    if (has_hole) outline_circle(self->shape, centre, inner, true);
    coverage_fill(self->shape, circle.color);
  } else if (!shows(self, widened((bounds){centre, centre}, outer))) {
    return;
  } else if (outer < SMALLEST_ROUND_RADIUS) {
    double half_side = square_side(outer) / 2;
    batch_add_bar(self->batch, centre, axis, (point){half_side, half_side}, circle.color);
  } else {
    batch_add_round(self->batch, centre, axis, 0, has_hole ? tangent_radius(inner) : -outer,
                    tangent_radius(outer), circle.color);
  }
}

static void paint_discs(painter *self, const draw_disc *discs, size_t count) {
  bool may_layer = batch_is_software(self->batch);
  for (size_t i = 0; i < count; i++) {
    if (may_layer) {
      i += batch_try_discs(self->batch, discs + i, count - i, self->device, self->round_limit);
    }
    if (i < count) paint_circle(self, discs[i], 0, discs[i].radius * self->device.scale.x);
  }
}

static void paint_rings(painter *self, const draw_disc *rings, size_t count, double half_width) {
  for (size_t i = 0; i < count; i++) {
    double radius = rings[i].radius * self->device.scale.x;
    if (radius >= 0) paint_circle(self, rings[i], radius - half_width, radius + half_width);
  }
}

static bool coincide(point a, point b) {
  return fabs(a.x - b.x) + fabs(a.y - b.y) < 1e-6;
}

// Puts the finite points in self->points, none twice in a row, and returns how many they are.
static size_t gather_points(painter *self, const draw_point *items, size_t count, bool is_closed,
                            bounds *extent) {
  if (count > self->point_capacity) {
    free(self->points);
    self->points = malloc(count * sizeof *self->points);
    self->point_capacity = self->points ? count : 0;
    if (!self->points) {
      self->problem = "there is not enough memory to draw a shape with so many points";
      return 0;
    }
  }
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    point p = place(self->unstretched, items[i]);
    if (!is_finite(p) || (kept > 0 && coincide(p, self->points[kept - 1]))) continue;
    *extent = kept > 0 ? including(*extent, p) : (bounds){p, p};
    self->points[kept++] = p;
  }
  while (is_closed && kept > 1 && coincide(self->points[0], self->points[kept - 1])) kept--;
  return kept;
}

static void paint_stroke(painter *self, const draw_point *items, size_t count, double half_width,
                         bool is_closed, uint32_t color) {
  bounds extent;
  count = gather_points(self, items, count, is_closed, &extent);
  if (count == 0) return;
  extent = widened(extent, half_width * (is_closed ? MITER_LIMIT : 1.2));
  if (!coverage_begin(self->shape, extent, self->stretch)) return;
  outline_stroke(self->shape, self->points, count, half_width, is_closed);
  coverage_fill(self->shape, color);
}

static bool clip(point *a, point *b, bounds box) {
  if (!clip_x(a, b, box.low.x, box.high.x)) return false;
  point from = transposed(*a), to = transposed(*b);
  if (!clip_x(&from, &to, box.low.y, box.high.y)) return false;
  *a = nearest_inside(box, transposed(from));
  *b = nearest_inside(box, transposed(to));
  return true;
}

static void paint_line(painter *self, draw_line line, double half_width) {
  point from = place(self->device, line.from), to = place(self->device, line.to);
  if (!is_finite(from) || !is_finite(to)) return;
  if (half_width > self->round_limit) {
    paint_stroke(self, (draw_point[]){line.from, line.to}, 2, half_width, false, line.color);
    return;
  }
  if (!clip(&from, &to, widened(batch_bounds(self->batch), half_width + 2))) return;
  point half = times(minus(to, from), 0.5), centre = plus(from, half);
  double half_length = magnitude(half);
  point axis = half_length > 1e-6 ? times(half, 1 / half_length) : (point){1, 0};
  if (half_width < SMALLEST_ROUND_RADIUS) {
    // The ends are too small to look round, so they are squared off to the same area.
    point half_size = {half_length + half_width * M_PI / 4, half_width};
    batch_add_bar(self->batch, centre, axis, half_size, line.color);
  } else {
    batch_add_round(self->batch, centre, axis, half_length, -half_width, half_width, line.color);
  }
}

static bool is_upright_box(const point *p) {
  return (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
         (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x);
}

static void stretch_points(painter *self, size_t count, bounds *extent) {
  for (size_t i = 0; i < count; i++) {
    self->points[i].y *= self->stretch;
  }
  extent->low.y *= self->stretch;
  extent->high.y *= self->stretch;
}

static void paint_polygon(painter *self, const draw_point *items, size_t count, uint32_t color) {
  bounds extent;
  count = gather_points(self, items, count, true, &extent);
  if (count < 3) return;
  stretch_points(self, count, &extent);
  if (count == 4 && is_upright_box(self->points)) {
    batch_add_box(self->batch, extent, color);
  } else if (!batch_try_polygon(self->batch, self->points, count, extent, color) &&
             coverage_begin(self->shape, extent, 1)) {
    for (size_t i = 0; i < count; i++) {
      coverage_add(self->shape, self->points[i]);
    }
    coverage_fill(self->shape, color);
  }
}

static void paint_text(painter *self, const draw_command *command, const char *text) {
  text_style style = {command->size * self->scale, 0, command->color};
  if (command->kind == DRAW_NOTE) {
    point location = {NOTE_MARGIN * self->scale, self->note_top};
    self->note_top = text_paint(self->typesetter, text, command->count, location, style);
  } else {
    style.alignment = (command->kind - DRAW_TEXT_LEFT) / 2.0;
    text_paint(self->typesetter, text, command->count, place(self->device, command->location),
               style);
  }
}

void painter_paint(painter *self, const draw_command *command, const void *items) {
  double half_width = command->size * self->scale / 2;
  bool is_filled = command->kind == DRAW_DISCS || command->kind == DRAW_POLYGON;
  if (!batch_spend(self->batch, 0) || !(is_filled || is_size(half_width))) return;
  switch (command->kind) {
  case DRAW_DISCS: paint_discs(self, items, command->count); break;
  case DRAW_RINGS: paint_rings(self, items, command->count, half_width); break;
  case DRAW_LINES:
    for (size_t i = 0; i < command->count; i++) {
      paint_line(self, ((const draw_line *)items)[i], half_width);
    }
    break;
  case DRAW_POLYGON: paint_polygon(self, items, command->count, command->color); break;
  case DRAW_PATH:
  case DRAW_LOOP:
    paint_stroke(self, items, command->count, half_width, command->kind == DRAW_LOOP,
                 command->color);
    break;
  default: paint_text(self, command, items);
  }
}

#define QUOTED(text) #text
#define DIGITS(number) QUOTED(number)

const char *painter_end(painter *self) {
  batch_flush(self->batch);
  if (batch_spend(self->batch, 0)) return self->problem;
  return "the frame draws too much: it would paint the whole picture more than " DIGITS(
      RENDERER_OVERDRAW_LIMIT) " times over, or " DIGITS(RENDERER_GIGAPIXEL_LIMIT) " gigapixels";
}

bool painter_lacks_fonts(const painter *self) {
  return text_lacks_fonts(self->typesetter);
}

double painter_text_width(painter *self, const char *text, size_t length) {
  return text_width(self->typesetter, text, length);
}
