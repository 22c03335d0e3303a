// The bodies near a place, or in a zone.
#include "../state.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RANKED = 192, RANK_WIDTH = 8 };
enum { SORTING_COST = 64 }; // for each row, against testing one

typedef struct search {
  mp_vector location, period;
  double radius;
  // For ruling out branches: the same place within the bounds, and a squared radius with some
  // slack.
  mp_vector wrapped;
  double reach;
  uint32_t *rows, count;
} search;

static inline bool is_near(const search *self, mp_vector place) {
  return mp_length(mp_shortest(mp_minus(place, self->location), self->period)) <= self->radius;
}

// At most the square of the shortest way, also for a body that is laps outside the bounds.
static inline double least_square(double way, double period) {
  double around = period - fabs(way);
  return mp_min(around * fabs(around), way * way);
}

static inline bool may_be_near(const search *self, mp_vector place) {
  mp_vector way = mp_minus(place, self->wrapped);
  return !(least_square(way.x, self->period.x) + least_square(way.y, self->period.y) > self->reach);
}

static void search_rows(const mp_world *world, search *self) {
  const mp_table *table = &world->tables[MP_BODY];
  for (uint32_t row = 0; row < table->count; row++) {
    mp_vector place = mp_location(world, row);
    if (!may_be_near(self, place) || table->flags[row] & MP_FLAG_REMOVED) continue;
    if (is_near(self, place)) self->rows[self->count++] = row;
  }
}

// Lists the items that may be near, with no branch to mispredict.
static inline uint32_t sift(const search *self, const mp_item *items, uint32_t first, uint32_t end,
                            uint32_t *suspects) {
  uint32_t count = 0;
  for (uint32_t i = first; i < end; i++) {
    suspects[count] = i;
    count += may_be_near(self, items[i].at);
  }
  return count;
}

// The trees lie one after another, so one walk covers them all.
static void search_index(mp_index *index, search *self) {
  const mp_tree *forest = &index->forest;
  const mp_item *items = forest->items.items;
  uint32_t *suspects = self->rows, count = 0;
  for (uint32_t next = 0; next < forest->branches.count;) {
    const mp_tree_branch *branch = &forest->branches.items[next];
    mp_vector gap = mp_box_gap(branch->box, self->wrapped, self->period);
    if (mp_squared(gap) > self->reach) {
      next = branch->after;
    } else if (mp_is_leaf(forest, next++)) {
      count += sift(self, items, branch->first, branch->end, suspects + count);
    }
  }
  count += sift(self, items, index->loose, forest->items.count, suspects + count);
  for (uint32_t i = 0; i < count; i++) {
    const mp_item *item = &items[suspects[i]];
    if (mp_item_counts(index, item) && is_near(self, item->at))
      self->rows[self->count++] = item->row;
  }
}

static int compare_rows(const void *a, const void *b) {
  uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  return (first > second) - (first < second);
}

// A short list is sorted fastest by counting the rows below each, which needs no branches.
static void sort_rows(uint32_t *rows, uint32_t count) {
  if (count > MOST_RANKED) {
    qsort(rows, count, sizeof *rows, compare_rows);
    return;
  }
  uint32_t sorted[MOST_RANKED];
  uint32_t padded = (count + RANK_WIDTH - 1) / RANK_WIDTH * RANK_WIDTH;
  for (uint32_t i = count; i < padded; i++) rows[i] = INT32_MAX;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t rank = 0;
    for (uint32_t other = 0; other < padded; other++) rank += (int)rows[other] < (int)rows[i];
    sorted[rank] = rows[i];
  }
  memcpy(rows, sorted, count * sizeof *rows);
}

static search start_search(const mp_world *world, mp_vector location, double radius) {
  mp_vector wrapped = mp_wrap(world, location), period = mp_period(world);
  double size = radius;
  if (!mp_same(wrapped, location))
    size += mp_length(location) + mp_length(wrapped) + mp_length(period);
  double reach = radius + size * 0x1p-40 + 0x1p-500;
  return (search){location, period, radius, wrapped, reach * reach, world->queries.rows.items};
}

static bool prepare_query(mp_world *world) {
  mp_queries *queries = &world->queries;
  if (!mp_index_prepare(world, MP_BODY, false)) return false;
  uint32_t most =
      queries->bodies.current ? queries->bodies.forest.items.count : world->tables[MP_BODY].count;
  return mp_array_reserve(world, queries->rows, most + RANK_WIDTH);
}

