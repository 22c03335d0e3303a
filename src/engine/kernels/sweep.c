// Moves the bodies that cross no outline, which are most, in one pass over the columns.
#include "entries.h"
#include "movers.h"

enum { BLOCK_ROWS = 64 }; // one word of mp_chunk.unfinished

// A parabola lies within the box of its ends and the point where their tangents meet.
INLINE mask stays_in_room(const outlook *next, terms needs, pair start, pair end) {
  pair bend = along(start, next->plan.velocity, next->duration * 0.5);
  pair lowest = lesser_pair(lesser_pair(start, bend), end);
  pair highest = greater_pair(greater_pair(start, bend), end);
  mask stays = within(next->space.low, next->space.high, lowest, highest);
  if (needs.discs) stays &= less(rough_length(minus(highest, lowest)), next->space.clearance);
  return stays;
}

INLINE movers load_rows(const stage *on, const mp_bodies *columns, const uint8_t *flags,
                        uint32_t row) {
  movers bodies = {.location = {load(columns->x + row), load(columns->y + row)},
                   .velocity = {load(columns->velocity_x + row), load(columns->velocity_y + row)},
                   .left = all(on->dt),
                   .free = ~flagged(flags + row, MP_FLAG_FIXED)};
  if (on->pushed || on->index->acting) bodies.mass = load(columns->mass + row);
  if (on->pushed) {
    bodies.acceleration = (pair){load(columns->force_x + row), load(columns->force_y + row)};
  }
  return bodies;
}

INLINE mask sweep_spin(const mp_bodies *columns, uint32_t row, const outlook *next, mask done) {
  movers before = {.radius = load(columns->radius + row),
                   .angle = load(columns->angle + row),
                   .spin = load(columns->spin + row)};
  movers after = before;
  turn(&after, next->plan.medium.friction, next->duration);
  done &= finite_lanes(after.angle);
  store(columns->angle + row, pick(done, after.angle, before.angle));
  store(columns->spin + row, pick(done, after.spin, before.spin));
  return done;
}

// Writes the bodies that are done, and returns the others.
INLINE mask land(const mp_world *world, const stage *on, terms needs, const mp_bodies *columns,
                 const uint8_t *flags, uint32_t row, const outlook *next, stride move) {
  const movers before = load_rows(on, columns, flags, row);
  pair end = plus(before.location, move.displacement);
  mask done =
      at_most(before.left, next->duration) & stays_in_room(next, needs, before.location, end);
  mask fast = over_speed(move.velocity, on->max_speed);
  if (any(fast)) {
    done &= ~(fast & boosted(&next->plan)) & ~over_speed(move.velocity, MP_FASTEST);
    move.velocity = cap_speed(on, move.velocity, before.free);
  }
  if (on->spinning) done = sweep_spin(columns, row, next, done);
  if (!needs.zones) end = wrap(world, on, end, done);
  store(columns->x + row, pick(done, end.x, before.location.x));
  store(columns->y + row, pick(done, end.y, before.location.y));
  store(columns->velocity_x + row, pick(done, move.velocity.x, before.velocity.x));
  store(columns->velocity_y + row, pick(done, move.velocity.y, before.velocity.y));
  return ~done & ~flagged(flags + row, MP_FLAG_REMOVED);
}

// One body's sums are a long chain, each waiting for the last. Taking a block of bodies through one
// stage at a time lets the processor work on several chains at once.
INLINE uint64_t sweep_block(const mp_world *world, const stage *on, terms needs,
                            const mp_bodies *columns, uint32_t first, uint32_t groups) {
  const uint8_t *flags = world->tables[MP_BODY].flags;
  outlook next[BLOCK_ROWS / LANES];
  progress ahead[BLOCK_ROWS / LANES];
  stride moves[BLOCK_ROWS / LANES];
  for (uint32_t i = 0; i < groups; i++) {
    movers bodies = load_rows(on, columns, flags, first + i * LANES);
    look_ahead(on, needs, &bodies, true, &next[i]);
  }
  for (uint32_t i = 0; i < groups; i++) ahead[i] = advance(&next[i].plan, needs, next[i].duration);
  for (uint32_t i = 0; i < groups; i++) {
    moves[i] = stride_of(&next[i].plan, needs, &ahead[i], next[i].duration);
  }
  uint64_t unfinished = 0;
  for (uint32_t i = 0; i < groups; i++) {
    mask left = land(world, on, needs, columns, flags, first + i * LANES, &next[i], moves[i]);
    unfinished |= (uint64_t)bits_of(left) << i * LANES;
  }
  return unfinished;
}

INLINE void sweep_with(const mp_motion *motion, uint32_t chunk_number, terms needs) {
  const mp_world *world = motion->world;
  const stage on = set_stage(motion);
  const mp_bodies columns = world->bodies;
  mp_chunk *chunk = &world->chunks.items[chunk_number];
  uint32_t first = chunk_number * MP_CHUNK_ROWS, count = world->tables[MP_BODY].count - first;
  chunk->fault = MP_NO_FAULT;
  for (uint32_t start = 0; start < count && start < MP_CHUNK_ROWS; start += BLOCK_ROWS) {
    uint32_t rows = count - start < BLOCK_ROWS ? count - start : BLOCK_ROWS;
    chunk->unfinished[start / BLOCK_ROWS] =
        sweep_block(world, &on, needs, &columns, first + start, (rows + LANES - 1) / LANES);
  }
}

void KERNEL(sweep)(const mp_motion *motion, uint32_t chunk) {
  terms needs = terms_of(&motion->world->zone_index);
  if (!needs.zones) {
    sweep_with(motion, chunk, (terms){0});
  } else if (is_plain_drag(needs)) {
    sweep_with(motion, chunk, (terms){.zones = true});
  } else if (!needs.lookup && !needs.mixed_flows) {
    needs.lookup = needs.mixed_flows = false;
    sweep_with(motion, chunk, needs);
  } else {
    sweep_with(motion, chunk, needs);
  }
}
