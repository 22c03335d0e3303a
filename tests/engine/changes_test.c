// A world that is changed bit by bit mends what it knows. It must go on as one made afresh would,
// and leave alone what the change does not concern.
#include "discs.h"

#define DT (1.0 / 60)
#define SIDE 100.0

enum { BODIES = 600, WALLS = 60, ZONES = 20, MOST_CORNERS = 4 };

static mp_world *made_afresh(mp_world *world) {
  mp_world *twin = mp_world_create(NULL);
  mp_settings settings = mp_get_settings(world);
  assert_ok(twin, mp_set_settings(twin, &settings));
  for (mp_kind kind = MP_BODY; kind <= MP_WALL; kind++) {
    mp_cursor cursor = mp_walk(world, kind, 0);
    for (mp_id id; (id = mp_next(world, &cursor));) {
      mp_definition definition;
      assert_ok(world, mp_get_definition(world, id, &definition));
      if (kind == MP_WALL) definition.wall.location = (mp_vector)LEFT_OUT;
      assert_ok(twin, mp_add(twin, kind, &definition, NULL));
    }
  }
  return twin;
}

static void step_beside_a_twin(mp_world *world) {
  mp_world *twin = made_afresh(world);
  uint64_t hits = mp_hit_count(world);
  assert_ok(world, mp_step(world, DT));
  assert_ok(twin, mp_step(twin, DT));
  assert_int_equal(mp_hit_count(world) - hits, mp_hit_count(twin));
  snapshot theirs = snapshot_of(twin);
  assert_near(farthest_move(world, theirs), 0, 1e-8);
  free(theirs.bodies);
  mp_world_destroy(twin);
}

// A place with no body and no wall within `room`.
static mp_vector clearing(mp_world *world, uint64_t *seed, double room) {
  for (;;) {
    mp_vector place = uniform_vector(seed, 3, SIDE - 3);
    mp_ray ray = {.from = place, .to = place, .radius = room};
    mp_ray_hit hit;
    assert_ok(world, mp_raycast(world, &ray, &hit));
    if (!hit.member) return place;
  }
}

static mp_id new_body(mp_world *world, uint64_t *seed, double solid_share) {
  mp_vector place = clearing(world, seed, 0.7), velocity = uniform_vector(seed, -20, 20);
  double radius = log_uniform(seed, 0.1, 0.6);
  return DISC(world, place, velocity, .radius = radius, .solid = uniform(seed, 0, 1) < solid_share);
}

static mp_points new_shape(mp_world *world, uint64_t *seed, mp_vector corners[MOST_CORNERS]) {
  mp_vector place = clearing(world, seed, 1.2), way = heading(uniform(seed, 0, 7));
  size_t count = (size_t)uniform(seed, 2, MOST_CORNERS + 1);
  for (size_t i = 0; i < count; i++) corners[i] = mp_along(place, way, 0.6 * (double)i - 1);
  return (mp_points){corners, count};
}

static mp_id new_wall(mp_world *world, uint64_t *seed) {
  mp_vector corners[MOST_CORNERS];
  return WALL(world, .points = new_shape(world, seed, corners));
}

static void change_a_wall(mp_world *world, uint64_t *seed, mp_id *wall) {
  mp_vector corners[MOST_CORNERS];
  switch ((int)uniform(seed, 0, 5)) {
  case 0: set_vector(world, *wall, "location", clearing(world, seed, 2)); break;
  case 1: set_vector(world, *wall, "velocity", uniform_vector(seed, -1, 1)); break;
  case 2: set_vector(world, *wall, "velocity", ZERO); break;
  case 3: set(world, *wall, "points", (mp_value){.points = new_shape(world, seed, corners)}); break;
  default: assert_ok(world, mp_remove(world, *wall)); *wall = new_wall(world, seed);
  }
}

static void churn(mp_edges edges, uint64_t seed, double first_solid_share) {
  mp_world *world = room_with(ZERO, edges, V(SIDE, SIDE));
  mp_id bodies[BODIES], walls[WALLS];
  for (int i = 0; i < WALLS; i++) walls[i] = new_wall(world, &seed);
  for (int i = 0; i < BODIES; i++) bodies[i] = new_body(world, &seed, first_solid_share);
  for (int step = 0; step < 120; step++) {
    for (int left = (int)uniform(&seed, 0, 4); left--;)
      change_a_wall(world, &seed, &walls[(int)uniform(&seed, 0, WALLS)]);
    for (int left = (int)uniform(&seed, 0, 4); left--;) {
      mp_id *body = &bodies[(int)uniform(&seed, 0, BODIES)];
      assert_ok(world, mp_remove(world, *body));
      *body = new_body(world, &seed, 0.8);
    }
    mp_id altered = bodies[(int)uniform(&seed, 0, BODIES)];
    set(world, altered, "mass", (mp_value){.number = uniform(&seed, 1, 5)});
    set(world, altered, "radius", (mp_value){.number = body_of(world, altered).radius * 0.7});
    step_beside_a_twin(world);
  }
  assert_true(mp_hit_count(world) > 100);
  mp_world_destroy(world);
}

