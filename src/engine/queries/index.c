#include "index.h"

#include "../state.h"

enum {
  LEAF_SIZE = 32,
  LONGEST_TAIL = 32,
  PLAIN_SEARCHES = 16, // that cost about as much as building an index
};

static mp_index *index_of(mp_world *world, mp_kind kind) {
  return kind == MP_BODY ? &world->queries.bodies : &world->queries.walls;
}

static mp_box extent_of(const mp_world *world, mp_kind kind, const mp_item *item) {
  if (kind == MP_BODY) {
    mp_vector reach = {world->bodies.radius[item->row], world->bodies.radius[item->row]};
    return (mp_box){mp_minus(item->at, reach), mp_plus(item->at, reach)};
  }
  const mp_vector *ends = world->walls[item->row].corners.items + item->part;
  return mp_box_union((mp_box){ends[0], ends[0]}, (mp_box){ends[1], ends[1]});
}

static bool add_items(mp_world *world, mp_kind kind, uint32_t row) {
  mp_index *index = index_of(world, kind);
  mp_item item = {.version = index->versions.items[row], .row = row};
  if (kind == MP_BODY) {
    item.at = mp_location(world, row);
    return mp_array_push(world, index->forest.items, item);
  }
  for (; item.part + 1 < world->walls[row].corners.count; item.part++) {
    item.at = mp_box_middle(extent_of(world, kind, &item));
    if (!mp_array_push(world, index->forest.items, item)) return false;
  }
  return true;
}

static bool start_again(mp_world *world, mp_kind kind) {
  mp_index *index = index_of(world, kind);
  const mp_table *table = &world->tables[kind];
  index->forest.items.count = index->forest.branches.count = index->extents.count = 0;
  index->wasted = index->root_count = index->loose = 0;
  index->compactions = table->compactions;
  if (!mp_array_resize(world, index->versions, table->count)) return false;
  for (uint32_t row = 0; row < table->count; row++) {
    index->versions.items[row] = 0;
    if (!(table->flags[row] & MP_FLAG_REMOVED) && !add_items(world, kind, row)) return false;
  }
  index->most_items = 2 * (index->forest.items.count + LONGEST_TAIL);
  return true;
}

static bool plant_tail(mp_world *world, mp_index *index) {
  mp_tree *forest = &index->forest;
  uint32_t first = index->loose, end = forest->items.count;
  for (; index->root_count; index->root_count--) {
    uint32_t root = index->roots[index->root_count - 1];
    if (first - forest->branches.items[root].first > 2 * (end - first)) break;
    first = forest->branches.items[root].first;
    forest->branches.count = root;
  }
  if (index->extents.count > forest->branches.count) index->extents.count = forest->branches.count;
  index->loose = first;
  for (const mp_item *item = forest->items.items + first; item < forest->items.items + end;
       item++) {
    if (mp_item_holds(index, item)) forest->items.items[index->loose++] = *item;
  }
  forest->items.count = index->loose;
  if (index->loose == first) return true;
  index->roots[index->root_count++] = forest->branches.count;
  return mp_tree_grow(world, forest, first, LEAF_SIZE);
}

static mp_box extent_of_leaf(const mp_world *world, mp_kind kind, const mp_index *index,
                             const mp_tree_branch *leaf) {
  mp_box box = leaf->box;
  for (uint32_t i = leaf->first; i < leaf->end; i++) {
    const mp_item *item = &index->forest.items.items[i];
    if (mp_item_holds(index, item)) box = mp_box_union(box, extent_of(world, kind, item));
  }
  return box;
}

static bool measure_new_branches(mp_world *world, mp_kind kind) {
  mp_index *index = index_of(world, kind);
  const mp_tree *forest = &index->forest;
  uint32_t measured = index->extents.count;
  if (!mp_array_resize(world, index->extents, forest->branches.count)) return false;
  mp_box *extents = index->extents.items;
  for (uint32_t i = forest->branches.count; i-- > measured;) {
    extents[i] = mp_is_leaf(forest, i)
                     ? extent_of_leaf(world, kind, index, &forest->branches.items[i])
                     : mp_box_union(extents[i + 1], extents[mp_second_child(forest, i)]);
  }
  return true;
}

// Closing up a table renumbers its rows.
static bool is_current(mp_index *index, const mp_table *table) {
  if (index->current && index->compactions != table->compactions) mp_index_forget(index);
  return index->current;
}

bool mp_index_prepare(mp_world *world, mp_kind kind, bool with_extents) {
  mp_index *index = index_of(world, kind);
  bool current = is_current(index, &world->tables[kind]);
  if (!current && index->searches++ < PLAIN_SEARCHES) return true;
  if (index->wasted > (uint64_t)PLAIN_SEARCHES * index->most_items) current = false;
  index->current =
      (current || start_again(world, kind)) &&
      (index->forest.items.count - index->loose <= LONGEST_TAIL || plant_tail(world, index)) &&
      (!with_extents || measure_new_branches(world, kind));
  return index->current;
}

void mp_index_demand(mp_index *index) {
  index->searches = PLAIN_SEARCHES;
}

// Short of memory, it gives the index up, so that the change itself never fails.
void mp_index_change(mp_world *world, mp_kind kind, uint32_t row, bool stays) {
  mp_index *index = index_of(world, kind);
  if (!is_current(index, &world->tables[kind])) return;
  if (index->forest.items.count > index->most_items ||
      (row == index->versions.count && !mp_array_push(world, index->versions, 0))) {
    mp_index_forget(index);
    return;
  }
  index->versions.items[row]++;
  if (stays && !add_items(world, kind, row)) mp_index_forget(index);
}
