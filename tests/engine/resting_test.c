// Discs that rest, roll and slide, and discs born touching, overlapping or out of bounds.
#include "discs.h"

STEP_TEST(each_apex_is_064_of_the_last_and_then_the_ball_rests) {
  for (int kind = 0; kind < 4; kind++) {
    mp_world *world = room_with(V(0, -10), kind & 1 ? MP_BOUNCE : MP_OPEN, V(10, 10));
    if (!(kind & 1)) SEGMENT(world, ZERO, V(10, 0));
    mp_id ball =
        watched(world, DISC(world, V(5, 5.5), ZERO, .restitution = 0.8, .solid = kind & 2));
    while (mp_hit_count(world) < 9) {
      double apex = total_energy(world) / 10 - 0.5;
      assert_near(apex, 5 * pow(0.64, (double)mp_hit_count(world)), 1e-10);
      assert_true(mp_time(world) < 9);
      run(world, dt, 1);
    }
    advance(world, 4, dt);
    uint64_t hits = mp_hit_count(world);
    assert_int_equal(advance(world, 1, dt).count, 0);
    assert_int_equal(mp_hit_count(world), hits);
    assert_close(velocity_of(world, ball), ZERO, 1e-6);
    assert_close(location_of(world, ball), V(5, 0.5), 0.005);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_point_comes_to_rest_on_a_thin_floor) {
  mp_world *world = world_with(V(0, -10));
  SEGMENT(world, V(-1, 0), V(1, 0));
  mp_id point = DISC(world, V(0, 1), ZERO, .radius = 0, .restitution = 0.5);
  advance(world, 5, dt);
  assert_close(location_of(world, point), ZERO, 0.005);
  assert_close(velocity_of(world, point), ZERO, 1e-6);
  mp_world_destroy(world);
}

static const double slope = 20 * M_PI / 180;

// Checks the acceleration of the centre and of the rim over three seconds down the slope.
static void descend(double friction, double centre, double rim, double tolerance, double dt) {
  mp_vector down = heading(-slope), up = mp_perpendicular(down);
  mp_world *world = world_with(V(0, -10));
  SEGMENT(world, mp_times(down, -1), mp_times(down, 50), .friction = friction);
  mp_id id = DISC(world, mp_times(up, 0.5), ZERO, .mass = 3);
  advance(world, 3, dt);
  mp_body disc = body_of(world, id);
  assert_near(mp_dot(disc.velocity, down) / 3, centre, tolerance);
  assert_near(mp_dot(disc.location, down) / 4.5, centre, tolerance);
  assert_near(-disc.spin * 0.5 / 3, rim, tolerance);
  assert_near(-disc.angle * 0.5 / 4.5, rim, tolerance);
  assert_near(mp_dot(disc.location, up), 0.5, 0.005);
  assert_int_equal(mp_hit_count(world), 0);
  mp_world_destroy(world);
}

STEP_TEST(a_disc_rolls_down_a_slope_at_two_thirds_of_g_sine) {
  descend(0.5, 20 * sin(slope) / 3, 20 * sin(slope) / 3, 2e-4, dt);
}

// Rolling needs a friction of tan(slope) / 3, about 0.12.
STEP_TEST(with_little_friction_it_slides) {
  descend(0, 10 * sin(slope), 0, 2e-4, dt);
  descend(0.05, 10 * sin(slope) - 0.5 * cos(slope), cos(slope), 2e-3, dt);
}

STEP_TEST(a_skid_ends_in_a_roll_and_a_belt_carries_a_disc_at_a_third_of_its_speed) {
  mp_world *world = world_with(V(0, -10));
  SEGMENT(world, V(-50, 0), V(50, 0), .friction = 0.3);
  SEGMENT(world, V(-50, 5), V(50, 5), .friction = 0.3, .velocity = V(6, 0));
  mp_id skidding = DISC(world, V(0, 0.5), V(6, 0)), carried = DISC(world, V(0, 5.5), ZERO);
  advance(world, 3, dt);
  assert_close(velocity_of(world, skidding), V(4, 0), 1e-4);
  assert_near(body_of(world, skidding).spin, -8, 1e-4);
  assert_close(velocity_of(world, carried), V(2, 0), 1e-4);
  mp_world_destroy(world);
}

static void slide_over_joints(mp_vector along, bool chained, double restitution, double dt) {
  mp_vector up = mp_perpendicular(along), points[60];
  mp_world *world = world_with(mp_times(up, -10));
  for (int i = 0; i < 60; i++) points[i] = mp_times(along, 0.3 * (i - 2));
  if (chained) CHAIN(world, points);
  for (int i = 1; i < 60 && !chained; i++) SEGMENT(world, points[i - 1], points[i]);
  mp_id disc = DISC(world, mp_times(up, 0.5), ZERO, .restitution = restitution);
  advance(world, 1, dt);
  assert_ok(world, mp_apply_impulse(world, disc, mp_times(along, 5)));
  while (mp_time(world) < 4) {
    run(world, dt, 1);
    assert_near(mp_dot(velocity_of(world, disc), along), 5, 1e-6);
    assert_near(mp_dot(velocity_of(world, disc), up), 0, 1e-3);
    assert_near(mp_dot(location_of(world, disc), up), 0.5, 0.005);
  }
  assert_int_equal(mp_hit_count(world), 0);
  mp_world_destroy(world);
}

STEP_TEST(joints_in_a_straight_floor_are_not_felt) {
  for (int i = 0; i < 8; i++) slide_over_joints(heading(i & 1), i & 2, i & 4 ? 1 : 0.3, dt);
}

STEP_TEST(discs_born_touching_stay_put) {
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(2.1, 5));
  SEGMENT(world, V(0, 0.2 + 0.9 * sqrt(3)), V(2.1, 0.2 + 0.9 * sqrt(3)));
  for (int row = 0; row < 10; row++) {
    for (int column = 0; column < 10; column++) {
      mp_vector location = {0.1 + 0.2 * column + 0.1 * (row % 2), 0.1 + 0.1 * sqrt(3) * row};
      DISC(world, location, ZERO, .radius = 0.1, .restitution = column < 5 ? 1 : 0.2);
    }
  }
  snapshot born = snapshot_of(world);
  advance(world, 2, dt);
  assert_near(farthest_move(world, born), 0, 1e-12);
  assert_int_equal(mp_hit_count(world), 0);
  free(born.bodies);
  mp_world_destroy(world);
}

