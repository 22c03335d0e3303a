// Trails are kept apart from the bodies' columns, so that a body without one pays nothing.
#pragma once

#include "array.h"

#include <moonpool/trails.h>

typedef struct mp_kept_trail {
  mp_id body;
  uint32_t ticks;
  MP_ARRAY(mp_stroke) strokes; // a few too many, so that the oldest are dropped in batches
} mp_kept_trail;

typedef struct mp_trails {
  MP_ARRAY(mp_kept_trail) list;
  MP_ARRAY(uint32_t) places; // by body slot: 1 + the place in the list, or 0
} mp_trails;

// Makes room for one more, after which mp_set_trail cannot fail.
bool mp_reserve_trail(mp_world *world);
void mp_set_trail(mp_world *world, uint32_t row, uint32_t ticks);
uint32_t mp_trail_ticks(const mp_world *world, uint32_t row);

void mp_trails_before_step(mp_world *world);
void mp_trails_after_step(mp_world *world);
