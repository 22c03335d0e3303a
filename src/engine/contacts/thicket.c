// Finds the segments near a disc, through two trees of boxes that lie one after the other. The
// first holds the segments that stand still, and is left alone. One that changes moves to the
// second, the lively one, which is small and is fitted anew at each change.
#include "parts.h"

enum {
  DEEPEST_EVEN_CUT = 40,
  PLANTING_COST = 8, // for each segment, against fitting its box
  MAPPING_WORK = 32, // for each segment; long slanting ones take more, and fill the map in vain
};

static mp_vector middle_of(const mp_scenery *scenery, uint32_t segment) {
  return mp_box_middle(scenery->segments.items[segment].box);
}

// Puts first the segments in the lower half of the longer side, and returns how many those are.
static uint32_t divide(const mp_scenery *scenery, uint32_t *order, uint32_t count) {
  mp_box box = MP_NOWHERE;
  for (uint32_t i = 0; i < count; i++) {
    mp_vector middle = middle_of(scenery, order[i]);
    box = mp_box_union(box, (mp_box){middle, middle});
  }
  mp_vector size = mp_minus(box.high, box.low), cut = mp_along(box.low, size, 0.5);
  uint32_t lower = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t segment = order[i];
    mp_vector middle = middle_of(scenery, segment);
    if (size.x > size.y ? middle.x >= cut.x : middle.y >= cut.y) continue;
    order[i] = order[lower];
    order[lower++] = segment;
  }
  return lower;
}

static void build(mp_scenery *scenery, uint32_t node, uint32_t *order, uint32_t count, int depth) {
  scenery->nodes.items[node] = (mp_node){.after = node + 2 * count - 1, .segment = order[0]};
  if (count == 1) {
    scenery->segments.items[order[0]].leaf = node;
    return;
  }
  uint32_t lower = depth < DEEPEST_EVEN_CUT ? divide(scenery, order, count) : 0;
  if (lower == 0 || lower == count) lower = count / 2;
  build(scenery, node + 1, order, lower, depth + 1);
  build(scenery, node + 2 * lower, order + lower, count - lower, depth + 1);
}

// Returns the sum of the boxes' sides, which the cost of a search follows.
static double fit_boxes(mp_scenery *scenery, uint32_t root) {
  mp_node *nodes = scenery->nodes.items;
  double spread = 0;
  for (uint32_t i = scenery->nodes.count; i-- > root;) {
    mp_box box = nodes[i].after == i + 1
                     ? scenery->segments.items[nodes[i].segment].box
                     : mp_box_union(nodes[i + 1].box, nodes[nodes[i + 1].after].box);
    nodes[i].box = box;
    spread += mp_max((box.high.x - box.low.x) + (box.high.y - box.low.y), 0);
  }
  return spread;
}

// Makes the last tree, of the segments in `order`.
static bool plant(mp_world *world, uint32_t root, uint32_t *order, uint32_t count) {
  mp_scenery *scenery = &world->contacts.scenery;
  if (!mp_array_resize(world, scenery->nodes, root + (count ? 2 * count - 1 : 0))) return false;
  if (count) build(scenery, root, order, count, 0);
  scenery->first_spread = fit_boxes(scenery, root);
  return true;
}

// Maps the last tree. With a `count` of 0 the map is only the tree's box.
static bool draw_map(mp_world *world, mp_wall_map *map, uint32_t root, uint32_t count) {
  const mp_scenery *scenery = &world->contacts.scenery;
  const mp_node *nodes = scenery->nodes.items;
  if (!mp_map_begin(world, map, root < scenery->nodes.count ? nodes[root].box : MP_NOWHERE, count))
    return false;
  uint64_t work = 0, most = (uint64_t)MAPPING_WORK * count + (uint64_t)4 * map->words.count;
  for (uint32_t i = root; i < scenery->nodes.count && map->words.count; i++) {
    if (nodes[i].after != i + 1 || mp_box_is_empty(nodes[i].box)) continue;
    work += mp_map_mark(map, nodes[i].box);
    if (work > most) map->words.count = 0;
  }
  return true;
}

