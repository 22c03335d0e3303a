// Finds the zones at a place: a tree that cuts the plane into boxes, each listing the zones that
// reach into it in order of creation. A few zones make a single box.
#pragma once

#include "../arithmetic.h"
#include "../array.h"

// A zone as the step needs it.
typedef struct mp_region {
  mp_box box;
  mp_vector centre;
  double radius; // negative unless it is a disc
  double drag_coefficient, damping, friction;
  mp_vector flow;
  mp_id id;
  uint32_t row;
  bool watched;
} mp_region;

typedef struct mp_leaf {
  mp_box box;
  uint32_t first, count; // in `entries`
} mp_leaf;

typedef struct mp_branch {
  double split;
  uint32_t next; // the lower child, with the upper one after it; or the leaf
  enum { MP_SPLIT_X, MP_SPLIT_Y, MP_LEAF } kind;
} mp_branch;

typedef struct mp_zone_index {
  MP_ARRAY(mp_region) regions;
  MP_ARRAY(mp_branch) branches;
  MP_ARRAY(mp_leaf) leaves;
  MP_ARRAY(uint32_t) entries;
  MP_ARRAY(uint32_t) pending; // the lists of the boxes being cut
  double fastest_flow, total_boost;
  bool current;
  bool same_outlines; // as when the tree was built
  bool acting;        // some zone resists motion or is watched
  bool has_discs, has_damping, has_friction, has_flow, has_mixed_flows;
} mp_zone_index;

void mp_zones_changed(mp_world *world);
bool mp_zone_index_update(mp_world *world); // false when memory is short
mp_region mp_region_of(const mp_world *world, uint32_t row);

static inline bool mp_region_resists(const mp_region *region) {
  return region->drag_coefficient != 0 || region->damping != 0 || region->friction != 0;
}

static inline bool mp_region_contains(const mp_region *region, mp_vector location) {
  if (region->radius >= 0) {
    mp_vector offset = mp_minus(location, region->centre);
    return mp_squared(offset) <= region->radius * region->radius;
  }
  return (location.x >= region->box.low.x) & (location.x <= region->box.high.x) &
         (location.y >= region->box.low.y) & (location.y <= region->box.high.y);
}

static inline const mp_leaf *mp_leaf_at(const mp_zone_index *index, mp_vector location) {
  const double parts[] = {location.x, location.y};
  const mp_branch *branch = index->branches.items;
  while (branch->kind != MP_LEAF) {
    branch = &index->branches.items[branch->next + (parts[branch->kind] >= branch->split)];
  }
  return &index->leaves.items[branch->next];
}

static inline const mp_region *mp_leaf_region(const mp_zone_index *index, const mp_leaf *leaf,
                                              uint32_t position) {
  return &index->regions.items[index->entries.items[leaf->first + position]];
}
