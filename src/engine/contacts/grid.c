// Finds the discs near a place. Each size of reach has a level of its own, so one huge disc does
// not coarsen the grid. A cell's number is (column + row * stride) modulo the number of cells, so a
// disc far from the rest costs nothing, and a row of cells is a run of sorted discs.
//
// A disc that is anchored anew between sorts is a stray, and is found through a hash table instead.
#include "parts.h"

#include <string.h>

enum { TYPICAL_LEVEL = 16, FEWEST_CELLS = 32 };

typedef struct cell {
  int64_t column, row;
} cell;

static int level_of(const mp_grid *grid, double reach) {
  double ratio = reach / grid->finest;
  uint64_t bits;
  memcpy(&bits, &ratio, sizeof bits);
  int level = (int)(bits >> 52) - 1022;
  return level < 0 ? 0 : level < MP_LEVELS ? level : MP_LEVELS - 1;
}

static int64_t whole(double cells) {
  return (int64_t)(mp_clamp(cells, -0x1p40, 0x1p40) + 0x1p41);
}

static cell cell_at(const mp_level *level, mp_vector place) {
  return (cell){whole(place.x * level->cells_per_length), whole(place.y * level->cells_per_length)};
}

static uint32_t number_of(const mp_level *level, int64_t column, int64_t row) {
  return ((uint32_t)column + (uint32_t)row * level->stride) & level->cell_mask;
}

static uint32_t power_of_two_from(uint32_t least) {
  return least <= FEWEST_CELLS ? FEWEST_CELLS : 2U << (31 - __builtin_clz(least - 1));
}

static inline void include(mp_grid *grid, int number, const mp_tether *tether) {
  mp_level *level = &grid->levels[number];
  mp_box point = {tether->anchor, tether->anchor};
  if (!(grid->used >> number & 1)) {
    *level = (mp_level){.box = point, .cells_per_length = 0.5 / tether->reach};
    grid->used |= (uint64_t)1 << number;
  }
  level->reach = mp_max(level->reach, tether->reach);
  level->box = mp_box_union(level->box, point);
}

// A cell is a little wider than two reaches, more than rounding in `whole` can take from it.
static uint32_t lay_out(mp_level *level, uint32_t first_cell) {
  uint32_t count = power_of_two_from(level->count + level->count / 2);
  level->cells_per_length = 0.499 / level->reach;
  double width = (level->box.high.x - level->box.low.x) * level->cells_per_length + 3;
  double height = (level->box.high.y - level->box.low.y) * level->cells_per_length + 3;
  if (width * height > count && width * height < 4. * count) count *= 2;
  level->stride = (uint32_t)mp_min(width, count * 0.382) | 1;
  level->first_cell = first_cell;
  level->cell_mask = count - 1;
  return first_cell + count;
}

bool mp_grid_sort(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_grid *grid = &contacts->grid;
  mp_seed *seeds = contacts->seeds.items, *end = seeds + contacts->seeds.count;
  grid->used = grid->strays.count = grid->buckets.count = 0;
  double typical = contacts->typical_radius;
  typical += mp_max(contacts->leash, typical * MP_SHORTEST_LEASH);
  grid->finest = typical * (1.35 / (1 << TYPICAL_LEVEL));
  for (mp_seed *seed = seeds; seed < end; seed++) {
    if (seed->standing.flags & MP_GHOST) continue;
    seed->level = level_of(grid, seed->tether.reach);
    include(grid, (int)seed->level, &seed->tether);
    grid->levels[seed->level].count++;
  }
  uint32_t cell_count = 0, first = 0;
  for (uint64_t bits = grid->used; bits; bits &= bits - 1) {
    mp_level *level = &grid->levels[__builtin_ctzll(bits)];
    cell_count = lay_out(level, cell_count);
    level->first = first;
    first += level->count;
  }
  // The ghosts go in one more cell, which nothing searches.
  if (!mp_array_resize(world, grid->cells, cell_count + 1)) return false;
  uint32_t *cells = memset(grid->cells.items, 0, grid->cells.count * sizeof *cells);
  for (mp_seed *seed = seeds; seed < end; seed++) {
    seed->cell = cell_count;
    if (!(seed->standing.flags & MP_GHOST)) {
      const mp_level *level = &grid->levels[seed->level];
      cell at = cell_at(level, seed->tether.anchor);
      seed->cell = level->first_cell + number_of(level, at.column, at.row);
    }
    cells[seed->cell]++;
  }
  for (uint32_t i = 0, sum = 0; i <= cell_count; i++) cells[i] = sum += cells[i];
  for (mp_seed *seed = end; seed-- > seeds;) seed->cell = --cells[seed->cell];
  return true;
}