// Leaves the rows in order in `queries.rows`.
static mp_status find_rows(mp_world *world, mp_vector location, double radius) {
  static const mp_field radius_field = {
      .name = "the radius", .range = MP_NOT_NEGATIVE, .optional = true};
  mp_status status = mp_check_vector(world, "the location", location);
  if (!status) status = mp_check(world, &radius_field, &(mp_value){.number = radius});
  if (status) return status;
  mp_queries *queries = &world->queries;
  if (!prepare_query(world)) return MP_NO_MEMORY;
  search self = start_search(world, location, radius);
  queries->bodies.current ? search_index(&queries->bodies, &self) : search_rows(world, &self);
  sort_rows(self.rows, self.count);
  queries->rows.count = self.count;
  return MP_OK;
}

static mp_status give_bodies(mp_world *world, const mp_id **bodies, size_t *count) {
  mp_queries *queries = &world->queries;
  if (!mp_array_resize(world, queries->found, queries->rows.count)) return MP_NO_MEMORY;
  for (uint32_t i = 0; i < queries->rows.count; i++)
    queries->found.items[i] = mp_table_id(&world->tables[MP_BODY], queries->rows.items[i]);
  *bodies = queries->found.items;
  *count = queries->found.count;
  return MP_OK;
}

mp_status mp_near(mp_world *world, mp_vector location, double radius, const mp_id **bodies,
                  size_t *count) {
  mp_status status = find_rows(world, location, radius);
  return status ? status : give_bodies(world, bodies, count);
}

static void scan_region(mp_world *world, const mp_region *region) {
  const mp_table *table = &world->tables[MP_BODY];
  uint32_t *rows = world->queries.rows.items, count = 0;
  for (uint32_t row = 0; row < table->count; row++) {
    rows[count] = row;
    count += mp_region_contains(region, mp_location(world, row)) &
             !(table->flags[row] & MP_FLAG_REMOVED);
  }
  world->queries.rows.count = count;
}

static void add_items_inside(mp_queries *queries, const mp_region *region, uint32_t first,
                             uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    const mp_item *item = &queries->bodies.forest.items.items[i];
    if (mp_item_counts(&queries->bodies, item) && mp_region_contains(region, item->at))
      queries->rows.items[queries->rows.count++] = item->row;
  }
}

// Gives up once it has found so many that a scan is quicker than sorting them.
static bool search_region(mp_queries *queries, const mp_region *region) {
  const mp_tree *forest = &queries->bodies.forest;
  queries->rows.count = 0;
  for (uint32_t next = 0; next < forest->branches.count;) {
    const mp_tree_branch *branch = &forest->branches.items[next];
    if (!mp_boxes_meet(branch->box, region->box)) {
      next = branch->after;
    } else if (mp_is_leaf(forest, next++)) {
      add_items_inside(queries, region, branch->first, branch->end);
      if (queries->rows.count > forest->items.count / SORTING_COST) return false;
    }
  }
  add_items_inside(queries, region, queries->bodies.loose, forest->items.count);
  sort_rows(queries->rows.items, queries->rows.count);
  return true;
}

mp_status mp_zone_bodies(mp_world *world, mp_id zone, const mp_id **bodies, size_t *count) {
  uint32_t row;
  mp_status status = mp_find(world, MP_ZONE, zone, &row);
  if (status) return status;
  if (!prepare_query(world)) return MP_NO_MEMORY;
  mp_region region = mp_region_of(world, row);
  if (!world->queries.bodies.current || !search_region(&world->queries, &region))
    scan_region(world, &region);
  return give_bodies(world, bodies, count);
}

mp_status mp_crowd_around(mp_world *world, mp_id body, double radius, mp_crowd *crowd) {
  uint32_t own;
  mp_status status = mp_find(world, MP_BODY, body, &own);
  if (!status) status = find_rows(world, mp_location(world, own), radius);
  if (status) return status;
  mp_vector here = mp_location(world, own), period = mp_period(world);
  mp_crowd sum = {0};
  for (uint32_t i = 0; i < world->queries.rows.count; i++) {
    uint32_t row = world->queries.rows.items[i];
    if (row == own) continue;
    mp_vector way = mp_shortest(mp_minus(mp_location(world, row), here), period);
    double squared = mp_squared(way);
    sum = (mp_crowd){sum.count + 1, mp_plus(sum.offset, way),
                     mp_plus(sum.velocity, mp_velocity(world, row)),
                     mp_along(sum.away, way, isnormal(squared) ? -1 / squared : 0)};
  }
  *crowd = (mp_crowd){.velocity = mp_velocity(world, own)};
  if (!sum.count) return MP_OK;
  double share = 1 / (double)sum.count;
  *crowd =
      (mp_crowd){sum.count, mp_times(sum.offset, share), mp_times(sum.velocity, share), sum.away};
  return MP_OK;
}
