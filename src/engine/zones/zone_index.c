#include "../state.h"

enum {
  UNCUT_ZONES = 8,     // up to here, testing every zone beats looking them up
  LEAF_ZONES = 2,      // a box with no more zone outlines than this is not cut again
  ENTRIES_A_ZONE = 24, // keeps memory in proportion when many zones overlap
  SAMPLED_ZONES = 16,  // the median of their edges is where a box is cut
  DEEPEST_CUT = 64,
};

// A box to cut, with its zones at pending[first...].
typedef struct part {
  mp_box box;
  uint32_t first, count, depth;
  double budget; // of entries
} part;

typedef struct cut {
  int axis;
  double split;
  uint32_t lower, upper; // how many zones reach into each side
} cut;

mp_region mp_region_of(const mp_world *world, uint32_t row) {
  const mp_zone *zone = &world->zones[row];
  const mp_table *table = &world->tables[MP_ZONE];
  bool is_disc = zone->radius != MP_NONE;
  mp_vector half = mp_times(zone->size, 0.5);
  if (is_disc) {
    // The box must hold every point that rounding lets into the disc.
    double slack = (mp_rough_length(zone->location) + zone->radius) * 0x1p-50;
    half = (mp_vector){zone->radius + slack, zone->radius + slack};
  }
  return (mp_region){.box = {mp_minus(zone->location, half), mp_plus(zone->location, half)},
                     .centre = zone->location,
                     .radius = is_disc ? zone->radius : -1,
                     .drag_coefficient = zone->drag_coefficient,
                     .damping = zone->damping,
                     .friction = zone->friction,
                     .flow = zone->flow,
                     .id = mp_table_id(table, row),
                     .row = row,
                     .watched = table->flags[row] & MP_FLAG_WATCHED};
}

static double along(mp_vector vector, int axis) {
  return axis == MP_SPLIT_X ? vector.x : vector.y;
}

static const mp_box *zone_box(const mp_zone_index *index, const part *whole, uint32_t position) {
  return &index->regions.items[index->pending.items[whole->first + position]].box;
}

// The greatest value that at most half of them are below. Counting needs no branches.
static double median_of(const double *values, size_t count) {
  double median = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    size_t below = 0;
    for (size_t other = 0; other < count; other++) below += values[other] < values[i];
    median = mp_max(below <= count / 2 ? values[i] : -INFINITY, median);
  }
  return median;
}

static cut median_cut(const mp_zone_index *index, const part *whole, int axis) {
  double edges[2 * SAMPLED_ZONES];
  double low = along(whole->box.low, axis), high = along(whole->box.high, axis);
  size_t found = 0;
  uint32_t stride = (whole->count + SAMPLED_ZONES - 1) / SAMPLED_ZONES;
  for (uint32_t i = 0; i < whole->count; i += stride) {
    const mp_box *box = zone_box(index, whole, i);
    // A zone includes its upper edge, so the cut goes just past it.
    double ends[] = {along(box->low, axis), nextafter(along(box->high, axis), INFINITY)};
    for (int end = 0; end < 2; end++) {
      if (ends[end] > low && ends[end] < high) edges[found++] = ends[end];
    }
  }
  if (!found) return (cut){axis, 0, whole->count, whole->count};
  cut result = {.axis = axis, .split = median_of(edges, found)};
  for (uint32_t i = 0; i < whole->count; i++) {
    result.lower += along(zone_box(index, whole, i)->low, axis) < result.split;
    result.upper += along(zone_box(index, whole, i)->high, axis) >= result.split;
  }
  return result;
}

static uint32_t count_outlines(const mp_zone_index *index, const part *whole) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < whole->count; i++) {
    const mp_box *box = zone_box(index, whole, i);
    count += box->low.x > whole->box.low.x || box->high.x < whole->box.high.x ||
             box->low.y > whole->box.low.y || box->high.y < whole->box.high.y;
  }
  return count;
}

static double cost(cut choice) {
  return (double)choice.lower * choice.lower + (double)choice.upper * choice.upper;
}

static bool choose_cut(const mp_zone_index *index, const part *whole, cut *choice) {
  if (index->regions.count <= UNCUT_ZONES || whole->depth == DEEPEST_CUT ||
      count_outlines(index, whole) <= LEAF_ZONES) {
    return false;
  }
  cut across = median_cut(index, whole, MP_SPLIT_X), down = median_cut(index, whole, MP_SPLIT_Y);
  *choice = cost(across) <= cost(down) ? across : down;
  uint32_t entries = choice->lower + choice->upper;
  return entries < 2 * whole->count && entries <= whole->budget;
}

