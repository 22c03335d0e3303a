// What the zones make of the place where each body is: how it is resisted there, and how far it can
// go before that might change.
#pragma once

#include "lanes.h"
#include "state.h"

// What the zones of a world need at all. The sweep is compiled with these as constants for the
// usual cases, which drops the other terms.
typedef struct terms {
  bool zones, lookup, discs, damping, friction, flow, mixed_flows;
} terms;

// With u = velocity - flow: du/dt = pull - (drag * |u| + damping + friction / |u|) * u.
typedef struct medium {
  lanes drag, damping, friction;
  pair flow;
  pair pull;  // from zones of another flow
  mask mixed; // there are such zones
} medium;

// Within the box no rectangle begins or ends, and within `clearance` no disc does.
typedef struct room {
  pair low, high;
  lanes clearance;
} room;

// The zones that may matter to each lane.
typedef struct nearby {
  const mp_zone_index *index;
  const void *leaves[LANES];
  uint32_t count;
} nearby;

// One zone in each lane.
typedef struct zone_lanes {
  const void *regions[LANES];
  bool shared;
} zone_lanes;

INLINE terms terms_of(const mp_zone_index *index) {
  if (!index->acting) return (terms){0};
  return (terms){.zones = true,
                 .lookup = index->leaves.count > 1,
                 .discs = index->has_discs,
                 .damping = index->has_damping || index->has_mixed_flows,
                 .friction = index->has_friction,
                 .flow = index->has_flow,
                 .mixed_flows = index->has_mixed_flows};
}

INLINE void find_nearby(const mp_zone_index *index, terms needs, pair location, nearby *near) {
  near->index = index;
  near->count = needs.zones && !needs.lookup ? index->regions.count : 0;
  if (!needs.lookup) return;
  EACH_LANE (lane) {
    const mp_leaf *leaf = mp_leaf_at(index, (mp_vector){location.x[lane], location.y[lane]});
    near->leaves[lane] = leaf;
    if (leaf->count > near->count) near->count = leaf->count;
  }
}

INLINE zone_lanes zone_at(const nearby *near, terms needs, uint32_t position) {
  static const mp_region nowhere = {.box = {{INFINITY, INFINITY}, {INFINITY, INFINITY}},
                                    .radius = -1};
  zone_lanes zone = {.shared = !needs.lookup};
  if (zone.shared) {
    zone.regions[0] = &near->index->regions.items[position];
    return zone;
  }
  EACH_LANE (lane) {
    const mp_leaf *leaf = near->leaves[lane];
    zone.regions[lane] =
        position < leaf->count ? mp_leaf_region(near->index, leaf, position) : &nowhere;
  }
  return zone;
}

INLINE lanes zone_number(const zone_lanes *zone, size_t offset) {
  if (zone->shared) return all(number_at(zone->regions[0], offset));
  return gather(zone->regions, offset);
}

#define LEAF(near, field) gather((near)->leaves, offsetof(mp_leaf, field))
#define ZONE(zone, field) zone_number(zone, offsetof(mp_region, field))
#define ZONE_PAIR(zone, field) ((pair){ZONE(zone, field.x), ZONE(zone, field.y)}) // NOLINT

INLINE mask is_disc(const zone_lanes *zone) {
  return at_most(all(0), ZONE(zone, radius));
}

// Narrows a range to the stretch, before, between or after two edges, that `at` is in.
INLINE void narrow(mask chosen, lanes at, lanes low, lanes high, lanes *from, lanes *to) {
  mask before = less(at, low), after = less(high, at);
  *from = pick(chosen, greater(*from, pick(after, high, pick(before, *from, low))), *from);
  *to = pick(chosen, lesser(*to, pick(before, low, pick(after, *to, high))), *to);
}

// Shrinks the room to the inside of a rectangle, or to the side of it that is furthest away.
INLINE mask meet_rectangle(const zone_lanes *zone, mask rectangle, pair location, room *space) {
  pair low = ZONE_PAIR(zone, box.low), high = ZONE_PAIR(zone, box.high);
  pair gap = greater_pair(minus(low, location), minus(location, high));
  gap = greater_pair(gap, ZERO_PAIR);
  lanes distance = greater(gap.x, gap.y);
  narrow(rectangle & at_most(distance, gap.x), location.x, low.x, high.x, &space->low.x,
         &space->high.x);
  narrow(rectangle & at_most(distance, gap.y), location.y, low.y, high.y, &space->low.y,
         &space->high.y);
  return rectangle & at_most(distance, all(0));
}

