// The first body or wall in the way of a ray.
#include "../state.h"

// Of the coordinates' size: how near a surface counts as on it.
#define SKIN 0x1p-44

typedef struct cast {
  const mp_world *world;
  const mp_ray *ray;
  mp_vector direction;
  double length, scale;
  mp_ray_hit best; // until something is hit, at the whole length
  uint64_t rank;   // of what was hit, which settles ties
} cast;

// A distance that is INFINITY for a miss, and the rest of a hit.
typedef struct touch {
  double distance;
  mp_vector location, normal;
} touch;

static const touch miss = {INFINITY};

static mp_vector normal_along(const cast *self, mp_vector way) {
  return vector_direction(vector_is_zero(way) ? mp_minus(way, self->direction) : way);
}

static touch touch_disc(const cast *self, mp_vector centre, double radius) {
  mp_vector start = mp_minus(self->ray->from, centre);
  double reach = radius + self->ray->radius, across = mp_cross(self->direction, start);
  if (!(fabs(across) <= reach)) return miss;
  double ahead = -mp_dot(start, self->direction), room = mp_length(start) - reach;
  double skin = (self->scale + mp_rough_length(centre) + reach) * SKIN;
  if (room >= -skin && ahead <= skin) return miss;
  double sine = reach > 0 ? across / reach : 0, depth = reach * sqrt((1 - sine) * (1 + sine));
  mp_vector side = mp_times(mp_perpendicular(self->direction), across);
  mp_vector normal = normal_along(self, room > 0 ? mp_along(side, self->direction, -depth) : start);
  if (room > 0) return (touch){mp_max(ahead - depth, 0), mp_along(centre, normal, radius), normal};
  return (touch){0, mp_along(centre, normal, mp_min(radius, mp_length(start))), normal};
}

// The flat sides of a segment. They reach a skin past its ends, so no ray slips through a corner.
static touch touch_sides(const cast *self, mp_vector from, mp_vector to) {
  mp_vector start = mp_minus(self->ray->from, from), span = mp_minus(to, from);
  mp_vector along = vector_direction(span), normal = mp_perpendicular(along);
  if (mp_dot(start, normal) < 0) normal = mp_minus(MP_ORIGIN, normal);
  double height = mp_dot(start, normal), closing = -mp_dot(self->direction, normal);
  double skin =
      (self->scale + mp_rough_length(from) + mp_rough_length(to) + self->ray->radius) * SKIN;
  double room = height - self->ray->radius, length = mp_length(span);
  // A point that starts on a wall is on neither side of it.
  if (length == 0 || (room >= -skin && (closing <= 0 || height <= skin))) return miss;
  double distance = room > 0 ? room / closing : 0;
  double part = mp_dot(mp_along(start, self->direction, distance), along);
  if (!(part >= -skin && part <= length + skin)) return miss;
  return (touch){distance, mp_along(from, along, part), mp_plus(normal, MP_ORIGIN)};
}

static touch earlier(touch a, touch b) {
  return b.distance < a.distance ? b : a;
}

static touch touch_segment(const cast *self, const mp_vector ends[2]) {
  touch sides = touch_sides(self, ends[0], ends[1]);
  return earlier(sides, earlier(touch_disc(self, ends[0], 0), touch_disc(self, ends[1], 0)));
}

static void try_part(cast *self, mp_kind kind, uint32_t row, uint32_t part) {
  const mp_world *world = self->world;
  touch found = kind == MP_BODY
                    ? touch_disc(self, mp_location(world, row), world->bodies.radius[row])
                    : touch_segment(self, world->walls[row].corners.items + part);
  uint64_t rank = (uint64_t)kind << 60 | (uint64_t)row << 30 | part;
  if (!(found.distance <= self->best.distance) || !vector_is_finite(found.location)) return;
  if (found.distance == self->best.distance && rank > self->rank) return;
  mp_id id = mp_table_id(&world->tables[kind], row);
  for (size_t i = 0; i < self->ray->ignored_count; i++) {
    if (self->ray->ignored[i] == id) return;
  }
  self->best = (mp_ray_hit){id, found.location, found.normal, found.distance};
  self->rank = rank;
}

