// Turns shapes into draw list commands. All geometry is done in doubles, and what reaches further
// than FAR pixels is cut back before it becomes floats, which would misplace its visible part.
// Nothing here allocates, so Lua's memory is the same with a writer and without.
#include "pen.h"
#include "vector_math.h"

#include <string.h>

static const double FAR = 32768;
static const double FLAT_ENOUGH = 0.05; // pixels between an arc and the chord that stands for it
enum { DEEPEST_ARC = 24, SIDE_COUNT = 4 };

static void *add(lua_State *L, const pen *self, draw_command command, size_t count) {
  command.count = count;
  void *items = count <= UINT32_MAX ? draw_list_add(self->writer, command) : NULL;
  if (!items) {
    fail(L, "too much drawing in one tick: the limit is %g MB",
         (double)self->writer->capacity / (1 << 20));
  }
  return items;
}

static bool is_near(mp_vector pixel) {
  return fabs(pixel.x) <= FAR && fabs(pixel.y) <= FAR;
}

static draw_point narrow(mp_vector pixel) {
  return (draw_point){(float)pixel.x, (float)pixel.y};
}

static double clamp(double number, double limit) {
  return number > limit ? limit : number > -limit ? number : -limit;
}

static mp_vector clamp_parts(mp_vector a, double limit) {
  return (mp_vector){clamp(a.x, limit), clamp(a.y, limit)};
}

// ---- Outlines

// Takes an outline point by point, and presses what lies outside the square of near pixels onto its
// border. That leaves the inside as it was, for fills and for lines.
typedef struct tracer {
  draw_point *points; // NULL while only counting
  size_t count;
  mp_vector first, last;
} tracer;

static void emit(tracer *self, mp_vector pixel) {
  if (self->points) self->points[self->count] = narrow(clamp_parts(pixel, FAR));
  self->count++;
}

// Emits the points where a segment crosses the lines of the square's sides, from `side` on.
static void emit_crossings(tracer *self, mp_vector from, mp_vector to, int side) {
  for (; side < SIDE_COUNT; side++) {
    bool upright = side < 2;
    double border = side % 2 ? FAR : -FAR;
    double before = (upright ? from.x : from.y) - border, after = (upright ? to.x : to.y) - border;
    if ((before < 0) == (after < 0)) continue;
    // Measuring from the closer end keeps its precision.
    mp_vector crossing = fabs(before) < fabs(after)
                             ? vector_lerp(from, to, before / (before - after))
                             : vector_lerp(to, from, after / (after - before));
    *(upright ? &crossing.x : &crossing.y) = border;
    emit_crossings(self, from, crossing, side + 1);
    emit(self, crossing);
    from = crossing;
  }
}

static void trace(tracer *self, mp_vector pixel) {
  if (!is_near(pixel)) pixel = clamp_parts(pixel, 0x1p1000); // a transform may overflow
  if (self->count == 0) {
    self->first = pixel;
  } else if (!is_near(pixel) || !is_near(self->last)) {
    emit_crossings(self, self->last, pixel, 0);
  }
  emit(self, pixel);
  self->last = pixel;
}

// Traces the arc of the unit circle after `from` up to `to`, finely only where it is near.
static void trace_arc(tracer *self, const transform *map, mp_vector from, mp_vector to, int depth) {
  mp_vector halfway = vector_lerp(from, to, 0.5), middle = vector_direction(halfway);
  mp_vector bulge = transform_offset(map, mp_minus(middle, halfway));
  mp_vector chord = transform_offset(map, mp_minus(to, halfway));
  mp_vector centre = transform_point(map, halfway);
  bool near = fabs(centre.x) - fabs(chord.x) - fabs(bulge.x) < FAR &&
              fabs(centre.y) - fabs(chord.y) - fabs(bulge.y) < FAR;
  if (near && depth < DEEPEST_ARC && mp_length(bulge) > FLAT_ENOUGH) {
    trace_arc(self, map, from, middle, depth + 1);
    trace_arc(self, map, middle, to, depth + 1);
  } else {
    trace(self, transform_point(map, to));
  }
}

// Points under a transform; with no points, the unit circle under it.
typedef struct outline {
  const transform *map;
  const mp_vector *points;
  size_t count;
} outline;

static size_t trace_outline(outline shape, bool closed, draw_point *points) {
  tracer self = {.points = points};
  for (size_t i = 0; i < shape.count; i++)
    trace(&self, transform_point(shape.map, shape.points[i]));
  mp_vector from = {1, 0};
  for (int quarter = 0; quarter < 4 && !shape.points; quarter++) {
    trace_arc(&self, shape.map, from, mp_perpendicular(from), 0);
    from = mp_perpendicular(from);
  }
  if (closed && !(is_near(self.last) && is_near(self.first))) {
    emit_crossings(&self, self.last, self.first, 0);
  }
  return self.count;
}

static void add_outline(lua_State *L, const pen *self, outline shape, bool closed, paint look) {
  draw_kind kind = look.filled ? DRAW_POLYGON : closed ? DRAW_LOOP : DRAW_PATH;
  draw_command command = {.kind = kind, .color = look.rgba, .size = (float)look.width};
  trace_outline(shape, closed, add(L, self, command, trace_outline(shape, closed, NULL)));
}

void pen_path(lua_State *L, const pen *self, const mp_vector *points, size_t count, bool closed,
              double width, uint32_t rgba) {
  if (!self->writer || count < 2) return;
  outline shape = {&self->transform, points, count};
  add_outline(L, self, shape, closed, (paint){false, width, rgba});
}

