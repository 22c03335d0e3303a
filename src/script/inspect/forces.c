// The force on a body is read from its change of velocity, so it holds all that acted: gravity,
// zones, the author's forces, contacts and impacts.
#include "parts.h"

#include <stdlib.h>

// A power of two, so that the same bodies stay in the sample as their number changes a little.
uint32_t sample_stride(const mp_world *world) {
  uint32_t stride = 1, rows = mp_view_bodies(world).count;
  while (rows > (uint64_t)stride * MOST_SAMPLES) stride *= 2;
  return stride;
}

// Asking the engine about a body that is gone would write its error message, in the arena.
static void add_sample(step_record *self, mp_id id) {
  mp_body body;
  mp_world *world = self->box->engine;
  if (!id || !mp_exists(world, id) || mp_get_body(world, id, &body) || body.fixed) return;
  self->samples[self->count++] = (force_sample){id, body.velocity};
}

void forces_before_step(step_record *self, const world_box *box, bool all, mp_id hovered) {
  self->box = box;
  self->count = 0;
  self->sorted = false;
  uint32_t rows = mp_view_bodies(box->engine).count, stride = sample_stride(box->engine);
  for (uint32_t row = 0; all && row < rows; row += stride) {
    add_sample(self, mp_body_in_row(box->engine, row));
  }
  add_sample(self, hovered);
}

void forces_after_step(step_record *self, double dt) {
  self->dt = dt;
  for (force_sample *sample = self->samples; sample < self->samples + self->count; sample++) {
    mp_body body;
    mp_get_body(self->box->engine, sample->body, &body);
    sample->force = mp_times(mp_minus(body.velocity, sample->force), body.mass / dt);
  }
}

static int compare_samples(const void *a, const void *b) {
  const force_sample *first = a, *second = b;
  return (first->body > second->body) - (first->body < second->body);
}

const mp_vector *forces_find(step_record *self, mp_id body) {
  if (!self) return NULL;
  if (!self->sorted) qsort(self->samples, self->count, sizeof *self->samples, compare_samples);
  self->sorted = true;
  const force_sample *found = bsearch(&(force_sample){body}, self->samples, self->count,
                                      sizeof *self->samples, compare_samples);
  return found ? &found->force : NULL;
}
