// Scenes that would need impacts without end. Every step returns, and leaves a sound world.
#include "discs.h"

// The piston stops with half a diameter left for each disc, and then backs off.
static void squeeze(int count, double restitution, bool by_wall, double dt) {
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(20, 4));
  double start = 0.5 * count + 4;
  mp_id piston = by_wall ? SEGMENT(world, V(start, 0), V(start, 4), .velocity = V(-1, 0))
                         : DISC(world, V(start + 1, 2), V(-1, 0), .radius = 1, .fixed = true);
  mp_id first = 0;
  for (int i = count - 1; i >= 0; i--) {
    first = DISC(world, V(1 + 1.2 * i, 2), V(1, 0), .restitution = restitution);
  }
  advance(world, 4, dt);
  assert_finite(world);
  assert_true(mp_hit_count(world) > 0);
  assert_near(location_of(world, first).x, 0.25 * count, 0.25 * count);
  set_vector(world, piston, "velocity", V(1, 0));
  advance(world, 4, dt);
  assert_near(worst_escape(world), 0, 0.1);
  mp_world_destroy(world);
}

STEP_TEST(a_ball_with_no_room_left_stops_bouncing_and_overlaps) {
  for (int i = 0; i < 8; i++) squeeze(i & 1 ? 3 : 1, i & 2 ? 1 : 0.5, i & 4, dt);
}

STEP_TEST(a_piston_may_go_right_through_the_far_wall) {
  mp_world *world = world_with(ZERO);
  SEGMENT(world, V(0, -5), V(0, 5));
  SEGMENT(world, V(3, -5), V(3, 5), .velocity = V(-1, 0));
  DISC(world, V(1, 0), V(1, 0));
  advance(world, 6, dt);
  assert_true(mp_hit_count(world) > 0);
  assert_finite(world);
  mp_world_destroy(world);
}

STEP_TEST(a_ball_that_just_fits_slides_along_its_channel) {
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(20, 1));
  mp_id ball = DISC(world, V(1, 0.5), V(2, 3));
  advance(world, 2, dt);
  assert_close(location_of(world, ball), V(5, 0.5), 1e-3);
  mp_world_destroy(world);
}

STEP_TEST(an_overfull_box_holds_its_discs) {
  for (int i = 0; i < 4; i++) {
    uint64_t seed = 1;
    mp_world *world = room_with(V(0, i & 1 ? -10 : 0), MP_BOUNCE, V(8, 8));
    for (int made = 0; made < 120; made++) {
      mp_vector location = uniform_vector(&seed, 0.5, 7.5);
      DISC(world, location, uniform_vector(&seed, -3, 3), .restitution = i & 2 ? 1 : 0.2);
    }
    run(world, 60 * dt, 60);
    assert_finite(world);
    assert_near(worst_escape(world), 0, 1);
    assert_near(rms_speed(world), 0, 20);
    mp_world_destroy(world);
  }
}

STEP_TEST(an_inelastic_collapse_ends_with_the_momentum_it_began_with) {
  const double restitutions[] = {0, 0.05, 0.3};
  for (size_t i = 0; i < COUNT(restitutions); i++) {
    mp_world *world = world_with(ZERO);
    for (int place = 0; place < 20; place++) {
      DISC(world, V(1.1 * place, 0), V(place < 10 ? 3 : -1, 0), .restitution = restitutions[i]);
    }
    advance(world, 5, dt);
    assert_close(mp_momentum(world), V(20, 0), 1e-9);
    assert_near(mp_kinetic_energy(world), 10, 0.5); // 10 when all move as one, from 50
    assert_near(worst_overlap(world), 0, 0.1);
    mp_world_destroy(world);
  }
}

// A list of all the pairs would not fit.
static void *reallocate_up_to_64_megabytes(void *context, void *block, size_t size) {
  (void)context;
  if (size) return size <= 64 << 20 ? realloc(block, size) : NULL;
  free(block);
  return NULL;
}

TEST(five_thousand_bodies_at_one_point_begin_to_part) {
  mp_world *world = mp_world_create(&(mp_platform){reallocate_up_to_64_megabytes});
  for (int i = 0; i < 5000; i++) DISC(world, ZERO, ZERO);
  snapshot born = snapshot_of(world);
  run(world, 5.0 / 60, 5);
  assert_finite(world);
  assert_true(farthest_move(world, born) > 0.01);
  assert_near(farthest_move(world, born), 0, 2.5);
  free(born.bodies);
  mp_world_destroy(world);
}

