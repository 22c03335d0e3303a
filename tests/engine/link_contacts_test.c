// Linked bodies in impacts, at rest and in zones.
#include "links.h"

// Five balls on strings, `gap` apart. Half a period after `count` are let go, as many are up at
// the other side; and a period later again.
static void swing_cradle(int count, double gap) {
  mp_world *world = stage(DOWN);
  mp_id balls[5];
  for (int i = 0; i < 5; i++) {
    mp_vector hook = V(i * (0.2 + gap), 0);
    balls[i] = BOB(world, mp_plus(hook, raised(i < count ? -0.5 : 0)), ZERO);
    STRING(world, pivot(hook), on(balls[i]));
  }
  double start = energy_of(world);
  for (int swing = 1; swing <= 4; swing++) {
    play(world, pendulum_period(0.5) / 2);
    for (int i = 0; i < 5; i++) {
      double angle = swing % 2 ? (i >= 5 - count) * 0.5 : (i < count) * -0.5;
      assert_close(place_of(world, balls[i]), mp_plus(V(i * (0.2 + gap), 0), raised(angle)), 0.01);
    }
  }
  play(world, 10);
  assert_near((energy_of(world) - start) / (start + 5 * GRAVITY), 0, 0.01);
  assert_near(worst_strain(world), 0, 1e-4);
  mp_world_destroy(world);
}

LINK_TEST(a_cradle_passes_on_as_many_balls_as_were_raised) {
  for (int count = 1; count <= 3; count++) swing_cradle(count, 1e-4);
}

LINK_TEST(so_does_a_cradle_whose_balls_touch) {
  for (int count = 1; count <= 3; count++) swing_cradle(count, 0);
}

