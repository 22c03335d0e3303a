// The walls and bouncing edges as segments. Only the walls that move or were written are traced
// anew, so a change costs the same however many other walls there are.
#include "parts.h"

#include <string.h>

static bool is_moving(const mp_wall *wall) {
  return !vector_is_zero(wall->velocity);
}

static mp_segment segment_between(const mp_vector ends[2], const mp_wall *wall, mp_id id,
                                  double sweep) {
  mp_vector from = ends[0], to = ends[1];
  mp_vector span = mp_minus(to, from), travel = mp_times(wall->velocity, sweep);
  double length = mp_length(span);
  bool lossy = wall->restitution < 1 || wall->friction > 0;
  mp_box box = mp_box_union((mp_box){from, from}, (mp_box){to, to});
  return (mp_segment){
      .motion = {.location = from, .velocity = wall->velocity},
      .direction = length > 0 ? (mp_vector){span.x / length, span.y / length} : (mp_vector){1, 0},
      .length = length,
      .restitution = wall->restitution,
      .friction = wall->friction,
      .skin = (mp_rough_length(from) + length) * 0x1p-46,
      .box = mp_box_union(box, (mp_box){mp_plus(box.low, travel), mp_plus(box.high, travel)}),
      .wall = id,
      .partner = MP_NOBODY,
      .flags = MP_OBSTACLE | (lossy ? MP_DULL : 0) | (is_moving(wall) ? 0 : MP_ASLEEP)};
}

static void note_change(mp_scenery *scenery, mp_segment *segment, mp_box box) {
  scenery->disturbed = mp_box_union(scenery->disturbed, mp_box_union(segment->box, box));
  segment->box = box;
  segment->version = scenery->version;
}

// Gives up the rest of a wall's segments. They are in reach of nothing from now on.
static void release(mp_scenery *scenery, uint32_t *link) {
  while (*link != MP_NOBODY) {
    uint32_t index = *link;
    mp_segment *segment = &scenery->segments.items[index];
    note_change(scenery, segment, MP_NOWHERE);
    *link = segment->next;
    segment->wall = 0, segment->next = scenery->first_unused;
    scenery->first_unused = index;
  }
}

// There must be room for one more.
static uint32_t take_unused(mp_scenery *scenery) {
  uint32_t index = scenery->first_unused;
  if (index == MP_NOBODY) {
    index = scenery->segments.count++;
    scenery->segments.items[index] = (mp_segment){.box = MP_NOWHERE, .leaf = MP_NOBODY};
  } else {
    scenery->first_unused = scenery->segments.items[index].next;
  }
  scenery->segments.items[index].next = MP_NOBODY;
  return index;
}

static bool trace_wall(mp_world *world, uint32_t row) {
  mp_scenery *scenery = &world->contacts.scenery;
  mp_wall_row *kept = &world->walls[row];
  mp_id id = mp_table_id(&world->tables[MP_WALL], row);
  uint32_t *link = &kept->first_segment;
  size_t added = kept->corners.count - 1;
  for (uint32_t i = *link; i != MP_NOBODY && added; i = scenery->segments.items[i].next) added--;
  if (!mp_array_reserve(world, scenery->segments, scenery->segments.count + added)) return false;
  for (uint32_t i = 0; i + 1 < kept->corners.count; i++) {
    if (*link == MP_NOBODY) *link = take_unused(scenery);
    mp_segment *segment = &scenery->segments.items[*link];
    mp_segment fresh = segment_between(kept->corners.items + i, &kept->wall, id, scenery->sweep);
    // A wall that moves too slowly to get anywhere must still keep its discs awake.
    if (is_moving(&kept->wall) || memcmp(segment, &fresh, offsetof(mp_segment, next)) != 0) {
      if (scenery->current && !mp_enliven_segment(world, *link)) return false;
      note_change(scenery, segment, fresh.box);
      fresh.next = segment->next, fresh.leaf = segment->leaf, fresh.version = segment->version;
      *segment = fresh;
      scenery->changes++;
    }
    link = &segment->next;
  }
  release(scenery, link);
  return true;
}