// Scans two runs as one, several candidates at a time and without branches: how many there are, and
// which are in reach, is as good as random.
static inline uint32_t scan(const mp_tether *tethers, uint32_t disc, const uint32_t runs[4],
                            uint32_t *neighbours, uint32_t count) {
  uint32_t first_length = runs[1] - runs[0], length = first_length + runs[3] - runs[2];
  uint32_t jump = runs[2] - runs[1], first = runs[0];
  const mp_tether own = tethers[disc];
  for (uint32_t start = 0; start < length && count < MP_CROWD; start += MP_SCAN) {
#pragma GCC unroll 8
    for (uint32_t i = start; i < start + MP_SCAN; i++) {
      uint32_t other =
          (first + i + (jump & -(uint32_t)(i >= first_length))) & -(uint32_t)(i < length);
      neighbours[count] = other;
      count += mp_in_reach(&own, &tethers[other], (mp_vector){-0., -0.}) & (i < length);
    }
  }
  return count;
}

uint32_t mp_grid_neighbours(const mp_contacts *contacts, const mp_level *level, uint32_t disc,
                            uint32_t *neighbours) {
  const mp_tether *tethers = contacts->tethers.items;
  const uint32_t *cells = contacts->grid.cells.items + level->first_cell;
  cell at = cell_at(level, tethers[disc].anchor);
  uint32_t own = number_of(level, at.column, at.row), mask = level->cell_mask;
  uint32_t below = (own + level->stride - 1) & mask;
  if (own < mask && below + 2 <= mask) {
    return scan(tethers, disc,
                (uint32_t[]){disc + 1, cells[own + 2], cells[below], cells[below + 3]}, neighbours,
                0);
  }
  uint32_t count = scan(tethers, disc, (uint32_t[4]){disc + 1, cells[own + 1]}, neighbours, 0);
  const uint32_t others[] = {own + 1, below, below + 1, below + 2};
  for (int i = 0; i < 4; i++) {
    const uint32_t *span = cells + (others[i] & mask);
    count = scan(tethers, disc, (uint32_t[4]){span[0], span[1]}, neighbours, count);
  }
  return count;
}

static uint32_t bucket_of(const mp_grid *grid, int level, cell at) {
  uint64_t mixed =
      (uint64_t)at.column + (uint64_t)at.row * 0x9e3779b1 + (uint64_t)level * 0x85ebca6b;
  return (uint32_t)mixed & (grid->buckets.count - 1);
}

typedef struct search {
  mp_world *world;
  const mp_tether *tether;
  const mp_level *level;
  int level_number;
  uint32_t disc;
  uint8_t image;
  double room; // for more finds
  mp_outcome outcome;
} search;

static bool is_candidate(const search *quest, uint32_t other) {
  const mp_contacts *contacts = &quest->world->contacts;
  const mp_tether *tether = &contacts->tethers.items[other];
  return mp_in_reach(quest->tether, tether, contacts->shifts[quest->image]) && other != quest->disc;
}

static void find(search *quest, uint32_t other) {
  mp_partner partner = {.index = other, .image = quest->image};
  if (--quest->room < 0) {
    quest->outcome = MP_TOO_CROWDED;
  } else if (!mp_array_push(quest->world, quest->world->contacts.found, partner)) {
    quest->outcome = MP_OUT_OF_MEMORY;
  }
}

// Rows share cell numbers, so a disc counts only in its own `row`, if one is given.
static void search_run(search *quest, uint32_t from, uint32_t to, const int64_t *row) {
  const mp_tether *tethers = quest->world->contacts.tethers.items;
  for (uint32_t other = from; other < to && !quest->outcome; other++) {
    if (!is_candidate(quest, other) || tethers[other].bucket != MP_NOBODY) continue;
    if (!row || cell_at(quest->level, tethers[other].anchor).row == *row) find(quest, other);
  }
}

