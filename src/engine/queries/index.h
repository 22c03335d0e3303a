// Where the bodies, or the walls' segments, are between two steps.
//
// The items form a few trees, each less than half the size of the one before, and then a short
// loose tail. A member that changes gets a new version and new items in the tail. A full tail
// becomes a tree together with the smallest trees, so a change costs a logarithm and no rebuild.
#pragma once

#include "../tree.h"

#include <moonpool/queries.h>

enum { MP_MOST_TREES = 32 };

typedef struct mp_index {
  mp_tree forest;
  MP_ARRAY(mp_box) extents;    // by branch: around its items' whole shapes, once a ray needs them
  MP_ARRAY(uint32_t) versions; // by row; an item of another version is out of date
  uint32_t roots[MP_MOST_TREES], root_count;
  uint32_t loose;       // the tail's first item
  uint32_t most_items;  // beyond which it is cheaper to start again
  uint32_t searches;    // since it stopped being current
  uint32_t compactions; // of the table, when it was built
  uint64_t wasted;      // looks at items that are out of date
  bool current;
} mp_index;

typedef struct mp_queries {
  mp_index bodies, walls;
  MP_ARRAY(uint32_t) rows;
  MP_ARRAY(mp_id) found;
} mp_queries;

// Prepares for one query. While queries are too few to pay for an index, it is left not current,
// and the caller looks at every row.
bool mp_index_prepare(mp_world *world, mp_kind kind, bool with_extents);

// Has the next query build the index, for a caller that has had its share of plain searches.
void mp_index_demand(mp_index *index);

// Tells of a member that was made or changed, or is about to be removed.
void mp_index_change(mp_world *world, mp_kind kind, uint32_t row, bool stays);

static inline void mp_index_forget(mp_index *index) {
  index->current = false;
  index->searches = 0;
}

static inline bool mp_item_holds(const mp_index *index, const mp_item *item) {
  return index->versions.items[item->row] == item->version;
}

// The same for a query, which keeps count of what it looks at in vain.
static inline bool mp_item_counts(mp_index *index, const mp_item *item) {
  bool holds = mp_item_holds(index, item);
  index->wasted += !holds;
  return holds;
}