INLINE mask meet_zone(const zone_lanes *zone, terms needs, pair location, room *space) {
  if (!needs.discs) return meet_rectangle(zone, ~NO_LANES, location, space);
  mask disc = is_disc(zone), inside = NO_LANES;
  if (any(~disc)) inside = meet_rectangle(zone, ~disc, location, space);
  if (!any(disc)) return inside;
  pair offset = minus(location, ZONE_PAIR(zone, centre));
  lanes radius = ZONE(zone, radius), squared = dot(offset, offset);
  lanes gap = absolute(root(squared) - radius) - radius * 0x1p-48;
  space->clearance = pick(disc, lesser(gap, space->clearance), space->clearance);
  return inside | (disc & at_most(squared, radius * radius));
}

INLINE void add_resistance(medium *sum, terms needs, const zone_lanes *zone, mask inside) {
  sum->drag = pick(inside, sum->drag - ZONE(zone, drag_coefficient), sum->drag);
  if (needs.damping) sum->damping = pick(inside, sum->damping + ZONE(zone, damping), sum->damping);
  if (needs.friction) {
    sum->friction = pick(inside, sum->friction + ZONE(zone, friction), sum->friction);
  }
}

INLINE void divide_by_mass(medium *sum, terms needs, lanes mass) {
  sum->drag /= mass;
  if (needs.damping) sum->damping /= mass;
  if (needs.mixed_flows) sum->pull = (pair){sum->pull.x / mass, sum->pull.y / mass};
}

INLINE mask resists(lanes drag, lanes damping, lanes friction) {
  return nonzero(drag) | positive(damping) | positive(friction);
}

INLINE mask is_resisted(const medium *around, terms needs) {
  mask resisted = nonzero(around->drag);
  if (needs.damping) resisted |= nonzero(around->damping);
  if (needs.friction) resisted |= positive(around->friction);
  return needs.flow ? resisted | around->mixed : resisted;
}

// Sums the zones that each free body is in, for unit mass, and narrows its room. Of several flows
// it takes that of the zone with the most friction, so that the body can come to rest there.
INLINE medium survey(const nearby *near, terms needs, pair location, mask free, room *space) {
  medium sum = {0};
  lanes most_friction = all(-1);
  if (needs.lookup) {
    pair low = {LEAF(near, box.low.x), LEAF(near, box.low.y)};
    pair high = {LEAF(near, box.high.x), LEAF(near, box.high.y)};
    space->low = greater_pair(space->low, low);
    space->high = lesser_pair(space->high, high);
  }
  for (uint32_t i = 0; i < near->count; i++) {
    zone_lanes zone = zone_at(near, needs, i);
    mask inside = meet_zone(&zone, needs, location, space) & free;
    if (needs.lookup && !any(inside)) continue;
    add_resistance(&sum, needs, &zone, inside);
    if (!needs.flow) continue;
    lanes friction = ZONE(&zone, friction);
    pair flow = ZONE_PAIR(&zone, flow);
    inside &= resists(ZONE(&zone, drag_coefficient), ZONE(&zone, damping), friction);
    sum.mixed |= inside & at_most(all(0), most_friction) &
                 (differs(flow.x, sum.flow.x) | differs(flow.y, sum.flow.y));
    mask leads = inside & less(most_friction, friction);
    most_friction = pick(leads, friction, most_friction);
    sum.flow = pick_pair(leads, flow, sum.flow);
  }
  return sum;
}

// Sums the zones again for bodies that are in several flows. A zone of another flow than `flow`
// becomes the plain damping, towards its own flow, that it amounts to at `velocity`.
INLINE medium blend_flows(const nearby *near, terms needs, pair location, lanes mass, mask free,
                          pair flow, pair velocity, double dt) {
  medium sum = {.flow = flow};
  room unused = {0};
  for (uint32_t i = 0; i < near->count; i++) {
    zone_lanes zone = zone_at(near, needs, i);
    mask inside = meet_zone(&zone, needs, location, &unused) & free;
    pair own_flow = ZONE_PAIR(&zone, flow);
    mask foreign = inside & (differs(own_flow.x, flow.x) | differs(own_flow.y, flow.y));
    add_resistance(&sum, needs, &zone, inside & ~foreign);
    if (!any(foreign)) continue;
    pair relative = minus(velocity, own_flow);
    lanes speed = root(dot(relative, relative));
    // Friction's share grows without bound as the speed falls, and would need ever shorter pieces.
    lanes friction = ZONE(&zone, friction);
    lanes grip = pick(positive(friction), lesser(friction / speed, all(16 / dt)), all(0));
    lanes rate = ZONE(&zone, damping) - ZONE(&zone, drag_coefficient) * speed + mass * grip;
    sum.damping = pick(foreign, sum.damping + rate, sum.damping);
    sum.pull = pick_pair(foreign, along(sum.pull, minus(own_flow, flow), rate), sum.pull);
  }
  divide_by_mass(&sum, needs, mass);
  return sum;
}