static void assert_stays_put(mp_world *world, double seconds, double dt) {
  snapshot born = snapshot_of(world);
  advance(world, seconds, dt);
  assert_near(farthest_move(world, born), 0, 0.025);
  assert_near(rms_speed(world), 0, 1e-3);
  assert_int_equal(mp_hit_count(world), 0);
  free(born.bodies);
}

STEP_TEST(so_does_a_column_under_gravity) {
  for (int lossless = 0; lossless < 2; lossless++) {
    mp_world *world = room_with(V(0, -10), MP_BOUNCE, V(10, 10));
    for (int i = 0; i < 5; i++) DISC(world, V(5, 0.5 + i), ZERO, .restitution = lossless ? 1 : 0.2);
    assert_stays_put(world, 5, dt);
    mp_world_destroy(world);
  }
}

STEP_TEST(so_do_tall_columns_and_wedged_pyramids_of_elastic_discs) {
  const int cases[][2] = {{1, 20}, {1, 100}, {3, 3}, {12, 12}}; // columns and rows
  for (size_t i = 0; i < COUNT(cases); i++) {
    int width = cases[i][0];
    mp_world *world = room_with(V(0, -10), MP_BOUNCE, V(width > 1 ? width : 5, 200));
    for (int row = 0; row < cases[i][1]; row++) {
      if (width == 1) DISC(world, V(2, 0.5 + row), ZERO);
      for (int column = 0; width > 1 && column < width - row; column++)
        DISC(world, V(0.5 + column + row / 2., 0.5 + row * sqrt(0.75)), ZERO);
    }
    assert_stays_put(world, 3, dt);
    mp_world_destroy(world);
  }
}

