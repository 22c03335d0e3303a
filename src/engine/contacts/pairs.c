// The list of pairs: two things are in it exactly when their reaches meet, so while every disc
// keeps to its leash nothing else can touch. Only in a heap of overlapping discs are some left out,
// and those that links hold overlapping.
#include "parts.h"

#include <string.h>

enum { FEW_PAIRS = 4, MANY_PAIRS = 12, BATCH = 256 };

static void link_pair(mp_contacts *contacts, uint32_t index, uint32_t a, mp_partner partner) {
  uint32_t *firsts = contacts->first_pairs.items, b = partner.index;
  mp_pair *pair = &contacts->pairs.items[index];
  *pair = (mp_pair){a, b, {firsts[a]}, .flags = partner.flags, .image = partner.image};
  firsts[a] = index;
  if (partner.flags & MP_PAIR_WALL) return;
  pair->next[1] = firsts[b];
  firsts[b] = index;
}

// There must be room for one more.
static inline void add_pair(mp_world *world, uint32_t disc, mp_partner partner) {
  mp_contacts *contacts = &world->contacts;
  const mp_disc *discs = contacts->discs.items;
  if (world->links.webs.count && !(partner.flags & MP_PAIR_WALL) &&
      mp_are_held_overlapping(world, discs[disc].row, discs[partner.index].row)) {
    contacts->spared = true;
    return;
  }
  if (*mp_flags(contacts, disc) & MP_OBSTACLE) {
    if (partner.flags & MP_PAIR_WALL || *mp_flags(contacts, partner.index) & MP_OBSTACLE) return;
    uint32_t other = partner.index;
    partner = (mp_partner){.index = disc, .image = MP_IMAGES - 1 - partner.image};
    disc = other;
  }
  uint32_t index = contacts->unused_pair;
  if (index == MP_NOBODY) {
    index = contacts->pairs.count++;
  } else {
    contacts->unused_pair = contacts->pairs.items[index].next[0];
  }
  link_pair(contacts, index, disc, partner);
}

static bool add_found(mp_world *world, uint32_t disc) {
  mp_contacts *contacts = &world->contacts;
  size_t wanted = (size_t)contacts->pairs.count + contacts->found.count;
  if (!mp_array_reserve(world, contacts->pairs, wanted)) return false;
  for (uint32_t i = 0; i < contacts->found.count; i++) {
    add_pair(world, disc, contacts->found.items[i]);
  }
  contacts->found.count = 0;
  return true;
}

static bool find_walls(mp_world *world, const mp_tether *tether) {
  mp_partner partner = {.flags = MP_PAIR_WALL, .image = MP_SAME_IMAGE};
  uint32_t cursor = 0;
  while ((partner.index = mp_next_segment(&world->contacts.scenery, tether, &cursor)) !=
         MP_NOBODY) {
    if (!mp_array_push(world, world->contacts.found, partner)) return false;
  }
  return true;
}

static bool can_shorten(const mp_contacts *contacts, uint32_t disc, const mp_tether *tether) {
  return tether->reach > contacts->discs.items[disc].radius * (1 + 1.25 * MP_SHORTEST_LEASH);
}

// Searches the given levels. A crowd is a reason to stop only if a shorter leash might thin it.
static mp_outcome find_discs(mp_world *world, uint32_t disc, const mp_tether *tether,
                             uint64_t levels, uint8_t image) {
  for (; levels; levels &= levels - 1) {
    mp_outcome outcome = mp_grid_search(world, disc, tether, __builtin_ctzll(levels), image);
    if (outcome == MP_TOO_CROWDED && !can_shorten(&world->contacts, disc, tether)) continue;
    if (outcome) return outcome;
  }
  return MP_DONE;
}

static bool is_near_seam(const mp_world *world, const mp_tether *tether) {
  const mp_grid *grid = &world->contacts.grid;
  if (world->settings.edges != MP_WRAP || !grid->used) return false;
  // An anchor may lie beyond the seam, by less than its reach.
  double reach = tether->reach + 2 * grid->levels[63 - __builtin_clzll(grid->used)].reach;
  mp_vector low = mp_minus(tether->anchor, world->settings.bounds.low);
  mp_vector high = mp_minus(world->settings.bounds.high, tether->anchor);
  return mp_min(mp_min(low.x, low.y), mp_min(high.x, high.y)) < reach;
}

