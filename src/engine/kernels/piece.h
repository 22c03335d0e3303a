// One piece of a body's path: as far as it can go in one medium.
#pragma once

#include "crossing.h"
#include "movers.h"

// After this many, a body that turns back to an edge takes a while to do so.
enum { EXACT_PIECES = 32 };

// The plan for each body's next piece.
typedef struct outlook {
  nearby near;
  room space;
  course plan;
  lanes duration;
} outlook;

// Zones of another flow are taken as they act halfway through the piece, which is second order.
INLINE void plan_mixed_flows(const stage *on, terms needs, const movers *bodies, medium around,
                             outlook *next) {
  pair sample = bodies->velocity;
  next->duration = bodies->left;
  for (int pass = 0; pass < 2; pass++) {
    around = blend_flows(&next->near, needs, bodies->location, bodies->mass, bodies->free,
                         around.flow, sample, on->dt);
    set_course(&next->plan, needs, &around, bodies->velocity, bodies->acceleration, on->dt);
    next->duration = longest_piece(&next->plan, needs, next->duration);
    sample = along(bodies->velocity, net_acceleration(&next->plan), next->duration * 0.5);
  }
}

INLINE void look_ahead(const stage *on, terms needs, movers *bodies, bool launching,
                       outlook *next) {
  medium around = take_bearings(on, needs, bodies, launching, &next->near, &next->space);
  if (needs.mixed_flows) {
    plan_mixed_flows(on, needs, bodies, around, next);
    return;
  }
  divide_by_mass(&around, needs, bodies->mass);
  set_course(&next->plan, needs, &around, bodies->velocity, bodies->acceleration, on->dt);
  next->duration = longest_piece(&next->plan, needs, bodies->left);
}

// A boosted body at the speed limit goes on at that speed, and is only steered.
INLINE void cruise(const stage *on, outlook *next, lanes left) {
  course *plan = &next->plan;
  mask capped = boosted(plan) & over_speed(plan->velocity, on->max_speed * (1 - 0x1p-44));
  if (on->max_speed == MP_FASTEST || !any(capped)) return;
  pair net = net_acceleration(plan);
  lanes gain = dot(net, plan->velocity);
  capped &= positive(gain);
  pair steering = along(net, plan->velocity, -gain / dot(plan->velocity, plan->velocity));
  plan->velocity = cap_speed(on, plan->velocity, capped);
  plan->resisted &= ~capped;
  plan->acceleration = pick_pair(capped, steering, plan->acceleration);
  next->duration =
      pick(capped, lesser(on->max_speed / 16 / rough_length(steering), left), next->duration);
}

// Under a boost, 1 / speed falls at a steady rate.
INLINE lanes time_to_speed_limit(const stage *on, const outlook *next, pair end_velocity) {
  const course *plan = &next->plan;
  mask passes = plan->resisted & boosted(plan) & over_speed(end_velocity, on->max_speed) &
                ~over_speed(plan->velocity, on->max_speed * (1 - 0x1p-44));
  if (on->max_speed == MP_FASTEST || !any(passes)) return next->duration;
  lanes from = root(dot(plan->velocity, plan->velocity)),
        to = root(dot(end_velocity, end_velocity));
  lanes share = to * (on->max_speed - from) / (on->max_speed * (to - from));
  return pick(passes, lesser(share, all(1)) * next->duration, next->duration);
}

INLINE lanes piece_length(const stage *on, terms needs, const movers *bodies, const outlook *next,
                          stride whole, uint32_t piece) {
  lanes inverse = 1 / next->duration;
  pair first = net_acceleration(&next->plan);
  pair mean = times(minus(times(whole.displacement, inverse), next->plan.velocity), 2 * inverse);
  path way = {.location = bodies->location,
              .velocity = next->plan.velocity,
              .first = first,
              .mean = pick_pair(next->plan.resisted, mean, first),
              .duration = next->duration,
              .shortest_return = piece < EXACT_PIECES ? 0 : on->dt / EXACT_PIECES};
  return lesser(safe_time(&way, &next->space, &next->near, needs),
                time_to_speed_limit(on, next, whole.velocity));
}

// Leaves the piece's plan and its duration in `next`.
INLINE stride plan_piece(const stage *on, terms needs, movers *bodies, uint32_t piece,
                         mask travelling, outlook *next) {
  look_ahead(on, needs, bodies, piece == 0, next);
  cruise(on, next, bodies->left);
  stride move = glide(&next->plan, needs, next->duration);
  lanes duration = piece_length(on, needs, bodies, next, move, piece);
  if (any(travelling & less(duration, next->duration))) move = glide(&next->plan, needs, duration);
  next->duration = duration;
  return move;
}
