// Moves the bodies that the sweep left: gathered into vectors, and from one outline to the next.
#include "entries.h"
#include "piece.h"

enum { BATCH_ROWS = 128 };

// Moves each body by one piece, and returns those that ran away.
INLINE mask move_piece(const mp_world *world, const stage *on, terms needs, movers *bodies,
                       uint32_t piece, mask travelling) {
  outlook next;
  stride move = plan_piece(on, needs, bodies, piece, travelling, &next);
  lanes duration = next.duration;
  bodies->location = plus(bodies->location, move.displacement);
  bodies->left -= duration;
  mask capped = bodies->free & (boosted(&next.plan) | ~positive(bodies->left));
  bodies->velocity = cap_speed(on, move.velocity, capped);
  if (on->spinning) turn(bodies, next.plan.medium.friction, duration);
  mask lost = over_speed(bodies->velocity, MP_FASTEST) | ~finite_lanes(bodies->location.x) |
              ~finite_lanes(bodies->location.y) | ~finite_lanes(bodies->angle);
  bodies->location = wrap(world, on, bodies->location, travelling & ~lost);
  return lost;
}

// Bodies on their way. Those that have arrived stay in their lanes until it pays to close up.
typedef struct batch {
  movers groups[BATCH_ROWS / LANES];
  uint8_t flags[BATCH_ROWS]; // MP_FLAG_REMOVED once arrived
  uint32_t rows[BATCH_ROWS];
  uint32_t count, travelling;
} batch;

INLINE void enlist(batch *travellers, const mp_world *world, const stage *on, uint32_t row) {
  const mp_bodies *columns = &world->bodies;
  uint32_t place = travellers->count++, lane = place % LANES;
  movers *bodies = &travellers->groups[place / LANES];
  if (lane == 0) {
    *bodies = (movers){.mass = all(1), .left = all(on->dt)};
    memset(travellers->flags + place, MP_FLAG_REMOVED | MP_FLAG_FIXED, LANES);
  }
  bodies->location.x[lane] = columns->x[row], bodies->location.y[lane] = columns->y[row];
  bodies->velocity.x[lane] = columns->velocity_x[row];
  bodies->velocity.y[lane] = columns->velocity_y[row];
  bodies->mass[lane] = columns->mass[row];
  if (on->pushed) {
    bodies->acceleration.x[lane] = columns->force_x[row];
    bodies->acceleration.y[lane] = columns->force_y[row];
  }
  if (on->spinning) {
    bodies->radius[lane] = columns->radius[row];
    bodies->angle[lane] = columns->angle[row], bodies->spin[lane] = columns->spin[row];
  }
  travellers->flags[place] = world->tables[MP_BODY].flags[row];
  travellers->rows[place] = row;
  travellers->travelling++;
}

static void close_up(batch *travellers) {
  uint32_t kept = 0;
  for (uint32_t place = 0; place < travellers->count; place++) {
    if (travellers->flags[place] & MP_FLAG_REMOVED) continue;
    lanes *to = (lanes *)&travellers->groups[kept / LANES];
    const lanes *from = (const lanes *)&travellers->groups[place / LANES];
    for (size_t i = 0; i < offsetof(movers, free) / sizeof(lanes); i++) {
      to[i][kept % LANES] = from[i][place % LANES];
    }
    travellers->flags[kept] = travellers->flags[place];
    travellers->rows[kept++] = travellers->rows[place];
  }
  memset(travellers->flags + kept, MP_FLAG_REMOVED | MP_FLAG_FIXED, travellers->count - kept);
  travellers->count = kept;
}

