// The walls and bouncing edges as segments, under a tree of boxes that finds those near a disc.
#include "parts.h"

enum { DEEPEST_EVEN_CUT = 40 };

static bool add_segment(mp_world *world, mp_vector from, mp_vector to, const mp_wall *wall,
                        mp_id id) {
  mp_scenery *scenery = &world->contacts.scenery;
  mp_vector span = mp_minus(to, from), travel = mp_times(wall->velocity, scenery->sweep);
  double length = mp_length(span);
  bool moving = wall->velocity.x != 0 || wall->velocity.y != 0;
  bool lossy = wall->restitution < 1 || wall->friction > 0;
  mp_box box = mp_box_union((mp_box){from, from}, (mp_box){to, to});
  mp_segment segment = {
      .motion = {.location = from, .velocity = wall->velocity},
      .direction = length > 0 ? (mp_vector){span.x / length, span.y / length} : (mp_vector){1, 0},
      .length = length,
      .restitution = wall->restitution,
      .friction = wall->friction,
      .skin = (fabs(from.x) + fabs(from.y) + length) * 0x1p-46,
      .box = mp_box_union(box, (mp_box){mp_plus(box.low, travel), mp_plus(box.high, travel)}),
      .wall = id,
      .flags = MP_OBSTACLE | (lossy ? MP_DULL : 0) | (moving ? 0 : MP_ASLEEP)};
  scenery->moving |= moving;
  return mp_array_push(world, scenery->segments, segment);
}

static bool list_segments(mp_world *world) {
  mp_scenery *scenery = &world->contacts.scenery;
  scenery->segments.count = 0;
  scenery->moving = false;
  scenery->edge_count = world->settings.edges == MP_BOUNCE ? 4 : 0;
  mp_vector low = world->settings.bounds.low, high = world->settings.bounds.high;
  const mp_vector corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
  for (uint32_t i = 0; i < scenery->edge_count; i++) {
    if (!add_segment(world, corners[i], corners[i + 1], &(mp_wall){.restitution = 1}, 0)) {
      return false;
    }
  }
  const mp_table *table = &world->tables[MP_WALL];
  for (uint32_t row = 0; row < table->count; row++) {
    const mp_wall_row *kept = &world->walls[row];
    for (uint32_t i = 1; i < kept->corners.count; i++) {
      const mp_vector *ends = kept->corners.items + i - 1;
      if (!add_segment(world, ends[0], ends[1], &kept->wall, mp_table_id(table, row))) return false;
    }
  }
  return true;
}

static mp_vector middle_of(const mp_scenery *scenery, uint32_t segment) {
  const mp_box *box = &scenery->segments.items[segment].box;
  return mp_plus(mp_times(box->low, 0.5), mp_times(box->high, 0.5));
}

// Puts first the segments in the lower half of the longer side, and returns how many those are.
static uint32_t divide(const mp_scenery *scenery, uint32_t *order, uint32_t count) {
  mp_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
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
  if (count == 1) return;
  uint32_t lower = depth < DEEPEST_EVEN_CUT ? divide(scenery, order, count) : 0;
  if (lower == 0 || lower == count) lower = count / 2;
  build(scenery, node + 1, order, lower, depth + 1);
  build(scenery, node + 2 * lower, order + lower, count - lower, depth + 1);
}

// Returns the sum of the boxes' sides, which the cost of a search follows.
static double fit_boxes(mp_scenery *scenery) {
  mp_node *nodes = scenery->nodes.items;
  double spread = 0;
  for (uint32_t i = scenery->nodes.count; i--;) {
    mp_box box = nodes[i].after == i + 1
                     ? scenery->segments.items[nodes[i].segment].box
                     : mp_box_union(nodes[i + 1].box, nodes[nodes[i + 1].after].box);
    nodes[i].box = box;
    spread += (box.high.x - box.low.x) + (box.high.y - box.low.y);
  }
  return spread;
}

static bool refresh_tree(mp_world *world, bool same_segments) {
  mp_scenery *scenery = &world->contacts.scenery;
  uint32_t count = scenery->segments.count - scenery->edge_count;
  if (same_segments && fit_boxes(scenery) <= 2 * scenery->first_spread) return true;
  if (!mp_array_resize(world, scenery->order, count) ||
      !mp_array_resize(world, scenery->nodes, count ? 2 * count - 1 : 0)) {
    return false;
  }
  for (uint32_t i = 0; i < count; i++) scenery->order.items[i] = scenery->edge_count + i;
  if (count) build(scenery, 0, scenery->order.items, count, 0);
  scenery->first_spread = fit_boxes(scenery);
  return true;
}

bool mp_refresh_scenery(mp_world *world, double dt) {
  mp_scenery *scenery = &world->contacts.scenery;
  if (scenery->current) return true;
  uint32_t count = scenery->segments.count, edge_count = scenery->edge_count;
  scenery->sweep = dt;
  scenery->current =
      list_segments(world) &&
      refresh_tree(world, count == scenery->segments.count && edge_count == scenery->edge_count);
  if (!scenery->current) scenery->segments.count = scenery->nodes.count = 0;
  return scenery->current;
}

static bool box_in_reach(const mp_box *box, const mp_tether *tether) {
  mp_vector at = tether->anchor;
  return (at.x + tether->reach >= box->low.x) & (at.x - tether->reach <= box->high.x) &
         (at.y + tether->reach >= box->low.y) & (at.y - tether->reach <= box->high.y);
}

bool mp_segment_in_reach(const mp_scenery *scenery, uint32_t segment, const mp_tether *tether) {
  const mp_segment *piece = &scenery->segments.items[segment];
  if (!box_in_reach(&piece->box, tether)) return false;
  double across = mp_cross(piece->direction, mp_minus(tether->anchor, piece->motion.location));
  double travel = mp_cross(piece->direction, piece->motion.velocity) * scenery->sweep;
  return !(fabs(across) > tether->reach + fabs(travel) + piece->skin);
}

uint32_t mp_next_segment(const mp_scenery *scenery, const mp_tether *tether, uint32_t *cursor) {
  while (*cursor < scenery->edge_count) {
    uint32_t edge = (*cursor)++;
    if (mp_segment_in_reach(scenery, edge, tether)) return edge;
  }
  for (uint32_t at = *cursor - scenery->edge_count; at < scenery->nodes.count;) {
    const mp_node *node = &scenery->nodes.items[at];
    if (!box_in_reach(&node->box, tether)) {
      at = node->after;
    } else if (node->after == ++at && mp_segment_in_reach(scenery, node->segment, tether)) {
      *cursor = at + scenery->edge_count;
      return node->segment;
    }
  }
  return MP_NOBODY;
}