// The bob can only give way across its rod, so it seems the heavier the more the blow is along it.
LINK_TEST(a_ball_strikes_a_pendulum_at_any_angle_to_its_rod) {
  const double angles[] = {0, 0.4, 1, M_PI / 2};
  for (size_t i = 0; i < COUNT(angles); i++) {
    mp_world *world = stage(ZERO);
    mp_vector way = heading(M_PI + angles[i]);
    mp_id bob = BOB(world, V(1, 0), ZERO, .mass = 2);
    mp_id ball = BOB(world, mp_along(V(1, 0), way, -0.51), mp_times(way, 3));
    ROD(world, pivot(ZERO), on(bob));
    DURING (world, 0.3) assert_near(worst_strain(world), 0, 1e-6);
    double impulse = 2 * 3 / (1 + way.y * way.y / 2);
    assert_close(motion_of(world, ball), mp_times(way, 3 - impulse), 1e-3);
    assert_near(mp_length(motion_of(world, bob)), impulse * fabs(way.y) / 2, 1e-3);
    assert_int_equal(mp_hit_count(world), 1);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_dumbbell_struck_along_its_rod_is_one_body) {
  const double restitutions[] = {1, 0.5, 0};
  for (size_t i = 0; i < COUNT(restitutions); i++) {
    mp_world *world = stage(ZERO);
    mp_id ball = BOB(world, V(-0.51, 0), V(3, 0), .restitution = restitutions[i]);
    mp_id near = BOB(world, ZERO, ZERO), far = BOB(world, V(1, 0), ZERO);
    ROD(world, on(near), on(far));
    play(world, 1);
    assert_close(motion_of(world, ball), V(1 - 2 * restitutions[i], 0), 1e-3);
    assert_close(motion_of(world, far), V(1 + restitutions[i], 0), 1e-3);
    assert_close(momentum_of(world), V(3, 0), 1e-9);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_string_does_not_pass_on_a_push) {
  mp_world *world = stage(ZERO);
  mp_id ball = BOB(world, V(-0.51, 0), V(3, 0)), near = BOB(world, ZERO, ZERO),
        far = BOB(world, V(2, 0), ZERO);
  STRING(world, on(near), on(far));
  play(world, 0.4);
  assert_close(motion_of(world, ball), ZERO, 1e-6);
  assert_close(motion_of(world, near), V(3, 0), 1e-6);
  assert_close(motion_of(world, far), ZERO, 1e-6);
  mp_world_destroy(world);
}

LINK_TEST(a_dumbbell_bounces_in_a_box_for_ever) {
  for (int heavy = 0; heavy < 2; heavy++) {
    mp_world *world = stage(heavy ? DOWN : ZERO);
    enclose(world, MP_BOUNCE, metres(V(4, 4)));
    ROD(world, on(BOB(world, V(1, 3), V(3, 2))), on(BOB(world, V(2, 3), V(3, -1), .mass = 2)));
    double start = energy_of(world);
    DURING (world, 60) {
      assert_near(energy_of(world) / start, 1, 0.01);
      assert_near(worst_strain(world), 0, 1e-4);
      assert_near(worst_escape(world), 0, 0.01);
    }
    assert_true(mp_hit_count(world) > 40);
    mp_world_destroy(world);
  }
}

LINK_TEST(dumbbells_that_meet_keep_their_momentum_and_energy) {
  mp_world *world = stage(ZERO);
  for (int i = 0; i < 8; i++) {
    mp_vector way = heading(i * M_PI / 4 + 0.1 * (i % 3));
    mp_vector motion = mp_along(V(1, 0), way, -2);
    ROD(world, on(BOB(world, mp_times(way, 2), motion, .radius = 0.3, .mass = 1 + i)),
        on(BOB(world, mp_times(way, 3), motion, .radius = 0.3)));
  }
  mp_vector momentum = momentum_of(world);
  double start = energy_of(world);
  DURING (world, 4) assert_near(worst_strain(world), 0, 1e-4);
  assert_true(mp_hit_count(world) >= 8);
  assert_close(momentum_of(world), momentum, 1e-8);
  assert_near(energy_of(world) / start, 1, 0.01);
  mp_world_destroy(world);
}

// The wall is met at a slant to the bob's path, so the rod takes part of each blow.
LINK_TEST(a_pendulum_rebounds_from_a_wall_to_its_height) {
  mp_world *world = stage(DOWN);
  mp_id bob = BOB(world, raised(1.2), ZERO);
  ROD(world, pivot(ZERO), on(bob));
  SEGMENT(world, metres(V(-0.7, -2)), metres(V(-0.7, 0)));
  double start = energy_of(world);
  DURING (world, 60) {
    assert_near((energy_of(world) - start) / (start + GRAVITY), 0, 0.01);
    assert_near(worst_strain(world), 0, 1e-4);
    assert_true(place_of(world, bob).x > -0.6 - 1e-3);
  }
  assert_in_range(mp_hit_count(world), 35, 45);
  mp_world_destroy(world);
}

LINK_TEST(a_pendulum_comes_to_lean_on_a_wall) {
  mp_world *world = stage(DOWN);
  mp_id bob = BOB(world, raised(1.2), ZERO, .restitution = 0.5);
  ROD(world, pivot(ZERO), on(bob));
  SEGMENT(world, metres(V(0.5, -2)), metres(V(0.5, 0)));
  play(world, 5);
  assert_close(place_of(world, bob), V(0.6, -0.8), 0.01);
  assert_near(top_speed(world), 0, 1e-3);
  assert_near(worst_strain(world), 0, 1e-4);
  mp_world_destroy(world);
}

LINK_TEST(a_fast_bob_does_not_tunnel) {
  mp_world *world = stage(ZERO);
  mp_id bob = BOB(world, V(1, 0), V(0, 100), .radius = 0.01);
  ROD(world, pivot(ZERO), on(bob));
  SEGMENT(world, metres(V(0, -2)), metres(V(0, 2)));
  DURING (world, 1) assert_true(place_of(world, bob).x > 0);
  assert_near(top_speed(world), 100, 1);
  assert_near((double)mp_hit_count(world), 100 / M_PI, 1.5);
  mp_world_destroy(world);
}

LINK_TEST(a_chain_dropped_on_a_floor_comes_to_rest) {
  const double stiffnesses[] = {1e4, 1e12, INFINITY};
  for (size_t i = 0; i < COUNT(stiffnesses); i++) {
    mp_world *world = stage(DOWN);
    enclose(world, MP_BOUNCE, metres(V(10, 10)));
    add_medium(world, (mp_zone){.damping = 0.5}); // or its beads would roll for ever
    mp_id last = 0;
    for (int bead = 0; bead < 20; bead++) {
      mp_id next = BOB(world, mp_along(V(3, 0.5), heading(0.6), 0.25 * bead), ZERO,
                       .restitution = 0.2, .friction = 0.5);
      if (last) join(world, on(last), on(next), stiffnesses[i]);
      last = next;
    }
    play(world, 25);
    DURING (world, 1) assert_near(top_speed(world), 0, 0.01);
    assert_near(worst_strain(world), 0, 0.01);
    assert_near(worst_escape(world), 0, 0.1);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_braced_frame_stands_on_a_floor) {
  mp_world *world = stage(DOWN);
  enclose(world, MP_BOUNCE, metres(V(10, 10)));
  mp_id corners[4];
  for (int i = 0; i < 4; i++) {
    corners[i] =
        BOB(world, V(4 + i % 2, i < 2 ? 0.5 : 1.5), ZERO, .restitution = 0.2, .friction = 0.5);
    for (int j = 0; j < i; j++) ROD(world, on(corners[j]), on(corners[i]));
  }
  play(world, 10);
  // Its feet land one after the other, and roll a little.
  assert_close(place_of(world, corners[3]), V(place_of(world, corners[1]).x, 1.1), 0.01);
  assert_near(top_speed(world), 0, 1e-3);
  assert_near(worst_strain(world), 0, 1e-3);
  mp_world_destroy(world);
}

LINK_TEST(a_link_lifts_a_body_that_had_come_to_rest) {
  mp_world *world = stage(DOWN);
  enclose(world, MP_BOUNCE, metres(V(10, 10)));
  mp_id load = BOB(world, V(5, 0.1), ZERO, .restitution = 0);
  mp_id crane = BOB(world, V(5, 1.1), V(0, 1), .fixed = true);
  STRING(world, on(crane), on(load), .length = 4);
  play(world, 5);
  assert_close(place_of(world, load), V(5, 2.1), 1e-3);
  assert_close(motion_of(world, load), V(0, 1), 1e-3);
  mp_world_destroy(world);
}

LINK_TEST(a_linked_pair_falls_at_its_terminal_speed) {
  const double stiffnesses[] = {100, 1e12, INFINITY};
  for (size_t i = 0; i < COUNT(stiffnesses); i++) {
    mp_world *world = stage(DOWN);
    add_medium(world, (mp_zone){.drag_coefficient = -0.5});
    mp_id light = BOB(world, V(0, 1), ZERO), heavy = BOB(world, ZERO, ZERO, .mass = 3);
    join(world, on(light), on(heavy), stiffnesses[i]);
    play(world, 10);
    double speed = sqrt(4 * GRAVITY);
    assert_close(motion_of(world, light), V(0, -speed), speed * 4 * second_order(speed));
    assert_close(motion_of(world, heavy), V(0, -speed), speed * 4 * second_order(speed));
    mp_world_destroy(world);
  }
}

LINK_TEST(a_pendulum_in_a_zone_decays_at_its_rate) {
  mp_world *world = stage(DOWN);
  add_medium(world, (mp_zone){.damping = 0.4});
  mp_id bob = BOB(world, raised(0.01), ZERO, .mass = 2);
  ROD(world, pivot(ZERO), on(bob));
  play(world, 5 * 2 * M_PI / sqrt(GRAVITY - 0.01));
  assert_near(place_of(world, bob).x / (0.01 * exp(-0.1 * seconds_of(world))), 1,
              2 * second_order(sqrt(GRAVITY)));
  mp_world_destroy(world);
}

LINK_TEST(a_linked_pair_does_not_skip_a_thin_zone) {
  mp_world *world = stage(ZERO);
  add_medium(world,
             (mp_zone){.location = V(1.03, 0), .size = V(0.01, 10), .drag_coefficient = -50});
  mp_id bob = BOB(world, ZERO, V(10, 0));
  ROD(world, on(bob), on(BOB(world, V(0, 1), V(10, 0))));
  play(world, 0.5);
  assert_close(motion_of(world, bob), V(10 * exp(-0.5), 0), 1e-3);
  mp_world_destroy(world);
}

// Each half swing takes twice the reach of the felt off the amplitude: 1, 0.7, 0.4, 0.1.
LINK_TEST(felt_stops_a_spring_and_holds_it_stretched) {
  mp_world *world = stage(ZERO);
  add_medium(world, (mp_zone){.friction = 0.15 * 9});
  mp_id bob = BOB(world, V(1, 0), ZERO);
  SPRING(world, pivot(V(-2, 0)), on(bob), .length = 2, .stiffness = 9);
  play(world, 4);
  mp_vector rest = place_of(world, bob);
  assert_close(rest, V(-0.1, 0), 0.01);
  play(world, 5);
  assert_close(place_of(world, bob), rest, 1e-9);
  assert_near(top_speed(world), 0, 1e-9);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_ANY_UNITS(a_cradle_passes_on_as_many_balls_as_were_raised),
      IN_ANY_UNITS(so_does_a_cradle_whose_balls_touch),
      IN_ANY_UNITS(a_ball_strikes_a_pendulum_at_any_angle_to_its_rod),
      IN_ANY_UNITS(a_dumbbell_struck_along_its_rod_is_one_body),
      IN_ANY_UNITS(a_string_does_not_pass_on_a_push),
      IN_ANY_UNITS(a_dumbbell_bounces_in_a_box_for_ever),
      IN_ANY_UNITS(dumbbells_that_meet_keep_their_momentum_and_energy),
      IN_ANY_UNITS(a_pendulum_rebounds_from_a_wall_to_its_height),
      IN_ANY_UNITS(a_pendulum_comes_to_lean_on_a_wall),
      IN_ANY_UNITS(a_fast_bob_does_not_tunnel),
      IN_ANY_UNITS(a_chain_dropped_on_a_floor_comes_to_rest),
      IN_ANY_UNITS(a_braced_frame_stands_on_a_floor),
      IN_ANY_UNITS(a_link_lifts_a_body_that_had_come_to_rest),
      IN_ANY_UNITS(a_linked_pair_falls_at_its_terminal_speed),
      IN_ANY_UNITS(a_pendulum_in_a_zone_decays_at_its_rate),
      IN_ANY_UNITS(a_linked_pair_does_not_skip_a_thin_zone),
      IN_ANY_UNITS(felt_stops_a_spring_and_holds_it_stretched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