INLINE void arrive(mp_world *world, const stage *on, batch *travellers, uint32_t place) {
  const movers *bodies = &travellers->groups[place / LANES];
  uint32_t lane = place % LANES, row = travellers->rows[place];
  mp_put_location(world, row, (mp_vector){bodies->location.x[lane], bodies->location.y[lane]});
  mp_put_velocity(world, row, (mp_vector){bodies->velocity.x[lane], bodies->velocity.y[lane]});
  if (on->spinning) {
    world->bodies.angle[row] = bodies->angle[lane], world->bodies.spin[row] = bodies->spin[lane];
  }
  travellers->flags[place] = MP_FLAG_REMOVED | MP_FLAG_FIXED;
  travellers->travelling--;
}

static bool give_up(mp_chunk *chunk, mp_fault fault, uint32_t row) {
  chunk->fault = fault;
  chunk->faulty_row = row;
  return false;
}

INLINE bool move_group(mp_world *world, const stage *on, terms needs, batch *travellers,
                       uint32_t first, uint32_t piece, mp_chunk *chunk) {
  movers *bodies = &travellers->groups[first / LANES];
  mask travelling = ~flagged(travellers->flags + first, MP_FLAG_REMOVED);
  if (!any(travelling)) return true;
  bodies->free = ~flagged(travellers->flags + first, MP_FLAG_FIXED);
  if (piece == 0) bodies->location = wrap(world, on, bodies->location, travelling);
  unsigned lost = bits_of(move_piece(world, on, needs, bodies, piece, travelling));
  unsigned arrived = bits_of(~positive(bodies->left));
  bool watched = world->tables[MP_ZONE].watched;
  unsigned notable =
      bits_of(travelling) & (watched || piece == MP_MOST_PIECES ? ~0U : lost | arrived);
  for (; notable; notable &= notable - 1) {
    uint32_t lane = __builtin_ctz(notable), row = travellers->rows[first + lane];
    mp_vector location = {bodies->location.x[lane], bodies->location.y[lane]};
    if (lost >> lane & 1) return give_up(chunk, MP_TOO_FAST, row);
    if (piece == MP_MOST_PIECES) return give_up(chunk, MP_TOO_MANY_PIECES, row);
    if (watched && !mp_presence_observe(world, row, location, on->dt - bodies->left[lane])) {
      return give_up(chunk, MP_SHORT_OF_MEMORY, row);
    }
    if (arrived >> lane & 1) arrive(world, on, travellers, first + lane);
  }
  return true;
}

INLINE bool move_batch_with(mp_world *world, const stage *on, terms needs, batch *travellers,
                            mp_chunk *chunk) {
  for (uint32_t piece = 0; travellers->travelling; piece++) {
    if (travellers->count > LANES && travellers->travelling * 3 <= travellers->count * 2) {
      close_up(travellers);
    }
    for (uint32_t first = 0; first < travellers->count; first += LANES) {
      if (!move_group(world, on, needs, travellers, first, piece, chunk)) return false;
    }
  }
  travellers->count = 0;
  return true;
}

static bool move_batch(mp_world *world, const stage *on, batch *travellers, mp_chunk *chunk) {
  terms needs = terms_of(on->index);
  if (!is_plain_drag(needs)) return move_batch_with(world, on, needs, travellers, chunk);
  return move_batch_with(world, on, (terms){.zones = true}, travellers, chunk);
}

void KERNEL(finish)(const mp_motion *motion, uint32_t chunk_number) {
  mp_world *world = motion->world;
  const stage on = set_stage(motion);
  mp_chunk *chunk = &world->chunks.items[chunk_number];
  uint32_t first = chunk_number * MP_CHUNK_ROWS, count = world->tables[MP_BODY].count - first;
  batch travellers;
  travellers.count = travellers.travelling = 0;
  for (uint32_t word = 0; word < MP_CHUNK_ROWS / 64 && word * 64 < count; word++) {
    for (uint64_t bits = chunk->unfinished[word]; bits; bits &= bits - 1) {
      enlist(&travellers, world, &on, first + word * 64 + __builtin_ctzll(bits));
      if (travellers.count == BATCH_ROWS && !move_batch(world, &on, &travellers, chunk)) return;
    }
  }
  if (travellers.count) move_batch(world, &on, &travellers, chunk);
}
