// Contacts together with zones, forces and max_speed.
#include "discs.h"

// How far a body of mass 1 that starts at speed 5 gets in a second, in a zone with one resistance.
static double range_in(mp_zone zone) {
  if (zone.friction != 0) return 5 - zone.friction / 2;
  if (zone.damping != 0) return -5 * expm1(-zone.damping) / zone.damping;
  return -log1p(-5 * zone.drag_coefficient) / zone.drag_coefficient;
}

// A wall turns the ball round, and an equal ball takes over its motion: the range stays the same.
// The error depends on when in its step the impact falls, so this is the worst of many.
static double worst_error(mp_zone zone, bool at_wall, double dt) {
  double worst = 0;
  for (int trial = 0; trial < 40; trial++) {
    double gap = 1 + trial * 0.0137, rest = range_in(zone) - gap;
    mp_world *world = world_with(ZERO);
    add_zone(world, zone);
    mp_id ball = DISC(world, V(-gap, 0), V(5, 0));
    if (at_wall) SEGMENT(world, V(0.5, -1), V(0.5, 1));
    if (!at_wall) ball = DISC(world, V(1, 0), ZERO);
    advance(world, 1, dt);
    assert_int_equal(mp_hit_count(world), 1);
    worst = fmax(worst, fabs(location_of(world, ball).x - (at_wall ? -rest : 1 + rest)));
    mp_world_destroy(world);
  }
  return worst;
}

TEST(impacts_in_zones_are_second_order) {
  const mp_zone zones[] = {
      {.drag_coefficient = -0.2}, {.drag_coefficient = 0.05}, {.damping = 1}, {.friction = 3}};
  for (size_t i = 0; i < 2 * COUNT(zones); i++) {
    double coarse = worst_error(zones[i / 2], i % 2, 1.0 / 30);
    assert_near(coarse, 0, 5e-3);
    assert_near(worst_error(zones[i / 2], i % 2, 1.0 / 120), 0, coarse / 10 + 1e-10);
  }
}

STEP_TEST(felt_stops_a_struck_ball_exactly_and_one_that_falls_short_hits_nothing) {
  mp_world *world = world_with(ZERO);
  add_zone(world, (mp_zone){.friction = 2});
  DISC(world, ZERO, V(4, 0));
  mp_id struck = DISC(world, V(2, 0), ZERO), short_one = DISC(world, V(0, 5), V(4, 0));
  SEGMENT(world, V(4.501, 4), V(4.501, 6));
  advance(world, 3, dt);
  assert_int_equal(mp_hit_count(world), 1);
  assert_near(location_of(world, struck).x, 5, 2 * dt * dt);
  assert_near(location_of(world, short_one).x, 4, 1e-11);
  assert_true(mp_kinetic_energy(world) == 0);
  mp_world_destroy(world);
}

STEP_TEST(a_zone_before_a_wall_is_crossed_twice_and_one_past_the_turn_never) {
  const mp_event_kind kinds[] = {MP_ENTER, MP_EXIT, MP_HIT, MP_ENTER, MP_EXIT};
  mp_world *world = world_with(ZERO);
  watched(world, add_zone(world, (mp_zone){V(1.5, 0), V(1, 4), .drag_coefficient = -0.2}));
  watched(world, add_zone(world, (mp_zone){V(5.1, 0), V(0.1, 4), .drag_coefficient = -50}));
  SEGMENT(world, V(5.5, -1), V(5.5, 1));
  mp_id ball = watched(world, DISC(world, ZERO, V(5, 0)));
  journal seen = advance(world, 4, dt);
  assert_int_equal(seen.count, COUNT(kinds));
  for (size_t i = 0; i < COUNT(kinds); i++) assert_int_equal(seen.events[i].kind, kinds[i]);
  assert_near(seen.events[2].time, 0.2 + expm1(0.2) + 0.6 * exp(0.2), 1e-11);
  assert_close(velocity_of(world, ball), V(-5 * exp(-0.4), 0), 1e-11);
  mp_world_destroy(world);
}

STEP_TEST(a_disc_that_rolls_on_a_floor_enters_a_thin_zone) {
  const double speeds[] = {0.7, 3, 300};
  for (size_t i = 0; i < COUNT(speeds); i++) {
    double speed = speeds[i];
    mp_world *world = world_with(V(0, -10));
    SEGMENT(world, V(-1, 0), V(1000, 0), .friction = 0.5, .restitution = 0.2);
    watched(world, add_zone(world, (mp_zone){V(speed * 1.01 + 5e-4, 0), V(1e-3, 4)}));
    watched(world, DISC(world, V(0, 0.5), V(speed, 0), .spin = -2 * speed));
    journal seen = advance(world, 2, dt);
    assert_int_equal(seen.count, 2);
    assert_true(seen.events[0].kind == MP_ENTER && seen.events[1].kind == MP_EXIT);
    assert_near(seen.events[0].time, 1.01, 1e-6);
    assert_near(seen.events[1].time, 1.01 + 1e-3 / speed, 1e-6);
    mp_world_destroy(world);
  }
}