// Of two levels, one searches the other: the one for which that is less work.
static uint64_t levels_to_search(const mp_grid *grid, int own) {
  uint64_t chosen = 0;
  for (uint64_t bits = grid->used & ~((uint64_t)1 << own); bits; bits &= bits - 1) {
    int other = __builtin_ctzll(bits);
    const mp_level *fine = &grid->levels[own < other ? own : other];
    const mp_level *coarse = &grid->levels[own < other ? other : own];
    double across = coarse->reach / fine->reach + 2;
    double from_coarse = coarse->count * (20 + mp_min(across * across, fine->count));
    if ((from_coarse < 30. * fine->count) == (own > other)) chosen |= (uint64_t)1 << other;
  }
  return chosen;
}

// The pairs of several discs are found before any is linked, which keeps both loops predictable.
static mp_outcome pair_within_level(mp_world *world, const mp_level *level) {
  mp_contacts *contacts = &world->contacts;
  uint32_t owners[BATCH + MP_CROWD + MP_SCAN], others[BATCH + MP_CROWD + MP_SCAN];
  for (uint32_t disc = level->first, end = disc + level->count; disc < end;) {
    uint32_t count = 0;
    for (; disc < end && count < BATCH; disc++) {
      uint32_t more = mp_grid_neighbours(contacts, level, disc, others + count);
      if (more >= MP_CROWD && can_shorten(contacts, disc, &contacts->tethers.items[disc]))
        return MP_TOO_CROWDED;
      for (uint32_t i = 0; i < MP_SCAN; i++) owners[count + i] = disc;
      for (uint32_t i = MP_SCAN; i < more; i++) owners[count + i] = disc;
      count += more;
    }
    if (!mp_array_reserve(world, contacts->pairs, (size_t)contacts->pairs.count + count))
      return MP_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
      add_pair(world, owners[i], (mp_partner){.index = others[i], .image = MP_SAME_IMAGE});
    }
  }
  return MP_DONE;
}

static mp_outcome pair_level(mp_world *world, int number) {
  mp_contacts *contacts = &world->contacts;
  const mp_level *level = &contacts->grid.levels[number];
  uint64_t others = levels_to_search(&contacts->grid, number);
  mp_outcome outcome = pair_within_level(world, level);
  if (!others && world->settings.edges != MP_WRAP) return outcome;
  for (uint32_t disc = level->first; disc < level->first + level->count && !outcome; disc++) {
    const mp_tether *tether = &contacts->tethers.items[disc];
    outcome = find_discs(world, disc, tether, others, MP_SAME_IMAGE);
    // The other half of the images is the same pairs seen from their other side.
    bool near_seam = is_near_seam(world, tether);
    for (uint8_t image = 0; near_seam && image < MP_SAME_IMAGE && !outcome; image++) {
      outcome = find_discs(world, disc, tether, contacts->grid.used, image);
    }
    if (!outcome && !add_found(world, disc)) return MP_OUT_OF_MEMORY;
  }
  return outcome;
}

// Discs that follow each other in the grid are mostly neighbours, so one search clears several.
static bool pair_with_walls(mp_world *world, uint32_t first, uint32_t count) {
  const mp_contacts *contacts = &world->contacts;
  const mp_tether *tethers = contacts->tethers.items + first;
  mp_box box = {tethers[0].anchor, tethers[0].anchor};
  double reach = 0;
  for (uint32_t i = 0; i < count; i++) {
    box = mp_box_union(box, (mp_box){tethers[i].anchor, tethers[i].anchor});
    reach = mp_max(reach, tethers[i].reach);
  }
  mp_vector half = mp_times(mp_minus(box.high, box.low), 0.5);
  mp_tether around = {mp_plus(box.low, half), (reach + mp_length(half)) * 1.001};
  uint32_t cursor = 0;
  if (vector_is_finite(half) && mp_next_segment(&contacts->scenery, &around, &cursor) == MP_NOBODY)
    return true;
  for (uint32_t i = 0; i < count; i++) {
    if (!find_walls(world, &tethers[i]) || !add_found(world, first + i)) return false;
  }
  return true;
}

