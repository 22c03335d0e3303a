// Which bodies are discs, how long their leashes are, and when to sort them into the grid again.
#include "parts.h"

#include <string.h>

enum {
  SAMPLES = 48,
  LEAVING_SAMPLES = 192,
  SHARE_LEAVING = 24, // sorting costs about as much as anchoring one disc in this many anew
  STEPS_A_REVIEW = 16,
};

// A ghost may be struck off only when a step begins, since the sweep takes whole steps.
static bool is_enrolled(const mp_world *world, uint32_t row) {
  const mp_contacts *contacts = &world->contacts;
  uint8_t flags = world->tables[MP_BODY].flags[row];
  if (flags & (MP_FLAG_SOLID | MP_FLAG_LINKED)) return true;
  if (!(flags & MP_FLAG_BUSY)) return false;
  if (contacts->start > 0) return true;
  return !(flags & MP_FLAG_FIXED) && mp_may_meet_wall(world, row, contacts->whole_dt);
}

static mp_standing standing_of(const mp_world *world, uint32_t row, uint32_t former) {
  const mp_bodies *bodies = &world->bodies;
  uint8_t flags = world->tables[MP_BODY].flags[row];
  mp_standing standing = {0};
  if (former != MP_NOBODY) standing = world->contacts.standings.items[former];
  standing.stalls = 0;
  standing.flags &= ~(MP_DULL | MP_OBSTACLE | MP_GHOST);
  if (bodies->restitution[row] < 1 || bodies->friction[row] > 0) standing.flags |= MP_DULL;
  if (flags & MP_FLAG_FIXED) standing.flags |= MP_OBSTACLE;
  if (!(flags & MP_FLAG_SOLID)) standing.flags |= MP_GHOST;
  return standing;
}

static void count_in(mp_world *world, uint32_t row, mp_standing standing) {
  mp_contacts *contacts = &world->contacts;
  contacts->resting |= standing.flags & MP_LOSSY;
  if (standing.flags & (MP_OBSTACLE | MP_GHOST)) return;
  contacts->lightest = mp_min(contacts->lightest, world->bodies.mass[row]);
  contacts->heaviest = mp_max(contacts->heaviest, world->bodies.mass[row]);
}

static bool sow_seeds(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_table *table = &world->tables[MP_BODY];
  contacts->lightest = INFINITY, contacts->heaviest = 0;
  contacts->seeds.count = contacts->sleepers = contacts->husks = contacts->turnover = 0;
  contacts->joining = false;
  if (!mp_array_reserve(world, contacts->seeds, contacts->solids)) return false;
  for (uint32_t row = 0; row < table->count; row++) {
    if (!(table->flags[row] & (MP_FLAG_SOLID | MP_FLAG_BUSY | MP_FLAG_LINKED))) continue;
    uint32_t former = world->bodies.disc[row];
    if (!is_enrolled(world, row)) {
      table->flags[row] &= ~MP_FLAG_BUSY;
      world->bodies.disc[row] = MP_NOBODY;
      continue;
    }
    table->flags[row] |= MP_FLAG_BUSY;
    if (!mp_array_resize(world, contacts->seeds, contacts->seeds.count + 1)) return false;
    mp_seed *seed = &contacts->seeds.items[contacts->seeds.count - 1];
    mp_standing standing = standing_of(world, row, former);
    seed->row = row, seed->former = former, seed->standing = standing;
    contacts->sleepers += (standing.flags & MP_ASLEEP) != 0;
    count_in(world, row, standing);
  }
  return true;
}

static void insert_sorted(double *values, uint32_t count, double value) {
  for (; count && values[count - 1] > value; count--) values[count] = values[count - 1];
  values[count] = value;
}

// The same share of any count, spread so that it follows no pattern in the order of the bodies.
static uint32_t sample(uint32_t number, uint32_t samples, uint32_t count) {
  if (count == samples) return number;
  return (uint32_t)((uint64_t)((number + 1) * 0x9e3779b9U) * count >> 32);
}

// Even a point has a size, which tells its side of a wall.
static double radius_of(const mp_world *world, uint32_t row) {
  mp_vector size = mp_minus(world->settings.bounds.high, world->settings.bounds.low);
  double radius = world->bodies.radius[row];
  return radius > 0 ? radius : mp_min(size.x, size.y) * 0x1p-46;
}