STEP_TEST(drag_slows_a_disc_that_slides_on_a_floor) {
  mp_world *world = world_with(V(0, -10));
  SEGMENT(world, V(-1, 0), V(100, 0), .restitution = 0.2);
  add_zone(world, (mp_zone){.drag_coefficient = -0.2});
  mp_id disc = DISC(world, V(0, 0.5), V(5, 0));
  advance(world, 4, dt);
  assert_close(velocity_of(world, disc), V(1, 0), 0.01);
  assert_close(location_of(world, disc), V(5 * log(5), 0.5), 0.05);
  assert_int_equal(mp_hit_count(world), 0);
  mp_world_destroy(world);
}

TEST(a_force_kicks_before_the_impacts_of_its_step) {
  mp_world *world = world_with(ZERO);
  SEGMENT(world, V(3.5, -1), V(3.5, 1));
  mp_id ball = watched(world, DISC(world, ZERO, ZERO, .mass = 2));
  assert_ok(world, mp_apply_force(world, ball, V(20, 0)));
  journal seen = advance(world, 1, 1);
  assert_int_equal(seen.count, 1);
  assert_near(seen.events[0].time, 0.3, 1e-12);
  assert_close(location_of(world, ball), V(-4, 0), 1e-12);
  assert_close(velocity_of(world, ball), V(-10, 0), 1e-12);
  mp_world_destroy(world);
}

// Only one of the two paths is a parabola. They meet at time 1.
STEP_TEST(a_falling_ball_strikes_one_whose_weight_is_balanced) {
  mp_world *world = world_with(V(0, -10));
  mp_id hovering = watched(world, DISC(world, ZERO, ZERO));
  DISC(world, V(0, 4), V(0, 2));
  while (mp_hit_count(world) == 0 && mp_time(world) < 2) {
    assert_ok(world, mp_apply_force(world, hovering, V(0, 10)));
    journal seen = advance(world, dt, dt);
    if (seen.count) assert_near(seen.events[0].time, 1, 1e-11);
  }
  assert_close(velocity_of(world, hovering), V(0, -8), 1e-10);
  assert_close(location_of(world, hovering), V(0, -8 * (mp_time(world) - 1)), 1e-10);
  mp_world_destroy(world);
}

STEP_TEST(a_steady_force_brings_a_row_to_rest_against_a_wall) {
  mp_world *world = world_with(ZERO);
  SEGMENT(world, V(0, -1), V(0, 1));
  mp_id row[3];
  for (int i = 0; i < 3; i++) row[i] = DISC(world, V(1 + 1.5 * i, 0), ZERO, .restitution = 0.3);
  while (mp_time(world) < 8) {
    assert_ok(world, mp_apply_force(world, row[2], V(-10, 0)));
    run(world, dt, 1);
  }
  for (int i = 0; i < 3; i++) assert_close(location_of(world, row[i]), V(0.5 + i, 0), 0.01);
  assert_near(rms_speed(world), 0, 1e-3);
  mp_world_destroy(world);
}

STEP_TEST(max_speed_caps_a_struck_ball) {
  mp_world *world = world_with(ZERO);
  set(world, MP_SETTINGS, "max_speed", (mp_value){.number = 5});
  DISC(world, ZERO, V(4, 0), .mass = 1000);
  mp_id ball = DISC(world, V(2, 0), ZERO);
  advance(world, 1, dt);
  assert_close(velocity_of(world, ball), V(5, 0), 1e-12);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(impacts_in_zones_are_second_order),
      AT_EACH_STEP(felt_stops_a_struck_ball_exactly_and_one_that_falls_short_hits_nothing),
      AT_EACH_STEP(a_zone_before_a_wall_is_crossed_twice_and_one_past_the_turn_never),
      AT_SHORT_STEPS(a_disc_that_rolls_on_a_floor_enters_a_thin_zone),
      AT_SHORT_STEPS(drag_slows_a_disc_that_slides_on_a_floor),
      cmocka_unit_test(a_force_kicks_before_the_impacts_of_its_step),
      AT_EACH_STEP(a_falling_ball_strikes_one_whose_weight_is_balanced),
      AT_SHORT_STEPS(a_steady_force_brings_a_row_to_rest_against_a_wall),
      AT_ANY_STEP(max_speed_caps_a_struck_ball),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