static void search_sorted(search *quest, cell low, cell high) {
  const mp_level *level = quest->level;
  int64_t width = high.column - low.column + 1;
  if (width > level->cell_mask || high.row - low.row >= level->count / 4) {
    search_run(quest, level->first, level->first + level->count, NULL);
    return;
  }
  const uint32_t *cells = quest->world->contacts.grid.cells.items + level->first_cell;
  for (int64_t row = low.row; row <= high.row; row++) {
    uint32_t from = number_of(level, low.column, row), to = from + (uint32_t)width;
    uint32_t all = level->cell_mask + 1;
    search_run(quest, cells[from], cells[to < all ? to : all], &row);
    if (to > all) search_run(quest, cells[0], cells[to - all], &row);
  }
}

static void search_strays(search *quest, cell low, cell high) {
  const mp_grid *grid = &quest->world->contacts.grid;
  const mp_tether *tethers = quest->world->contacts.tethers.items;
  if ((double)(high.column - low.column + 1) * (double)(high.row - low.row + 1) >
      grid->strays.count) {
    for (uint32_t i = 0; i < grid->strays.count && !quest->outcome; i++) {
      uint32_t other = grid->strays.items[i];
      if (!is_candidate(quest, other)) continue;
      if (level_of(grid, tethers[other].reach) == quest->level_number) find(quest, other);
    }
    return;
  }
  for (cell at = low; at.row <= high.row; at.row++) {
    for (at.column = low.column; at.column <= high.column; at.column++) {
      uint32_t other = grid->buckets.items[bucket_of(grid, quest->level_number, at)];
      for (; other != MP_NOBODY && !quest->outcome; other = tethers[other].next_stray) {
        if (!is_candidate(quest, other)) continue;
        cell own = cell_at(quest->level, tethers[other].anchor);
        if (own.column != at.column || own.row != at.row) continue;
        if (level_of(grid, tethers[other].reach) == quest->level_number) find(quest, other);
      }
    }
  }
}

mp_outcome mp_grid_search(mp_world *world, uint32_t disc, const mp_tether *tether, int level,
                          uint8_t image) {
  const mp_contacts *contacts = &world->contacts;
  const mp_level *layer = &contacts->grid.levels[level];
  mp_vector centre = mp_minus(tether->anchor, contacts->shifts[image]);
  double reach = (tether->reach + layer->reach) * 1.0001;
  mp_box box = {
      {mp_max(centre.x - reach, layer->box.low.x), mp_max(centre.y - reach, layer->box.low.y)},
      {mp_min(centre.x + reach, layer->box.high.x), mp_min(centre.y + reach, layer->box.high.y)}};
  if (!(box.low.x <= box.high.x && box.low.y <= box.high.y)) return MP_DONE;
  // More than this fit around a disc only if its leash is long, or if they overlap.
  double size = mp_max(contacts->discs.items[disc].radius / layer->reach, 1);
  search quest = {world, tether, layer, level, disc, image, .room = 2 * MP_CROWD * size * size};
  cell low = cell_at(layer, box.low), high = cell_at(layer, box.high);
  if (layer->count) search_sorted(&quest, low, high);
  if (layer->strays) search_strays(&quest, low, high);
  return quest.outcome;
}

static bool make_stray(mp_world *world, uint32_t disc) {
  mp_contacts *contacts = &world->contacts;
  mp_grid *grid = &contacts->grid;
  mp_tether *tethers = contacts->tethers.items;
  if (tethers[disc].bucket != MP_NOBODY) {
    uint32_t *link = &grid->buckets.items[tethers[disc].bucket];
    while (*link != disc) link = &tethers[*link].next_stray;
    *link = tethers[disc].next_stray;
    return true;
  }
  if (!grid->buckets.count) {
    uint32_t count = power_of_two_from(contacts->discs.count);
    if (!mp_array_resize(world, grid->buckets, count)) return false;
    memset(grid->buckets.items, 0xff, count * sizeof *grid->buckets.items);
  }
  return mp_array_push(world, grid->strays, disc);
}

bool mp_grid_move(mp_world *world, uint32_t disc, mp_tether tether) {
  mp_grid *grid = &world->contacts.grid;
  if (!(*mp_flags(&world->contacts, disc) & MP_GHOST)) {
    if (!make_stray(world, disc)) return false;
    int level = level_of(grid, tether.reach);
    include(grid, level, &tether);
    grid->levels[level].strays++;
    tether.bucket = bucket_of(grid, level, cell_at(&grid->levels[level], tether.anchor));
    tether.next_stray = grid->buckets.items[tether.bucket];
    grid->buckets.items[tether.bucket] = disc;
  }
  world->contacts.tethers.items[disc] = tether;
  return true;
}