static mp_world *scattered(int count, double side, double restitution) {
  uint64_t seed = 1;
  mp_world *world = world_with(ZERO);
  for (int i = 0; i < count; i++) {
    DISC(world, uniform_vector(&seed, 0, side), ZERO, .restitution = restitution);
  }
  return world;
}

// No disc moves by more than `stride` in a step, and at the end they are apart and all but still.
static void ease_apart(int count, double side, double stride, double restitution, double dt) {
  mp_world *world = scattered(count, side, restitution),
           *twin = scattered(count, side, restitution);
  snapshot born = snapshot_of(world);
  for (int step = 0; step < 200; step++) {
    snapshot before = snapshot_of(world);
    run(world, dt, 1), run(twin, dt, 1);
    assert_near(farthest_move(world, before), 0, stride);
    free(before.bodies);
  }
  assert_near(worst_overlap(world), 0, 0.01);
  assert_near(rms_speed(world) * dt, 0, 1e-4);
  assert_near(farthest_move(world, born), 0, 20 * stride);
  assert_same_bits(world, twin);
  free(born.bodies);
  mp_world_destroy(world), mp_world_destroy(twin);
}

STEP_TEST(discs_born_overlapping_ease_apart_the_same_way_each_run) {
  for (int lossless = 0; lossless < 2; lossless++) {
    ease_apart(2, 0, 0.05, lossless, dt);
    ease_apart(1000, 50, 0.25, lossless, dt);
  }
}

STEP_TEST(a_disc_born_on_a_wall_or_a_fixed_disc_eases_off) {
  mp_world *world = world_with(ZERO);
  SEGMENT(world, V(-9, 0), V(9, 0));
  DISC(world, V(0, 9), ZERO, .fixed = true);
  mp_id astride = DISC(world, ZERO, ZERO), below = DISC(world, V(3, -0.1), ZERO);
  mp_id inside = DISC(world, V(0, 9), ZERO);
  run(world, 200 * dt, 200);
  assert_near(fabs(location_of(world, astride).y), 0.5, 0.05);
  assert_near(location_of(world, below).y, -0.5, 0.05);
  assert_near(mp_length(mp_minus(location_of(world, inside), V(0, 9))), 1, 0.05);
  assert_near(rms_speed(world) * dt, 0, 1e-4);
  mp_world_destroy(world);
}

static void keep_energy(mp_world *world, double dt) {
  double energy = total_energy(world);
  for (int second = 0; second < 10; second++) {
    advance(world, 1, dt);
    assert_near(total_energy(world) / energy, 1, 1e-3);
  }
  assert_true(mp_hit_count(world) > 100);
  assert_near(worst_escape(world), 0, 0.01);
  mp_world_destroy(world);
}

STEP_TEST(a_lossless_gas_born_overlapping_keeps_its_energy) {
  uint64_t seed = 2;
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(20, 20));
  for (int i = 0; i < 150; i++) {
    mp_vector location = uniform_vector(&seed, 0.5, 19.5);
    DISC(world, location, uniform_vector(&seed, -4, 4));
  }
  assert_true(worst_overlap(world) > 1);
  keep_energy(world, dt);
}

STEP_TEST(lossless_discs_born_resting_keep_their_energy_when_struck) {
  for (int layers = 1; layers <= 3; layers++) {
    mp_world *world = room_with(V(0, -10), MP_BOUNCE, V(12, 40));
    for (int row = 0; row < layers; row++) {
      for (int column = 0; column < 12 - row; column++) {
        DISC(world, V(0.5 + column + 0.5 * row, 0.5 + sqrt(0.75) * row), ZERO);
      }
    }
    for (int i = 0; i < 4; i++) DISC(world, V(1.3 + 2.9 * i, 10 + 3 * i), V(1, -10));
    keep_energy(world, dt);
  }
}

