// Finds the bodies that links hold overlapping, as in a rope whose beads are wider than its links
// are long. A contact between them could only fight the links, and would feed the web energy.
#include "parts.h"

enum { MOST_TIES = 256 }; // that one search looks at

// A spring that was made stretched pulls its bodies against each other, and they do meet.
static double span_of(const mp_link_row *source, bool rod) {
  return rod ? source->link.length : mp_max(source->link.length, source->first_distance);
}

// Bodies that only touch do not count, whatever the rounding.
static double room_for(const mp_world *world, uint32_t row, uint32_t other) {
  return (world->bodies.radius[row] + world->bodies.radius[other]) * (1 - 1e-6);
}

bool mp_is_short(const mp_world *world, const mp_link_row *source, bool rod) {
  const mp_link *link = &source->link;
  return link->a.body && link->b.body &&
         span_of(source, rod) <
             room_for(world, mp_body_row(world, link->a.body), mp_body_row(world, link->b.body));
}

typedef struct place {
  uint32_t row, from;
  double left; // of the room
} place;

// A breadth-first search for a way along links that is shorter than the room. A pivot counts as
// tied to a fixed body.
bool mp_are_held_overlapping(const mp_world *world, uint32_t row, uint32_t other) {
  const uint8_t *flags = world->tables[MP_BODY].flags;
  if (flags[row] & MP_FLAG_FIXED && !(flags[other] & MP_FLAG_FIXED))
    return mp_are_held_overlapping(world, other, row);
  bool fixed = flags[other] & MP_FLAG_FIXED;
  if (!(flags[row] & MP_FLAG_LINKED) || !(fixed || flags[other] & MP_FLAG_LINKED)) return false;
  place places[MOST_TIES + 1];
  places[0] = (place){row, row, room_for(world, row, other)};
  for (uint32_t i = 0, count = 1, seen = 0; i < count; i++) {
    place at = places[i];
    for (mp_tie tie = {world->bodies.first_tie[at.row]}; mp_next_tie(world, &tie);) {
      if (seen++ == MOST_TIES) return false;
      double left = at.left - span_of(tie.source, tie.rod);
      if (fixed && !tie.far.body &&
          mp_length(mp_minus(tie.far.pivot, mp_location(world, other))) < left)
        return true;
      if (left <= 0 || !tie.far.body) continue;
      uint32_t far = mp_body_row(world, tie.far.body);
      if (far == other) return true;
      if (far != at.from) places[count++] = (place){far, at.row, left};
    }
  }
  return false;
}