TEST(births_deaths_and_changed_walls_leave_a_world_like_a_fresh_one) {
  churn(MP_BOUNCE, 1, 0.8);
  churn(MP_WRAP, 2, 0.8);
  churn(MP_OPEN, 3, 0);
}

static void check_cages(mp_vector spread, mp_vector cage_velocity) {
  enum { CAGES = 200 };
  uint64_t seed = 5;
  mp_world *world = world_with(ZERO);
  mp_id birds[CAGES];
  mp_vector centres[CAGES];
  for (int i = 0; i < CAGES; i++) {
    centres[i] = V(spread.x * (i % 20 + uniform(&seed, 0, 0.5)), spread.y * i);
    WALL(world, .location = centres[i], .size = V(2, 2), .velocity = cage_velocity);
    birds[i] =
        DISC(world, centres[i], uniform_vector(&seed, -5, 5), .radius = 0.05, .solid = false);
  }
  run(world, 5, 300);
  for (int i = 0; i < CAGES; i++) {
    mp_vector centre = mp_along(centres[i], cage_velocity, 5);
    assert_close(location_of(world, birds[i]), centre, 0.951);
  }
  mp_world_destroy(world);
}

TEST(no_particle_leaves_one_of_many_cages) {
  check_cages(V(6, 0.2), ZERO);
  check_cages(V(6, 0.2), V(1, -2));
  check_cages(V(0, 5), ZERO);
  check_cages(V(1000, 0.01), V(0.5, 0));
}

static void assert_lists_its_bodies(mp_world *world, mp_id zone) {
  const mp_id *listed;
  size_t count, seen = 0;
  assert_ok(world, mp_zone_bodies(world, zone, &listed, &count));
  EACH_BODY (world, id) {
    bool inside = false;
    assert_ok(world, mp_zone_contains(world, zone, location_of(world, id), &inside));
    if (inside) assert_true(seen < count && listed[seen++] == id);
  }
  assert_int_equal(seen, count);
}

TEST(a_zone_lists_its_bodies_between_changes) {
  uint64_t seed = 4;
  mp_world *world = world_with(ZERO);
  mp_id bodies[BODIES], zones[ZONES];
  zones[0] = add_zone(world, (mp_zone){.damping = 1});
  for (int i = 0; i < BODIES; i++)
    bodies[i] = add_particle(world, uniform_vector(&seed, 0, SIDE), ZERO, 1);
  for (int i = 1; i < ZONES; i++)
    zones[i] = add_zone(world, i % 2 ? (mp_zone){.radius = i} : (mp_zone){.size = V(i, 4)});
  for (int i = 0; i < 1000; i++) {
    mp_id *body = &bodies[(int)uniform(&seed, 0, BODIES)], zone = zones[i % ZONES];
    mp_vector place = uniform_vector(&seed, 0, SIDE);
    set_vector(world, zone, "location", place);
    set_vector(world, *body, "location", place);
    if (i % 3 == 0) {
      assert_ok(world, mp_remove(world, *body));
      *body = add_particle(world, place, ZERO, 1);
    }
    assert_lists_its_bodies(world, zone);
  }
  mp_world_destroy(world);
}

TEST(a_zone_whose_medium_is_rewritten_acts_at_once) {
  mp_world *world = world_with(ZERO);
  mp_id zones[ZONES];
  for (int i = 0; i < ZONES; i++) zones[i] = add_zone(world, (mp_zone){V(10. * i, 0), .radius = 4});
  mp_id body = add_particle(world, V(70, 0), V(1, 0), 1);
  run(world, 1, 1);
  set(world, zones[7], "damping", (mp_value){.number = 2});
  run(world, 1, 1);
  assert_near(velocity_of(world, body).x, exp(-2), 1e-12);
  mp_world_destroy(world);
}

// 300 discs asleep on a shelf between two posts. One that wakes is not quite still.
static mp_world *sleeping_pile(mp_id *shelf) {
  mp_world *world = world_with(V(0, -10));
  *shelf = SEGMENT(world, V(0, 0), V(68, 0), .friction = 0.5);
  SEGMENT(world, V(0, -50), V(0, 20));
  SEGMENT(world, V(67.5, -50), V(67.5, 20));
  add_pile(world, 60, 5, 1);
  return world;
}