// A leash lasts a few steps where that adds few pairs, and otherwise one.
static double choose_leash(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  double travels[SAMPLES] = {0}, radii[SAMPLES] = {0};
  uint32_t count = contacts->seeds.count < SAMPLES ? contacts->seeds.count : SAMPLES;
  for (uint32_t i = 0; i < count; i++) {
    const mp_seed *seed = &contacts->seeds.items[sample(i, count, contacts->seeds.count)];
    double speed = mp_length(mp_velocity(world, seed->row));
    if (!(seed->standing.flags & MP_SUPPORTED)) speed += contacts->gravity * contacts->dt;
    insert_sorted(travels, i, speed * contacts->dt);
    insert_sorted(radii, i, radius_of(world, seed->row));
  }
  double travel = travels[count * 7 / 8];
  contacts->typical_radius = radii[count / 2];
  double leash = mp_max(mp_min(5 * travel, 0.85 * contacts->typical_radius), travel);
  return mp_min(leash, mp_min(contacts->longest_leash, contacts->widest_leash));
}

static bool is_worth_sorting(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  uint32_t all = contacts->discs.count, count = all < LEAVING_SAMPLES ? all : LEAVING_SAMPLES,
           leaving = 0;
  if (contacts->grid.strays.count > all / 4) return true;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t index = sample(i, count, all);
    const mp_disc *disc = &contacts->discs.items[index];
    const mp_tether *tether = &contacts->tethers.items[index];
    mp_vector end =
        mp_along(mp_location(world, disc->row), mp_velocity(world, disc->row), contacts->dt);
    double leash = tether->reach - disc->radius;
    leaving += mp_squared(mp_minus(end, tether->anchor)) > leash * leash;
  }
  if (leaving * SHARE_LEAVING > count) return true;
  if (contacts->steps % STEPS_A_REVIEW || !count) return false;
  double shortest = contacts->typical_radius * MP_SHORTEST_LEASH;
  return 2 * mp_max(choose_leash(world), shortest) < contacts->leash;
}

static inline void place_disc(mp_world *world, const mp_seed *seed) {
  mp_contacts *contacts = &world->contacts;
  bool obstacle = seed->standing.flags & MP_OBSTACLE;
  mp_disc *disc = &contacts->discs.items[seed->cell];
  disc->location = mp_location(world, seed->row);
  disc->velocity = disc->acceleration = disc->surplus = MP_ORIGIN;
  disc->time = 0, disc->changed = 0, disc->row = seed->row;
  disc->radius = radius_of(world, seed->row);
  disc->inverse_mass = obstacle ? 0 : 1 / world->bodies.mass[seed->row];
  contacts->tethers.items[seed->cell] = seed->tether;
  contacts->standings.items[seed->cell] = seed->standing;
  world->bodies.disc[seed->row] = seed->cell;
}

static mp_outcome sort_and_pair(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  for (uint32_t i = 0; i < contacts->seeds.count; i++) {
    mp_seed *seed = &contacts->seeds.items[i];
    double radius = radius_of(world, seed->row);
    seed->tether = mp_tether_for(world, mp_location(world, seed->row),
                                 mp_velocity(world, seed->row), radius, contacts->leash);
  }
  if (!mp_grid_sort(world)) return MP_OUT_OF_MEMORY;
  for (uint32_t i = 0; i < contacts->seeds.count; i++) place_disc(world, &contacts->seeds.items[i]);
  return mp_find_pairs(world);
}

static bool keep_loads(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  contacts->kept.count = 0;
  if (!contacts->solver.taken.count && !contacts->sleepers) return true;
  for (uint32_t i = 0; i < contacts->pairs.count; i++) {
    const mp_pair *pair = &contacts->pairs.items[i];
    if (!(pair->flags & MP_PAIR_TAKEN)) continue;
    if (!mp_array_push(world, contacts->kept, (mp_kept_pair){*pair, contacts->loads.items[i]}))
      return false;
  }
  return true;
}

