// The members of a world. Start a definition from its defaults, change what you need, and add it.
#pragma once

#include <moonpool/world.h>

MP_BEGIN_INTERFACE

// Stands for an optional number, or both parts of an optional vector, that is left out.
#define MP_NONE INFINITY

typedef enum mp_kind { MP_BODY, MP_ZONE, MP_WALL, MP_SPRING, MP_ROD, MP_WORLD } mp_kind;

// A uniform disc.
typedef struct mp_body {
  mp_vector location, velocity;
  double mass;
  double radius; // by default 1/100 of the bounds' shorter side
  double angle, spin;
  double restitution, friction;
  bool solid;   // false passes through other bodies
  bool fixed;   // true: only its own velocity moves it
  double trail; // how many ticks of its path are kept: see trails.h
} mp_body;

// A region in which, with u = velocity - flow,
//   mass * dv/dt = drag_coefficient * |u| * u - damping * u - mass * friction * u / |u|.
typedef struct mp_zone {
  mp_vector location;      // the centre
  mp_vector size;          // a rectangle,
  double radius;           // or a disc; with both MP_NONE the zone is everywhere
  double drag_coefficient; // negative slows, positive boosts
  double damping, friction;
  mp_vector flow;
} mp_zone;

typedef struct mp_points {
  const mp_vector *items; // the engine copies them; its own last until the wall changes
  size_t count;
} mp_points;

// Thin, two-sided segments, whose ends collide too. Give it one shape and leave the others out.
typedef struct mp_wall {
  mp_vector from, to; // a segment,
  mp_points points;   // a chain of two points or more,
  mp_vector size;     // or the outline of a box around `location`
  mp_vector location; // of the other shapes, the middle of their bounds; writing it moves them
  mp_vector velocity;
  double restitution, friction;
} mp_wall;

// What a link is tied to: a body, or if that is 0 a fixed pivot.
typedef struct mp_end {
  mp_id body;
  mp_vector pivot;
} mp_end;

// A spring or a rod. It has no mass, touches nothing, and goes when one of its bodies does.
typedef struct mp_link {
  mp_end a, b;
  double length;             // MP_NONE stands for the ends' present distance
  double stiffness, damping; // of a spring: force per length, which must be given, and per speed
  bool slack;                // of a rod: true makes it a string, which only pulls
} mp_link;

mp_body mp_body_defaults(const mp_world *world);
mp_status mp_add_body(mp_world *world, const mp_body *body, mp_id *id); // `id` may be NULL
mp_status mp_get_body(mp_world *world, mp_id id, mp_body *body);

// Adds to the force on a body during the next step only.
mp_status mp_apply_force(mp_world *world, mp_id body, mp_vector force);
mp_status mp_get_force(mp_world *world, mp_id body, mp_vector *force); // the sum so far
mp_status mp_apply_impulse(mp_world *world, mp_id body, mp_vector impulse);

// Takes a body in hand: each step moves it straight to `target`, whatever else acts on it. A world
// holds one body at a time; body 0 lets go.
mp_status mp_hold(mp_world *world, mp_id body, mp_vector target);

mp_zone mp_zone_defaults(const mp_world *world);
mp_status mp_add_zone(mp_world *world, const mp_zone *zone, mp_id *id);

// Edges count as inside.
mp_status mp_zone_contains(mp_world *world, mp_id zone, mp_vector location, bool *inside);

// The bodies whose centres are inside, in order of creation, valid until the next call on the
// world.
mp_status mp_zone_bodies(mp_world *world, mp_id zone, const mp_id **bodies, size_t *count);

mp_wall mp_wall_defaults(const mp_world *world);
mp_status mp_add_wall(mp_world *world, const mp_wall *wall, mp_id *id);

// The corners of a wall of any shape, as a chain; a box ends where it began. Valid until the next
// step, or until the wall changes.
mp_status mp_wall_corners(mp_world *world, mp_id wall, mp_points *corners);

mp_link mp_link_defaults(const mp_world *world);
mp_status mp_add_spring(mp_world *world, const mp_link *spring, mp_id *id);
mp_status mp_add_rod(mp_world *world, const mp_link *rod, mp_id *id);

// Where a spring's or rod's ends are now.
mp_status mp_link_ends(mp_world *world, mp_id link, mp_vector ends[2]);

// One of the links that are tied to a body, or 0 if it has none or was removed.
mp_id mp_any_link(const mp_world *world, mp_id body);

// ---- Any kind of member

mp_status mp_remove(mp_world *world, mp_id id);
bool mp_exists(const mp_world *world, mp_id id);
size_t mp_count(const mp_world *world, mp_kind kind);

// Makes room for `extra` more members, so that adding them wastes no memory.
mp_status mp_reserve(mp_world *world, mp_kind kind, size_t extra);

// Chooses whether a member appears in mp_events. None does at first.
mp_status mp_watch(mp_world *world, mp_id id, bool watched);

static inline mp_kind mp_kind_of(mp_id id) {
  return (mp_kind)(id >> 60);
}

// A small number, unique among the living members of one kind, for indexing the caller's own data.
static inline uint32_t mp_slot_of(mp_id id) {
  return (uint32_t)id;
}

// Two words a member that are the caller's own, zero at first.
typedef struct mp_label {
  uint32_t color, tag;
} mp_label;

// NULL if the member was removed. Valid until the next step, or until a member is added.
mp_label *mp_label_of(mp_world *world, mp_id id);

// Walks the members of one kind in order of creation, without those made after the walk began.
// Anything may be done to the world between two calls.
typedef struct mp_cursor {
  mp_kind kind;
  uint32_t tags; // if not 0, only members whose tag has one of these bits
  uint32_t row;
  uint64_t next, end;
} mp_cursor;

mp_cursor mp_walk(const mp_world *world, mp_kind kind, uint32_t tags);
mp_id mp_next(const mp_world *world, mp_cursor *cursor); // 0 at the end

// The bodies' own storage, for reading many at once: rows in order of creation, among them removed
// ones, whose radius is 0. Valid until the next step, or until a body is added.
typedef struct mp_body_rows {
  uint32_t count;
  const double *x, *y, *radius, *angle, *spin;
  const mp_label *labels;
} mp_body_rows;

mp_body_rows mp_view_bodies(const mp_world *world);
mp_id mp_body_in_row(const mp_world *world, uint32_t row); // 0 if it was removed

// The row of the member that a cursor gave last.
static inline uint32_t mp_cursor_row(const mp_cursor *cursor) {
  return cursor->row - 1;
}

MP_END_INTERFACE
