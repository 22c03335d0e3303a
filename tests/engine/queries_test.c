// Neighbours and rays against closed forms, and against brute force in worlds that keep changing.
#include "worlds.h"

static mp_id add_ball(mp_world *world, mp_vector location, double radius) {
  mp_id id = add_particle(world, location, V(0, 0), 1);
  set(world, id, "radius", (mp_value){.number = radius});
  return id;
}

static mp_id add_chain(mp_world *world, const mp_vector *points, size_t count) {
  mp_wall wall = mp_wall_defaults(world);
  wall.points = (mp_points){points, count};
  mp_id id = 0;
  assert_ok(world, mp_add_wall(world, &wall, &id));
  return id;
}

static mp_ray_hit cast(mp_world *world, mp_ray ray) {
  mp_ray_hit hit = {0};
  assert_ok(world, mp_raycast(world, &ray, &hit));
  return hit;
}

static void assert_hit(mp_ray_hit hit, mp_id member, double distance, mp_vector location,
                       mp_vector normal) {
  assert_true(hit.member == member);
  assert_near(hit.distance, distance, 1e-12);
  assert_near(mp_length(mp_minus(hit.location, location)), 0, 1e-12);
  assert_near(mp_length(mp_minus(hit.normal, normal)), 0, 1e-12);
}

TEST(a_ray_meets_a_disc) {
  mp_world *world = mp_world_create(NULL);
  mp_id ball = add_ball(world, V(10, 0), 5), behind = add_ball(world, V(30, 3), 1);
  assert_hit(cast(world, (mp_ray){V(0, 3), V(40, 3)}), ball, 6, V(6, 3), V(-0.8, 0.6));
  assert_hit(cast(world, (mp_ray){V(0, 6), V(40, 6), 5}), ball, 2, V(6, 3), V(-0.8, 0.6));
  assert_hit(cast(world, (mp_ray){V(0, 3), V(40, 3), 0, &ball, 1}), behind, 29, V(29, 3), V(-1, 0));
  assert_near(cast(world, (mp_ray){V(0, 3), V(40, 3)}).fraction, 0.15, 1e-15);
  assert_true(cast(world, (mp_ray){V(0, 0), V(5, 0)}).member == ball);
  assert_false(cast(world, (mp_ray){V(0, 0), V(4.999, 0)}).member);
  assert_hit(cast(world, (mp_ray){V(10, 1), V(10, 40)}), ball, 0, V(10, 1), V(0, 1));
  assert_hit(cast(world, (mp_ray){V(10, 0), V(10, 0)}), ball, 0, V(10, 0), V(-1, 0));
  assert_hit(cast(world, (mp_ray){V(-1e9, 0), V(1e9, 0)}), ball, 1e9 + 5, V(5, 0), V(-1, 0));
  mp_world_destroy(world);
}

TEST(a_ray_meets_a_walls_sides_and_ends) {
  mp_world *world = mp_world_create(NULL);
  mp_id wall = add_chain(world, (mp_vector[]){{10, -5}, {10, 5}}, 2);
  assert_hit(cast(world, (mp_ray){V(0, 1), V(20, 1)}), wall, 10, V(10, 1), V(-1, 0));
  assert_hit(cast(world, (mp_ray){V(20, 1), V(0, 1), 2}), wall, 8, V(10, 1), V(1, 0));
  assert_hit(cast(world, (mp_ray){V(0, 8), V(20, 8), 5}), wall, 6, V(10, 5), V(-0.8, 0.6));
  assert_hit(cast(world, (mp_ray){V(10, 9), V(10, 0)}), wall, 4, V(10, 5), V(0, 1));
  assert_hit(cast(world, (mp_ray){V(9, 0), V(0, 0), 2}), wall, 0, V(10, 0), V(-1, 0));
  assert_false(cast(world, (mp_ray){V(0, 5.001), V(20, 5.001)}).member);
  mp_world_destroy(world);
}

TEST(a_reflected_ray_neither_sticks_nor_escapes) {
  mp_world *world = mp_world_create(NULL);
  const mp_vector room[] = {{0.1, 0.3}, {9.7, -0.2}, {11.3, 7.1}, {4.9, 11.3}, {0.1, 0.3}};
  add_chain(world, room, COUNT(room));
  add_ball(world, V(6.1, 5.3), 1.7);
  mp_vector place = V(3, 2), direction = V(0.6, -0.8);
  for (int bounce = 0; bounce < 10000; bounce++) {
    mp_ray_hit hit = cast(world, (mp_ray){place, mp_along(place, direction, 20)});
    assert_true(hit.member && hit.distance > 1e-9);
    place = hit.location;
    direction = mp_along(direction, hit.normal, -2 * mp_dot(direction, hit.normal));
  }
  assert_ok(world, mp_remove(world, mp_body_in_row(world, 0)));
  uint64_t seed = 1;
  for (int i = 0; i < 1000; i++) {
    place = V(uniform(&seed, 4, 8), uniform(&seed, 2, 6));
    assert_true(
        cast(world, (mp_ray){place, mp_along(place, mp_minus(room[i % 4], place), 2)}).member);
  }
  mp_world_destroy(world);
}