STEP_TEST(a_body_outside_bouncing_bounds_is_moved_in) {
  const mp_vector places[] = {{-3, 5}, {5, 10.2}, {0.2, 7}, {1e9, -1e9}};
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(10, 10));
  mp_id last = 0;
  for (size_t i = 0; i < COUNT(places); i++) last = DISC(world, places[i], ZERO, .solid = i % 2);
  for (int change = 0; change < 3; change++) {
    if (change == 1) set_vector(world, last, "location", V(40, 3));
    if (change == 2) enclose(world, MP_BOUNCE, V(8, 8));
    run(world, dt, 1);
    assert_near(worst_escape(world), 0, 1e-9);
    assert_near(rms_speed(world), 0, 1e-9);
  }
  assert_int_equal(mp_hit_count(world), 0);
  mp_world_destroy(world);
}

static mp_status try_to_set(mp_world *world, mp_id id, const char *name, mp_value value) {
  return mp_set(world, id, mp_find_field(mp_kind_of(id), name), &value);
}

TEST(a_body_too_large_for_bouncing_bounds_is_refused) {
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(10, 4));
  mp_body large = mp_body_defaults(world);
  large.radius = 2.01;
  assert_int_equal(mp_add_body(world, &large, NULL), MP_INVALID);
  assert_non_null(strstr(mp_error(world), "radius"));
  assert_int_equal(mp_count(world, MP_BODY), 0);
  mp_id ball = DISC(world, V(5, 2), ZERO, .radius = 2);
  assert_int_equal(try_to_set(world, ball, "radius", (mp_value){.number = 3}), MP_INVALID);
  assert_true(body_of(world, ball).radius == 2);
  mp_settings narrow = mp_get_settings(world);
  narrow.bounds.high.x = 3;
  assert_int_equal(mp_set_settings(world, &narrow), MP_INVALID);
  assert_int_equal(try_to_set(world, MP_SETTINGS, "bounds", (mp_value){.box = narrow.bounds}),
                   MP_INVALID);
  assert_true(mp_get_settings(world).bounds.high.x == 10);
  enclose(world, MP_OPEN, V(10, 4));
  add_body(world, large);
  assert_int_equal(try_to_set(world, MP_SETTINGS, "edges", (mp_value){.choice = MP_BOUNCE}),
                   MP_INVALID);
  assert_int_equal(mp_get_settings(world).edges, MP_OPEN);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      AT_SHORT_STEPS(each_apex_is_064_of_the_last_and_then_the_ball_rests),
      AT_SHORT_STEPS(a_point_comes_to_rest_on_a_thin_floor),
      AT_SHORT_STEPS(a_disc_rolls_down_a_slope_at_two_thirds_of_g_sine),
      AT_SHORT_STEPS(with_little_friction_it_slides),
      AT_SHORT_STEPS(a_skid_ends_in_a_roll_and_a_belt_carries_a_disc_at_a_third_of_its_speed),
      AT_SHORT_STEPS(joints_in_a_straight_floor_are_not_felt),
      AT_ANY_STEP(discs_born_touching_stay_put),
      AT_SHORT_STEPS(so_does_a_column_under_gravity),
      AT_SHORT_STEPS(so_do_tall_columns_and_wedged_pyramids_of_elastic_discs),
      AT_EACH_STEP(discs_born_overlapping_ease_apart_the_same_way_each_run),
      AT_EACH_STEP(a_disc_born_on_a_wall_or_a_fixed_disc_eases_off),
      AT_SHORT_STEPS(a_lossless_gas_born_overlapping_keeps_its_energy),
      AT_SHORT_STEPS(lossless_discs_born_resting_keep_their_energy_when_struck),
      AT_EACH_STEP(a_body_outside_bouncing_bounds_is_moved_in),
      cmocka_unit_test(a_body_too_large_for_bouncing_bounds_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
