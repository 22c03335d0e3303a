// What moving bodies in one sweep and moving them piece by piece have in common.
#pragma once

#include "glide.h"

typedef struct movers {
  pair location, velocity;
  pair acceleration; // until the launch, the force
  lanes mass, radius, angle, spin;
  lanes left;  // of the step
  mask free;   // not fixed
  mask smooth; // see mp_leg
} movers;

// What is the same for all bodies, copied out so that writing a column cannot seem to change it.
typedef struct stage {
  const mp_zone_index *index;
  double dt, max_speed;
  mp_vector gravity;
  mp_box bounds, room;
  bool wraps, pushed, spinning;
} stage;

INLINE stage set_stage(const mp_motion *motion) {
  const mp_world *world = motion->world;
  bool wraps = world->settings.edges == MP_WRAP;
  mp_box everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
  return (stage){.index = &world->zone_index,
                 .dt = motion->dt,
                 .max_speed = mp_min(world->settings.max_speed, MP_FASTEST),
                 .gravity = world->settings.gravity,
                 .bounds = world->settings.bounds,
                 .room = wraps && world->zone_index.acting ? world->settings.bounds : everywhere,
                 .wraps = wraps,
                 .pushed = world->bodies.pushed,
                 .spinning = world->bodies.spinning};
}

// Turns forces into a kick. Where a zone resists, they act through the step instead: a kick would
// miss the terminal speed, and creep against friction.
INLINE void launch(const stage *on, movers *bodies, mask resisted) {
  pair force = bodies->acceleration, gravity = all_pair(on->gravity);
  bodies->acceleration = pick_pair(bodies->free, gravity, ZERO_PAIR);
  if (!on->pushed) return;
  mask pushed = bodies->free & (nonzero(force.x) | nonzero(force.y));
  pair total = along(force, gravity, bodies->mass);
  total = (pair){total.x / bodies->mass, total.y / bodies->mass};
  pair kicked = along(bodies->velocity, total, all(on->dt));
  bodies->velocity = pick_pair(pushed & ~resisted, kicked, bodies->velocity);
  bodies->acceleration =
      pick_pair(pushed, pick_pair(resisted, total, ZERO_PAIR), bodies->acceleration);
}

// Finds the zones at each body, and launches it if the step is just beginning.
INLINE medium take_bearings(const stage *on, terms needs, movers *bodies, bool launching,
                            nearby *near, room *space) {
  find_nearby(on->index, needs, bodies->location, near);
  *space = (room){all_pair(on->room.low), all_pair(on->room.high), all(INFINITY)};
  medium around = survey(near, needs, bodies->location, bodies->free, space);
  if (launching) launch(on, bodies, is_resisted(&around, needs) | bodies->smooth);
  return around;
}

INLINE mask boosted(const course *plan) {
  return less(plan->medium.drag, all(0)) | less(plan->medium.damping, all(0));
}

INLINE mask over_speed(pair velocity, double speed) {
  return ~at_most(dot(velocity, velocity), all(speed * speed));
}

INLINE pair cap_speed(const stage *on, pair velocity, mask chosen) {
  chosen &= over_speed(velocity, on->max_speed) & ~over_speed(velocity, MP_FASTEST);
  if (!any(chosen)) return velocity;
  lanes speed = root(dot(velocity, velocity));
  pair heading = {velocity.x / speed, velocity.y / speed};
  return pick_pair(chosen, times(heading, all(on->max_speed)), velocity);
}

// Friction spread evenly under a uniform disc slows its rim at 4/3 of the rate for its centre.
INLINE void turn(movers *bodies, lanes friction, lanes duration) {
  mask rubbing = positive(friction);
  lanes braking = friction * (4. / 3) / bodies->radius, rate = absolute(bodies->spin);
  mask stops = rubbing & at_most(rate, braking * duration);
  lanes slowed = pick(stops, all(0), bodies->spin * (1 - braking * duration / rate));
  lanes spin = pick(rubbing, slowed, bodies->spin);
  bodies->angle += (bodies->spin * 0.5 + spin * 0.5) * pick(stops, rate / braking, duration);
  bodies->spin = spin;
}

INLINE mask within(pair low, pair high, pair lowest, pair highest) {
  return less(low.x, lowest.x) & less(low.y, lowest.y) & less(highest.x, high.x) &
         less(highest.y, high.y);
}

INLINE pair wrap(const mp_world *world, const stage *on, pair location, mask chosen) {
  if (!on->wraps) return location;
  chosen &= ~within(all_pair(on->bounds.low), all_pair(on->bounds.high), location, location);
  if (!any(chosen)) return location;
  double x[LANES], y[LANES];
  store(x, location.x), store(y, location.y);
  for (unsigned bits = bits_of(chosen); bits; bits &= bits - 1) {
    int lane = __builtin_ctz(bits);
    mp_vector wrapped = mp_wrap(world, (mp_vector){x[lane], y[lane]});
    x[lane] = wrapped.x, y[lane] = wrapped.y;
  }
  return (pair){load(x), load(y)};
}

INLINE bool is_plain_drag(terms needs) {
  return needs.zones &&
         !(needs.lookup || needs.discs || needs.damping || needs.friction || needs.flow);
}