static void restore_loads(mp_contacts *contacts, uint32_t former_count) {
  if (!contacts->kept.count) return;
  uint32_t *renumbered = memset(contacts->scratch.items, 0xff, former_count * sizeof(uint32_t));
  for (uint32_t i = 0; i < contacts->seeds.count; i++) {
    const mp_seed *seed = &contacts->seeds.items[i];
    if (seed->former != MP_NOBODY) renumbered[seed->former] = seed->cell;
  }
  for (uint32_t i = 0; i < contacts->kept.count; i++) {
    const mp_pair *old = &contacts->kept.items[i].pair;
    uint32_t a = renumbered[old->a], b = mp_is_wall(old) ? old->b : renumbered[old->b];
    if (a == MP_NOBODY || b == MP_NOBODY) continue;
    // The smaller disc has the shorter list.
    bool swap =
        !mp_is_wall(old) && contacts->discs.items[a].radius > 4 * contacts->discs.items[b].radius;
    EACH_PAIR_OF(contacts, swap ? b : a, index) {
      mp_pair *pair = &contacts->pairs.items[index];
      if ((pair->a ^ pair->b) != (a ^ b) || mp_is_wall(pair) != mp_is_wall(old)) continue;
      pair->flags = old->flags;
      contacts->loads.items[index] = contacts->kept.items[i].load;
      break;
    }
  }
}

static void note_bounds(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_vector size = mp_minus(world->settings.bounds.high, world->settings.bounds.low);
  for (int image = 0; image < MP_IMAGES; image++) {
    int across = image % 3 - 1, down = image / 3 - 1;
    contacts->shifts[image] = (mp_vector){across * size.x, down * size.y};
  }
  contacts->widest_leash =
      world->settings.edges == MP_WRAP ? mp_min(size.x, size.y) / 4 : MP_FASTEST;
}

static bool make_room(mp_world *world, uint32_t count) {
  mp_contacts *contacts = &world->contacts;
  return mp_array_resize(world, contacts->discs, count) &&
         mp_array_resize(world, contacts->standings, count) &&
         mp_array_resize(world, contacts->tethers, count) &&
         mp_array_resize(world, contacts->first_pairs, count) &&
         mp_array_reserve(world, contacts->scratch, count);
}

bool mp_append_disc(mp_world *world, uint32_t row) {
  mp_contacts *contacts = &world->contacts;
  uint32_t index = contacts->discs.count;
  if (!make_room(world, index + 1)) return false;
  mp_seed seed = {.row = row, .cell = index, .standing = standing_of(world, row, MP_NOBODY)};
  seed.tether = (mp_tether){MP_ADRIFT, radius_of(world, row) + contacts->leash, MP_NOBODY};
  world->tables[MP_BODY].flags[row] |= MP_FLAG_BUSY;
  count_in(world, row, seed.standing);
  place_disc(world, &seed);
  contacts->first_pairs.items[index] = MP_NOBODY;
  contacts->discs.items[index].velocity = mp_velocity(world, row);
  return mp_anchor_anew(world, index, 0);
}

bool mp_refresh_roster(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  if (contacts->current && !is_worth_sorting(world)) return true;
  uint32_t former_count = contacts->discs.count;
  note_bounds(world);
  if (!keep_loads(world) || !sow_seeds(world) || !make_room(world, contacts->seeds.count))
    return false;
  contacts->current = true;
  if (!contacts->seeds.count) {
    contacts->pairs.count = 0;
    return true;
  }
  if (!former_count) contacts->longest_leash = INFINITY;
  contacts->leash = choose_leash(world);
  contacts->longest_leash =
      mp_max(contacts->longest_leash, contacts->typical_radius * MP_SHORTEST_LEASH) * 1.25;
  mp_outcome outcome;
  while ((outcome = sort_and_pair(world)) == MP_TOO_CROWDED && contacts->leash > 0) {
    contacts->longest_leash = contacts->leash /= 4;
    if (contacts->leash < contacts->typical_radius * 0x1p-20) contacts->leash = 0;
  }
  if (outcome == MP_OUT_OF_MEMORY) return false;
  if (contacts->pairs.count / 5 > contacts->discs.count)
    contacts->longest_leash = contacts->leash * 0.8;
  if (contacts->kept.count && !mp_array_reserve(world, contacts->loads, contacts->pairs.count))
    return false;
  restore_loads(contacts, former_count);
  return true;
}

void mp_clear_roster(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_table *table = &world->tables[MP_BODY];
  for (uint32_t row = 0; row < table->count; row++) {
    table->flags[row] &= ~MP_FLAG_BUSY;
    world->bodies.disc[row] = MP_NOBODY;
  }
  contacts->discs.count = contacts->pairs.count = contacts->sleepers = contacts->husks = 0;
  contacts->current = false;
}
