// Asking what lies where. Many queries between two steps share an index, which the world builds
// when that pays and keeps up to date as members are added, moved and removed.
#pragma once

#include <moonpool/members.h>

MP_BEGIN_INTERFACE

// The bodies whose centres are at most `radius` away by mp_offset, in order of creation. The list
// is valid until the next call of this function.
mp_status mp_near(mp_world *world, mp_vector location, double radius, const mp_id **bodies,
                  size_t *count);

// What the other bodies near a body add up to. With none, it is as if they were where the body is,
// and moved as it does.
typedef struct mp_crowd {
  size_t count;
  mp_vector offset, velocity; // the mean of the ways to them, and of their velocities
  mp_vector away;             // the sum of vectors from them, each of length 1 / distance
} mp_crowd;

mp_status mp_crowd_around(mp_world *world, mp_id body, double radius, mp_crowd *crowd);

// A disc, or with radius 0 a point, that goes along a straight line. It does not wrap.
typedef struct mp_ray {
  mp_vector from, to;
  double radius;
  const mp_id *ignored; // bodies and walls that it passes through
  size_t ignored_count;
} mp_ray;

typedef struct mp_ray_hit {
  mp_id member;       // 0 if the way is clear
  mp_vector location; // the point of contact
  mp_vector normal;   // of length 1, towards the ray
  double distance;    // that the ray went
  double fraction;    // the same, as a share of the whole way
} mp_ray_hit;

// Finds the first body or wall in a ray's way. What it starts inside is hit at once; what it starts
// on the surface of and leaves is not hit.
mp_status mp_raycast(mp_world *world, const mp_ray *ray, mp_ray_hit *hit);

MP_END_INTERFACE
