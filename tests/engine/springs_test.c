// Springs that touch nothing, against closed forms.
#include "links.h"

// It rests at the origin, and starts 0.5 to the right.
static mp_id add_oscillator(mp_world *world, double stiffness, double damping) {
  mp_id bob = BOB(world, V(0.5, 0), ZERO, .mass = 2);
  SPRING(world, pivot(V(-1, 0)), on(bob), .length = 1, .stiffness = stiffness, .damping = damping);
  return bob;
}

static double amplitude_of(mp_world *world, mp_id bob, double frequency) {
  return hypot(place_of(world, bob).x, motion_of(world, bob).x / frequency);
}

LINK_TEST(a_spring_has_its_frequency) {
  const double frequencies[] = {0.5, 2 * M_PI, 15};
  for (size_t i = 0; i < COUNT(frequencies); i++) {
    mp_world *world = stage(ZERO);
    mp_id bob = add_oscillator(world, 2 * pow(frequencies[i], 2), 0);
    double period = 2 * M_PI / frequencies[i];
    assert_near(period_of(world, bob, period, 10) / period, 1, second_order(frequencies[i]));
    mp_world_destroy(world);
  }
}

LINK_TEST(two_bodies_vibrate_with_their_reduced_mass) {
  mp_world *world = stage(ZERO);
  mp_id light = BOB(world, V(0.3, 0), ZERO), heavy = BOB(world, V(-1.1, 0), ZERO, .mass = 3);
  SPRING(world, on(light), on(heavy), .length = 1, .stiffness = 12);
  assert_near(period_of(world, light, M_PI / 2, 10) / (M_PI / 2), 1, second_order(4));
  assert_close(momentum_of(world), ZERO, 1e-9);
  mp_world_destroy(world);
}

// The last has 12 steps a period at the longest step.
LINK_TEST(an_undamped_spring_keeps_its_amplitude) {
  const double frequencies[] = {3, 15};
  for (size_t i = 0; i < COUNT(frequencies); i++) {
    mp_world *world = stage(ZERO);
    double frequency = frequencies[i];
    mp_id bob = add_oscillator(world, 2 * frequency * frequency, 0);
    DURING (world, 500 * 2 * M_PI / frequency) {
      assert_near(amplitude_of(world, bob, frequency) / 0.5, 1, second_order(frequency));
    }
    mp_world_destroy(world);
  }
}

LINK_TEST(a_damped_spring_follows_its_closed_form) {
  mp_world *world = stage(ZERO);
  mp_id bob = add_oscillator(world, 50, 2);
  double decay = 0.5, frequency = sqrt(25 - decay * decay);
  DURING (world, 6) {
    double time = seconds_of(world), phase = frequency * time;
    double x = 0.5 * exp(-decay * time) * (cos(phase) + decay / frequency * sin(phase));
    assert_near(place_of(world, bob).x, x, second_order(frequency));
  }
  mp_world_destroy(world);
}

LINK_TEST(an_overdamped_spring_creeps_and_never_overshoots) {
  const double dampings[] = {1e2, 1e4, 1e12, 1e30};
  for (size_t i = 0; i < COUNT(dampings); i++) {
    mp_world *world = stage(ZERO);
    mp_id bob = add_oscillator(world, dampings[i], dampings[i]);
    double rate = 2 / (1 + sqrt(1 - 8 / dampings[i]));
    DURING (world, 3) {
      assert_near(place_of(world, bob).x, 0.5 * exp(-rate * seconds_of(world)), 0.02);
      assert_near(motion_of(world, bob).x, -0.3, 0.3);
    }
    mp_world_destroy(world);
  }
}

LINK_TEST(damping_does_not_resist_turning) {
  mp_world *world = stage(ZERO);
  mp_id bob = BOB(world, V(1, 0), V(0, 2));
  SPRING(world, pivot(ZERO), on(bob), .length = 0.5, .stiffness = 8, .damping = 5);
  play(world, 20);
  assert_near(mp_cross(place_of(world, bob), motion_of(world, bob)), 2, 2 * second_order(2));
  mp_world_destroy(world);
}

