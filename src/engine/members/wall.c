// Walls: their fields, and the corners that each shape comes to.
#include "../state.h"

#include <string.h>

#define FIELD(field, ...)                                                                          \
  { .name = #field, .offset = offsetof(mp_wall, field), __VA_ARGS__ }
#define OPTIONAL_VECTOR .type = MP_VECTOR, .optional = true, .initial.vector = {MP_NONE, MP_NONE}
static const mp_field fields[] = {
    FIELD(from, OPTIONAL_VECTOR),
    FIELD(to, OPTIONAL_VECTOR),
    FIELD(points, .type = MP_POINTS, .optional = true),
    FIELD(size, OPTIONAL_VECTOR, .range = MP_NOT_NEGATIVE),
    FIELD(location, OPTIONAL_VECTOR),
    FIELD(velocity, .type = MP_VECTOR),
    FIELD(restitution, .range = MP_FRACTION, .initial.number = 1),
    FIELD(friction, .range = MP_NOT_NEGATIVE),
    {0},
};

static const mp_vector none = {MP_NONE, MP_NONE};

static bool given(mp_vector vector) {
  return vector.x != MP_NONE;
}

static mp_status check_shape(mp_world *world, const mp_wall *wall, bool is_new) {
  int shapes =
      (given(wall->from) || given(wall->to)) + (wall->points.count > 0) + given(wall->size);
  bool whole = given(wall->from) == given(wall->to);
  bool placed = is_new ? given(wall->size) || !given(wall->location) : given(wall->location);
  if (shapes == 1 && whole && placed) return MP_OK;
  return mp_fail(world, MP_INVALID,
                 "a wall needs one shape: from and to, or points, or location and size");
}

// Giving a living wall points or a size turns it into that shape.
static void drop_other_shapes(mp_wall *wall, size_t changed) {
  if (changed == offsetof(mp_wall, points)) wall->from = wall->to = wall->size = none;
  if (changed != offsetof(mp_wall, size)) return;
  wall->from = wall->to = none;
  wall->points.count = 0;
}

static void trace_box(const mp_wall *wall, mp_vector corners[5]) {
  mp_vector low = mp_along(wall->location, wall->size, -0.5);
  mp_vector high = mp_along(wall->location, wall->size, 0.5);
  const mp_vector box[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
  memcpy(corners, box, sizeof box);
}

static mp_vector middle_of(const mp_vector *corners, uint32_t count) {
  mp_box box = {corners[0], corners[0]};
  for (uint32_t i = 1; i < count; i++) box = mp_box_union(box, (mp_box){corners[i], corners[i]});
  return mp_box_middle(box);
}

static void shift(mp_vector *corners, uint32_t count, mp_vector offset) {
  for (uint32_t i = 0; i < count; i++) corners[i] = mp_plus(corners[i], offset);
}

// Leaves the corners in the world's spare list, so that storing the wall cannot fail.
static mp_status settle(mp_world *world, mp_definition *definition, const mp_field *changed) {
  mp_wall *wall = &definition->wall;
  if (changed) drop_other_shapes(wall, changed->offset);
  mp_status status = check_shape(world, wall, !changed);
  if (status) return status;
  uint32_t count = given(wall->size) ? 5 : given(wall->from) ? 2 : (uint32_t)wall->points.count;
  if (!mp_array_resize(world, world->spare_corners, count)) return MP_NO_MEMORY;
  mp_vector *corners = world->spare_corners.items;
  if (given(wall->size)) {
    if (!given(wall->location)) wall->location = MP_ORIGIN;
    trace_box(wall, corners);
  } else {
    const mp_vector ends[] = {wall->from, wall->to};
    memcpy(corners, given(wall->from) ? ends : wall->points.items, count * sizeof *corners);
    if (changed && changed->offset == offsetof(mp_wall, location)) {
      shift(corners, count, mp_minus(wall->location, middle_of(corners, count)));
    } else {
      wall->location = middle_of(corners, count);
    }
  }
  for (uint32_t i = 1; i < count && !status; i++) {
    status = mp_check_vector(world, "a wall's extent", mp_minus(corners[i], corners[i - 1]));
  }
  return status;
}

static void load(const mp_world *world, uint32_t row, mp_definition *definition) {
  const mp_wall_row *kept = &world->walls[row];
  mp_wall *wall = &definition->wall;
  *wall = kept->wall;
  if (given(wall->from)) wall->from = kept->corners.items[0], wall->to = kept->corners.items[1];
  if (wall->points.count) wall->points.items = kept->corners.items;
}

static void store(mp_world *world, uint32_t row, const mp_definition *definition, bool is_new) {
  mp_wall_row *kept = &world->walls[row];
  if (is_new) *kept = (mp_wall_row){.first_segment = MP_NOBODY};
  mp_corners old = kept->corners;
  kept->wall = definition->wall, kept->corners = world->spare_corners;
  kept->wall.points.items = NULL;
  world->spare_corners = old;
  mp_index_change(world, MP_WALL, row, true);
  mp_stir_wall(world, row);
}

static void removing(mp_world *world, uint32_t row) {
  mp_drop_wall(world, row);
  mp_free(world, world->walls[row].corners.items);
  world->walls[row] = (mp_wall_row){0};
  mp_index_change(world, MP_WALL, row, false);
}

const mp_kind_rules mp_wall_rules = {.name = "wall",
                                     .fields = fields,
                                     .settle = settle,
                                     .load = load,
                                     .store = store,
                                     .removing = removing};

bool mp_move_wall(mp_world *world, uint32_t row, double dt) {
  mp_wall_row *kept = &world->walls[row];
  mp_vector offset = mp_times(kept->wall.velocity, dt);
  for (uint32_t i = 0; i < kept->corners.count; i++) {
    if (!vector_is_finite(mp_plus(kept->corners.items[i], offset))) return false;
  }
  shift(kept->corners.items, kept->corners.count, offset);
  kept->wall.location = mp_plus(kept->wall.location, offset);
  mp_index_change(world, MP_WALL, row, true);
  return true;
}

mp_wall mp_wall_defaults(const mp_world *world) {
  mp_definition definition;
  mp_defaults(world, MP_WALL, &definition);
  return definition.wall;
}

mp_status mp_add_wall(mp_world *world, const mp_wall *wall, mp_id *id) {
  return mp_add(world, MP_WALL, &(mp_definition){.wall = *wall}, id);
}

mp_status mp_wall_corners(mp_world *world, mp_id wall, mp_points *corners) {
  uint32_t row;
  mp_status status = mp_find(world, MP_WALL, wall, &row);
  if (status) return status;
  *corners = (mp_points){world->walls[row].corners.items, world->walls[row].corners.count};
  return MP_OK;
}
