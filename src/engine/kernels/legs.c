// Pieces for the bodies that may touch something, which take them one at a time.
#include "entries.h"
#include "piece.h"

#define LEG(field) gather(legs, offsetof(mp_leg, field))
#define LEG_PAIR(field) ((pair){LEG(field.x), LEG(field.y)}) // NOLINT

INLINE mp_vector lane_of(pair vectors, int lane) {
  return (mp_vector){vectors.x[lane], vectors.y[lane]};
}

// A weak resistance is taken as it starts: working it out from the way gone would give noise.
INLINE pair path_acceleration(const outlook *next, stride move) {
  const course *plan = &next->plan;
  pair first = net_acceleration(plan);
  lanes inverse = 1 / next->duration;
  pair mean = times(minus(times(move.displacement, inverse), plan->velocity), 2 * inverse);
  mask strong = less(rough_length(plan->velocity) * 0x1p-20, rough_length(first) * next->duration);
  return pick_pair(plan->resisted & strong, mean, first);
}

INLINE void run_group(const stage *on, terms needs, mp_leg *first, int count) {
  const void *legs[LANES];
  uint8_t steady[LANES], smooth[LANES];
  EACH_LANE (lane) {
    legs[lane] = first + (lane < count ? lane : 0);
    steady[lane] = ((const mp_leg *)legs[lane])->steady;
    smooth[lane] = ((const mp_leg *)legs[lane])->smooth;
  }
  movers bodies = {LEG_PAIR(location),
                   LEG_PAIR(velocity),
                   LEG_PAIR(acceleration),
                   LEG(mass),
                   LEG(radius),
                   .spin = LEG(spin),
                   .left = LEG(left),
                   .free = ~flagged(steady, 1),
                   .smooth = flagged(smooth, 1)};
  outlook next;
  stride move = plan_piece(on, needs, &bodies, first->count, ~NO_LANES, &next);
  pair location = plus(bodies.location, move.displacement), mean = path_acceleration(&next, move);
  pair velocity = cap_speed(on, move.velocity, bodies.free & boosted(&next.plan));
  turn(&bodies, next.plan.medium.friction, next.duration);
  for (int lane = 0; lane < count; lane++) {
    mp_leg *leg = first + lane;
    leg->location = lane_of(location, lane), leg->velocity = lane_of(velocity, lane);
    leg->acceleration = lane_of(bodies.acceleration, lane);
    leg->spin = bodies.spin[lane], leg->turned = bodies.angle[lane];
    leg->duration = next.duration[lane];
    leg->left -= leg->duration;
    leg->count++;
    leg->resisted = bits_of(next.plan.resisted) >> lane & 1;
    leg->first_velocity = lane_of(next.plan.velocity, lane);
    leg->path_acceleration = lane_of(mean, lane);
  }
}

void KERNEL(run_legs)(const mp_motion *motion, mp_leg *legs, uint32_t count) {
  stage on = set_stage(motion);
  on.pushed |= motion->world->links.webs.count > 0;
  terms needs = terms_of(on.index);
  for (uint32_t first = 0; first < count; first += LANES) {
    run_group(&on, needs, legs + first, count - first < LANES ? (int)(count - first) : LANES);
  }
}
