// Takes a zone's bodies through a force law a block at a time: packs them into registers, runs each
// step over the whole block, and adds the forces to the rows that they came from.
#include "entries.h"
#include "lanes.h"
#include "state.h"

enum {
  GROUP = MP_LAW_GROUP_ROWS,
  LONGEST_REGISTER = 264,
  SHORTEST_REGISTER = 2 * GROUP, // packing writes a whole vector after the last body
  CACHED_NUMBERS = 3072,         // of registers, in the first cache
  CACHED_ROWS = 8192,            // of bodies, in the second
};

typedef struct block {
  const mp_world *world;
  mp_law_group *groups, *end;
  uint32_t count; // of bodies
  uint32_t stride;
  double *registers;
} block;

#define EACH_PART(part) for (uint32_t part = 0; (part) < GROUP; (part) += LANES)

// Register 0 stands for an operand that is left out, and is the same as the first.
INLINE double *register_at(const block *bodies, mp_law_value number) {
  return bodies->registers + (size_t)(number - !!number) * bodies->stride;
}

INLINE mask in_region(const mp_region *region, pair location) {
  if (region->radius >= 0) {
    pair offset = minus(location, all_pair(region->centre));
    return at_most(dot(offset, offset), all(region->radius * region->radius));
  }
  pair low = all_pair(region->box.low), high = all_pair(region->box.high);
  return at_most(low.x, location.x) & at_most(location.x, high.x) & at_most(low.y, location.y) &
         at_most(location.y, high.y);
}

// Lists the columns that the law reads or writes, each once.
static uint32_t list_columns(const mp_world *world, const double *columns[MP_BODY_NUMBERS]) {
  uint32_t count = 0;
  columns[count++] = world->bodies.force_x, columns[count++] = world->bodies.force_y;
  for (unsigned bits = world->law.columns; bits; bits &= bits - 1) {
    columns[count++] = world->bodies.numbers[__builtin_ctz(bits)];
  }
  return count;
}

// The steps take a column at a time, in bursts too short for the processor to foresee, so this also
// starts fetching what they will need.
void KERNEL(find_groups)(const mp_world *world, const mp_region *zone, uint32_t task) {
  const mp_region region = *zone;
  const bool everywhere = region.box.low.x == -INFINITY && region.box.high.x == INFINITY &&
                          region.box.low.y == -INFINITY && region.box.high.y == INFINITY &&
                          region.radius < 0;
  const double *x = world->bodies.x, *y = world->bodies.y;
  const uint8_t *flags = world->tables[MP_BODY].flags;
  mp_law_group *groups = world->law.groups.items + (size_t)task * MP_LAW_TASK_GROUPS;
  uint32_t first = task * MP_LAW_TASK_GROUPS * GROUP, found = 0;
  uint32_t end = first + world->law.tasks.items[task].groups * GROUP;
  const double *columns[MP_BODY_NUMBERS];
  uint32_t column_count =
      world->tables[MP_BODY].count > CACHED_ROWS ? list_columns(world, columns) : 0;
  for (uint32_t row = first; row < end; row += GROUP) {
    __builtin_prefetch(x + row + 32 * GROUP), __builtin_prefetch(y + row + 32 * GROUP);
    unsigned inside = 0;
    EACH_PART (part) {
      mask chosen = ~flagged(flags + row + part, MP_FLAG_REMOVED);
      if (!everywhere) {
        chosen &= in_region(&region, (pair){load(x + row + part), load(y + row + part)});
      }
      inside |= bits_of(chosen) << part;
    }
    groups[found] = (mp_law_group){row, (uint8_t)inside};
    found += inside != 0;
    uint32_t wanted = row * (inside != 0);
    for (uint32_t i = 0; i < column_count; i++) __builtin_prefetch(columns[i] + wanted, 0, 2);
  }
  world->law.tasks.items[task].groups = found;
}

// Appends the chosen lanes, and returns the new end.
INLINE double *append(double *end, mask chosen, lanes values) {
  store(end, pack(chosen, values));
  return end + __builtin_popcount(bits_of(chosen));
}

// The lanes after the last body get a number that no function finds hard.
static void read_numbers(const block *bodies, const double *column, double *to) {
  for (const mp_law_group *group = bodies->groups, *end = bodies->end; group < end; group++) {
    EACH_PART (part) {
      to = append(to, mask_of(group->inside >> part), load(column + group->first_row + part));
    }
  }
  store(to, all(1));
}

static void read_flags(const block *bodies, uint8_t flag, double *to) {
  const uint8_t *flags = bodies->world->tables[MP_BODY].flags;
  for (const mp_law_group *group = bodies->groups; group < bodies->end; group++) {
    EACH_PART (part) {
      lanes values = pick(flagged(flags + group->first_row + part, flag), all(1), all(0));
      to = append(to, mask_of(group->inside >> part), values);
    }
  }
  store(to, all(0));
}

// The lanes from `first` that hold a body for which the mask is true.
INLINE mask holds(const block *bodies, const double *truths, uint32_t first) {
  uint32_t left = bodies->count - first;
  return nonzero(load(truths + first)) & mask_of(left < LANES ? (1U << left) - 1 : ~0U);
}

static uint32_t count_true(const block *bodies, const double *truths) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < bodies->count; i += LANES) {
    count += __builtin_popcount(bits_of(holds(bodies, truths, i)));
  }
  return count;
}

