// Moves the bodies that the sweep left: gathered into vectors, and from one outline to the next.
#include "crossing.h"
#include "entries.h"
#include "movers.h"

enum {
  BATCH_ROWS = 128,
  EXACT_PIECES = 32, // after this many, a body that turns back to an edge takes a while to do so
};

// The plan for each body's next piece.
typedef struct outlook {
  nearby near;
  room space;
  course plan;
  lanes duration;
} outlook;

// Zones of another flow are taken as they act halfway through the piece, which is second order.
INLINE void plan_mixed_flows(const stage *on, terms needs, const movers *bodies, medium around,
                             outlook *next) {
  pair sample = bodies->velocity;
  next->duration = bodies->left;
  for (int pass = 0; pass < 2; pass++) {
    around = blend_flows(&next->near, needs, bodies->location, bodies->mass, bodies->free,
                         around.flow, sample, on->dt);
    set_course(&next->plan, needs, &around, bodies->velocity, bodies->acceleration, on->dt);
    next->duration = longest_piece(&next->plan, needs, next->duration);
    sample = along(bodies->velocity, net_acceleration(&next->plan), next->duration * 0.5);
  }
}

INLINE void look_ahead(const stage *on, terms needs, movers *bodies, bool launching,
                       outlook *next) {
  medium around = take_bearings(on, needs, bodies, launching, &next->near, &next->space);
  if (needs.mixed_flows) {
    plan_mixed_flows(on, needs, bodies, around, next);
    return;
  }
  divide_by_mass(&around, needs, bodies->mass);
  set_course(&next->plan, needs, &around, bodies->velocity, bodies->acceleration, on->dt);
  next->duration = longest_piece(&next->plan, needs, bodies->left);
}

// A boosted body at the speed limit goes on at that speed, and is only steered.
INLINE void cruise(const stage *on, outlook *next, lanes left) {
  course *plan = &next->plan;
  mask capped = boosted(plan) & over_speed(plan->velocity, on->max_speed * (1 - 0x1p-44));
  if (on->max_speed == MP_FASTEST || !any(capped)) return;
  pair net = net_acceleration(plan);
  lanes gain = dot(net, plan->velocity);
  capped &= positive(gain);
  pair steering = along(net, plan->velocity, -gain / dot(plan->velocity, plan->velocity));
  plan->velocity = cap_speed(on, plan->velocity, capped);
  plan->resisted &= ~capped;
  plan->acceleration = pick_pair(capped, steering, plan->acceleration);
  next->duration =
      pick(capped, lesser(on->max_speed / 16 / rough_length(steering), left), next->duration);
}

// Under a boost, 1 / speed falls at a steady rate.
INLINE lanes time_to_speed_limit(const stage *on, const outlook *next, pair end_velocity) {
  const course *plan = &next->plan;
  mask passes = plan->resisted & boosted(plan) & over_speed(end_velocity, on->max_speed) &
                ~over_speed(plan->velocity, on->max_speed * (1 - 0x1p-44));
  if (on->max_speed == MP_FASTEST || !any(passes)) return next->duration;
  lanes from = root(dot(plan->velocity, plan->velocity)),
        to = root(dot(end_velocity, end_velocity));
  lanes share = to * (on->max_speed - from) / (on->max_speed * (to - from));
  return pick(passes, lesser(share, all(1)) * next->duration, next->duration);
}

INLINE lanes piece_length(const stage *on, terms needs, const movers *bodies, const outlook *next,
                          stride whole, uint32_t piece) {
  lanes inverse = 1 / next->duration;
  pair first = net_acceleration(&next->plan);
  pair mean = times(minus(times(whole.displacement, inverse), next->plan.velocity), 2 * inverse);
  path way = {.location = bodies->location,
              .velocity = next->plan.velocity,
              .first = first,
              .mean = pick_pair(next->plan.resisted, mean, first),
              .duration = next->duration,
              .shortest_return = piece < EXACT_PIECES ? 0 : on->dt / EXACT_PIECES};
  return lesser(safe_time(&way, &next->space, &next->near, needs),
                time_to_speed_limit(on, next, whole.velocity));
}

// Moves each body by one piece, and returns those that ran away.
INLINE mask move_piece(const mp_world *world, const stage *on, terms needs, movers *bodies,
                       uint32_t piece, mask travelling) {
  outlook next;
  look_ahead(on, needs, bodies, piece == 0, &next);
  cruise(on, &next, bodies->left);
  stride move = glide(&next.plan, needs, next.duration);
  lanes duration = piece_length(on, needs, bodies, &next, move, piece);
  if (any(travelling & less(duration, next.duration))) move = glide(&next.plan, needs, duration);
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
