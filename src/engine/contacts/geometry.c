// Where a pair touches, and when.
#include "parts.h"

enum { MOST_ADVANCES = 64 };

// The motion of a disc as the other side of its pair sees it.
typedef struct approach {
  mp_vector offset, velocity, acceleration;
} approach;

static inline approach approach_at(const mp_contacts *contacts, const mp_pair *pair, double time) {
  const mp_disc *a = &contacts->discs.items[pair->a], *b = mp_other(contacts, pair);
  mp_vector offset = mp_minus(mp_location_at(a, time), mp_location_at(b, time));
  return (approach){mp_minus(offset, contacts->shifts[pair->image]),
                    mp_minus(mp_velocity_at(a, time), mp_velocity_at(b, time)),
                    mp_minus(a->acceleration, b->acceleration)};
}

static double touching_distance(const mp_contacts *contacts, const mp_pair *pair) {
  double radius = contacts->discs.items[pair->a].radius;
  if (mp_is_wall(pair)) return mp_max(radius, mp_segment_of(contacts, pair)->skin);
  return radius + contacts->discs.items[pair->b].radius;
}

// Two centres at one point part in a direction that depends only on which bodies they are.
static mp_vector any_direction(const mp_contacts *contacts, const mp_pair *pair) {
  uint32_t mixed = (contacts->discs.items[pair->a].row + 1) * 0x9e3779b9U;
  mixed = (mixed ^ mixed >> 15 ^ mp_other(contacts, pair)->row) * 0x85ebca6bU;
  mp_vector way = {(mixed >> 16) - 32767.5, (mixed & 0xffff) - 32767.5};
  return mp_times(way, 1 / mp_length(way));
}

mp_touch mp_touch_from(const mp_contacts *contacts, const mp_pair *pair, mp_vector offset) {
  double reach = touching_distance(contacts, pair);
  if (mp_is_wall(pair)) {
    const mp_segment *segment = mp_segment_of(contacts, pair);
    double along = mp_dot(offset, segment->direction);
    if (along > 0 && along < segment->length) {
      double across = mp_cross(segment->direction, offset);
      mp_vector normal = mp_times(mp_perpendicular(segment->direction), across < 0 ? 1 : -1);
      return (mp_touch){normal, fabs(across), fabs(across) - reach};
    }
    if (along > 0) offset = mp_along(offset, segment->direction, -segment->length);
  }
  double distance = mp_length(offset);
  mp_vector normal = distance > 0 ? (mp_vector){-offset.x / distance, -offset.y / distance}
                                  : any_direction(contacts, pair);
  return (mp_touch){normal, distance, distance - reach, mp_is_wall(pair)};
}

mp_touch mp_touch_at(const mp_contacts *contacts, const mp_pair *pair, double time) {
  return mp_touch_from(contacts, pair, approach_at(contacts, pair, time).offset);
}

static bool ends_at(const mp_segment *segment, mp_vector point, double time, double hair) {
  mp_vector offset = mp_minus(point, mp_location_at(&segment->motion, time));
  return mp_min(mp_squared(offset),
                mp_squared(mp_along(offset, segment->direction, -segment->length))) <= hair * hair;
}

// A wall's end is out of the disc's way if it joins a nearer wall, or lies in or behind the face of
// one that the disc touches. Without this a disc on a chain would trip over every joint.
bool mp_is_covered(const mp_contacts *contacts, const mp_pair *pair, const mp_touch *touch,
                   double time) {
  if (!touch->at_end) return false;
  double hair = touch->distance * MP_TOUCH;
  mp_vector end = mp_along(mp_location_at(&contacts->discs.items[pair->a], time), touch->normal,
                           touch->distance);
  EACH_PAIR_OF(contacts, pair->a, index) {
    const mp_pair *other = &contacts->pairs.items[index];
    if (other == pair || !mp_is_wall(other)) continue;
    mp_touch shield = mp_touch_at(contacts, other, time);
    if (shield.distance < touch->distance - hair &&
        ends_at(mp_segment_of(contacts, other), end, time, hair))
      return true;
    if (shield.at_end || shield.gap > hair) continue;
    if (mp_dot(touch->normal, shield.normal) * touch->distance >= shield.distance - hair)
      return true;
  }
  return false;
}

double mp_time_to_close(double gap, double speed, double acceleration) {
  if (acceleration == 0) return speed < 0 ? gap / -speed : INFINITY;
  double discriminant = speed * speed - 2 * acceleration * gap;
  if (discriminant < 0) return INFINITY;
  if (speed < 0) return 2 * gap / (sqrt(discriminant) - speed);
  return acceleration < 0 ? (sqrt(discriminant) + speed) / -acceleration : INFINITY;
}

