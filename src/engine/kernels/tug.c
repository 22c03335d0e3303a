// The inner loops of links/: many bonds that share no knot, and the knots' motion between.
#include "entries.h"
#include "quads.h"

INLINE void push(mp_quad *quads, const uint32_t *at, quad_lanes knots, pair change) {
  knots.parts[2] += change.x, knots.parts[3] += change.y;
  store_quads(quads, at, knots);
}

INLINE void tug_lanes(const mp_tug *job, mp_tug_group *group, int lane, bool in_place, bool leaks) {
  const uint32_t *at_a = group->a + lane, *at_b = group->b + lane;
  quad_lanes a = load_quads(job->seen, at_a), b = load_quads(job->seen, at_b);
  pair velocity = {b.parts[2] - a.parts[2], b.parts[3] - a.parts[3]};
  pair way =
      along((pair){b.parts[0] - a.parts[0], b.parts[1] - a.parts[1]}, velocity, all(job->ahead));
  lanes distance = root(dot(way, way));
  pair direction = times(way, pick(positive(distance), 1 / distance, all(0)));
  lanes impulse = load(group->gain + lane) * (distance - load(group->length + lane)) +
                  load(group->rate_gain + lane) * dot(direction, velocity);
  if (leaks) {
    lanes before = load(group->total + lane);
    lanes total = greater(before + (impulse - load(group->leak + lane) * before) * job->weight,
                          load(group->least + lane));
    store(group->total + lane, total);
    impulse = total - before;
  } else {
    impulse = greater(impulse, load(group->least + lane)) * job->weight;
  }
  if (!in_place) a = load_quads(job->moved, at_a), b = load_quads(job->moved, at_b);
  push(job->moved, at_a, a, times(direction, impulse * load(group->inverse_mass_a + lane)));
  push(job->moved, at_b, b, times(direction, -impulse * load(group->inverse_mass_b + lane)));
}

INLINE void tug_all(mp_tug job, mp_tug_group *groups, uint32_t count, bool in_place, bool leaks) {
  for (uint32_t i = 0; i < count; i++) {
    for (int lane = 0; lane < MP_GROUP; lane += LANES)
      tug_lanes(&job, groups + (job.backwards ? count - 1 - i : i), lane, in_place, leaks);
  }
}

void KERNEL(tug)(const mp_tug *job, mp_tug_group *groups, uint32_t count) {
  if (job->leaks) {
    tug_all(*job, groups, count, true, true);
  } else if (job->seen == job->moved) {
    tug_all(*job, groups, count, true, false);
  } else {
    tug_all(*job, groups, count, false, false);
  }
}

typedef double both __attribute__((vector_size(2 * sizeof(double))));

void KERNEL(drift)(const mp_drift *shared, uint32_t count) {
  const mp_drift job = *shared;
  both *states = (both *)job.states, *guesses = (both *)job.guesses, *drives = (both *)job.drives;
  for (size_t i = 0; i < 2 * (size_t)count; i += 2) {
    both velocity = states[i + 1], location = states[i] + velocity * job.span;
    states[i] = location, states[i + 1] = velocity + drives[i] * job.weight;
    if (!guesses) continue;
    guesses[i] = location, guesses[i + 1] = velocity + (velocity - drives[i + 1]) * job.lead;
    drives[i + 1] = velocity;
  }
}
