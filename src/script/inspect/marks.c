// Arrows and the highlight. The scene's units are unknown, so arrows are scaled by what its bodies
// do: the longer ones come to about ARROW_LENGTH.
#include "parts.h"

#include "pen.h"
#include "vector_math.h"

#include <stdlib.h>

// In pixels of the screen.
static const double LONGEST_ARROW = 4 * ARROW_LENGTH, SHORTEST_ARROW = 1.5, ARROW_WIDTH = 1.5;
static const double ARROW_HEAD = 6, FURTHEST = 1e6;

// What moves a body by fewer pixels than this in a step is rounding noise, not worth a scale.
static const double LEAST_MOTION = 1e-6;

#define SHADE 0xb0000000U
enum { MOST_EDGED = 500 };

typedef struct arrow {
  mp_vector tail; // in pixels
  mp_vector value;
} arrow;

typedef struct quiver {
  uint32_t count;
  arrow arrows[MOST_SAMPLES];
} quiver;

static draw_point narrow(mp_vector pixel) {
  return (draw_point){(float)pixel.x, (float)pixel.y};
}

static int compare_numbers(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The length that nine in ten stay within, so that a few impacts do not dwarf the rest.
static double typical_length(const quiver *self) {
  static double lengths[MOST_SAMPLES];
  for (uint32_t i = 0; i < self->count; i++) lengths[i] = mp_length(self->arrows[i].value);
  qsort(lengths, self->count, sizeof *lengths, compare_numbers);
  return lengths[self->count * 9 / 10];
}

// The scale holds still over a wide band, or a body that slows would keep its arrow. Outside it, it
// moves by degrees, so that one tick's impact hardly counts.
static double next_scale(double scale, double typical, bool adapts) {
  if (scale == 0) return typical;
  if (adapts && typical > 3 * scale) return scale * 1.2;
  if (adapts && typical < scale / 8) return scale / 1.05;
  return scale;
}

static void add_arrow(marker *self, mp_vector tail, mp_vector shaft, paint look) {
  double length = mp_length(shaft);
  if (!(length >= SHORTEST_ARROW)) return;
  mp_vector tip = mp_along(tail, shaft, self->pixel);
  mp_vector head = mp_times(shaft, fmin(ARROW_HEAD / length, 0.5) * self->pixel);
  mp_vector neck = mp_minus(tip, head), barb = mp_times(mp_perpendicular(head), 0.5);
  draw_command command = {DRAW_LINES, 3, .size = (float)(look.width * self->pixel)};
  draw_line *lines = draw_list_add(&self->writer, command);
  if (!lines) return;
  lines[0] = (draw_line){narrow(tail), narrow(tip), look.rgba};
  lines[1] = (draw_line){narrow(mp_plus(neck, barb)), narrow(tip), look.rgba};
  lines[2] = (draw_line){narrow(mp_minus(neck, barb)), narrow(tip), look.rgba};
}

static void paint_arrows(marker *self, const sighting *seen, const quiver *all, double scale,
                         paint look) {
  for (const arrow *one = all->arrows; one < all->arrows + all->count; one++) {
    mp_vector way = transform_offset(&seen->transform, vector_direction(one->value));
    double length = fmin(mp_length(one->value) / scale * ARROW_LENGTH, LONGEST_ARROW);
    add_arrow(self, one->tail, mp_times(way, length / mp_length(way)), look);
  }
}

// A dark edge makes them show on light colours. In a crowd it would hide the bodies.
static void add_arrows(marker *self, const sighting *seen, const quiver *all, double *scale,
                       bool adapts, uint32_t rgba) {
  if (!all->count) return;
  *scale = next_scale(*scale, typical_length(all), adapts);
  if (all->count <= MOST_EDGED) {
    paint_arrows(self, seen, all, *scale, (paint){.width = ARROW_WIDTH + 2, .rgba = SHADE});
  }
  paint_arrows(self, seen, all, *scale, (paint){.width = ARROW_WIDTH, .rgba = rgba});
}

// `motion` is the pixels that a unit of the value moves the body in a step.
static void gather(quiver *self, mp_vector tail, mp_vector value, double motion) {
  double length = mp_length(value);
  if (!(length * motion > LEAST_MOTION && length < INFINITY)) return;
  self->arrows[self->count++] = (arrow){tail, value};
}

void mark_arrows(marker *self, const sighting *seen, step_record *step, arrow_scales *scales,
                 bool adapts) {
  static quiver velocities, forces;
  velocities.count = forces.count = 0;
  mp_world *world = seen->box->engine;
  double dt = step ? step->dt : INFINITY, travel = mp_length(seen->transform.x_axis) * dt;
  uint32_t rows = mp_view_bodies(world).count, stride = sample_stride(world);
  for (uint32_t row = 0; row < rows; row += stride) {
    mp_id id = mp_body_in_row(world, row);
    mp_body body;
    if (!id || mp_get_body(world, id, &body)) continue;
    mp_vector tail = transform_point(&seen->transform, body.location);
    if (!(mp_length(tail) < FURTHEST)) continue;
    gather(&velocities, tail, body.velocity, travel);
    const mp_vector *force = forces_find(step, id);
    if (force) gather(&forces, tail, *force, travel * dt / body.mass);
  }
  add_arrows(self, seen, &velocities, &scales->speed, adapts, VELOCITY_COLOR);
  add_arrows(self, seen, &forces, &scales->force, adapts, FORCE_COLOR);
}

// A light line in a dark one shows on any background.
static const paint highlights[] = {{.width = 4, .rgba = SHADE}, {.width = 2, .rgba = 0xffffffff}};

void mark_link(marker *self, const sighting *seen, const mp_vector ends[2]) {
  mp_vector from = transform_point(&seen->transform, ends[0]);
  mp_vector to = transform_point(&seen->transform, ends[1]);
  if (!(mp_length(from) < FURTHEST && mp_length(to) < FURTHEST)) return;
  for (size_t i = 0; i < sizeof highlights / sizeof *highlights; i++) {
    draw_command command = {DRAW_LINES, 1, .size = (float)(highlights[i].width * self->pixel)};
    draw_line *line = draw_list_add(&self->writer, command);
    if (line) *line = (draw_line){narrow(from), narrow(to), highlights[i].rgba};
  }
}

void mark_highlight(marker *self, const sighting *seen, const mp_body *body) {
  draw_point centre = narrow(transform_point(&seen->transform, body->location));
  double radius = body->radius * mp_length(seen->transform.x_axis) + 3 * self->pixel;
  for (size_t i = 0; i < sizeof highlights / sizeof *highlights; i++) {
    draw_command command = {DRAW_RINGS, 1, .size = (float)(highlights[i].width * self->pixel)};
    draw_disc *ring = draw_list_add(&self->writer, command);
    if (ring) *ring = (draw_disc){centre, (float)radius, highlights[i].rgba};
  }
}

mp_id body_under(const sighting *seen, mp_vector point, double reach) {
  const mp_world *world = seen->box->engine;
  mp_body_rows rows = mp_view_bodies(world);
  double scale = mp_length(seen->transform.x_axis);
  mp_id best = 0;
  for (uint32_t row = 0; row < rows.count; row++) {
    mp_vector centre = transform_point(&seen->transform, (mp_vector){rows.x[row], rows.y[row]});
    mp_vector offset = mp_minus(centre, point);
    double radius = rows.radius[row] * scale;
    if (!(mp_dot(offset, offset) <= (radius + reach) * (radius + reach))) continue;
    mp_id id = mp_body_in_row(world, row);
    if (id) best = id, reach = fmax(mp_length(offset) - radius, 0);
  }
  return best;
}