// This form keeps its precision when the target is small and far away.
static double time_on_line(approach way, double target, double limit) {
  double rate = mp_dot(way.offset, way.velocity), miss = mp_cross(way.offset, way.velocity);
  double discriminant = mp_squared(way.velocity) * target - miss * miss;
  if (!(rate < 0 && discriminant >= 0)) return INFINITY;
  double time = (mp_squared(way.offset) - target) / (sqrt(discriminant) - rate);
  return time <= limit ? time : INFINITY;
}

// The squared distance is a quartic in time. Each advance goes as far as a quadratic that lies
// under it allows.
static double time_to_point(approach way, double reach, double depth, double limit) {
  double squared = mp_squared(way.offset), target = mp_min(reach * reach, squared);
  if (depth > 0) {
    double distance = sqrt(target);
    distance -= reach - distance > depth ? depth / 8 : depth; // so that it cannot creep ever deeper
    if (distance <= 0) return INFINITY;
    target = distance * distance;
  }
  if (vector_is_zero(way.acceleration)) return time_on_line(way, target, limit);
  double time = 0;
  for (int advance = 0; advance < MOST_ADVANCES; advance++) {
    double rate = mp_dot(way.offset, way.velocity);
    double bend = mp_squared(way.velocity) + mp_dot(way.offset, way.acceleration) +
                  mp_min(mp_dot(way.velocity, way.acceleration), 0) * (limit - time);
    double span = mp_time_to_close(mp_max(squared - target, 0) / 2, rate, bend);
    if (!(time + span <= limit)) return INFINITY;
    if (span <= limit * 0x1p-50) return time + span;
    time += span;
    way.offset = mp_along(way.offset, mp_along(way.velocity, way.acceleration, span / 2), span);
    way.velocity = mp_along(way.velocity, way.acceleration, span);
    squared = mp_squared(way.offset);
    if (squared <= target * (1 + 0x1p-50) && mp_dot(way.offset, way.velocity) < 0) break;
  }
  return time;
}

static double time_to_face(approach way, const mp_segment *segment, double side, double reach,
                           double depth) {
  mp_vector direction = segment->direction, normal = mp_times(mp_perpendicular(direction), side);
  double height = mp_dot(way.offset, normal), along = mp_dot(way.offset, direction);
  double speed = mp_dot(way.velocity, normal), acceleration = mp_dot(way.acceleration, normal);
  bool facing = height >= 0 && along >= 0 && along <= segment->length;
  double gap = height - reach + depth;
  if (facing && height < reach) gap = mp_min(depth, height / 4);
  double time = mp_time_to_close(gap, speed, acceleration);
  along += mp_dot(mp_along(way.velocity, way.acceleration, time / 2), direction) * time;
  return time >= 0 && along >= 0 && along <= segment->length ? time : INFINITY;
}

// A disc that is a little inside a chain comes onto the next face from its side, already sunk.
static double time_to_enter(approach way, const mp_segment *segment, double reach, double depth) {
  mp_vector direction = segment->direction, normal = mp_perpendicular(direction);
  if (mp_dot(way.offset, normal) < 0) normal = mp_times(normal, -1);
  double height = mp_dot(way.offset, normal), along = mp_dot(way.offset, direction);
  if (along >= 0 && along <= segment->length) return INFINITY;
  if (along > 0) direction = mp_times(direction, -1), along = segment->length - along;
  double entry = mp_time_to_close(-along, -mp_dot(way.velocity, direction),
                                  -mp_dot(way.acceleration, direction));
  double speed = mp_dot(way.velocity, normal), acceleration = mp_dot(way.acceleration, normal);
  double sunk = -(speed + acceleration * entry / 2) * entry;
  bool deep = sunk > mp_max(height - reach + depth, 0);
  return deep && speed + acceleration * entry < 0 ? entry : INFINITY;
}

double mp_time_to_sink(const mp_contacts *contacts, const mp_pair *pair, double now, double depth) {
  approach way = approach_at(contacts, pair, now);
  double reach = touching_distance(contacts, pair), limit = contacts->dt - now;
  if ((*mp_flags(contacts, pair->a) | mp_other_flags(contacts, pair)) & MP_CRAMPED) {
    reach -= mp_smaller_radius(contacts, pair) * (MP_SQUEEZE / 10);
  }
  if (!mp_is_wall(pair)) return time_to_point(way, reach, depth, limit);
  const mp_segment *segment = mp_segment_of(contacts, pair);
  double time = mp_min(time_to_face(way, segment, 1, reach, depth),
                       time_to_face(way, segment, -1, reach, depth));
  if (pair->flags & MP_PAIR_COVERED) {
    time = mp_min(time_to_enter(way, segment, reach, depth), time);
  } else if (segment->wall) {
    time = mp_min(time_to_point(way, reach, depth, limit), time);
    way.offset = mp_along(way.offset, segment->direction, -segment->length);
    time = mp_min(time_to_point(way, reach, depth, limit), time);
  }
  return time <= limit ? time : INFINITY;
}