bool mp_plant_all_segments(mp_world *world) {
  mp_scenery *scenery = &world->contacts.scenery;
  if (!mp_array_reserve(world, scenery->order, scenery->segments.count)) return false;
  uint32_t count = 0;
  for (uint32_t i = scenery->edge_count; i < scenery->segments.count; i++) {
    scenery->segments.items[i].leaf = MP_NOBODY;
    if (scenery->segments.items[i].wall) scenery->order.items[count++] = i;
  }
  if (!plant(world, 0, scenery->order.items, count)) return false;
  scenery->first_lively_node = scenery->nodes.count;
  scenery->lively.count = 0;
  scenery->waste = 0;
  scenery->lively_map.box = MP_NOWHERE;
  return draw_map(world, &scenery->still_map, 0, count);
}

bool mp_enliven_segment(mp_world *world, uint32_t segment) {
  mp_scenery *scenery = &world->contacts.scenery;
  uint32_t *leaf = &scenery->segments.items[segment].leaf;
  if (*leaf != MP_NOBODY && *leaf >= scenery->first_lively_node) return true;
  if (!mp_array_push(world, scenery->lively, segment)) return false;
  if (*leaf != MP_NOBODY) scenery->nodes.items[*leaf].box = MP_NOWHERE;
  *leaf = scenery->first_lively_node; // until that tree is planted
  return true;
}

static bool plant_lively(mp_world *world) {
  mp_scenery *scenery = &world->contacts.scenery;
  uint32_t count = 0;
  for (uint32_t i = 0; i < scenery->lively.count; i++) {
    mp_segment *segment = &scenery->segments.items[scenery->lively.items[i]];
    segment->leaf = MP_NOBODY;
    if (segment->wall) scenery->lively.items[count++] = scenery->lively.items[i];
  }
  scenery->lively.count = count;
  return plant(world, scenery->first_lively_node, scenery->lively.items, count);
}

// It counts the work spent on segments that have come to rest, for mp_is_overgrown.
bool mp_tend_lively_segments(mp_world *world) {
  mp_scenery *scenery = &world->contacts.scenery;
  uint32_t root = scenery->first_lively_node, count = scenery->lively.count;
  uint64_t idle = count > scenery->changes ? count - scenery->changes : 0;
  bool fits = scenery->nodes.count - root == 2 * count - 1 &&
              fit_boxes(scenery, root) <= 2 * scenery->first_spread;
  scenery->waste += fits ? idle : idle * PLANTING_COST;
  return (fits || plant_lively(world)) &&
         draw_map(world, &scenery->lively_map, root, idle < scenery->changes ? count : 0);
}

bool mp_is_overgrown(const mp_scenery *scenery) {
  return scenery->waste > (uint64_t)4 * PLANTING_COST * scenery->segments.count;
}

bool mp_segment_in_reach(const mp_scenery *scenery, uint32_t segment, const mp_tether *tether) {
  const mp_segment *piece = &scenery->segments.items[segment];
  if (!mp_box_in_reach(&piece->box, tether)) return false;
  double across = mp_cross(piece->direction, mp_minus(tether->anchor, piece->motion.location));
  double travel = mp_cross(piece->direction, piece->motion.velocity) * scenery->sweep;
  return !(fabs(across) > tether->reach + fabs(travel) + piece->skin);
}

uint32_t mp_next_segment(const mp_scenery *scenery, const mp_tether *tether, uint32_t *cursor) {
  while (*cursor < scenery->edge_count) {
    uint32_t edge = (*cursor)++;
    if (mp_segment_in_reach(scenery, edge, tether)) return edge;
  }
  uint32_t at = *cursor - scenery->edge_count, end = scenery->nodes.count;
  mp_box box = mp_box_of(tether);
  if (!at && !mp_map_may_meet(&scenery->still_map, box)) at = scenery->first_lively_node;
  if (at <= scenery->first_lively_node && !mp_map_may_meet(&scenery->lively_map, box))
    end = scenery->first_lively_node;
  while (at < end) {
    const mp_node *node = &scenery->nodes.items[at];
    if (!mp_box_in_reach(&node->box, tether)) {
      at = node->after;
    } else if (node->after == ++at && mp_segment_in_reach(scenery, node->segment, tether)) {
      *cursor = at + scenery->edge_count;
      return node->segment;
    }
  }
  return MP_NOBODY;
}
