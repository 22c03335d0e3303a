// Zones: their fields, and which bodies are in one.
#include "state.h"

#include <string.h>

// Listing every zone's bodies at once costs about as much as searching for twelve zones.
enum { LISTING_EFFORT = 12 * MP_SEARCH_EFFORT, LISTED = 2 * LISTING_EFFORT };

#define FIELD(field, ...)                                                                          \
  { .name = #field, .offset = offsetof(mp_zone, field), __VA_ARGS__ }
static const mp_field fields[] = {
    FIELD(location, .type = MP_VECTOR),
    FIELD(size, .type = MP_VECTOR, .range = MP_NOT_NEGATIVE, .optional = true,
          .initial.vector = {MP_NONE, MP_NONE}),
    FIELD(radius, .range = MP_NOT_NEGATIVE, .optional = true, .initial.number = MP_NONE),
    FIELD(drag_coefficient, .range = MP_ANY),
    FIELD(damping, .range = MP_NOT_NEGATIVE),
    FIELD(friction, .range = MP_NOT_NEGATIVE),
    FIELD(flow, .type = MP_VECTOR),
    {0},
};

// Giving a living zone the other shape's measure turns it into that shape.
static mp_status settle(mp_world *world, mp_definition *definition, const mp_field *changed) {
  mp_zone *zone = &definition->zone;
  if (zone->size.x == MP_NONE || zone->radius == MP_NONE) return MP_OK;
  if (!changed) return mp_fail(world, MP_INVALID, "a zone takes size or radius, not both");
  if (changed->offset == offsetof(mp_zone, size)) {
    zone->radius = MP_NONE;
  } else {
    zone->size = (mp_vector){MP_NONE, MP_NONE};
  }
  return MP_OK;
}

static void load(const mp_world *world, uint32_t row, mp_definition *definition) {
  definition->zone = world->zones[row];
}

static void store(mp_world *world, uint32_t row, const mp_definition *definition, bool is_new) {
  (void)is_new;
  world->zones[row] = definition->zone;
  mp_zones_changed(world);
}

static void removing(mp_world *world, uint32_t row) {
  (void)row;
  mp_zones_changed(world);
}

const mp_kind_rules mp_zone_rules = {.name = "zone",
                                     .fields = fields,
                                     .settle = settle,
                                     .load = load,
                                     .store = store,
                                     .removing = removing};

void mp_zones_changed(mp_world *world) {
  mp_wake_all(world);
  world->zone_index.current = false;
  world->presence.current = false;
  world->occupancy.effort = 0;
}

mp_zone mp_zone_defaults(const mp_world *world) {
  mp_definition definition;
  mp_defaults(world, MP_ZONE, &definition);
  return definition.zone;
}

mp_status mp_add_zone(mp_world *world, const mp_zone *zone, mp_id *id) {
  return mp_add(world, MP_ZONE, &(mp_definition){.zone = *zone}, id);
}

mp_status mp_zone_contains(mp_world *world, mp_id zone, mp_vector location, bool *inside) {
  uint32_t row;
  mp_status status = mp_find(world, MP_ZONE, zone, &row);
  if (!status) status = mp_check_vector(world, "the location", location);
  if (status) return status;
  mp_region region = mp_region_of(world, row);
  *inside = mp_region_contains(&region, location);
  return MP_OK;
}

static bool search_one_zone(mp_world *world, uint32_t zone_row) {
  const mp_table *table = &world->tables[MP_BODY];
  mp_region region = mp_region_of(world, zone_row);
  world->occupancy.bodies.count = 0;
  for (uint32_t row = 0; row < table->count; row++) {
    if (!mp_region_contains(&region, mp_location(world, row))) continue;
    if (table->flags[row] & MP_FLAG_REMOVED) continue;
    if (!mp_array_push(world, world->occupancy.bodies, mp_table_id(table, row))) return false;
  }
  return true;
}

// Advances each zone's end by its bodies, and writes them there if there is a list to write to.
static void tally(mp_world *world, mp_id *list) {
  const mp_table *table = &world->tables[MP_BODY];
  const mp_zone_index *index = &world->zone_index;
  for (uint32_t row = 0; row < table->count; row++) {
    if (table->flags[row] & MP_FLAG_REMOVED) continue;
    mp_vector location = mp_location(world, row);
    const mp_leaf *leaf = mp_leaf_at(index, location);
    for (uint32_t i = 0; i < leaf->count; i++) {
      const mp_region *region = mp_leaf_region(index, leaf, i);
      if (!mp_region_contains(region, location)) continue;
      uint32_t place = world->occupancy.ends.items[region->row]++;
      if (list) list[place] = mp_table_id(table, row);
    }
  }
}

static bool list_all_zones(mp_world *world) {
  mp_occupancy *occupancy = &world->occupancy;
  uint32_t zone_count = world->tables[MP_ZONE].count;
  if (!mp_zone_index_update(world) || !mp_array_resize(world, occupancy->ends, zone_count)) {
    return false;
  }
  memset(occupancy->ends.items, 0, zone_count * sizeof(uint32_t));
  tally(world, NULL);
  size_t total = 0;
  for (uint32_t row = 0; row < zone_count; row++) {
    uint32_t count = occupancy->ends.items[row];
    occupancy->ends.items[row] = (uint32_t)total;
    total += count;
  }
  if (!mp_array_reserve(world, occupancy->bodies, total + 1)) return false;
  tally(world, occupancy->bodies.items);
  return true;
}

bool mp_worth_searching(mp_world *world, uint32_t effort) {
  if (world->occupancy.effort >= LISTING_EFFORT) return false;
  world->occupancy.effort += effort;
  return true;
}

mp_status mp_zone_bodies(mp_world *world, mp_id zone, const mp_id **bodies, size_t *count) {
  uint32_t row;
  mp_status status = mp_find(world, MP_ZONE, zone, &row);
  if (status) return status;
  mp_occupancy *occupancy = &world->occupancy;
  if (mp_worth_searching(world, MP_SEARCH_EFFORT)) {
    if (!search_one_zone(world, row)) return MP_NO_MEMORY;
    *bodies = occupancy->bodies.items;
    *count = occupancy->bodies.count;
    return MP_OK;
  }
  if (occupancy->effort != LISTED) {
    if (!list_all_zones(world)) return MP_NO_MEMORY;
    occupancy->effort = LISTED;
  }
  uint32_t start = row ? occupancy->ends.items[row - 1] : 0;
  *bodies = occupancy->bodies.items + start;
  *count = occupancy->ends.items[row] - start;
  return MP_OK;
}