LINK_TEST(a_hung_weight_settles_at_its_stretch) {
  for (int power = 1; power <= 8; power++) {
    double stiffness = pow(10, power);
    mp_world *world = stage(DOWN);
    mp_id spring = SPRING(world, pivot(ZERO), on(BOB(world, V(0, -1), ZERO)),
                          .stiffness = stiffness, .damping = 2 * sqrt(stiffness));
    play(world, 10);
    assert_near((span_of(world, spring) - 1) * stiffness / GRAVITY, 1, 1e-3);
    assert_near(top_speed(world), 0, 1e-6);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_spring_of_no_length_gives_an_ellipse_or_a_line_through_its_pivot) {
  for (int width = 0; width < 2; width++) {
    mp_world *world = stage(ZERO);
    mp_id bob = BOB(world, V(2, 0), V(0, 2 * width));
    SPRING(world, pivot(ZERO), on(bob), .length = 0, .stiffness = 4);
    play(world, 4);
    assert_close(place_of(world, bob), V(2 * cos(8), width * sin(8)), 16 * second_order(2));
    mp_world_destroy(world);
  }
}

LINK_TEST(a_spring_exerts_nothing_at_no_distance) {
  mp_world *world = stage(ZERO);
  mp_id bob = BOB(world, V(1, 1), ZERO);
  SPRING(world, pivot(V(1, 1)), on(bob), .length = 1, .stiffness = 100, .damping = 1);
  play(world, 1);
  assert_close(location_of(world, bob), metres(V(1, 1)), 0);
  assert_near(top_speed(world), 0, 0);
  mp_world_destroy(world);
}

LINK_TEST(no_stiffness_makes_a_vibration_grow) {
  for (int i = 0; i < 84; i++) {
    double frequency = i < 72 ? 10 * pow(1.1, i) : pow(10, i - 68); // closely around the step's own
    mp_world *world = stage(ZERO);
    mp_id bob = add_oscillator(world, 2 * frequency * frequency, 0);
    DURING (world, 2) assert_near(amplitude_of(world, bob, frequency), 0, 0.5 * 1.05);
    mp_world_destroy(world);
  }
}

LINK_TEST(a_very_stiff_spring_swings_as_a_rod_does) {
  const double stiffnesses[] = {1e6, 1e12, 1e30};
  for (size_t i = 0; i < COUNT(stiffnesses); i++) {
    mp_world *world = stage(DOWN);
    mp_id bob = BOB(world, raised(1.5), ZERO);
    SPRING(world, pivot(ZERO), on(bob), .stiffness = stiffnesses[i]);
    double start = energy_of(world), period = pendulum_period(1.5);
    assert_near(period_of(world, bob, period, 20) / period, 1, 2 * second_order(sqrt(GRAVITY)));
    assert_near(energy_of(world), start, 0.01 * GRAVITY);
    mp_world_destroy(world);
  }
}

// It is let go level with its pivot, and its tip cracks at the bottom.
LINK_TEST(a_whipping_chain_is_never_stretched) {
  const double stiffnesses[] = {1e7, 1e12, 1e30, INFINITY};
  for (size_t i = 0; i < COUNT(stiffnesses); i++) {
    mp_world *world = stage(DOWN);
    mp_end last = pivot(ZERO);
    for (int bead = 1; bead <= 40; bead++) {
      mp_end next = on(BOB(world, V(0.1 * bead, 0), ZERO, .mass = 0.1, .solid = false));
      join(world, last, next, stiffnesses[i]);
      last = next;
    }
    double fall = 4 * 2 * GRAVITY, fastest = 0;
    DURING (world, 6) {
      assert_near(worst_strain(world), 0, 0.05);
      assert_true(energy_of(world) < 0.02 * fall);
      fastest = fmax(fastest, top_speed(world));
    }
    assert_true(fastest > 1.5 * sqrt(2 * GRAVITY * 4));
    mp_world_destroy(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_ANY_UNITS(a_spring_has_its_frequency),
      IN_ANY_UNITS(two_bodies_vibrate_with_their_reduced_mass),
      IN_ANY_UNITS(an_undamped_spring_keeps_its_amplitude),
      IN_ANY_UNITS(a_damped_spring_follows_its_closed_form),
      IN_ANY_UNITS(an_overdamped_spring_creeps_and_never_overshoots),
      IN_ANY_UNITS(damping_does_not_resist_turning),
      IN_ANY_UNITS(a_hung_weight_settles_at_its_stretch),
      IN_ANY_UNITS(a_spring_of_no_length_gives_an_ellipse_or_a_line_through_its_pivot),
      IN_ANY_UNITS(a_spring_exerts_nothing_at_no_distance),
      IN_ANY_UNITS(no_stiffness_makes_a_vibration_grow),
      IN_ANY_UNITS(a_very_stiff_spring_swings_as_a_rod_does),
      IN_ANY_UNITS(a_whipping_chain_is_never_stretched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
