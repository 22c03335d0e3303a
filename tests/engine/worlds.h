// Short ways to build and read worlds in tests.
#pragma once

#include "unit.h"

#include <moonpool/moonpool.h>
#include <string.h>

#define V(x, y) ((mp_vector){x, y})

#define assert_ok(world, call)                                                                     \
  do {                                                                                             \
    if ((call) != MP_OK) fail_msg("%s: %s", #call, mp_error(world));                               \
  } while (0)

static inline void set(mp_world *world, mp_id id, const char *name, mp_value value) {
  assert_ok(world, mp_set(world, id, mp_find_field(mp_kind_of(id), name), &value));
}

static inline mp_world *world_with(mp_vector gravity) {
  mp_world *world = mp_world_create(NULL);
  set(world, MP_SETTINGS, "gravity", (mp_value){.vector = gravity});
  return world;
}

// A body that passes through others.
static inline mp_id add_particle(mp_world *world, mp_vector location, mp_vector velocity,
                                 double mass) {
  mp_body body = mp_body_defaults(world);
  body.location = location, body.velocity = velocity, body.mass = mass, body.solid = false;
  mp_id id = 0;
  assert_ok(world, mp_add_body(world, &body, &id));
  return id;
}

// A size or radius of zero is left out.
static inline mp_id add_zone(mp_world *world, mp_zone zone) {
  if (zone.size.x == 0) zone.size = V(MP_NONE, MP_NONE);
  if (zone.radius == 0) zone.radius = MP_NONE;
  mp_id id = 0;
  assert_ok(world, mp_add_zone(world, &zone, &id));
  return id;
}

static inline mp_body body_of(mp_world *world, mp_id id) {
  mp_body body = {0};
  assert_ok(world, mp_get_body(world, id, &body));
  return body;
}

static inline void run(mp_world *world, double duration, int steps) {
  for (int step = 0; step < steps; step++) assert_ok(world, mp_step(world, duration / steps));
}
