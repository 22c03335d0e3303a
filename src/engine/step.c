// One step of a world, from forces to events.
#include "state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool prepare(mp_world *world) {
  mp_table *bodies = &world->tables[MP_BODY];
  if (mp_table_compact(&world->tables[MP_ZONE])) mp_zones_changed(world);
  if (mp_table_compact(bodies) || !world->bodies.padded) mp_table_pad(bodies);
  world->bodies.padded = true;
  world->law.searches = 0;
  mp_index_forget(&world->queries.bodies);
  uint32_t chunk_count = (bodies->count + MP_CHUNK_ROWS - 1) / MP_CHUNK_ROWS;
  return mp_zone_index_update(world) && mp_array_resize(world, world->chunks, chunk_count) &&
         mp_presence_catch_up(world);
}

static void clear_forces(mp_world *world, uint32_t chunk) {
  if (!world->bodies.pushed) return;
  uint32_t first = chunk * MP_CHUNK_ROWS, left = world->tables[MP_BODY].count - first;
  size_t bytes = (left < MP_CHUNK_ROWS ? left : MP_CHUNK_ROWS) * sizeof(double);
  memset(world->bodies.force_x + first, 0, bytes);
  memset(world->bodies.force_y + first, 0, bytes);
}

// The forces are cleared while they are still in the cache.
static void finish_chunk(const mp_motion *motion, uint32_t chunk) {
  motion->world->kernels->finish(motion, chunk);
  clear_forces(motion->world, chunk);
}

static void move_chunk(void *job, uint32_t chunk) {
  const mp_motion *motion = job;
  motion->world->kernels->sweep(motion, chunk);
  if (!motion->world->tables[MP_ZONE].watched) finish_chunk(motion, chunk);
}

mp_status mp_explain(mp_world *world, mp_fault fault, uint32_t row) {
  if (fault == MP_SHORT_OF_MEMORY) return MP_NO_MEMORY;
  uint64_t number = world->tables[MP_BODY].serials[row] + 1;
  mp_vector location = mp_location(world, row);
  if (fault == MP_TOO_FAST) {
    return mp_fail(world, MP_RUNAWAY,
                   "body %" PRIu64 ", at V(%g, %g), ran away: its speed or place grew without "
                   "bound. Give the world a max_speed, or weaken what drives it",
                   number, location.x, location.y);
  }
  return mp_fail(world, MP_RUNAWAY,
                 "body %" PRIu64 ", at V(%g, %g), would pass the limit of %d laps and zone "
                 "crossings in one step. Give the world a max_speed, or take a shorter step",
                 number, location.x, location.y, MP_MOST_PIECES);
}

static mp_status move_bodies(mp_world *world, double dt) {
  mp_status status = mp_contacts_step(world, dt);
  uint32_t discs = world->contacts.discs.count - world->contacts.husks;
  if (status || discs == mp_count(world, MP_BODY)) return status;
  mp_motion motion = {world, dt};
  mp_parallel(world, move_chunk, &motion, world->chunks.count);
  for (uint32_t i = 0; i < world->chunks.count; i++) {
    if (world->tables[MP_ZONE].watched) finish_chunk(&motion, i);
    const mp_chunk *chunk = &world->chunks.items[i];
    if (chunk->fault) return mp_explain(world, chunk->fault, chunk->faulty_row);
  }
  world->bodies.pushed = false;
  return MP_OK;
}

// The body in hand moves as a fixed one would, at the velocity that takes it to its target.
static mp_status move_with_held_body(mp_world *world, double dt) {
  uint32_t row = mp_body_row(world, world->held);
  if (row == MP_NO_ROW) return move_bodies(world, dt);
  uint8_t *flags = &world->tables[MP_BODY].flags[row];
  uint8_t was_fixed = *flags & MP_FLAG_FIXED;
  mp_vector target = world->held_target;
  if (!was_fixed && !mp_limit_reach(world, row, dt, &target)) return MP_NO_MEMORY;
  if (world->settings.edges == MP_BOUNCE && !was_fixed)
    target = mp_move_in(world, target, world->bodies.radius[row]);
  mp_vector way = mp_offset(world, mp_location(world, row), target);
  mp_stir_body(world, row);
  mp_vector velocity = {way.x / dt, way.y / dt};
  if (vector_is_finite(velocity)) mp_put_velocity(world, row, velocity);
  *flags |= MP_FLAG_FIXED;
  mp_status status = move_bodies(world, dt);
  *flags = (*flags & ~MP_FLAG_FIXED) | was_fixed;
  return status;
}

static int compare_events(const void *a, const void *b) {
  const mp_event *first = a, *second = b;
  if (first->time != second->time) return first->time < second->time ? -1 : 1;
  return (first->order > second->order) - (first->order < second->order);
}

static void sort_events(mp_world *world) {
  if (world->events.count < 2) return;
  for (uint32_t i = 0; i < world->events.count; i++) world->events.items[i].order = i;
  qsort(world->events.items, world->events.count, sizeof(mp_event), compare_events);
}

// Carries what rounding drops, so that sixty steps of 1/60 make one second.
static void advance_time(mp_world *world, double dt) {
  double step = dt + world->time_error;
  double time = world->time + step;
  world->time_error = (dt - (time - world->time)) + world->time_error;
  world->time = time;
}

mp_status mp_step(mp_world *world, double dt) {
  static const mp_field dt_field = {.name = "dt", .range = MP_NOT_NEGATIVE};
  if (!(dt >= 0 && dt < INFINITY)) return mp_check(world, &dt_field, &(mp_value){.number = dt});
  if (!isfinite(world->time + dt)) {
    return mp_fail(world, MP_INVALID, "a dt of %g would make the world's time infinite", dt);
  }
  world->events.count = 0;
  if (dt == 0) return MP_OK;
  if (!prepare(world)) return MP_NO_MEMORY;
  mp_trails_before_step(world);
  mp_status status = mp_attract(world);
  if (!status) status = move_with_held_body(world, dt);
  mp_trails_after_step(world);
  for (uint32_t i = 0; i < world->chunks.count; i++) clear_forces(world, i);
  world->bodies.pushed = false;
  sort_events(world);
  if (status) {
    world->presence.current = false;
    return status;
  }
  advance_time(world, dt);
  return MP_OK;
}

const mp_event *mp_events(const mp_world *world, size_t *count) {
  *count = world->events.count;
  return world->events.items;
}
