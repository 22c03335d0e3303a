// A body that is not solid is a disc only while it may meet a wall or an edge.
#include "parts.h"

// How far a body can get in a step, whatever the zones do to it.
static inline double furthest_travel(const mp_world *world, uint32_t row, double dt) {
  const mp_bodies *bodies = &world->bodies;
  const mp_zone_index *zones = &world->zone_index;
  double push = mp_rough_length(world->settings.gravity);
  if (bodies->pushed) {
    push += (fabs(bodies->force_x[row]) + fabs(bodies->force_y[row])) / bodies->mass[row];
  }
  double speed = fabs(bodies->velocity_x[row]) + fabs(bodies->velocity_y[row]) + push * dt;
  speed += 2 * zones->fastest_flow;
  if (zones->total_boost == 0) return speed * dt;
  if (zones->total_boost * speed * dt < 0.5 * bodies->mass[row]) return 2 * speed * dt;
  return mp_max(speed, world->settings.max_speed) * dt;
}

static inline mp_tether range_of(const mp_world *world, uint32_t row, double dt) {
  return (mp_tether){mp_location(world, row),
                     (world->bodies.radius[row] + furthest_travel(world, row, dt)) * 1.001};
}

static inline bool may_meet_edge(const mp_world *world, const mp_tether *range) {
  mp_vector low = mp_minus(range->anchor, world->settings.bounds.low);
  mp_vector high = mp_minus(world->settings.bounds.high, range->anchor);
  return world->settings.edges != MP_OPEN &&
         mp_min(mp_min(low.x, low.y), mp_min(high.x, high.y)) <= range->reach;
}

bool mp_may_meet_wall(const mp_world *world, uint32_t row, double dt) {
  mp_tether range = range_of(world, row, dt);
  const mp_scenery *scenery = &world->contacts.scenery;
  uint32_t cursor = scenery->edge_count;
  return may_meet_edge(world, &range) ||
         (scenery->nodes.count && mp_next_segment(scenery, &range, &cursor) != MP_NOBODY);
}

static void enrol_chunk(void *job, uint32_t chunk) {
  const mp_motion *motion = job;
  mp_world *world = motion->world;
  mp_table *table = &world->tables[MP_BODY];
  uint32_t first = chunk * MP_CHUNK_ROWS, end = first + MP_CHUNK_ROWS;
  if (end > table->count) end = table->count;
  const mp_scenery *scenery = &world->contacts.scenery;
  mp_box walls = mp_box_union(scenery->still_map.box, scenery->lively_map.box);
  mp_box inner = world->settings.edges == MP_OPEN ? MP_EVERYWHERE : world->settings.bounds;
  bool newcomers = false;
  for (; first < end; first += 64) {
    uint64_t bits = world->kernels->sift_ghosts(motion, first, end - first < 64 ? end - first : 64,
                                                inner, walls);
    for (; bits; bits &= bits - 1) {
      uint32_t row = first + __builtin_ctzll(bits);
      if (!mp_may_meet_wall(world, row, motion->dt)) continue;
      table->flags[row] |= MP_FLAG_BUSY;
      newcomers = true;
    }
  }
  world->contacts.newcomers.items[chunk] = newcomers;
}

bool mp_enrol_ghosts(mp_world *world, double dt) {
  mp_contacts *contacts = &world->contacts;
  if (!contacts->scenery.segments.count || contacts->solids == mp_count(world, MP_BODY))
    return true;
  if (!mp_array_resize(world, contacts->newcomers, world->chunks.count)) return false;
  mp_parallel(world, enrol_chunk, &(mp_motion){world, dt}, world->chunks.count);
  for (uint32_t i = 0; i < world->chunks.count; i++) {
    if (contacts->newcomers.items[i]) contacts->joining = true;
  }
  return true;
}