// Leaves on the list the walls that move.
static bool trace_stale_walls(mp_world *world) {
  mp_scenery *scenery = &world->contacts.scenery;
  uint32_t moving = 0;
  scenery->changes = 0;
  for (uint32_t i = 0; i < scenery->stale.count; i++) {
    mp_id id = scenery->stale.items[i];
    uint32_t row = mp_table_row(&world->tables[MP_WALL], id);
    if (row == MP_NO_ROW) continue;
    if (!trace_wall(world, row)) return false;
    world->walls[row].stale = is_moving(&world->walls[row].wall);
    if (world->walls[row].stale) scenery->stale.items[moving++] = id;
  }
  scenery->stale.count = moving;
  return true;
}

static bool trace_edges(mp_world *world) {
  mp_scenery *scenery = &world->contacts.scenery;
  scenery->edge_count = world->settings.edges == MP_BOUNCE ? 4 : 0;
  if (!mp_array_resize(world, scenery->segments, scenery->edge_count)) return false;
  mp_vector low = world->settings.bounds.low, high = world->settings.bounds.high;
  const mp_vector corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
  for (uint32_t i = 0; i < scenery->edge_count; i++)
    scenery->segments.items[i] = segment_between(corners + i, &(mp_wall){.restitution = 1}, 0, 0);
  return true;
}

static bool start_again(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_scenery *scenery = &contacts->scenery;
  const mp_table *table = &world->tables[MP_WALL];
  contacts->current = false;
  mp_wake_all(world);
  mp_wake_the_stirred(contacts);
  scenery->first_unused = MP_NOBODY;
  scenery->stale.count = 0;
  for (uint32_t row = 0; row < table->count; row++) {
    if (table->flags[row] & MP_FLAG_REMOVED) continue;
    world->walls[row].first_segment = MP_NOBODY;
    if (!mp_array_push(world, scenery->stale, mp_table_id(table, row))) return false;
  }
  return trace_edges(world) && trace_stale_walls(world) && mp_plant_all_segments(world);
}

static bool catch_up(mp_world *world) {
  mp_scenery *scenery = &world->contacts.scenery;
  if (mp_is_overgrown(scenery) && !mp_plant_all_segments(world)) return false;
  if (!trace_stale_walls(world)) return false;
  if (scenery->changes && !mp_tend_lively_segments(world)) return false;
  return mp_box_is_empty(scenery->disturbed) || mp_mend_wall_pairs(world);
}

bool mp_refresh_scenery(mp_world *world, double dt) {
  mp_scenery *scenery = &world->contacts.scenery;
  // A world that has lost its last wall may have no need of discs at all.
  if (!mp_count(world, MP_WALL) && scenery->segments.count > scenery->edge_count)
    scenery->current = false;
  scenery->sweep = dt;
  scenery->current = scenery->current ? catch_up(world) : start_again(world);
  scenery->disturbed = MP_NOWHERE;
  scenery->version++;
  if (!scenery->current)
    scenery->segments.count = scenery->nodes.count = scenery->first_lively_node = 0;
  return scenery->current;
}

// Short of memory, it gives the scenery up, so that the change itself never fails.
void mp_stir_wall(mp_world *world, uint32_t row) {
  mp_scenery *scenery = &world->contacts.scenery;
  if (!scenery->current || world->walls[row].stale) return;
  world->walls[row].stale = true;
  // Walls that come and go between two steps must not pile up on the list.
  scenery->current =
      scenery->stale.count < 2 * (world->tables[MP_WALL].capacity + scenery->segments.count) &&
      mp_array_push(world, scenery->stale, mp_table_id(&world->tables[MP_WALL], row));
}

void mp_drop_wall(mp_world *world, uint32_t row) {
  mp_scenery *scenery = &world->contacts.scenery;
  if (scenery->current) release(scenery, &world->walls[row].first_segment);
}

void mp_stir_edges(mp_world *world) {
  world->contacts.current = world->contacts.scenery.current = false;
}