TEST(a_huge_step_with_few_impacts_is_exact) {
  mp_world *world = world_with(ZERO);
  mp_id left = DISC(world, V(-2, 0), V(2, 0)), right = DISC(world, V(2, 0), V(-1, 0));
  run(world, 1e12, 1);
  assert_int_equal(mp_hit_count(world), 1);
  assert_near(location_of(world, left).x / 1e12, -1, 1e-11);
  assert_near(location_of(world, right).x / 1e12, 2, 1e-11);
  mp_world_destroy(world);
}

TEST(a_huge_step_keeps_a_pile_in_or_is_refused) {
  const double steps[] = {1, 1e3, 1e9, 1e200};
  for (size_t i = 0; i < 2 * COUNT(steps); i++) {
    mp_world *world = room_with(V(0, -10), MP_BOUNCE, V(5.5, 10));
    add_pile(world, i % 2 ? 4 : 1, i % 2 ? 4 : 1, 1);
    mp_status status = mp_step(world, steps[i / 2]);
    assert_true(status == MP_OK || (status == MP_RUNAWAY && steps[i / 2] > 1));
    assert_finite(world);
    if (status == MP_OK) assert_near(worst_escape(world), 0, 1);
    mp_world_destroy(world);
  }
}

TEST(absurdly_many_impacts_are_an_error_that_the_world_survives) {
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(10, 10));
  DISC(world, V(5, 2), ZERO);
  mp_id ball = DISC(world, V(5, 5), V(1e15, 0));
  assert_int_equal(mp_step(world, 1), MP_RUNAWAY);
  assert_non_null(strstr(mp_error(world), "body 2"));
  assert_non_null(strstr(mp_error(world), "impacts"));
  assert_true(mp_hit_count(world) < 300000); // it gave up long before the limit
  assert_finite(world);
  set_vector(world, ball, "location", V(5, 5));
  set_vector(world, ball, "velocity", V(6, 0));
  run(world, 1, 1);
  assert_close(location_of(world, ball), V(8, 5), 1e-12);
  mp_world_destroy(world);
}

TEST(a_step_that_is_only_a_little_too_long_is_refused_at_the_limit) {
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(10, 10));
  DISC(world, V(5, 5), V(9, 0));
  assert_int_equal(mp_step(world, 1e7), MP_RUNAWAY);
  assert_near((double)mp_hit_count(world), 1 << 23, 1024);
  mp_world_destroy(world);
}

// The balls are so small that no impact is a stall.
TEST(a_burst_of_impacts_in_a_huge_step_is_no_runaway) {
  mp_world *world = world_with(ZERO);
  SEGMENT(world, V(0, -1), V(0, 1));
  DISC(world, V(2, 0), ZERO, .radius = 1e-4);
  DISC(world, V(4, 0), V(-1, 0), .radius = 1e-4, .mass = 1e10);
  run(world, 1e6, 1);
  assert_int_equal(mp_hit_count(world), 314159);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      AT_EACH_STEP(a_ball_with_no_room_left_stops_bouncing_and_overlaps),
      AT_EACH_STEP(a_piston_may_go_right_through_the_far_wall),
      AT_ANY_STEP(a_ball_that_just_fits_slides_along_its_channel),
      AT_EACH_STEP(an_overfull_box_holds_its_discs),
      AT_EACH_STEP(an_inelastic_collapse_ends_with_the_momentum_it_began_with),
      cmocka_unit_test(five_thousand_bodies_at_one_point_begin_to_part),
      cmocka_unit_test(a_huge_step_with_few_impacts_is_exact),
      cmocka_unit_test(a_huge_step_keeps_a_pile_in_or_is_refused),
      cmocka_unit_test(absurdly_many_impacts_are_an_error_that_the_world_survives),
      cmocka_unit_test(a_step_that_is_only_a_little_too_long_is_refused_at_the_limit),
      cmocka_unit_test(a_burst_of_impacts_in_a_huge_step_is_no_runaway),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