// ---- Brute force

typedef struct trial {
  mp_world *world;
  uint64_t seed;
  int style;
} trial;

// Anywhere, some outside the bounds; on a lattice, with many ties; or at every scale.
static mp_vector any_place(trial *self) {
  mp_vector place = V(uniform(&self->seed, -5, 105), uniform(&self->seed, -5, 65));
  if (self->style == 1) return V(10 * round(place.x / 10), 10 * round(place.y / 10));
  return self->style == 2 ? mp_times(place, exp2(uniform(&self->seed, -150, 4))) : place;
}

static double any_size(trial *self) {
  return uniform(&self->seed, 0, 1) < 0.1 ? 0 : exp(uniform(&self->seed, -6, 1));
}

static mp_id any_member(trial *self, mp_kind kind) {
  mp_cursor cursor = mp_walk(self->world, kind, 0);
  int skipped = (int)uniform(&self->seed, 0, (double)mp_count(self->world, kind));
  while (skipped--) mp_next(self->world, &cursor);
  return mp_next(self->world, &cursor);
}

static void add_any(trial *self, mp_kind kind) {
  mp_vector points[4] = {any_place(self)};
  for (int i = 1; i < 4; i++) {
    points[i] = mp_plus(points[i - 1], V(uniform(&self->seed, -2, 2), uniform(&self->seed, -2, 2)));
  }
  mp_id id = kind == MP_BODY ? add_ball(self->world, points[0], any_size(self))
                             : add_chain(self->world, points, 4);
  if (uniform(&self->seed, 0, 1) < 0.2)
    set(self->world, id, "velocity", (mp_value){.vector = {3, 1}});
  if (kind == MP_BODY) set(self->world, id, "fixed", (mp_value){.boolean = true});
}

static void change(trial *self) {
  mp_kind kind = uniform(&self->seed, 0, 1) < 0.8 ? MP_BODY : MP_WALL;
  mp_id id = any_member(self, kind);
  double choice = uniform(&self->seed, 0, 1);
  if (!id || choice < 0.25) {
    add_any(self, kind);
  } else if (choice < 0.5) {
    assert_ok(self->world, mp_remove(self->world, id));
  } else if (choice < 0.6 && kind == MP_BODY) {
    set(self->world, id, "radius", (mp_value){.number = 5 * any_size(self)});
  } else if (choice < 0.998) {
    set(self->world, id, "location", (mp_value){.vector = any_place(self)});
  } else {
    run(self->world, 0.5, 1);
  }
}

static size_t check_near(trial *self) {
  mp_world *world = self->world;
  mp_vector place = mp_times(any_place(self), uniform(&self->seed, 0, 1) < 0.1 ? -7 : 1);
  double radius = self->style == 1 ? 10 * floor(any_size(self)) : 30 * any_size(self);
  const mp_id *found = NULL;
  size_t count = 0, next = 0;
  assert_ok(world, mp_near(world, place, radius, &found, &count));
  mp_cursor cursor = mp_walk(world, MP_BODY, 0);
  for (mp_id id; (id = mp_next(world, &cursor));) {
    mp_vector way = mp_minus(body_of(world, id).location, place);
    if (mp_get_settings(world).edges == MP_WRAP)
      way = V(remainder(way.x, 100), remainder(way.y, 60));
    if (mp_length(way) <= radius) assert_true(next < count && found[next++] == id);
  }
  assert_int_equal(count, next);
  return count;
}

static double gap_to_segment(mp_vector point, mp_vector from, mp_vector to) {
  mp_vector span = mp_minus(to, from), way = mp_minus(point, from);
  return mp_length(mp_along(way, span, -fmin(fmax(mp_dot(way, span) / mp_dot(span, span), 0), 1)));
}

static bool parts(mp_vector from, mp_vector to, mp_vector a, mp_vector b) {
  mp_vector span = mp_minus(to, from);
  return mp_cross(span, mp_minus(a, from)) * mp_cross(span, mp_minus(b, from)) < 0;
}