mp_outcome mp_find_pairs(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  uint32_t count = contacts->discs.count;
  contacts->pairs.count = contacts->found.count = 0;
  contacts->spared = false;
  contacts->unused_pair = MP_NOBODY;
  memset(contacts->first_pairs.items, 0xff, count * sizeof(uint32_t));
  for (uint64_t bits = contacts->grid.used; bits; bits &= bits - 1) {
    mp_outcome outcome = pair_level(world, __builtin_ctzll(bits));
    if (outcome) return outcome;
  }
  for (uint32_t first = 0; first < count && contacts->scenery.segments.count; first += 8) {
    if (!pair_with_walls(world, first, count - first < 8 ? count - first : 8))
      return MP_OUT_OF_MEMORY;
  }
  return MP_DONE;
}

static bool reaches(const mp_contacts *contacts, const mp_tether *tether, mp_partner partner) {
  if (partner.flags & MP_PAIR_WALL) {
    return mp_segment_in_reach(&contacts->scenery, partner.index, tether);
  }
  return mp_in_reach(tether, &contacts->tethers.items[partner.index],
                     contacts->shifts[partner.image]);
}

static void free_pair(mp_contacts *contacts, uint32_t index) {
  contacts->pairs.items[index] =
      (mp_pair){.next = {contacts->unused_pair}, .flags = MP_PAIR_UNUSED};
  contacts->unused_pair = index;
}

static void drop_far_pairs(mp_contacts *contacts, uint32_t disc, const mp_tether *tether) {
  mp_pair *pairs = contacts->pairs.items;
  for (uint32_t *link = &contacts->first_pairs.items[disc]; *link != MP_NOBODY;) {
    uint32_t index = *link;
    mp_pair *pair = &pairs[index];
    mp_partner partner = {pair->b, pair->flags, pair->image};
    if (pair->a != disc) partner = (mp_partner){pair->a, .image = MP_IMAGES - 1 - pair->image};
    if (reaches(contacts, tether, partner)) {
      link = mp_link_of(pair, disc);
      continue;
    }
    *link = *mp_link_of(pair, disc);
    if (!mp_is_wall(pair)) {
      uint32_t *theirs = &contacts->first_pairs.items[partner.index];
      while (*theirs != index) theirs = mp_link_of(&pairs[*theirs], partner.index);
      *theirs = *mp_link_of(pair, partner.index);
    }
    free_pair(contacts, index);
  }
}

void mp_cast_adrift(mp_contacts *contacts, uint32_t disc) {
  contacts->tethers.items[disc].anchor = MP_ADRIFT;
  drop_far_pairs(contacts, disc, &contacts->tethers.items[disc]);
}

// A disc in the open gets an ever longer leash, so that speed costs little.
static double next_leash(const mp_world *world, uint32_t index, double now) {
  const mp_contacts *contacts = &world->contacts;
  const mp_disc *disc = &contacts->discs.items[index];
  uint32_t count = 0;
  EACH_PAIR_OF(contacts, index, pair) count++;
  double leash = contacts->tethers.items[index].reach - disc->radius;
  double travel =
      (mp_length(mp_velocity_at(disc, now)) + mp_length(disc->acceleration) * contacts->dt) *
      contacts->dt;
  if (count > MANY_PAIRS) return leash / 2;
  return mp_min(count < FEW_PAIRS ? leash * 4 : leash, mp_max(2 * travel, contacts->leash));
}