static void let_sleep(mp_world *world, void (*meanwhile)(mp_world *world, int step)) {
  int step = 0;
  for (; step < 60 || rms_speed(world) > 0; step++) {
    assert_true(step < 3000);
    meanwhile(world, step);
    run(world, DT, 1);
  }
}

static void busy_elsewhere(mp_world *world, int step) {
  static mp_id paddle, bat, zone, guest;
  if (!step) {
    paddle = SEGMENT(world, V(200, 0), V(200, 5), .velocity = V(1, 0));
    bat = SEGMENT(world, V(-200, 0), V(-200, 5));
    zone = add_zone(world, (mp_zone){V(100, 0), .radius = 3, .damping = 1});
  }
  set_vector(world, paddle, "velocity", V(step % 3 + 1, 0));
  set_vector(world, bat, "location", V(-200, step));
  set_vector(world, zone, "location", V(100, step));
  if (step % 2) assert_ok(world, mp_remove(world, guest));
  if (step % 2 == 0) guest = DISC(world, V(-50, 0), ZERO, .fixed = true);
}

TEST(a_pile_falls_asleep_and_stays_so_while_things_change_elsewhere) {
  mp_id shelf;
  mp_world *world = sleeping_pile(&shelf);
  let_sleep(world, busy_elsewhere);
  for (int step = 0; step < 100; step++) {
    busy_elsewhere(world, step);
    set_vector(world, shelf, "velocity", ZERO);
    run(world, DT, 1);
    assert_true(rms_speed(world) == 0);
  }
  mp_world_destroy(world);
}

static void do_nothing(mp_world *world, int step) {
  (void)world, (void)step;
}

TEST(a_pile_wakes_for_each_change_that_concerns_it) {
  for (int change = 0; change < 6; change++) {
    mp_id shelf;
    mp_world *world = sleeping_pile(&shelf);
    let_sleep(world, do_nothing);
    if (change == 0) assert_ok(world, mp_remove(world, shelf));
    if (change == 1) set_vector(world, shelf, "location", V(34, -30));
    if (change == 2) set_vector(world, shelf, "velocity", V(0, -3));
    if (change == 3) set_vector(world, shelf, "velocity", V(0, 3));
    if (change == 4) SEGMENT(world, V(0, -5), V(68, -5), .velocity = V(0, 10));
    if (change == 5) add_zone(world, (mp_zone){.size = V(200, 200), .damping = 9, .flow = V(0, 9)});
    run(world, 1, 60);
    assert_true(rms_speed(world) > 2);
    mp_world_destroy(world);
  }
}

TEST(a_pile_that_loses_and_gains_discs_settles_again) {
  uint64_t seed = 6;
  mp_world *world = room_with(V(0, -10), MP_BOUNCE, V(35, 60));
  add_pile(world, 30, 12, 1);
  add_zone(world, (mp_zone){V(8, 15), .radius = 6, .damping = 0.5});
  let_sleep(world, do_nothing);
  mp_cursor lowest = mp_walk(world, MP_BODY, 0);
  for (int i = 0; i < 20; i++) {
    assert_ok(world, mp_remove(world, mp_next(world, &lowest)));
    DISC(world, V(1.5 + 1.6 * i, uniform(&seed, 14, 16)), ZERO, .restitution = 0, .friction = 0.3);
    run(world, 5 * DT, 5);
  }
  let_sleep(world, do_nothing);
  assert_true(worst_overlap(world) < 0.1 && worst_escape(world) < 0.1);
  // Nothing hangs in the air: all that is not on the floor touches something lower.
  EACH_BODY (world, id) {
    mp_body body = body_of(world, id);
    const mp_id *near;
    size_t count;
    assert_ok(world, mp_near(world, body.location, body.radius + 0.55, &near, &count));
    bool held = body.location.y < body.radius * 1.01;
    while (count--) held |= location_of(world, near[count]).y < body.location.y;
    assert_true(held);
  }
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(births_deaths_and_changed_walls_leave_a_world_like_a_fresh_one),
      cmocka_unit_test(no_particle_leaves_one_of_many_cages),
      cmocka_unit_test(a_zone_lists_its_bodies_between_changes),
      cmocka_unit_test(a_zone_whose_medium_is_rewritten_acts_at_once),
      cmocka_unit_test(a_pile_falls_asleep_and_stays_so_while_things_change_elsewhere),
      cmocka_unit_test(a_pile_wakes_for_each_change_that_concerns_it),
      cmocka_unit_test(a_pile_that_loses_and_gains_discs_settles_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
