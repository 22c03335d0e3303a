// Moves the bodies that cross no outline, which are most, in one pass over the columns.
//
// It takes a block of bodies through one stage at a time. One body's sums are a long chain, each
// waiting for the last, and short stages let the processor work on several chains at once. They
// also let the costly stage run on just the bodies that are resisted, packed together.
#include "entries.h"
#include "movers.h"

enum { BLOCK_ROWS = 128, GROUPS = BLOCK_ROWS / LANES };

// One vector of bodies, between its survey and its landing.
typedef struct takeoff {
  room space;
  pair velocity, acceleration;
  lanes friction;
  mask resisted, mixed;
  uint32_t first_packed;
} takeoff;

// The resisted bodies. Their motion replaces PUSH with the displacement, and VELOCITY.
enum {
  VELOCITY_X,
  VELOCITY_Y,
  PUSH_X,
  PUSH_Y,
  MASS,
  DRAG,
  DAMPING,
  FRICTION,
  FLOW_X,
  FLOW_Y,
  PACKED
};

typedef struct packing {
  _Alignas(lanes) double columns[PACKED][BLOCK_ROWS + LANES];
  uint32_t count;
} packing;

// The columns are copied out so that writing a body cannot seem to move them.
typedef struct block {
  const mp_world *world;
  mp_bodies columns;
  const uint8_t *flags;
} block;

INLINE void put(packing *dense, int column, mask chosen, lanes values) {
  store(dense->columns[column] + dense->count, pack(chosen, values));
}

INLINE void pack_bodies(packing *dense, terms needs, mask chosen, const movers *bodies,
                        const medium *around) {
  put(dense, VELOCITY_X, chosen, bodies->velocity.x);
  put(dense, VELOCITY_Y, chosen, bodies->velocity.y);
  put(dense, PUSH_X, chosen, bodies->acceleration.x);
  put(dense, PUSH_Y, chosen, bodies->acceleration.y);
  put(dense, MASS, chosen, bodies->mass);
  put(dense, DRAG, chosen, around->drag);
  if (needs.damping) put(dense, DAMPING, chosen, around->damping);
  if (needs.friction) put(dense, FRICTION, chosen, around->friction);
  if (needs.flow) put(dense, FLOW_X, chosen, around->flow.x);
  if (needs.flow) put(dense, FLOW_Y, chosen, around->flow.y);
}

INLINE void take_off(const block *from, const stage *on, terms needs, uint32_t row, takeoff *group,
                     packing *dense) {
  const mp_bodies *columns = &from->columns;
  movers bodies = {.location = {load(columns->x + row), load(columns->y + row)},
                   .velocity = {load(columns->velocity_x + row), load(columns->velocity_y + row)},
                   .free = ~flagged(from->flags + row, MP_FLAG_FIXED)};
  if (on->pushed || needs.zones) bodies.mass = load(columns->mass + row);
  if (on->pushed) {
    bodies.acceleration = (pair){load(columns->force_x + row), load(columns->force_y + row)};
  }
  nearby near;
  room space;
  medium around = take_bearings(on, needs, &bodies, true, &near, &space);
  group->space.low = space.low, group->space.high = space.high;
  if (needs.discs) group->space.clearance = space.clearance;
  if (needs.friction) group->friction = around.friction;
  group->velocity = bodies.velocity, group->acceleration = bodies.acceleration;
  group->resisted = is_resisted(&around, needs), group->mixed = around.mixed;
  group->first_packed = dense->count;
  if (!needs.zones) return;
  pack_bodies(dense, needs, group->resisted, &bodies, &around);
  dense->count += __builtin_popcount(bits_of(group->resisted));
}

INLINE pair load_pair(const packing *dense, int column, uint32_t first) {
  return (pair){load(dense->columns[column] + first), load(dense->columns[column + 1] + first)};
}

// Returns the bodies that can take the whole step as one piece.
INLINE mask plan_packed(const packing *dense, const stage *on, terms needs, uint32_t first,
                        course *plan) {
  medium around = {.drag = load(dense->columns[DRAG] + first)};
  if (needs.damping) around.damping = load(dense->columns[DAMPING] + first);
  if (needs.friction) around.friction = load(dense->columns[FRICTION] + first);
  if (needs.flow) around.flow = load_pair(dense, FLOW_X, first);
  divide_by_mass(&around, needs, load(dense->columns[MASS] + first));
  set_course(plan, needs, &around, load_pair(dense, VELOCITY_X, first),
             load_pair(dense, PUSH_X, first), on->dt);
  return at_most(all(on->dt), longest_piece(plan, needs, all(on->dt)));
}

// A body that needs several pieces gets a displacement of NaN, which fits no room.
INLINE void move_packed(packing *dense, const stage *on, terms needs) {
  course plans[GROUPS];
  progress ahead[GROUPS];
  mask whole[GROUPS];
  uint32_t groups = (dense->count + LANES - 1) / LANES;
  pack_bodies(dense, needs, NO_LANES, &(movers){.mass = all(1)}, &(medium){0});
  for (uint32_t i = 0; i < groups; i++)
    whole[i] = plan_packed(dense, on, needs, i * LANES, &plans[i]);
  for (uint32_t i = 0; i < groups; i++) ahead[i] = advance(&plans[i], needs, all(on->dt));
  for (uint32_t i = 0; i < groups; i++) {
    stride move = stride_of(&plans[i], needs, &ahead[i], all(on->dt));
    mask done = whole[i] & ~(boosted(&plans[i]) & over_speed(move.velocity, on->max_speed));
    store(dense->columns[PUSH_X] + i * LANES, pick(done, move.displacement.x, all(NAN)));
    store(dense->columns[PUSH_Y] + i * LANES, move.displacement.y);
    store(dense->columns[VELOCITY_X] + i * LANES, move.velocity.x);
    store(dense->columns[VELOCITY_Y] + i * LANES, move.velocity.y);
  }
}

