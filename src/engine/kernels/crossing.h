// When a body reaches the edge of its room. Each answer is a time that is safe to travel: it comes
// from the least favourable acceleration of the piece, so repeating it closes in on the crossing
// quadratically. It aims a rounding error beyond the edge, so that the body does get across.
#pragma once

#include "medium.h"

typedef struct path {
  pair location, velocity;
  pair first, mean; // the acceleration at the start, and the steady one that ends at the same place
  lanes duration;
  double shortest_return; // keeps a body that hovers at an edge from crossing it without end
} path;

// When speed * t + acceleration * t^2 / 2 first equals the gap, if that is before `limit`.
INLINE lanes time_to_close(lanes gap, lanes speed, lanes acceleration, const path *way,
                           lanes limit) {
  lanes furthest = (greater(speed, all(0)) + greater(acceleration, all(0)) * limit) * limit;
  mask near = less(gap, furthest * 1.01);
  if (!any(near)) return limit;
  lanes discriminant = speed * speed + 2 * acceleration * gap;
  lanes arrival = root(discriminant);
  mask closing = positive(speed);
  lanes time =
      pick(closing, 2 * gap, arrival - speed) / pick(closing, speed + arrival, acceleration);
  time = pick(closing, time, greater(time, all(way->shortest_return)));
  mask arrives = near & at_most(all(0), discriminant) & (closing | positive(acceleration));
  return pick(arrives, lesser(time, limit), limit);
}

INLINE lanes gap_between(lanes from, lanes to) {
  return (to - from) + ((absolute(from) + absolute(to)) * 0x1p-51 + 0x1p-700);
}

INLINE lanes time_in_box(const path *way, const room *space) {
  pair least = lesser_pair(way->first, way->mean), most = greater_pair(way->first, way->mean);
  pair at = way->location, velocity = way->velocity;
  lanes limit = way->duration;
  lanes left = time_to_close(gap_between(space->low.x, at.x), -velocity.x, -least.x, way, limit);
  lanes right = time_to_close(gap_between(at.x, space->high.x), velocity.x, most.x, way, limit);
  lanes up = time_to_close(gap_between(space->low.y, at.y), -velocity.y, -least.y, way, limit);
  lanes down = time_to_close(gap_between(at.y, space->high.y), velocity.y, most.y, way, limit);
  return lesser(lesser(left, right), lesser(up, down));
}

// Bounds how fast the squared distance from a disc's centre can accelerate towards the rim.
INLINE lanes rim_acceleration(const path *way, pair offset, pair acceleration, mask inside) {
  lanes plain = dot(way->velocity, way->velocity) + dot(offset, acceleration);
  lanes cubic = dot(way->velocity, acceleration) * way->duration;
  lanes quartic = dot(acceleration, acceleration) * way->duration * way->duration * 0.25;
  return 2 * pick(inside, plain + greater(cubic, all(0)) + quartic, -plain - lesser(cubic, all(0)));
}

INLINE lanes time_to_rim(const path *way, const zone_lanes *zone) {
  pair centre = ZONE_PAIR(zone, centre), offset = minus(way->location, centre);
  lanes radius = ZONE(zone, radius), excess = dot(offset, offset) - radius * radius;
  mask inside = at_most(excess, all(0));
  lanes hair = radius * (radius + rough_length(centre)) * 0x1p-49 + 0x1p-700;
  lanes outward = 2 * dot(offset, way->velocity);
  lanes acceleration = greater(rim_acceleration(way, offset, way->first, inside),
                               rim_acceleration(way, offset, way->mean, inside));
  lanes time = time_to_close(absolute(excess) + hair, pick(inside, outward, -outward), acceleration,
                             way, way->duration);
  return pick(is_disc(zone) & positive(radius), time, way->duration);
}

INLINE lanes safe_time(const path *way, const room *space, const nearby *near, terms needs) {
  lanes time = time_in_box(way, space);
  for (uint32_t i = 0; needs.discs && i < near->count; i++) {
    zone_lanes zone = zone_at(near, needs, i);
    if (any(is_disc(&zone))) time = lesser(time, time_to_rim(way, &zone));
  }
  return time;
}
