// Lays the solver's contacts out for vectors and threads.
//
// The discs, in the order of the grid, are cut into blocks. A block owns the contacts that reach
// from it no further than the next one, so all even blocks can be solved at once, then all odd
// ones, and then the few other contacts, which one more block owns. Within a block the contacts are
// coloured, so that no two in a group share a disc. The layout never depends on the machine.
#include "parts.h"

#include <string.h>

// A disc with more contacts than colours gives each of the rest a group of its own.
enum { COLOURS = 31, BATCHES = COLOURS + 1, SMALLEST_BLOCK_SHIFT = 9 };

static uint32_t choose_block_shift(const mp_contacts *contacts) {
  uint32_t widest = 0, shift = SMALLEST_BLOCK_SHIFT;
  for (uint64_t bits = contacts->grid.used; bits; bits &= bits - 1) {
    const mp_level *level = &contacts->grid.levels[__builtin_ctzll(bits)];
    if (level->count > contacts->discs.count / 2) widest = level->stride;
  }
  while (shift < 14 && 1U << shift < 3 * widest) shift++;
  return shift;
}

static uint32_t batch_of(mp_contacts *contacts, const mp_pair *pair) {
  mp_solver *solver = &contacts->solver;
  uint32_t a = pair->a, b = a;
  if (!(mp_other_flags(contacts, pair) & MP_OBSTACLE)) {
    b = pair->b;
    *mp_flags(contacts, a) |= MP_CROWDED;
    *mp_flags(contacts, b) |= MP_CROWDED;
  } else {
    solver->obstacles++;
  }
  uint32_t *colours = solver->colours.items;
  uint32_t colour = __builtin_ctz(~(colours[a] | colours[b]));
  uint32_t bit = (1U << colour) & ~(1U << COLOURS);
  colours[a] |= bit, colours[b] |= bit;
  uint32_t low = (a < b ? a : b) >> solver->block_shift,
           high = (a < b ? b : a) >> solver->block_shift;
  solver->involved.items[low] = solver->involved.items[high] = true;
  return (high - low <= 1 ? low : solver->block_count) * BATCHES + colour;
}

// Turns each batch's count into its first place, and returns the number of groups.
static uint32_t place_batches(mp_solver *solver) {
  uint32_t groups = 0;
  for (uint32_t batch = 0; batch < solver->batches.count; batch++) {
    if (batch % BATCHES == 0) solver->starts.items[batch / BATCHES] = groups;
    uint32_t count = solver->batches.items[batch];
    solver->batches.items[batch] = groups * MP_GROUP;
    groups += batch % BATCHES == COLOURS ? count : (count + MP_GROUP - 1) / MP_GROUP;
  }
  return solver->starts.items[solver->block_count + 1] = groups;
}

// Empty lanes name a body that belongs to their block alone.
static void clear_group(mp_solver *solver, uint32_t group, uint32_t block) {
  mp_contact_group *lanes = &solver->groups.items[group];
  for (int lane = 0; lane < MP_GROUP; lane++) {
    lanes->a[lane] = lanes->b[lane] = solver->first_spare + block;
    lanes->normal_x[lane] = 1;
    lanes->normal_y[lane] = lanes->load[lane] = lanes->grip[lane] = 0;
  }
  lanes->rigid = 0;
}

static void clear_groups(mp_solver *solver) {
  for (uint32_t block = 0; block <= solver->block_count; block++) {
    for (uint32_t group = solver->starts.items[block]; group < solver->starts.items[block + 1];
         group++) {
      clear_group(solver, group, block);
    }
  }
}

#define ZEROS(world, array, wanted)                                                                \
  (mp_array_resize(world, array, wanted) &&                                                        \
   memset((array).items, 0, (array).count * sizeof *(array).items))

bool mp_lay_out_contacts(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_solver *solver = &contacts->solver;
  solver->block_shift = choose_block_shift(contacts);
  solver->block_count = ((contacts->discs.count - 1) >> solver->block_shift) + 1;
  solver->obstacles = 0;
  if (!ZEROS(world, solver->colours, contacts->discs.count) ||
      !ZEROS(world, solver->batches, (solver->block_count + 1) * BATCHES) ||
      !ZEROS(world, solver->involved, solver->block_count) ||
      !mp_array_resize(world, solver->starts, solver->block_count + 2)) {
    return false;
  }
  mp_taken *taken = solver->taken.items;
  for (uint32_t i = 0; i < solver->taken.count; i++) {
    taken[i].place = batch_of(contacts, &contacts->pairs.items[taken[i].pair]);
    solver->batches.items[taken[i].place]++;
  }
  uint32_t groups = place_batches(solver);
  if (!mp_array_resize(world, solver->groups, groups)) return false;
  solver->first_spare = contacts->discs.count + solver->obstacles;
  clear_groups(solver);
  for (uint32_t i = 0; i < solver->taken.count; i++) {
    uint32_t batch = taken[i].place;
    taken[i].place = solver->batches.items[batch];
    solver->batches.items[batch] += batch % BATCHES == COLOURS ? MP_GROUP : 1;
  }
  return true;
}
