// Rules out most events before they are worked out.
#include "entries.h"
#include "quads.h"
#include "state.h"

enum { DISC_QUADS = sizeof(mp_disc) / sizeof(mp_quad) };

_Static_assert(sizeof(mp_disc) % sizeof(mp_quad) == 0 && sizeof(mp_tether) == sizeof(mp_quad) &&
                   offsetof(mp_disc, radius) == 7 * sizeof(double),
               "discs and tethers are read as quads");

typedef struct flight {
  pair location, velocity, acceleration;
  lanes radius;
} flight;

INLINE flight flight_at(const mp_contacts *contacts, const uint32_t *discs, double now) {
  const mp_quad *quads = (const mp_quad *)contacts->discs.items;
  quad_lanes first = load_spaced(quads, discs, DISC_QUADS),
             second = load_spaced(quads + 1, discs, DISC_QUADS);
  pair location = {first.parts[0], first.parts[1]}, velocity = {first.parts[2], first.parts[3]};
  pair acceleration = {second.parts[0], second.parts[1]};
  lanes span = now - second.parts[2];
  return (flight){along(location, along(velocity, acceleration, span * 0.5), span),
                  along(velocity, acceleration, span), acceleration, second.parts[3]};
}

INLINE uint64_t first_bits(uint64_t bits, uint32_t count) {
  return count < 64 ? bits & (((uint64_t)1 << count) - 1) : bits;
}

// The squared distance is at least a quadratic, whose least value in the step is tested.
uint64_t KERNEL(sift_pairs)(const mp_world *world, const uint32_t *a, const uint32_t *b,
                            uint32_t count, double now) {
  double span = world->contacts.dt - now;
  uint64_t suspects = 0;
  for (uint32_t first = 0; first < count; first += LANES) {
    flight one = flight_at(&world->contacts, a + first, now),
           other = flight_at(&world->contacts, b + first, now);
    pair offset = minus(one.location, other.location),
         velocity = minus(one.velocity, other.velocity);
    pair acceleration = minus(one.acceleration, other.acceleration);
    lanes rate = dot(offset, velocity), reach = one.radius + other.radius,
          squared = dot(offset, offset);
    lanes bend = dot(velocity, velocity) + dot(offset, acceleration) +
                 lesser(dot(velocity, acceleration), all(0)) * span;
    lanes room = greater(squared - reach * reach - squared * 0x1p-40, all(0));
    mask ends_inside = less(room + (2 * rate + bend * span) * span, all(0));
    mask dips = less(rate, all(0)) & less(-rate, bend * span) & at_most(room * bend, rate * rate);
    suspects |= (uint64_t)bits_of(ends_inside | dips) << first;
  }
  return first_bits(suspects, count);
}

// A parabola lies within the triangle of its ends and the point where their tangents meet.
uint64_t KERNEL(sift_discs)(const mp_world *world, const uint32_t *discs, uint32_t count,
                            double now) {
  lanes span = all(world->contacts.dt - now);
  uint64_t suspects = 0;
  for (uint32_t first = 0; first < count; first += LANES) {
    flight own = flight_at(&world->contacts, discs + first, now);
    quad_lanes tether = load_quads((const mp_quad *)world->contacts.tethers.items, discs + first);
    pair start = minus(own.location, (pair){tether.parts[0], tether.parts[1]});
    pair bend = along(start, own.velocity, span * 0.5);
    pair end = along(start, along(own.velocity, own.acceleration, span * 0.5), span);
    lanes leash = tether.parts[2] - own.radius;
    lanes furthest = greater(dot(start, start), greater(dot(bend, bend), dot(end, end)));
    suspects |= (uint64_t)bits_of(less(leash * leash, furthest)) << first;
  }
  return first_bits(suspects, count);
}

// Its reach is never less than the one in contacts/ghosts.c.
uint64_t KERNEL(sift_ghosts)(const mp_motion *motion, uint32_t first, uint32_t count, mp_box inner,
                             mp_box walls) {
  const mp_world *world = motion->world;
  const mp_bodies *bodies = &world->bodies;
  double dt = motion->dt, boost = world->zone_index.total_boost;
  double gain = mp_rough_length(world->settings.gravity) * dt + 2 * world->zone_index.fastest_flow;
  uint64_t suspects = 0;
  for (uint32_t row = first; row < first + count; row += LANES) {
    lanes speed =
        rough_length((pair){load(bodies->velocity_x + row), load(bodies->velocity_y + row)}) + gain;
    if (bodies->pushed) {
      pair force = {load(bodies->force_x + row), load(bodies->force_y + row)};
      speed += rough_length(force) / load(bodies->mass + row) * dt;
    }
    lanes reach = (load(bodies->radius + row) + 2 * speed * dt) * 1.002;
    lanes x = load(bodies->x + row), y = load(bodies->y + row);
    mask safe = less(reach, lesser(lesser(x - inner.low.x, y - inner.low.y),
                                   lesser(inner.high.x - x, inner.high.y - y)));
    safe &= less(x + reach, all(walls.low.x)) | less(all(walls.high.x), x - reach) |
            less(y + reach, all(walls.low.y)) | less(all(walls.high.y), y - reach);
    if (boost > 0) safe &= less(boost * speed * dt, 0.49 * load(bodies->mass + row));
    safe |=
        flagged(world->tables[MP_BODY].flags + row, MP_FLAG_SOLID | MP_FLAG_FIXED | MP_FLAG_BUSY);
    suspects |= (uint64_t)bits_of(~safe) << (row - first);
  }
  return first_bits(suspects, count);
}
