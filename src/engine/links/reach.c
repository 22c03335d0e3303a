// A body in hand goes wherever it is told, so it is told no more than its rods allow.
#include "parts.h"

#include <string.h>

enum { ROUNDS = 16 };

#define SHORT_OF_STRAIGHT 0.999 // rods in a dead straight line could carry no weight

// A spring counts if even the body in hand would be too light for it.
static bool is_unyielding(const mp_tie *tie, double mass, double dt) {
  return tie->rod ||
         tie->source->link.stiffness * dt * dt > MP_FASTEST_PHASE * MP_FASTEST_PHASE * mass;
}

// Lists the ways with the fewest links to all that the body is tied to.
static bool explore(mp_world *world, uint32_t held, double dt) {
  mp_links *links = &world->links;
  const mp_table *bodies = &world->tables[MP_BODY];
  size_t words = bodies->count / 64 + 1;
  links->reaches.count = 0;
  if (!mp_array_reserve(world, links->scratch, words) ||
      !mp_array_push(world, links->reaches, (mp_reach){.row = held}))
    return false;
  uint64_t *seen = memset(links->scratch.items, 0, words * sizeof *seen);
  seen[held / 64] |= (uint64_t)1 << held % 64;
  for (uint32_t i = 0; i < links->reaches.count; i++) {
    mp_reach from = links->reaches.items[i];
    if (from.row == MP_NO_ROW) continue;
    for (mp_tie tie = {world->bodies.first_tie[from.row]}; mp_next_tie(world, &tie);) {
      const mp_link *link = &tie.source->link;
      if (!is_unyielding(&tie, world->bodies.mass[held], dt)) continue;
      uint32_t row = mp_body_row(world, tie.far.body);
      mp_reach next = {tie.far.pivot, from.total + link->length,
                       mp_max(from.longest, tie.rod && link->slack ? 0 : link->length), row};
      if (row != MP_NO_ROW && row != held && bodies->flags[row] & MP_FLAG_FIXED) {
        next.centre = mp_along(mp_location(world, row), mp_velocity(world, row), dt);
        next.row = MP_NO_ROW;
      } else if (row != MP_NO_ROW) {
        if (seen[row / 64] >> row % 64 & 1) continue;
        seen[row / 64] |= (uint64_t)1 << row % 64;
      }
      if (next.row == MP_NO_ROW && i > 0) next.total *= SHORT_OF_STRAIGHT;
      if (!mp_array_push(world, links->reaches, next)) return false;
    }
  }
  return true;
}

static mp_vector within(const mp_reach *reach, mp_vector target, mp_vector present) {
  mp_vector way = mp_minus(target, reach->centre);
  if (vector_is_zero(way) && 2 * reach->longest > reach->total)
    way = mp_minus(present, reach->centre);
  double distance = mp_length(way);
  double allowed = mp_clamp(distance, 2 * reach->longest - reach->total, reach->total);
  return distance > 0 ? mp_along(reach->centre, way, allowed / distance) : target;
}

bool mp_limit_reach(mp_world *world, uint32_t row, double dt, mp_vector *target) {
  if (!(world->tables[MP_BODY].flags[row] & MP_FLAG_LINKED)) return true;
  if (!explore(world, row, dt)) return false;
  for (int round = 0; round < ROUNDS; round++) {
    for (uint32_t i = 0; i < world->links.reaches.count; i++) {
      const mp_reach *reach = &world->links.reaches.items[i];
      if (reach->row == MP_NO_ROW) *target = within(reach, *target, mp_location(world, row));
    }
  }
  return true;
}