static void try_rows(cast *self, mp_kind kind) {
  const mp_table *table = &self->world->tables[kind];
  for (uint32_t row = 0; row < table->count; row++) {
    if (table->flags[row] & MP_FLAG_REMOVED) continue;
    uint32_t parts = kind == MP_BODY ? 1 : self->world->walls[row].corners.count - 1;
    for (uint32_t part = 0; part < parts; part++) try_part(self, kind, row, part);
  }
}

static void try_items(cast *self, mp_kind kind, mp_index *index, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    const mp_item *item = &index->forest.items.items[i];
    if (mp_item_counts(index, item)) try_part(self, kind, item->row, item->part);
  }
}

// Narrows the stretch of the ray to where it is between two lines.
static void clip(double low, double high, double rate, double *enters, double *leaves) {
  if (rate == 0) {
    if (low > 0 || high < 0) *leaves = -1;
    return;
  }
  *enters = mp_max((rate > 0 ? low : high) / rate, *enters);
  *leaves = mp_min((rate > 0 ? high : low) / rate, *leaves);
}

// How far the ray goes at least before it can touch anything in a box.
static double distance_to(const cast *self, mp_box box) {
  double size =
      self->scale + mp_rough_length(box.low) + mp_rough_length(box.high) + self->ray->radius;
  double margin = self->ray->radius + 4 * SKIN * size, enters = 0, leaves = self->length;
  mp_vector low = mp_minus(box.low, self->ray->from), high = mp_minus(box.high, self->ray->from);
  clip(low.x - margin, high.x + margin, self->direction.x, &enters, &leaves);
  clip(low.y - margin, high.y + margin, self->direction.y, &enters, &leaves);
  return enters <= leaves ? enters : INFINITY;
}

// The nearer child goes first, since a hit there may spare the other.
static void try_branch(cast *self, mp_kind kind, mp_index *index, uint32_t branch) {
  const mp_tree *forest = &index->forest;
  if (mp_is_leaf(forest, branch)) {
    const mp_tree_branch *leaf = &forest->branches.items[branch];
    try_items(self, kind, index, leaf->first, leaf->end);
    return;
  }
  const uint32_t children[] = {branch + 1, mp_second_child(forest, branch)};
  const double distances[] = {distance_to(self, index->extents.items[children[0]]),
                              distance_to(self, index->extents.items[children[1]])};
  for (int i = 0, nearer = distances[1] < distances[0]; i < 2; i++) {
    if (distances[i ^ nearer] <= self->best.distance)
      try_branch(self, kind, index, children[i ^ nearer]);
  }
}

static void try_kind(cast *self, mp_kind kind, mp_index *index) {
  if (!index->current) {
    try_rows(self, kind);
    return;
  }
  for (uint32_t i = 0; i < index->root_count; i++) try_branch(self, kind, index, index->roots[i]);
  try_items(self, kind, index, index->loose, index->forest.items.count);
}

static mp_status check_ray(mp_world *world, const mp_ray *ray) {
  static const mp_field radius = {.name = "the ray's radius", .range = MP_NOT_NEGATIVE};
  static const mp_field length = {.name = "the ray's length"};
  mp_value way = {.number = mp_length(mp_minus(ray->to, ray->from))};
  mp_status status = mp_check_vector(world, "the ray's start", ray->from);
  if (!status) status = mp_check_vector(world, "the ray's end", ray->to);
  if (!status) status = mp_check(world, &length, &way);
  return status ? status : mp_check(world, &radius, &(mp_value){.number = ray->radius});
}

mp_status mp_raycast(mp_world *world, const mp_ray *ray, mp_ray_hit *hit) {
  mp_status status = check_ray(world, ray);
  if (status) return status;
  if (!mp_index_prepare(world, MP_BODY, true) || !mp_index_prepare(world, MP_WALL, true))
    return MP_NO_MEMORY;
  mp_vector way = mp_minus(ray->to, ray->from);
  double length = mp_length(way);
  cast self = {.world = world,
               .ray = ray,
               .direction = length > 0 ? vector_direction(way) : (mp_vector){1, 0},
               .length = length,
               .scale = mp_rough_length(ray->from),
               .best.distance = length,
               .rank = UINT64_MAX};
  try_kind(&self, MP_BODY, &world->queries.bodies);
  try_kind(&self, MP_WALL, &world->queries.walls);
  *hit = self.best;
  hit->fraction = length > 0 ? hit->distance / length : 0;
  return MP_OK;
}
