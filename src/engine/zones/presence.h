// Enter and exit events. Each body has a list of the watched zones that it was last seen in; seeing
// it somewhere else turns the difference into events.
#pragma once

#include "../array.h"

typedef struct mp_stay {
  mp_id zone;
  uint32_t next; // links count from 1, so that 0 ends a list
} mp_stay;

typedef struct mp_presence {
  MP_ARRAY(mp_stay) stays;
  uint32_t first_free;
  bool current; // no zone changed since every body was last seen
} mp_presence;

// Each returns false when memory is short.

// Looks at a body that is at `location`, `elapsed` into the step.
bool mp_presence_observe(mp_world *world, uint32_t row, mp_vector location, double elapsed);

// Looks at whatever was made, teleported or had a zone change under it since the last step.
bool mp_presence_catch_up(mp_world *world);

void mp_presence_forget(mp_world *world, uint32_t row);
