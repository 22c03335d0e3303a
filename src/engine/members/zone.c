// Zones: their fields.
#include "../state.h"

#include <string.h>

_Static_assert(offsetof(mp_zone, drag_coefficient) == 5 * sizeof(double),
               "a zone's outline comes first");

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

// Only a watched zone's outline matters to the events, and only what resists to a sleeper.
static void stir(mp_world *world, uint32_t row, bool outline) {
  mp_region region = mp_region_of(world, row);
  if (mp_region_resists(&region)) mp_stir_box(world, region.box);
  world->zone_index.current = false;
  world->zone_index.same_outlines &= !outline;
  world->presence.current &= !(outline && region.watched);
}

static void store(mp_world *world, uint32_t row, const mp_definition *definition, bool is_new) {
  mp_zone *zone = &world->zones[row];
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what counts
  if (!is_new && memcmp(zone, &definition->zone, sizeof *zone) == 0) return;
  bool outline =
      is_new || memcmp(zone, &definition->zone, offsetof(mp_zone, drag_coefficient)) != 0;
  if (!is_new) stir(world, row, outline);
  *zone = definition->zone;
  stir(world, row, outline);
}

static void removing(mp_world *world, uint32_t row) {
  stir(world, row, true);
}

const mp_kind_rules mp_zone_rules = {.name = "zone",
                                     .fields = fields,
                                     .settle = settle,
                                     .load = load,
                                     .store = store,
                                     .removing = removing};

void mp_zones_changed(mp_world *world) {
  world->zone_index.current = world->presence.current = false;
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