INLINE pair unpack_pair(const packing *dense, int column, const takeoff *group, pair otherwise) {
  pair packed = load_pair(dense, column, group->first_packed);
  packed = (pair){unpack(group->resisted, packed.x), unpack(group->resisted, packed.y)};
  return pick_pair(group->resisted, packed, otherwise);
}

// A parabola lies within the box of its ends and the point where their tangents meet.
INLINE mask stays_in_room(const takeoff *group, terms needs, pair start, pair end, double dt) {
  pair bend = along(start, group->velocity, all(dt * 0.5));
  pair lowest = lesser_pair(lesser_pair(start, bend), end);
  pair highest = greater_pair(greater_pair(start, bend), end);
  mask stays = within(group->space.low, group->space.high, lowest, highest);
  if (needs.discs) stays &= less(rough_length(minus(highest, lowest)), group->space.clearance);
  return stays;
}

INLINE void store_where(mask chosen, double *to, lanes values) {
  store(to, pick(chosen, values, load(to)));
}

INLINE mask land_spin(const mp_bodies *columns, uint32_t row, lanes friction, double dt,
                      mask done) {
  movers bodies = {.radius = load(columns->radius + row),
                   .angle = load(columns->angle + row),
                   .spin = load(columns->spin + row)};
  turn(&bodies, friction, all(dt));
  done &= finite_lanes(bodies.angle);
  store_where(done, columns->angle + row, bodies.angle);
  store_where(done, columns->spin + row, bodies.spin);
  return done;
}

// Writes the bodies that are done, and returns the others.
INLINE mask land(const block *to, const stage *on, terms needs, uint32_t row, const takeoff *group,
                 const packing *dense) {
  const mp_bodies *columns = &to->columns;
  // The stages read in bursts, which the processor's own prefetching does not foresee.
  for (int i = 0; i < (needs.zones || on->pushed ? 5 : 4); i++)
    __builtin_prefetch(columns->numbers[i] + row + 2 * BLOCK_ROWS);
  if (on->pushed) {
    __builtin_prefetch(columns->force_x + row + 2 * BLOCK_ROWS);
    __builtin_prefetch(columns->force_y + row + 2 * BLOCK_ROWS);
  }
  stride move = parabola(group->velocity, group->acceleration, all(on->dt));
  if (needs.zones) {
    move = (stride){unpack_pair(dense, PUSH_X, group, move.displacement),
                    unpack_pair(dense, VELOCITY_X, group, move.velocity)};
  }
  pair start = {load(columns->x + row), load(columns->y + row)};
  pair end = plus(start, move.displacement);
  mask done =
      stays_in_room(group, needs, start, end, on->dt) & ~flagged(to->flags + row, MP_FLAG_BUSY);
  if (needs.flow) done &= ~group->mixed;
  if (any(over_speed(move.velocity, on->max_speed))) {
    done &= ~over_speed(move.velocity, MP_FASTEST);
    move.velocity = cap_speed(on, move.velocity, ~flagged(to->flags + row, MP_FLAG_FIXED));
  }
  if (on->spinning) {
    done = land_spin(columns, row, needs.friction ? group->friction : all(0), on->dt, done);
  }
  if (!needs.zones) end = wrap(to->world, on, end, done);
  store_where(done, columns->x + row, end.x);
  store_where(done, columns->y + row, end.y);
  store_where(done, columns->velocity_x + row, move.velocity.x);
  store_where(done, columns->velocity_y + row, move.velocity.y);
  return ~done & ~flagged(to->flags + row, MP_FLAG_REMOVED | MP_FLAG_BUSY);
}

INLINE void sweep_with(const mp_motion *motion, uint32_t chunk_number, terms needs) {
  const mp_world *world = motion->world;
  const stage on = set_stage(motion);
  const block rows = {world, world->bodies, world->tables[MP_BODY].flags};
  mp_chunk *chunk = &world->chunks.items[chunk_number];
  uint32_t first = chunk_number * MP_CHUNK_ROWS, count = world->tables[MP_BODY].count - first;
  *chunk = (mp_chunk){0};
  takeoff groups[GROUPS];
  packing dense;
  for (uint32_t start = 0; start < count && start < MP_CHUNK_ROWS; start += BLOCK_ROWS) {
    uint32_t size = count - start < BLOCK_ROWS ? count - start : BLOCK_ROWS;
    dense.count = 0;
    for (uint32_t i = 0; i < size; i += LANES) {
      take_off(&rows, &on, needs, first + start + i, &groups[i / LANES], &dense);
    }
    if (needs.zones) move_packed(&dense, &on, needs);
    for (uint32_t i = 0; i < size; i += LANES) {
      mask left = land(&rows, &on, needs, first + start + i, &groups[i / LANES], &dense);
      chunk->unfinished[(start + i) / 64] |= (uint64_t)bits_of(left) << i % 64;
    }
  }
}

// Bodies in several flows are left for the pieces.
void KERNEL(sweep)(const mp_motion *motion, uint32_t chunk) {
  terms needs = terms_of(&motion->world->zone_index);
  if (!needs.zones) {
    sweep_with(motion, chunk, (terms){0});
  } else if (is_plain_drag(needs)) {
    sweep_with(motion, chunk, (terms){.zones = true});
  } else if (needs.lookup) {
    sweep_with(motion, chunk,
               (terms){true, true, needs.discs, needs.damping, needs.friction, needs.flow});
  } else {
    sweep_with(motion, chunk,
               (terms){true, false, needs.discs, needs.damping, needs.friction, needs.flow});
  }
}
