// Webs of links under the loads that scenes put on them: none gains energy, sinks or trembles.
#include "links.h"

static const double stiffnesses[] = {30, 1e3, 3e4, 1e6, 1e12, INFINITY};

// A square lattice with both diagonals, 0.25 apart, whose corner is at `corner`.
static void add_jelly(mp_world *world, int side, mp_vector corner, double stiffness,
                      double restitution) {
  mp_id ids[20][20];
  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      mp_vector place =
          mp_along(mp_along(corner, heading(0.3), 0.25 * x), heading(0.3 + M_PI / 2), 0.25 * y);
      ids[y][x] = BOB(world, place, V(2, 0), .mass = 0.1, .restitution = restitution,
                      .friction = restitution < 1 ? 0.5 : 0);
      if (x) join(world, on(ids[y][x - 1]), on(ids[y][x]), stiffness);
      if (y) join(world, on(ids[y - 1][x]), on(ids[y][x]), stiffness);
      if (x && y) join(world, on(ids[y - 1][x - 1]), on(ids[y][x]), stiffness);
      if (x && y) join(world, on(ids[y - 1][x]), on(ids[y][x - 1]), stiffness);
    }
  }
}

LINK_TEST(a_bouncing_jelly_gains_no_energy) {
  const int sides[] = {2, 4, 14};
  for (size_t i = 0; i < COUNT(stiffnesses) * COUNT(sides); i++) {
    mp_world *world = stage(DOWN);
    enclose(world, MP_BOUNCE, metres(V(8, 8)));
    add_jelly(world, sides[i % 3], V(3, 1), stiffnesses[i / 3], 1);
    double start = energy_of(world);
    DURING (world, 4) {
      double share = energy_of(world) / start;
      if (!(share < 1.03))
        fail_msg("side %d, stiffness %g: energy %g", sides[i % 3], stiffnesses[i / 3], share);
    }
    assert_near(worst_escape(world), 0, 0.76);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_stiff_block_lands_and_keeps_its_shape) {
  const int sides[] = {4, 14};
  for (size_t i = 0; i < 2 * COUNT(sides); i++) {
    mp_world *world = stage(DOWN);
    enclose(world, MP_BOUNCE, metres(V(8, 8)));
    add_medium(world, (mp_zone){.damping = 0.1});
    add_jelly(world, sides[i % 2], V(3, 0.5), i / 2 ? INFINITY : 1e9, 0.2);
    play(world, 12);
    DURING (world, 0.5) assert_near(top_speed(world), 0, 0.02);
    assert_near(worst_strain(world), 0, 0.03);
    assert_near(worst_escape(world), 0, 0.1);
    mp_world_destroy(world);
  }
}

LINK_TEST(light_feet_bear_a_heavy_load) {
  mp_world *world = stage(DOWN);
  enclose(world, MP_BOUNCE, metres(V(10, 10)));
  mp_id left = BOB(world, V(4, 0.1), ZERO, .restitution = 0),
        right = BOB(world, V(5, 0.1), ZERO, .restitution = 0);
  mp_id load = BOB(world, V(4.5, 1), ZERO, .mass = 100);
  ROD(world, on(left), on(right)), ROD(world, on(left), on(load)), ROD(world, on(right), on(load));
  DURING (world, 5) assert_close(place_of(world, load), V(4.5, 1), unit.dt);
  assert_near(top_speed(world), 0, 0.01);
  mp_world_destroy(world);
}

// The first is made dead straight, which no exact solution can hold up.
LINK_TEST(a_bridge_bears_a_heavy_ball) {
  const double lengths[] = {0.2, 0.21};
  for (size_t i = 0; i < 2 * COUNT(lengths); i++) {
    mp_world *world = stage(DOWN);
    add_medium(world, (mp_zone){.damping = 0.5});
    mp_end last = pivot(ZERO);
    for (int plank = 1; plank <= 20; plank++) {
      mp_end next = plank == 20
                        ? pivot(V(4, 0))
                        : on(BOB(world, V(0.2 * plank, 0), ZERO, .mass = 0.2, .radius = 0.09));
      ROD(world, last, next, .length = lengths[i % 2], .slack = i / 2);
      last = next;
    }
    mp_id ball = BOB(world, V(2.1, 1), ZERO, .radius = 0.3, .mass = 2, .restitution = 0.2);
    DURING (world, 30) assert_near(worst_strain(world), 0, 0.02);
    DURING (world, 1) assert_near(top_speed(world), 0, 0.05);
    assert_close(place_of(world, ball), V(2, 0), 1); // in some notch between two planks
    mp_world_destroy(world);
  }
}

LINK_TEST(a_chain_hangs_over_a_pulley_as_a_machine_of_two_weights) {
  mp_world *world = stage(DOWN);
  BOB(world, ZERO, ZERO, .radius = 0.95, .fixed = true);
  mp_id last = 0, heavy = 0;
  for (int bead = -30; bead <= 60; bead++) {
    double along = bead * M_PI / 30;
    mp_vector place = bead < 0 ? V(1, along) : bead > 30 ? V(-1, M_PI - along) : heading(along);
    double mass = bead == -30 ? 3 : bead == 60 ? 2 : 0.01;
    mp_id next = BOB(world, place, ZERO, .radius = 0.05, .mass = mass, .restitution = 0);
    if (last) ROD(world, on(last), on(next));
    last = next, heavy = heavy ? heavy : next;
  }
  play(world, 1);
  assert_near(motion_of(world, heavy).y / (-GRAVITY / 5.89), 1, 0.1);
  assert_near(worst_strain(world), 0, 0.02);
  mp_world_destroy(world);
}

// One of two wheels has a rim speed of 6, and angular momentum about the floor is kept.
LINK_TEST(spinning_wheels_drive_a_cart) {
  mp_world *world = stage(DOWN);
  enclose(world, MP_BOUNCE, metres(V(10, 10)));
  mp_id wheels[2];
  for (int i = 0; i < 2; i++)
    wheels[i] = BOB(world, V(1 + i, 0.1), ZERO, .friction = 0.5, .restitution = 0,
                    .spin = i ? -60 / unit.time : 0);
  ROD(world, on(wheels[0]), on(wheels[1]));
  play(world, 2);
  assert_close(motion_of(world, wheels[0]), V(1, 0), 0.02);
  mp_world_destroy(world);
}

// Each rod would let the corner reach the hand, but the frame as a whole does not.
LINK_TEST(a_frame_that_is_wrenched_and_let_go_is_not_shot_off) {
  const int sides[] = {3, 14};
  for (size_t i = 0; i < COUNT(sides); i++) {
    mp_world *world = stage(ZERO);
    add_jelly(world, sides[i], ZERO, INFINITY, 1);
    mp_id corner = 0;
    int count = 0;
    EACH_BODY (world, id) {
      set_vector(world, id, "velocity", ZERO);
      set(world, corner = id, "fixed", (mp_value){.boolean = count++ < sides[i]});
    }
    mp_vector start = place_of(world, corner);
    for (int step = 1; step <= 60; step++, tick(world))
      assert_ok(world, mp_hold(world, corner,
                               metres(mp_along(start, heading(0.3), -0.001 * sides[i] * step))));
    play(world, 0.5);
    assert_ok(world, mp_hold(world, 0, ZERO));
    DURING (world, 1) assert_near(top_speed(world), 0, 2);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_mass_on_a_spring_bounces_off_a_wall_for_ever) {
  const double frequencies[] = {3, 30};
  for (size_t i = 0; i < COUNT(frequencies); i++) {
    mp_world *world = stage(ZERO);
    double squared = frequencies[i] * frequencies[i];
    mp_id bob = BOB(world, V(0.5, 0), ZERO);
    SPRING(world, pivot(V(-2, 0)), on(bob), .length = 2, .stiffness = squared);
    SEGMENT(world, metres(V(-0.2, -1)), metres(V(-0.2, 1)));
    play(world, 30);
    assert_near(hypot(place_of(world, bob).x, motion_of(world, bob).x / frequencies[i]), 0.5,
                0.005);
    assert_true((double)mp_hit_count(world) > 7 * frequencies[i]);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_whirled_bob_that_is_reeled_in_keeps_its_angular_momentum) {
  mp_world *world = stage(ZERO);
  mp_id bob = BOB(world, V(1, 0), V(0, 1)), rod = ROD(world, pivot(ZERO), on(bob));
  DURING (world, 2)
    set(world, rod, "length", (mp_value){.number = (1 - seconds_of(world) / 4) * unit.length});
  tick(world);
  assert_near(mp_length(motion_of(world, bob)), 2, 1e-3);
  mp_world_destroy(world);
}

LINK_TEST(a_force_acts_on_other_bodies_as_it_does_with_no_links_about) {
  mp_world *world = stage(DOWN);
  ROD(world, pivot(ZERO), on(BOB(world, raised(1), ZERO)));
  mp_id balloon = BOB(world, V(9, 0), ZERO), ball = BOB(world, V(5, 0), ZERO);
  STRING(world, pivot(V(9, -1)), on(balloon), .length = 2);
  double newton = unit.mass * unit_speed() / unit.time;
  mp_vector weight = mp_times(mp_get_settings(world).gravity, unit.mass);
  for (int step = 0; step < 10; step++, tick(world)) {
    assert_ok(world, mp_apply_force(world, balloon, mp_times(weight, -1)));
    assert_ok(world, mp_apply_force(world, ball, V(2 * newton, 0)));
  }
  assert_close(place_of(world, balloon), V(9, 0), 1e-12);
  assert_close(place_of(world, ball), mp_along(V(5, 0), V(2, -GRAVITY), 55 * unit.dt * unit.dt),
               1e-12);
  mp_world_destroy(world);
}

LINK_TEST(a_force_that_comes_every_other_step_is_a_kick_each_time) {
  mp_world *world = stage(ZERO);
  mp_id bob = BOB(world, ZERO, ZERO);
  STRING(world, pivot(V(0, 1)), on(bob), .length = 9);
  for (int pulse = 0; pulse < 3; pulse++) {
    assert_ok(world, mp_apply_force(world, bob, V(unit.mass * unit_speed() / unit.time, 0)));
    tick(world), tick(world);
  }
  assert_near(place_of(world, bob).x, 2 * (1 + 2 + 3) * unit.dt * unit.dt, 1e-12);
  mp_world_destroy(world);
}

LINK_TEST(a_constant_force_stretches_a_spring_and_lets_it_rest) {
  for (int power = 2; power <= 8; power += 3) {
    double stiffness = pow(10, power);
    mp_world *world = stage(ZERO);
    mp_id bob = BOB(world, V(1, 0), ZERO);
    mp_id spring =
        SPRING(world, pivot(ZERO), on(bob), .stiffness = stiffness, .damping = 2 * sqrt(stiffness));
    for (long step = lround(4 / unit.dt); step--; tick(world))
      assert_ok(world, mp_apply_force(world, bob, V(5 * unit.mass * unit_speed() / unit.time, 0)));
    assert_near((span_of(world, spring) - 1) * stiffness, 5, 0.01);
    assert_near(top_speed(world), 0, 1e-6);
    mp_world_destroy(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_PLAIN_UNITS(a_bouncing_jelly_gains_no_energy),
      IN_PLAIN_UNITS(a_stiff_block_lands_and_keeps_its_shape),
      IN_ANY_UNITS(light_feet_bear_a_heavy_load),
      IN_PLAIN_UNITS(a_bridge_bears_a_heavy_ball),
      IN_PLAIN_UNITS(a_chain_hangs_over_a_pulley_as_a_machine_of_two_weights),
      IN_ANY_UNITS(spinning_wheels_drive_a_cart),
      IN_PLAIN_UNITS(a_frame_that_is_wrenched_and_let_go_is_not_shot_off),
      IN_ANY_UNITS(a_mass_on_a_spring_bounces_off_a_wall_for_ever),
      IN_ANY_UNITS(a_whirled_bob_that_is_reeled_in_keeps_its_angular_momentum),
      IN_ANY_UNITS(a_force_acts_on_other_bodies_as_it_does_with_no_links_about),
      IN_ANY_UNITS(a_force_that_comes_every_other_step_is_a_kick_each_time),
      IN_ANY_UNITS(a_constant_force_stretches_a_spring_and_lets_it_rest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
