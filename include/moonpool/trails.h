// Where bodies have been. A body whose `trail` is above 0 keeps one stroke for each of that many
// ticks. A tick is all the steps between two calls of mp_begin_tick.
#pragma once

#include <moonpool/members.h>

MP_BEGIN_INTERFACE

// From the start of a tick's motion, or from a teleport during it, to its end. If the edges wrap,
// mp_offset gives the way between.
typedef struct mp_stroke {
  mp_vector from, to;
} mp_stroke;

typedef struct mp_trail {
  mp_id body;
  uint32_t ticks, count;
  const mp_stroke *strokes; // oldest first; valid until the next tick, or until a body changes
} mp_trail;

mp_status mp_begin_tick(mp_world *world);

size_t mp_trail_count(const mp_world *world);
mp_trail mp_view_trail(const mp_world *world, size_t index); // below mp_trail_count

MP_END_INTERFACE
