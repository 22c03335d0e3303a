// What a world holds, and what the engine's files share about it.
#pragma once

#include "attraction.h"
#include "box.h"
#include "contacts/contacts.h"
#include "kernels.h"
#include "law/law.h"
#include "links/links.h"
#include "members/table.h"
#include "queries/index.h"
#include "trail.h"
#include "zones/presence.h"
#include "zones/zone_index.h"

#include <moonpool/moonpool.h>

// The numbers of mp_body in their order there, then the force.
enum { MP_BODY_FIELD_NUMBERS = 10, MP_BODY_NUMBERS = 12 };

typedef struct mp_bodies {
  union {
    double *numbers[MP_BODY_NUMBERS];
    struct {
      double *x, *y, *velocity_x, *velocity_y, *mass, *radius, *angle, *spin, *restitution,
          *friction, *force_x, *force_y;
    };
  };
  uint32_t *first_stay; // see zones/presence.h
  uint32_t *disc;       // see contacts/contacts.h; MP_NOBODY unless it is one
  uint32_t *first_tie;  // see members/link.c
  uint32_t *knot;       // see links/links.h; only of a linked body that is not fixed
  // While these are false, a step need not touch the columns in question.
  bool pushed, spinning, placed;
  bool padded;
} mp_bodies;

typedef MP_ARRAY(mp_vector) mp_corners;

typedef struct mp_wall_row {
  mp_wall wall; // its ends and points only tell the shape; the corners say where they are
  mp_corners corners;
  uint32_t first_segment; // see contacts/scenery.c
  bool stale;
} mp_wall_row;

enum { MP_MOST_WORLD_WORDS = 2048 };

struct mp_world {
  mp_platform platform;
  const mp_kernels *kernels;
  mp_settings settings;
  double time, time_error;
  uint64_t hit_count;
  mp_table tables[MP_WORLD];
  mp_bodies bodies;
  mp_zone *zones;
  mp_wall_row *walls;
  mp_corners spare_corners;
  mp_zone_index zone_index;
  mp_presence presence;
  mp_contacts contacts;
  mp_links links;
  mp_law_work law;
  mp_attraction attraction;
  mp_queries queries;
  mp_trails trails;
  mp_id held;
  mp_vector held_target;
  MP_ARRAY(mp_event) events;
  MP_ARRAY(mp_chunk) chunks;
  char error[256];
  uint64_t owned[MP_MOST_WORLD_WORDS / 64]; // a bit for each word here that points to an array
};

// What differs between the kinds. Each function may be NULL.
typedef struct mp_kind_rules {
  const char *name;
  const mp_field *fields;
  // Fills in the defaults that depend on the world.
  void (*defaults)(const mp_world *world, mp_definition *definition);
  // Checks fields against each other, and may tidy them. `changed` is NULL in a new definition.
  mp_status (*settle)(mp_world *world, mp_definition *definition, const mp_field *changed);
  void (*load)(const mp_world *world, uint32_t row, mp_definition *definition);
  void (*store)(mp_world *world, uint32_t row, const mp_definition *definition, bool is_new);
  void (*removing)(mp_world *world, uint32_t row);
} mp_kind_rules;

extern const mp_kind_rules mp_body_rules, mp_zone_rules, mp_wall_rules, mp_spring_rules,
    mp_rod_rules, mp_settings_rules;
const mp_kind_rules *mp_rules(mp_kind kind);

// Sets the world's error and returns `status`.
mp_status mp_fail(mp_world *world, mp_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Finds the row of a living member of the given kind.
static inline mp_status mp_find(mp_world *world, mp_kind kind, mp_id id, uint32_t *row) {
  *row = kind < MP_WORLD ? mp_table_row(&world->tables[kind], id) : MP_NO_ROW;
  if (*row != MP_NO_ROW) return MP_OK;
  mp_fail(world, MP_REMOVED, "this %s was removed",
          kind < MP_WORLD ? mp_rules(kind)->name : "member");
  return MP_REMOVED;
}

mp_status mp_check(mp_world *world, const mp_field *field, const mp_value *value);
mp_status mp_check_vector(mp_world *world, const char *name, mp_vector vector);
mp_status mp_check_definition(mp_world *world, mp_kind kind, mp_definition *definition);

void mp_parallel(const mp_world *world, mp_task *task, void *job, uint32_t count);

// The same place within wrapping bounds; unchanged if the edges do not wrap.
mp_vector mp_wrap(const mp_world *world, mp_vector location);

// Writes a checked location or velocity straight to its columns.
void mp_body_write(mp_world *world, uint32_t row, const mp_field *field, const mp_value *value);

// Moves a wall by its velocity, unless that would take it to infinity.
bool mp_move_wall(mp_world *world, uint32_t row, double dt);

// Sets the world's error to what went wrong with a body's motion.
mp_status mp_explain(mp_world *world, mp_fault fault, uint32_t row);

// Refuses a body that is too large for bounds that bounce.
mp_status mp_check_fit(mp_world *world, const mp_settings *settings, double radius);

static inline mp_vector mp_location(const mp_world *world, uint32_t row) {
  return (mp_vector){world->bodies.x[row], world->bodies.y[row]};
}

static inline mp_vector mp_velocity(const mp_world *world, uint32_t row) {
  return (mp_vector){world->bodies.velocity_x[row], world->bodies.velocity_y[row]};
}

static inline void mp_put_location(mp_world *world, uint32_t row, mp_vector location) {
  world->bodies.x[row] = location.x;
  world->bodies.y[row] = location.y;
}

static inline void mp_put_velocity(mp_world *world, uint32_t row, mp_vector velocity) {
  world->bodies.velocity_x[row] = velocity.x;
  world->bodies.velocity_y[row] = velocity.y;
}

// MP_NO_ROW for a removed body, and for 0.
static inline uint32_t mp_body_row(const mp_world *world, mp_id body) {
  return mp_table_row(&world->tables[MP_BODY], body);
}

// NULL unless links move the body. Only for use within a step.
static inline mp_knot *mp_knot_of(const mp_world *world, uint32_t row) {
  if (!world->links.webs.count) return NULL;
  uint8_t flags = world->tables[MP_BODY].flags[row] & (MP_FLAG_LINKED | MP_FLAG_FIXED);
  return flags == MP_FLAG_LINKED ? &world->links.knots.items[world->bodies.knot[row]] : NULL;
}

// The lengths after which space repeats: infinite unless the edges wrap.
static inline mp_vector mp_period(const mp_world *world) {
  if (world->settings.edges != MP_WRAP) return (mp_vector){INFINITY, INFINITY};
  return mp_minus(world->settings.bounds.high, world->settings.bounds.low);
}

static inline double mp_shortest_part(double way, double period) {
  if (fabs(way) <= period / 2) return way;
  return fabs(way) < period ? way - copysign(period, way) : remainder(way, period);
}

static inline mp_vector mp_shortest(mp_vector way, mp_vector period) {
  return (mp_vector){mp_shortest_part(way.x, period.x), mp_shortest_part(way.y, period.y)};
}

// The nearest place that is at least `margin` inside the bounds.
static inline mp_vector mp_move_in(const mp_world *world, mp_vector location, double margin) {
  mp_box box = world->settings.bounds;
  return (mp_vector){mp_max(mp_min(location.x, box.high.x - margin), box.low.x + margin),
                     mp_max(mp_min(location.y, box.high.y - margin), box.low.y + margin)};
}