// How near a stretch of a line comes to a member's surface; negative inside a body.
static double clearance(mp_world *world, mp_id id, mp_vector from, mp_vector to) {
  if (mp_kind_of(id) == MP_BODY)
    return gap_to_segment(body_of(world, id).location, from, to) - body_of(world, id).radius;
  mp_points corners = {0};
  assert_ok(world, mp_wall_corners(world, id, &corners));
  double least = INFINITY;
  for (size_t i = 1; i < corners.count; i++) {
    mp_vector a = corners.items[i - 1], b = corners.items[i];
    if (parts(from, to, a, b) && parts(a, b, from, to)) return -1e-6;
    least = fmin(least, fmin(gap_to_segment(a, from, to), gap_to_segment(b, from, to)));
    least = fmin(least, fmin(gap_to_segment(from, a, b), gap_to_segment(to, a, b)));
  }
  return least;
}

// The ray touches what it hit where it stopped, and nothing on the way there.
static bool check_ray(trial *self) {
  mp_world *world = self->world;
  mp_id ignored = any_member(self, MP_BODY);
  mp_ray ray = {any_place(self), any_place(self), fmax(any_size(self) - 0.05, 0), &ignored, 1};
  ray.from = mp_plus(ray.from, V(uniform(&self->seed, -9, 9), uniform(&self->seed, -9, 9)));
  ray.to = mp_along(ray.from, mp_minus(ray.to, ray.from), exp(uniform(&self->seed, -4, 0)));
  mp_ray_hit hit = cast(world, ray);
  mp_vector way = mp_minus(ray.to, ray.from), stop = mp_along(ray.from, way, hit.fraction);
  if (hit.member) {
    assert_true(hit.member != ignored &&
                clearance(world, hit.member, stop, stop) < ray.radius + 1e-9);
    if (hit.distance == 0) return true;
    assert_near(mp_length(mp_minus(mp_along(hit.location, hit.normal, ray.radius), stop)), 0, 1e-9);
    stop = mp_along(ray.from, way, hit.fraction * (1 - 1e-10));
  }
  const mp_kind kinds[] = {MP_BODY, MP_WALL};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    mp_cursor cursor = mp_walk(world, kinds[i], 0);
    for (mp_id id; (id = mp_next(world, &cursor));)
      assert_true(id == ignored || clearance(world, id, ray.from, stop) > ray.radius - 1e-9);
  }
  return hit.member;
}

TEST(queries_equal_brute_force_while_members_come_move_and_go) {
  for (int round = 0; round < 12; round++) {
    trial self = {mp_world_create(NULL), round, round % 3};
    mp_settings settings = {V(0, 0), {V(0, 0), V(100, 60)}, round % 2 ? MP_WRAP : MP_OPEN, MP_NONE};
    assert_ok(self.world, mp_set_settings(self.world, &settings));
    for (int i = 0; i < (round < 6 ? 600 : 20); i++) add_any(&self, i % 8 ? MP_BODY : MP_WALL);
    size_t neighbours = 0, hits = 0;
    for (int i = 0; i < 1200; i++) {
      change(&self);
      neighbours += check_near(&self);
      if (i % 200 >= 50) hits += check_ray(&self);
    }
    assert_true(neighbours > 300 && hits > 30 && hits < 900);
    mp_world_destroy(self.world);
  }
}

TEST(bad_queries_are_refused) {
  mp_world *world = mp_world_create(NULL);
  const mp_id *found;
  size_t count;
  mp_ray_hit hit;
  assert_int_equal(mp_near(world, V(NAN, 0), 1, &found, &count), MP_INVALID);
  assert_int_equal(mp_near(world, V(0, 0), -1, &found, &count), MP_INVALID);
  assert_int_equal(mp_raycast(world, &(mp_ray){V(0, 0), V(INFINITY, 0)}, &hit), MP_INVALID);
  assert_int_equal(mp_raycast(world, &(mp_ray){V(-1e308, 0), V(1e308, 0)}, &hit), MP_INVALID);
  assert_int_equal(mp_raycast(world, &(mp_ray){V(0, 0), V(1, 0), NAN}, &hit), MP_INVALID);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_ray_meets_a_disc),
      cmocka_unit_test(a_ray_meets_a_walls_sides_and_ends),
      cmocka_unit_test(a_reflected_ray_neither_sticks_nor_escapes),
      cmocka_unit_test(queries_equal_brute_force_while_members_come_move_and_go),
      cmocka_unit_test(bad_queries_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