static mp_outcome find_all(mp_world *world, uint32_t disc, const mp_tether *tether) {
  mp_contacts *contacts = &world->contacts;
  contacts->found.count = 0;
  if (!find_walls(world, tether)) return MP_OUT_OF_MEMORY;
  if (*mp_flags(contacts, disc) & MP_GHOST) return MP_DONE;
  int spread = is_near_seam(world, tether) ? MP_SAME_IMAGE : 0;
  mp_outcome outcome = MP_DONE;
  for (int image = MP_SAME_IMAGE - spread; image <= MP_SAME_IMAGE + spread && !outcome; image++) {
    outcome = find_discs(world, disc, tether, contacts->grid.used, (uint8_t)image);
  }
  return outcome;
}

bool mp_anchor_anew(mp_world *world, uint32_t disc, double now) {
  mp_contacts *contacts = &world->contacts;
  const mp_disc *own = &contacts->discs.items[disc];
  mp_tether tether = {0}, former = contacts->tethers.items[disc];
  mp_outcome outcome = MP_TOO_CROWDED;
  for (double leash = next_leash(world, disc, now); outcome == MP_TOO_CROWDED;) {
    double reach = tether.reach;
    tether = mp_tether_for(world, mp_location_at(own, now), mp_velocity_at(own, now), own->radius,
                           leash);
    if (tether.reach == reach) break;
    outcome = find_all(world, disc, &tether);
    leash = (tether.reach - own->radius) / 4;
  }
  if (outcome == MP_OUT_OF_MEMORY) return false;
  drop_far_pairs(contacts, disc, &tether);
  uint32_t fresh = 0;
  for (uint32_t i = 0; i < contacts->found.count; i++) {
    mp_partner partner = contacts->found.items[i];
    if (!reaches(contacts, &former, partner)) contacts->found.items[fresh++] = partner;
  }
  contacts->found.count = fresh;
  return add_found(world, disc) && mp_grid_move(world, disc, tether);
}

// Marks the changed segments that stay paired with a disc. Returns whether it had any.
static bool review_wall_pairs(mp_contacts *contacts, uint32_t disc) {
  mp_scenery *scenery = &contacts->scenery;
  bool concerned = false;
  for (uint32_t *link = &contacts->first_pairs.items[disc]; *link != MP_NOBODY;) {
    uint32_t index = *link;
    mp_pair *pair = &contacts->pairs.items[index];
    if (mp_is_wall(pair) && mp_segment_of(contacts, pair)->version == scenery->version) {
      concerned = true;
      if (!mp_segment_in_reach(scenery, pair->b, &contacts->tethers.items[disc])) {
        *link = pair->next[0];
        free_pair(contacts, index);
        continue;
      }
      mp_segment_of(contacts, pair)->partner = disc;
    }
    link = mp_link_of(pair, disc);
  }
  return concerned;
}

static bool find_changed_walls(mp_world *world, uint32_t disc) {
  mp_contacts *contacts = &world->contacts;
  const mp_scenery *scenery = &contacts->scenery;
  const mp_tether *tether = &contacts->tethers.items[disc];
  mp_partner partner = {.flags = MP_PAIR_WALL, .image = MP_SAME_IMAGE};
  uint32_t cursor = scenery->edge_count + scenery->first_lively_node;
  contacts->found.count = 0;
  while ((partner.index = mp_next_segment(scenery, tether, &cursor)) != MP_NOBODY) {
    const mp_segment *segment = &scenery->segments.items[partner.index];
    if (segment->version != scenery->version || segment->partner == disc) continue;
    if (!mp_array_push(world, contacts->found, partner)) return false;
  }
  return true;
}

bool mp_mend_wall_pairs(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  const mp_box disturbed = contacts->scenery.disturbed;
  for (uint32_t disc = 0; disc < contacts->discs.count; disc++) {
    if (!mp_box_in_reach(&disturbed, &contacts->tethers.items[disc])) continue;
    if (*mp_flags(contacts, disc) & MP_OBSTACLE) continue;
    bool concerned = review_wall_pairs(contacts, disc);
    if (!find_changed_walls(world, disc)) return false;
    if (!concerned && !contacts->found.count) continue;
    if (!add_found(world, disc)) return false;
    mp_rouse(contacts, disc);
    contacts->clear = false;
  }
  return true;
}
