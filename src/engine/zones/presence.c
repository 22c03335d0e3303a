#include "../state.h"

static mp_stay *stay_at(mp_world *world, uint32_t link) {
  return &world->presence.stays.items[link - 1];
}

static void unlink_stay(mp_world *world, uint32_t *link) {
  uint32_t freed = *link;
  *link = stay_at(world, freed)->next;
  stay_at(world, freed)->next = world->presence.first_free;
  world->presence.first_free = freed;
}

static bool report(mp_world *world, mp_event_kind kind, uint32_t row, mp_id zone, double elapsed) {
  mp_event event = {.kind = kind,
                    .time = world->time + elapsed,
                    .body = mp_table_id(&world->tables[MP_BODY], row),
                    .other = zone};
  return mp_array_push(world, world->events, event);
}

static bool find_exits(mp_world *world, uint32_t row, mp_vector location, double elapsed) {
  const mp_table *zones = &world->tables[MP_ZONE];
  for (uint32_t *link = &world->bodies.first_stay[row]; *link;) {
    mp_stay *stay = stay_at(world, *link);
    uint32_t zone_row = mp_table_row(zones, stay->zone);
    if (zone_row != MP_NO_ROW && (zones->flags[zone_row] & MP_FLAG_WATCHED)) {
      mp_region region = mp_region_of(world, zone_row);
      if (mp_region_contains(&region, location)) {
        link = &stay->next;
        continue;
      }
      if (!report(world, MP_EXIT, row, stay->zone, elapsed)) return false;
    }
    unlink_stay(world, link);
  }
  return true;
}

static bool is_staying(mp_world *world, uint32_t row, mp_id zone) {
  uint32_t link = world->bodies.first_stay[row];
  while (link && stay_at(world, link)->zone != zone) link = stay_at(world, link)->next;
  return link != 0;
}

static bool enter(mp_world *world, uint32_t row, mp_id zone, double elapsed) {
  mp_presence *presence = &world->presence;
  if (!presence->first_free) {
    if (!mp_array_push(world, presence->stays, (mp_stay){0})) return false;
    presence->first_free = presence->stays.count;
  }
  if (!report(world, MP_ENTER, row, zone, elapsed)) return false;
  uint32_t link = presence->first_free;
  presence->first_free = stay_at(world, link)->next;
  *stay_at(world, link) = (mp_stay){zone, world->bodies.first_stay[row]};
  world->bodies.first_stay[row] = link;
  return true;
}

bool mp_presence_observe(mp_world *world, uint32_t row, mp_vector location, double elapsed) {
  if (world->tables[MP_BODY].flags[row] & MP_FLAG_REMOVED) return true;
  if (!find_exits(world, row, location, elapsed)) return false;
  const mp_leaf *leaf = mp_leaf_at(&world->zone_index, location);
  for (uint32_t i = 0; i < leaf->count; i++) {
    const mp_region *region = mp_leaf_region(&world->zone_index, leaf, i);
    if (region->watched && mp_region_contains(region, location) &&
        !is_staying(world, row, region->id) && !enter(world, row, region->id, elapsed)) {
      return false;
    }
  }
  return true;
}

bool mp_presence_catch_up(mp_world *world) {
  mp_table *table = &world->tables[MP_BODY];
  if (!world->tables[MP_ZONE].watched) return true;
  if (world->presence.current && !world->bodies.placed) return true;
  for (uint32_t row = 0; row < table->count; row++) {
    if (world->presence.current && !(table->flags[row] & MP_FLAG_PLACED)) continue;
    if (!mp_presence_observe(world, row, mp_wrap(world, mp_location(world, row)), 0)) return false;
    table->flags[row] &= ~MP_FLAG_PLACED;
  }
  world->presence.current = true;
  world->bodies.placed = false;
  return true;
}

void mp_presence_forget(mp_world *world, uint32_t row) {
  while (world->bodies.first_stay[row]) unlink_stay(world, &world->bodies.first_stay[row]);
}