void pen_polygon(lua_State *L, const pen *self, const mp_vector *points, size_t count, paint look) {
  if (!self->writer || count < (look.filled ? 3 : 2)) return;
  add_outline(L, self, (outline){&self->transform, points, count}, true, look);
}

void pen_rectangle(lua_State *L, const pen *self, mp_vector centre, mp_vector size, paint look) {
  mp_vector low = mp_along(centre, size, -0.5), high = mp_along(centre, size, 0.5);
  mp_vector corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
  pen_polygon(L, self, corners, 4, look);
}

void pen_box(lua_State *L, const pen *self, mp_vector centre, mp_vector size, uint32_t rgba) {
  pen_rectangle(L, self, centre, size, (paint){true, 0, rgba});
}

// ---- Circles

static bool keeps_round(const transform *map) {
  mp_vector turned = mp_perpendicular(map->x_axis), y_axis = map->y_axis;
  double slack = 1e-9 * (fabs(turned.x) + fabs(turned.y));
  return fabs(y_axis.x - turned.x) + fabs(y_axis.y - turned.y) <= slack ||
         fabs(y_axis.x + turned.x) + fabs(y_axis.y + turned.y) <= slack; // mirrored
}

void pen_circle(lua_State *L, const pen *self, mp_vector centre, double radius, paint look) {
  if (!self->writer) return;
  const transform *map = &self->transform;
  mp_vector pixel = transform_point(map, centre);
  double reach = radius * mp_length(map->x_axis);
  if (keeps_round(map)) {
    if (fabs(pixel.x) - reach > FAR || fabs(pixel.y) - reach > FAR) return;
    if (reach <= FAR && vector_is_finite(pixel)) {
      draw_command command = {.kind = look.filled ? DRAW_DISCS : DRAW_RINGS,
                              .size = (float)look.width};
      *(draw_disc *)add(L, self, command, 1) = (draw_disc){narrow(pixel), (float)reach, look.rgba};
      return;
    }
  }
  transform ellipse = transform_chain(map, (transform){{radius, 0}, {0, radius}, centre});
  // Beyond this size the halving of arcs would be steered by overflow.
  if (!(mp_length(ellipse.x_axis) + mp_length(ellipse.y_axis) < 0x1p1020)) return;
  add_outline(L, self, (outline){.map = &ellipse}, true, look);
}

void pen_disc(lua_State *L, const pen *self, mp_vector centre, double radius, uint32_t rgba) {
  pen_circle(L, self, centre, radius, (paint){true, 0, rgba});
}

draw_disc *pen_discs(lua_State *L, const pen *self, uint32_t count) {
  if (!keeps_round(&self->transform)) return NULL;
  return add(L, self, (draw_command){.kind = DRAW_DISCS}, count);
}

// ---- Lines and text

void pen_line(lua_State *L, const pen *self, mp_vector from, mp_vector to, double width,
              uint32_t rgba) {
  if (!self->writer) return;
  mp_vector start = transform_point(&self->transform, from);
  mp_vector end = transform_point(&self->transform, to);
  if (is_near(start) && is_near(end)) {
    draw_command command = {.kind = DRAW_LINES, .size = (float)width};
    *(draw_line *)add(L, self, command, 1) = (draw_line){narrow(start), narrow(end), rgba};
  } else {
    pen_path(L, self, (mp_vector[]){from, to}, 2, false, width, rgba);
  }
}

// The head is shaped in pixels, so no transform bends it. A short arrow is all head.
void pen_arrow(lua_State *L, const pen *self, mp_vector from, mp_vector to, double width,
               uint32_t rgba) {
  mp_vector tail = transform_point(&self->transform, from);
  mp_vector tip = transform_point(&self->transform, to);
  mp_vector shaft = mp_minus(tip, tail);
  double length = mp_length(shaft), full_head = 5 + 3 * width;
  if (!self->writer || length == 0) return;
  if (!is_near(tip) || !isfinite(length)) {
    pen_line(L, self, from, to, width, rgba);
    return;
  }
  pen screen = {self->writer, IDENTITY_TRANSFORM};
  mp_vector head = vector_clamp_length(shaft, 0, full_head);
  mp_vector neck = mp_minus(tip, head), barb = mp_times(mp_perpendicular(head), 0.4);
  if (length > full_head) pen_line(L, &screen, tail, neck, width, rgba);
  mp_vector corners[] = {tip, mp_plus(neck, barb), mp_minus(neck, barb)};
  pen_polygon(L, &screen, corners, 3, (paint){true, 0, rgba});
}

static void add_text(lua_State *L, const pen *self, draw_command command, const char *text,
                     size_t length) {
  char *bytes = add(L, self, command, length);
  memcpy(bytes, text, length);
  memset(bytes + length, 0, -length % 4); // the padding, so that equal pictures have equal lists
}

void pen_text(lua_State *L, const pen *self, draw_command command, mp_vector location,
              const char *text, size_t length) {
  mp_vector pixel = transform_point(&self->transform, location);
  if (!self->writer || length == 0 || !is_near(pixel)) return;
  command.location = narrow(pixel);
  add_text(L, self, command, text, length);
}

void pen_note(lua_State *L, const pen *self, const char *text, size_t length, uint32_t rgba) {
  draw_command command = {.kind = DRAW_NOTE, .color = rgba, .size = DEFAULT_TEXT_SIZE};
  if (self->writer) add_text(L, self, command, text, length);
}