// Works out a costly step for only the bodies that need it, packed together.
static void compute_where(const block *bodies, const mp_law_step *step, uint32_t count) {
  const mp_law_operation *operation = &step->operation;
  const mp_law_value operands[] = {operation->a, operation->b, operation->c};
  const double *needed = register_at(bodies, operation->where);
  _Alignas(lanes) double packed[3][LONGEST_REGISTER];
  for (int operand = 0; operand < 3 && operands[operand]; operand++) {
    const double *from = register_at(bodies, operands[operand]);
    double *to = packed[operand];
    for (uint32_t i = 0; i < bodies->count; i += LANES) {
      to = append(to, holds(bodies, needed, i), load(from + i));
    }
    store(to, all(count ? to[-1] : 0));
  }
  KERNEL(compute)(operation, packed[0], packed[0], packed[1], packed[2], count);
  double *result = register_at(bodies, step->result);
  const double *from = packed[0];
  for (uint32_t i = 0; i < bodies->count; i += LANES) {
    mask chosen = holds(bodies, needed, i);
    store(result + i, pick(chosen, unpack(chosen, load(from)), all(1)));
    from += __builtin_popcount(bits_of(chosen));
  }
}

static void compute(const block *bodies, const mp_law_step *step) {
  const mp_law_operation *operation = &step->operation;
  uint32_t count = bodies->count;
  if (operation->where) count = count_true(bodies, register_at(bodies, operation->where));
  if (count < bodies->count) {
    compute_where(bodies, step, count);
    return;
  }
  const double *a = register_at(bodies, operation->a), *b = register_at(bodies, operation->b),
               *c = register_at(bodies, operation->c);
  KERNEL(compute)(operation, register_at(bodies, step->result), a, b, c, count);
}

// False if the law bails.
static bool run_steps(const block *bodies) {
  const mp_law_work *work = &bodies->world->law;
  for (uint32_t i = 0; i < work->steps.count; i++) {
    const mp_law_step *step = &work->steps.items[i];
    mp_law_code code = step->operation.code;
    double *result = register_at(bodies, step->result);
    if (code <= MP_LAW_FRICTION) {
      read_numbers(bodies, bodies->world->bodies.numbers[code], result);
    } else if (code <= MP_LAW_FIXED) {
      read_flags(bodies, code == MP_LAW_SOLID ? MP_FLAG_SOLID : MP_FLAG_FIXED, result);
    } else if (code != MP_LAW_BAIL) {
      compute(bodies, step);
    } else if (count_true(bodies, register_at(bodies, step->operation.a))) {
      return false;
    }
  }
  return true;
}

// Keeps the earlier forces of a part of a group, if the law changes one that is not zero.
INLINE void save_forces(const mp_law_work *work, mp_law_group *group, uint32_t part, mask changed,
                        pair old) {
  changed &= nonzero(old.x) | nonzero(old.y);
  if (!any(changed)) return;
  mp_saved_forces *saved = &work->saved.items[group - work->groups.items];
  store(saved->x + part, old.x), store(saved->y + part, old.y);
  group->saved |= bits_of(changed) << part;
}

static void add_forces(const block *bodies, mp_law_task *task) {
  const mp_law_work *work = &bodies->world->law;
  const mp_bodies columns = bodies->world->bodies;
  const double *force_x = register_at(bodies, work->force_x);
  const double *force_y = register_at(bodies, work->force_y);
  const double *acts = work->acts ? register_at(bodies, work->acts) : NULL;
  mask infinite = NO_LANES;
  unsigned some_pushed = 0, next = 0;
  for (mp_law_group *group = bodies->groups, *end = bodies->end; group < end; group++) {
    double *x = columns.force_x + group->first_row, *y = columns.force_y + group->first_row;
    unsigned pushed = 0;
    EACH_PART (part) {
      mask inside = mask_of(group->inside >> part), chosen = inside;
      if (acts) chosen &= nonzero(unpack(inside, load(acts + next)));
      pair force = {unpack(inside, load(force_x + next)), unpack(inside, load(force_y + next))};
      pair old = columns.pushed ? (pair){load(x + part), load(y + part)} : ZERO_PAIR;
      if (columns.pushed) save_forces(work, group, part, chosen, old);
      pair total = pick_pair(chosen, plus(old, force), old);
      store(x + part, total.x), store(y + part, total.y);
      infinite |= ~(finite_lanes(total.x) & finite_lanes(total.y));
      pushed |= bits_of(chosen) << part;
      next += __builtin_popcount(bits_of(inside));
    }
    group->pushed = (uint8_t)pushed;
    some_pushed |= pushed;
  }
  task->pushed |= some_pushed != 0;
  task->bailed = any(infinite);
}

static uint32_t stride_for(uint32_t registers) {
  uint32_t stride = CACHED_NUMBERS / registers / GROUP * GROUP;
  if (stride < SHORTEST_REGISTER) return SHORTEST_REGISTER;
  return stride < LONGEST_REGISTER ? stride : LONGEST_REGISTER;
}

void KERNEL(run_law)(const mp_world *world, uint32_t task_number) {
  _Alignas(lanes) double registers[MP_LAW_MOST_REGISTERS * SHORTEST_REGISTER];
  const mp_law_work *work = &world->law;
  mp_law_task *task = &work->tasks.items[task_number];
  mp_law_group *next = work->groups.items + (size_t)task_number * MP_LAW_TASK_GROUPS;
  const mp_law_group *end = next + task->groups;
  block bodies = {world, .stride = stride_for(work->registers), .registers = registers};
  while (next < end && !task->bailed) {
    bodies.groups = next;
    for (bodies.count = 0; next < end && bodies.count + 2 * GROUP <= bodies.stride; next++) {
      bodies.count += __builtin_popcount(next->inside);
    }
    bodies.end = next;
    task->bailed = !run_steps(&bodies);
    if (!task->bailed) add_forces(&bodies, task);
  }
}