static bool make_leaf(mp_world *world, uint32_t branch, const part *whole) {
  mp_zone_index *index = &world->zone_index;
  index->branches.items[branch] = (mp_branch){.kind = MP_LEAF, .next = index->leaves.count};
  mp_leaf leaf = {whole->box, index->entries.count, whole->count};
  for (uint32_t i = 0; i < whole->count; i++) {
    if (!mp_array_push(world, index->entries, index->pending.items[whole->first + i])) return false;
  }
  return mp_array_push(world, index->leaves, leaf);
}

static bool take_side(mp_world *world, const part *whole, cut choice, bool upper, part *side) {
  mp_zone_index *index = &world->zone_index;
  *side =
      (part){.box = whole->box, .first = whole->first + whole->count, .depth = whole->depth + 1};
  mp_vector *corner = upper ? &side->box.low : &side->box.high;
  *(choice.axis == MP_SPLIT_X ? &corner->x : &corner->y) = choice.split;
  if (!mp_array_reserve(world, index->pending, (size_t)side->first + whole->count)) return false;
  for (uint32_t i = 0; i < whole->count; i++) {
    const mp_box *box = zone_box(index, whole, i);
    if (upper ? along(box->high, choice.axis) >= choice.split
              : along(box->low, choice.axis) < choice.split) {
      index->pending.items[side->first + side->count++] = index->pending.items[whole->first + i];
    }
  }
  side->budget = whole->budget * side->count / (choice.lower + choice.upper);
  return true;
}

static bool build(mp_world *world, uint32_t branch, const part *whole) {
  mp_zone_index *index = &world->zone_index;
  cut choice;
  if (!choose_cut(index, whole, &choice)) return make_leaf(world, branch, whole);
  uint32_t next = index->branches.count;
  if (!mp_array_resize(world, index->branches, next + 2)) return false;
  index->branches.items[branch] = (mp_branch){choice.split, next, choice.axis};
  for (int upper = 0; upper < 2; upper++) {
    part side;
    if (!take_side(world, whole, choice, upper, &side) || !build(world, next + upper, &side)) {
      return false;
    }
  }
  return true;
}

// Notes which terms of the motion any zone has, so that the step can leave out the others.
static void note_terms(mp_zone_index *index) {
  const mp_region *first = NULL;
  index->acting = index->has_discs = index->has_damping = index->has_friction = false;
  index->has_flow = index->has_mixed_flows = false;
  index->fastest_flow = index->total_boost = 0;
  for (uint32_t i = 0; i < index->regions.count; i++) {
    const mp_region *region = &index->regions.items[i];
    bool resists = mp_region_resists(region);
    index->acting |= resists || region->watched;
    index->has_discs |= region->radius >= 0;
    if (!resists) continue;
    if (!first) first = region;
    index->fastest_flow = mp_max(index->fastest_flow, mp_length(region->flow));
    index->total_boost += mp_max(region->drag_coefficient, 0);
    index->has_damping |= region->damping != 0;
    index->has_friction |= region->friction != 0;
    index->has_flow |= !vector_is_zero(region->flow);
    index->has_mixed_flows |= !mp_same(region->flow, first->flow);
  }
}

static bool build_tree(mp_world *world) {
  mp_zone_index *index = &world->zone_index;
  index->leaves.count = index->entries.count = 0;
  part whole = {.box = MP_EVERYWHERE, .count = index->regions.count};
  whole.budget = (double)whole.count * ENTRIES_A_ZONE;
  return mp_array_resize(world, index->branches, 1) && build(world, 0, &whole);
}

bool mp_zone_index_update(mp_world *world) {
  mp_zone_index *index = &world->zone_index;
  const mp_table *table = &world->tables[MP_ZONE];
  if (index->current) return true;
  index->regions.count = index->pending.count = 0;
  for (uint32_t row = 0; row < table->count; row++) {
    if (table->flags[row] & MP_FLAG_REMOVED) continue;
    if (!mp_array_push(world, index->pending, index->regions.count) ||
        !mp_array_push(world, index->regions, mp_region_of(world, row))) {
      return false;
    }
  }
  note_terms(index);
  index->current = index->same_outlines = index->same_outlines || build_tree(world);
  return index->current;
}
