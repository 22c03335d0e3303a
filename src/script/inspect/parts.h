// What the inspector's files share.
#pragma once

#include "inspector.h"

enum { MOST_SAMPLES = 2048, MOST_WORLDS = 8 };

typedef struct force_sample {
  mp_id body;
  mp_vector force; // during the step, it holds the velocity from before
} force_sample;

// The length that an arrow of ARROW_LENGTH stands for; 0 until something has moved.
typedef struct arrow_scales {
  double speed, force;
} arrow_scales;

// A world's last step, for an even sample of its bodies.
typedef struct step_record {
  const world_box *box;
  double dt;
  uint32_t count;
  bool sorted;
  force_sample samples[MOST_SAMPLES + 1];
} step_record;

// A world as it was drawn.
typedef struct sighting {
  world_box *box;
  transform transform;
} sighting;

// ---- forces.c

// The rows to skip from one sampled body to the next.
uint32_t sample_stride(const mp_world *world);

// `hovered` is sampled too, unless it is 0.
void forces_before_step(step_record *self, const world_box *box, bool all, mp_id hovered);
void forces_after_step(step_record *self, double dt);

// The mean of the total force on a body during the step, or NULL. `self` may be NULL.
const mp_vector *forces_find(step_record *self, mp_id body);

// ---- marks.c

// What the marks are drawn into, in logical pixels.
typedef struct marker {
  draw_writer writer;
  double pixel; // of the screen
} marker;

// `step` may be NULL. The scales follow the bodies if `adapts`, and else only get their first
// value.
void mark_arrows(marker *self, const sighting *seen, step_record *step, arrow_scales *scales,
                 bool adapts);
void mark_highlight(marker *self, const sighting *seen, const mp_body *body);
void mark_link(marker *self, const sighting *seen, const mp_vector ends[2]);

// The top body under a point, or the nearest within `reach`, or 0.
mp_id body_under(const sighting *seen, mp_vector point, double reach);

// ---- fields.c

// The world's box is on top of the stack, which has room for 8 more values.
void describe_member(lua_State *L, member self, const mp_vector *force, char *text, size_t size);
