// Rods and strings that touch nothing, against closed forms.
#include "links.h"

LINK_TEST(a_pendulum_has_its_period_at_any_swing) {
  const double amplitudes[] = {0.01, 0.5, 1.5, 2.8};
  for (size_t i = 0; i < COUNT(amplitudes); i++) {
    mp_world *world = stage(DOWN);
    mp_id bob = BOB(world, raised(amplitudes[i]), ZERO);
    ROD(world, pivot(ZERO), on(bob), .slack = amplitudes[i] == 0.5);
    double period = pendulum_period(amplitudes[i]);
    assert_near(period_of(world, bob, period, 10) / period, 1, second_order(sqrt(GRAVITY)));
    assert_near(worst_strain(world), 0, 1e-6);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_pendulum_keeps_its_energy_for_a_thousand_swings) {
  const double amplitudes[] = {0.1, 2};
  for (size_t i = 0; i < COUNT(amplitudes); i++) {
    mp_world *world = stage(DOWN);
    ROD(world, pivot(ZERO), on(BOB(world, raised(amplitudes[i]), ZERO)));
    double start = energy_of(world), swing = start + GRAVITY, sums[50] = {0};
    double seconds = 20 * pendulum_period(amplitudes[i]);
    for (size_t part = 0; part < COUNT(sums); part++) {
      DURING (world, seconds) {
        double change = (energy_of(world) - start) / swing;
        assert_near(change, 0, 4 * second_order(sqrt(GRAVITY)));
        sums[part] += change * unit.dt / seconds;
      }
      assert_near(sums[part], sums[0], 1e-4);
    }
    assert_near(worst_strain(world), 0, 1e-6);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_double_pendulum_keeps_its_energy) {
  const double angles[] = {1, M_PI / 2, 3};
  for (size_t i = 0; i < COUNT(angles); i++) {
    mp_world *world = stage(DOWN);
    mp_id upper = BOB(world, raised(angles[i]), ZERO, .solid = false);
    mp_id lower = BOB(world, mp_times(raised(angles[i]), 2), ZERO, .solid = false);
    ROD(world, pivot(ZERO), on(upper));
    ROD(world, on(upper), on(lower));
    double start = energy_of(world), swing = start + 3 * GRAVITY;
    DURING (world, 200) {
      assert_near((energy_of(world) - start) / swing, 0, 0.02);
      assert_near(worst_strain(world), 0, 1e-4);
    }
    mp_world_destroy(world);
  }
}

LINK_TEST(a_whirled_bob_keeps_its_speed) {
  const double turns_a_step[] = {0.001, 0.1, 0.4, 3};
  for (size_t i = 0; i < 2 * COUNT(turns_a_step); i++) {
    mp_world *world = stage(ZERO);
    double speed = 2 * M_PI * turns_a_step[i / 2] / unit.dt;
    mp_id bob = BOB(world, V(1, 0), V(0, speed));
    ROD(world, pivot(ZERO), on(bob), .slack = i % 2);
    play(world, 5);
    assert_near(mp_cross(place_of(world, bob), motion_of(world, bob)) / speed, 1, 1e-3);
    assert_near(mp_length(place_of(world, bob)), 1, 1e-6);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_thrown_dumbbell_turns_evenly_about_a_parabola) {
  mp_world *world = stage(DOWN);
  mp_id light = BOB(world, V(0.75, 0), V(1, 11.5)),
        heavy = BOB(world, V(-0.25, 0), V(1, 9.5), .mass = 3);
  ROD(world, on(light), on(heavy));
  play(world, 2);
  mp_vector arm = mp_minus(place_of(world, light), place_of(world, heavy));
  assert_close(mp_along(place_of(world, heavy), arm, 0.25), V(2, 20 - 2 * GRAVITY), 1e-8);
  assert_close(momentum_of(world), V(4, 40 - 8 * GRAVITY), 1e-8);
  assert_close(arm, heading(4), 4 * second_order(2));
  mp_world_destroy(world);
}

LINK_TEST(a_force_or_an_impulse_on_one_end_moves_both) {
  mp_world *world = stage(ZERO);
  mp_id front = BOB(world, V(1, 0), ZERO), back = BOB(world, ZERO, ZERO, .mass = 3);
  ROD(world, on(front), on(back));
  double impulse = unit.mass * unit_speed();
  for (long step = lround(1 / unit.dt); step--; tick(world)) {
    assert_ok(world, mp_apply_force(world, front, V(8 * impulse / unit.time, 0)));
  }
  assert_close(motion_of(world, back), V(2, 0), 1e-6);
  assert_ok(world, mp_apply_impulse(world, front, V(4 * impulse, 0)));
  play(world, 1);
  assert_close(motion_of(world, front), V(3, 0), 1e-6);
  assert_close(motion_of(world, back), V(3, 0), 1e-6);
  mp_world_destroy(world);
}

LINK_TEST(a_slack_string_does_nothing) {
  mp_world *world = stage(DOWN);
  mp_id bob = BOB(world, V(-1, 0), V(2, 5));
  STRING(world, pivot(ZERO), on(bob), .length = 2);
  play(world, 1);
  assert_close(place_of(world, bob), V(1, 5 - GRAVITY / 2), 1e-9);
  mp_world_destroy(world);
}

LINK_TEST(a_string_that_snaps_taut_loses_just_its_radial_speed) {
  const double speeds[] = {0.7, 3.1, 13};
  for (size_t i = 0; i < COUNT(speeds); i++) {
    mp_world *world = stage(ZERO);
    mp_id bob = BOB(world, V(0, 0.6), V(speeds[i], 0));
    mp_id string = STRING(world, pivot(ZERO), on(bob), .length = 1);
    DURING (world, 2) assert_near(worst_strain(world), 0, 1e-6);
    assert_near(top_speed(world) / speeds[i], 0.6, 1e-3);
    assert_near(span_of(world, string), 1, 1e-6);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_snap_between_two_bodies_keeps_their_momentum) {
  mp_world *world = stage(ZERO);
  mp_id runner = BOB(world, V(0.33, 0), V(4, 0)), load = BOB(world, ZERO, ZERO, .mass = 3);
  STRING(world, on(runner), on(load), .length = 1);
  play(world, 1);
  assert_close(motion_of(world, runner), V(1, 0), 1e-6);
  assert_close(motion_of(world, load), V(1, 0), 1e-6);
  mp_world_destroy(world);
}

LINK_TEST(a_bob_dropped_on_a_string_stops_dead) {
  mp_world *world = stage(DOWN);
  mp_id bob = BOB(world, ZERO, ZERO);
  STRING(world, pivot(ZERO), on(bob), .length = 1);
  play(world, sqrt(2 / GRAVITY) + 2 * unit.dt);
  DURING (world, 1) {
    assert_close(place_of(world, bob), V(0, -1), 1e-6);
    assert_near(top_speed(world), 0, 1e-6);
  }
  mp_world_destroy(world);
}

// With this speed it leaves the circle 30 degrees above the pivot, and flies to the lowest point.
LINK_TEST(a_string_goes_slack_where_it_would_have_to_push) {
  mp_world *world = stage(DOWN);
  mp_id bob = BOB(world, V(0, -1), V(sqrt(3.5 * GRAVITY), 0));
  STRING(world, pivot(ZERO), on(bob));
  double highest = -1;
  DURING (world, 1.2) highest = fmax(highest, place_of(world, bob).y);
  assert_near(highest, 0.5 + 3.0 / 16, 2 * second_order(6));
  mp_world_destroy(world);
}

LINK_TEST(a_cut_rod_lets_go_along_the_tangent) {
  mp_world *world = stage(ZERO);
  mp_id bob = BOB(world, V(1, 0), V(0, 2)), rod = ROD(world, pivot(ZERO), on(bob));
  play(world, 1);
  mp_vector place = place_of(world, bob);
  assert_ok(world, mp_remove(world, rod));
  play(world, 1);
  assert_close(place_of(world, bob), mp_along(place, mp_perpendicular(place), 2), 1e-6);
  mp_world_destroy(world);
}

LINK_TEST(a_rod_of_another_length_gets_there_and_shoots_nothing_off) {
  const double cases[][2] = {{1, 3}, {3, 1}, {1, 0}, {0, 1}}; // the distance and the length
  for (size_t i = 0; i < COUNT(cases); i++) {
    mp_world *world = stage(ZERO);
    mp_id a = BOB(world, ZERO, ZERO, .solid = false), b = BOB(world, V(cases[i][0], 0), ZERO);
    mp_id rod = ROD(world, on(a), on(b), .length = cases[i][1]);
    play(world, 2);
    assert_near(span_of(world, rod), cases[i][1], 1e-6);
    assert_near(top_speed(world), 0, 1e-6);
    assert_close(mp_plus(place_of(world, a), place_of(world, b)), V(cases[i][0], 0), 1e-6);
    mp_world_destroy(world);
  }
}

LINK_TEST(rods_that_cannot_reach_come_as_close_as_they_can) {
  mp_world *world = stage(DOWN);
  mp_id bob = BOB(world, V(0.3, 0.5), ZERO);
  mp_id left = ROD(world, pivot(V(-2, 0)), on(bob), .length = 1);
  mp_id right = ROD(world, pivot(V(2, 0)), on(bob), .length = 1);
  play(world, 3);
  DURING (world, 1) {
    assert_near(span_of(world, left) + span_of(world, right), 4, 0.01);
    assert_near(place_of(world, bob).x, 0, 0.02);
    assert_near(top_speed(world), 0, 1);
  }
  mp_world_destroy(world);
}

LINK_TEST(an_impossible_triangle_lies_flat_and_still) {
  mp_world *world = stage(ZERO);
  mp_id a = BOB(world, ZERO, ZERO), b = BOB(world, V(1, 1), ZERO), c = BOB(world, V(2, 0), ZERO);
  mp_id rods[] = {ROD(world, on(a), on(b), .length = 1), ROD(world, on(b), on(c), .length = 1),
                  ROD(world, on(a), on(c), .length = 3)};
  play(world, 3);
  DURING (world, 1) {
    double miss = fabs(span_of(world, rods[0]) - 1) + fabs(span_of(world, rods[1]) - 1);
    assert_near(miss + fabs(span_of(world, rods[2]) - 3), 1, 0.01);
    assert_near(top_speed(world), 0, 0.01);
  }
  mp_world_destroy(world);
}

LINK_TEST(links_do_not_move_fixed_bodies) {
  mp_world *world = stage(DOWN);
  mp_id post = BOB(world, ZERO, ZERO, .fixed = true),
        cart = BOB(world, V(1, 0), V(1, 0), .fixed = true);
  ROD(world, on(post), on(cart));
  SPRING(world, pivot(V(0, 5)), on(cart), .stiffness = 1e9);
  play(world, 1);
  assert_close(place_of(world, post), ZERO, 0);
  assert_close(place_of(world, cart), V(2, 0), 1e-9);
  mp_world_destroy(world);
}

// Twelve bobs on a ring, each joined to every other, hang by the top one as a hoop on a nail does.
LINK_TEST(an_overbraced_frame_swings_as_one_body) {
  mp_world *world = stage(DOWN);
  mp_id bobs[12];
  for (size_t i = 0; i < COUNT(bobs); i++) {
    mp_vector place = mp_minus(raised(0.5), raised(0.5 + 2 * M_PI * (double)i / 12));
    bobs[i] = BOB(world, mp_times(place, 0.5), ZERO, .fixed = !i);
    for (size_t j = 0; j < i; j++) ROD(world, on(bobs[j]), on(bobs[i]));
  }
  double start = energy_of(world), swing = start + 6 * GRAVITY, period = pendulum_period(0.5);
  assert_near(period_of(world, bobs[6], period, 5) / period, 1, second_order(sqrt(GRAVITY)));
  assert_near((energy_of(world) - start) / swing, 0, 0.01);
  assert_near(worst_strain(world), 0, 1e-4);
  mp_world_destroy(world);
}

LINK_TEST(a_light_chain_bears_a_heavy_bob) {
  mp_world *world = stage(DOWN);
  mp_end last = pivot(ZERO);
  for (int i = 1; i <= 10; i++) {
    mp_end next = on(
        BOB(world, mp_times(raised(1), 0.1 * i), ZERO, .mass = i < 10 ? 0.001 : 1, .solid = false));
    ROD(world, last, next);
    last = next;
  }
  double start = energy_of(world), swing = GRAVITY * (1 - cos(1));
  DURING (world, 5) assert_near(worst_strain(world), 0, 0.01);
  assert_near((energy_of(world) - start) / swing, 0, 0.02);
  mp_world_destroy(world);
}

LINK_TEST(a_pendulum_swings_alike_under_a_moving_anchor) {
  const double stiffnesses[] = {50, 1e12, INFINITY};
  for (size_t i = 0; i < COUNT(stiffnesses); i++) {
    mp_world *world = stage(DOWN);
    mp_vector drift = V(3, 1);
    mp_id still = BOB(world, raised(1), ZERO, .solid = false),
          carried = BOB(world, raised(1), drift);
    join(world, pivot(ZERO), on(still), stiffnesses[i]);
    join(world, on(BOB(world, ZERO, drift, .fixed = true)), on(carried), stiffnesses[i]);
    play(world, 3);
    assert_close(mp_along(place_of(world, carried), drift, -3), place_of(world, still), 1e-3);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_held_body_tows_what_is_tied_to_it) {
  mp_world *world = stage(DOWN);
  mp_id hand = BOB(world, ZERO, ZERO), bob = BOB(world, V(0, -1), ZERO, .mass = 100);
  ROD(world, on(hand), on(bob));
  while (seconds_of(world) < 3) {
    double time = seconds_of(world) + unit.dt;
    mp_vector target = V(1 - cos(2 * time), time * time / 4);
    assert_ok(world, mp_hold(world, hand, metres(target)));
    tick(world);
    assert_close(place_of(world, hand), target, 1e-9);
    assert_near(worst_strain(world), 0, 1e-4);
  }
  mp_world_destroy(world);
}

LINK_TEST(a_bob_held_out_of_reach_is_not_shot_off_when_let_go) {
  mp_world *world = stage(DOWN);
  mp_id upper = BOB(world, V(0, -1), ZERO), lower = BOB(world, V(0, -2), ZERO);
  ROD(world, pivot(ZERO), on(upper));
  ROD(world, on(upper), on(lower));
  assert_ok(world, mp_hold(world, lower, metres(V(5, 0))));
  play(world, 1);
  assert_ok(world, mp_hold(world, 0, ZERO));
  play(world, 1);
  assert_near(worst_strain(world), 0, 1e-4);
  assert_near(energy_of(world), 0, 3 * GRAVITY); // level with the pivot it has 0
  mp_world_destroy(world);
}

LINK_TEST(links_measure_straight_across_a_wrapping_world) {
  mp_world *world = stage(ZERO);
  enclose(world, MP_WRAP, metres(V(10, 10)));
  mp_id left = BOB(world, V(1, 5), ZERO), right = BOB(world, V(9, 5), ZERO);
  mp_id spring = SPRING(world, on(left), on(right), .length = 6, .stiffness = 0.5);
  play(world, M_PI);
  assert_near(span_of(world, spring), 4, 1e-3);
  assert_close(place_of(world, left), V(3, 5), 1e-3);
  mp_world_destroy(world);
}

LINK_TEST(a_dumbbell_gains_no_energy_at_the_seam) {
  mp_world *world = stage(ZERO);
  enclose(world, MP_WRAP, metres(V(10, 10)));
  ROD(world, on(BOB(world, V(7, 5), V(3, 1))), on(BOB(world, V(8, 5), V(3, -1))));
  DURING (world, 10) {
    assert_near(energy_of(world), 0, 10 * 1.01);
    EACH_BODY (world, id) assert_close(place_of(world, id), V(5, 5), 5);
  }
  mp_world_destroy(world);
}

LINK_TEST(a_step_of_any_size_keeps_the_length_and_adds_no_energy) {
  const double steps[] = {0, 1e-315, 1e-300, 1e-12, 1, 100, 1e6};
  for (size_t i = 0; i < COUNT(steps); i++) {
    mp_world *world = stage(DOWN);
    ROD(world, pivot(ZERO), on(BOB(world, raised(1), ZERO)));
    double start = energy_of(world);
    run(world, 3 * steps[i] * unit.time, 3);
    assert_near(worst_strain(world), 0, 1e-6);
    assert_true(energy_of(world) < start + 0.05 * GRAVITY);
    mp_world_destroy(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_ANY_UNITS(a_pendulum_has_its_period_at_any_swing),
      IN_ANY_UNITS(a_pendulum_keeps_its_energy_for_a_thousand_swings),
      IN_ANY_UNITS(a_double_pendulum_keeps_its_energy),
      IN_ANY_UNITS(a_whirled_bob_keeps_its_speed),
      IN_ANY_UNITS(a_thrown_dumbbell_turns_evenly_about_a_parabola),
      IN_ANY_UNITS(a_force_or_an_impulse_on_one_end_moves_both),
      IN_ANY_UNITS(a_slack_string_does_nothing),
      IN_ANY_UNITS(a_string_that_snaps_taut_loses_just_its_radial_speed),
      IN_ANY_UNITS(a_snap_between_two_bodies_keeps_their_momentum),
      IN_ANY_UNITS(a_bob_dropped_on_a_string_stops_dead),
      IN_ANY_UNITS(a_string_goes_slack_where_it_would_have_to_push),
      IN_ANY_UNITS(a_cut_rod_lets_go_along_the_tangent),
      IN_ANY_UNITS(a_rod_of_another_length_gets_there_and_shoots_nothing_off),
      IN_ANY_UNITS(rods_that_cannot_reach_come_as_close_as_they_can),
      IN_ANY_UNITS(an_impossible_triangle_lies_flat_and_still),
      IN_ANY_UNITS(links_do_not_move_fixed_bodies),
      IN_ANY_UNITS(an_overbraced_frame_swings_as_one_body),
      IN_ANY_UNITS(a_light_chain_bears_a_heavy_bob),
      IN_ANY_UNITS(a_pendulum_swings_alike_under_a_moving_anchor),
      IN_ANY_UNITS(a_held_body_tows_what_is_tied_to_it),
      IN_ANY_UNITS(a_bob_held_out_of_reach_is_not_shot_off_when_let_go),
      IN_ANY_UNITS(links_measure_straight_across_a_wrapping_world),
      IN_ANY_UNITS(a_dumbbell_gains_no_energy_at_the_seam),
      IN_ANY_UNITS(a_step_of_any_size_keeps_the_length_and_adds_no_energy),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
