// Motion in zones against closed forms.
#include "worlds.h"

static const int step_counts[] = {1, 2, 7, 60, 1000};
#define EACH_RATE(steps)                                                                           \
  for (int rate = 0, steps; rate < (int)COUNT(step_counts) && ((steps) = step_counts[rate]); rate++)

TEST(gravity_alone_is_the_parabola) {
  EACH_RATE (steps) {
    mp_world *world = world_with(V(0, -10));
    mp_id ball = add_particle(world, V(1, 2), V(3, 20), 5);
    run(world, 3, steps);
    assert_near(body_of(world, ball).location.x, 10, 1e-12);
    assert_near(body_of(world, ball).location.y, 2 + 60 - 45, 1e-11);
    assert_near(mp_time(world), 3, 1e-15);
    mp_world_destroy(world);
  }
}

TEST(a_force_is_a_kick_and_a_balanced_weight_stays) {
  mp_world *world = world_with(V(0, 0));
  mp_id ball = add_particle(world, V(0, 0), V(0, 50), 1);
  mp_apply_force(world, ball, V(0, -2.5));
  run(world, 1, 1);
  assert_true(body_of(world, ball).location.y == 47.5 && body_of(world, ball).velocity.y == 47.5);
  run(world, 1, 1);
  assert_true(body_of(world, ball).velocity.y == 47.5);
  set(world, MP_SETTINGS, "gravity", (mp_value){.vector = V(0.1, 9.81)});
  ball = add_particle(world, V(1, 1), V(0, 0), 0.7);
  for (int step = 0; step < 100; step++) {
    mp_apply_force(world, ball, mp_times(V(0.1, 9.81), -0.7));
    run(world, 0.1, 1);
  }
  assert_true(body_of(world, ball).location.x == 1 && body_of(world, ball).location.y == 1);
  mp_world_destroy(world);
}

TEST(drag_alone_is_exact) {
  EACH_RATE (steps) {
    mp_world *world = world_with(V(0, 0));
    add_zone(world, (mp_zone){.drag_coefficient = -0.01});
    mp_id ball = add_particle(world, V(0, 0), V(24, 32), 1);
    run(world, 60, steps);
    assert_near(mp_length(body_of(world, ball).location), 100 * log(25), 1e-11);
    assert_near(mp_length(body_of(world, ball).velocity), 1.6, 1e-12);
    mp_world_destroy(world);
  }
}

TEST(strong_drag_never_reverses) {
  const double speeds[] = {60, 1e4, 1e12, 1e100};
  for (size_t i = 0; i < COUNT(speeds); i++) {
    mp_world *world = world_with(V(0, 0));
    add_zone(world, (mp_zone){.drag_coefficient = -0.02});
    mp_id ball = add_particle(world, V(0, 0), V(speeds[i], 0), 1);
    run(world, 1, 1);
    assert_near(body_of(world, ball).velocity.x, speeds[i] / (1 + 0.02 * speeds[i]), 1e-11);
    mp_world_destroy(world);
  }
}

static void cross(mp_zone zone, double length, double duration, int steps) {
  mp_world *world = world_with(V(0, 0));
  mp_watch(world, add_zone(world, zone), true);
  mp_id ball = add_particle(world, V(0, 0), V(1000, 0), 2);
  double rate = zone.drag_coefficient / 2, speed = 1000 * exp(rate * length);
  double times[] = {(10 - length / 2) / 1000, 0};
  times[1] = times[0] - expm1(-rate * length) / (rate * 1000);
  size_t seen = 0, count;
  for (int step = 0; step < steps; step++) {
    run(world, duration / steps, 1);
    for (const mp_event *event = mp_events(world, &count); count--; event++, seen++) {
      assert_int_equal(event->kind, seen ? MP_EXIT : MP_ENTER);
      assert_near(event->time, times[seen != 0], 1e-13 * (1 + duration));
    }
  }
  assert_int_equal(seen, 2);
  assert_near(body_of(world, ball).velocity.x / speed, 1, 1e-12);
  double end = 10 + length / 2 + speed * (duration - times[1]);
  assert_near(body_of(world, ball).location.x / end, 1, 1e-12);
  mp_world_destroy(world);
}

TEST(a_thin_zone_is_crossed_exactly) {
  EACH_RATE (steps) {
    for (int power = 0; power < 3; power++) {
      double duration = 0.02 * pow(100, power);
      cross((mp_zone){V(10, 0), V(1, 5), .drag_coefficient = -0.5}, 1, duration, steps);
      cross((mp_zone){V(10, 0), V(1, 5), .drag_coefficient = 9}, 1, duration, steps);
      // Along an edge, which counts as inside.
      cross((mp_zone){V(10, 2), V(1, 4), .drag_coefficient = -0.5}, 1, duration, steps);
      cross((mp_zone){V(10, 0.3), .radius = 0.5, .drag_coefficient = -0.5}, 0.8, duration, steps);
    }
  }
}

TEST(falling_follows_tanh_to_the_terminal_speed) {
  EACH_RATE (steps) {
    mp_world *world = world_with(V(0, 10));
    add_zone(world, (mp_zone){.drag_coefficient = -0.2});
    mp_id ball = add_particle(world, V(0, 0), V(0, 0), 2);
    mp_id thrown = add_particle(world, V(0, 0), V(30, -20), 2);
    mp_id rising = add_particle(world, V(0, 0), V(0, -10), 2);
    run(world, 2, steps);
    assert_near(body_of(world, ball).velocity.y, 10 * tanh(2), 1e-11);
    assert_near(body_of(world, ball).location.y, 10 * log(cosh(2)), 1e-11);
    assert_near(body_of(world, rising).velocity.y, 10 * tanh(2 - M_PI / 4), 1e-11);
    run(world, 1e6, steps);
    assert_near(body_of(world, thrown).velocity.y, 10, 1e-11);
    assert_near(body_of(world, thrown).velocity.x, 0, 1e-11);
    mp_world_destroy(world);
  }
}

TEST(a_steady_force_reaches_the_terminal_speed) {
  mp_world *world = world_with(V(0, 0));
  add_zone(world, (mp_zone){.drag_coefficient = -2});
  mp_id ball = add_particle(world, V(0, 0), V(0, 0), 3);
  for (int step = 0; step < 50; step++) {
    mp_apply_force(world, ball, V(50, 0));
    run(world, 1, 1);
  }
  assert_near(body_of(world, ball).velocity.x, 5, 1e-12);
  mp_world_destroy(world);
}

TEST(a_flow_is_neared_and_never_passed) {
  const mp_zone zones[] = {{.drag_coefficient = -3},
                           {.damping = 0.5},
                           {.damping = 1e9},
                           {.friction = 0.7},
                           {.drag_coefficient = -1, .friction = 0.1}};
  for (size_t i = 0; i < COUNT(zones); i++) {
    mp_world *world = world_with(V(0, 0));
    mp_zone zone = zones[i];
    zone.flow = V(2, 0);
    add_zone(world, zone);
    mp_id ball = add_particle(world, V(0, 0), V(0, 0), 1);
    double speed = 0;
    for (int step = 0; step < 500; step++) {
      run(world, 1, 1);
      assert_true(body_of(world, ball).velocity.x >= speed);
      speed = body_of(world, ball).velocity.x;
      assert_true(speed <= 2);
    }
    assert_near(speed, 2, 1e-3);
    mp_world_destroy(world);
  }
}

TEST(damping_with_gravity_is_exact) {
  EACH_RATE (steps) {
    mp_world *world = world_with(V(0, 10));
    add_zone(world, (mp_zone){.damping = 1});
    add_zone(world, (mp_zone){.damping = 3});
    mp_id ball = add_particle(world, V(0, 0), V(8, -3), 2);
    run(world, 2, steps);
    assert_near(body_of(world, ball).location.x, 4 * (1 - exp(-4)), 1e-12);
    assert_near(body_of(world, ball).location.y, 10 - 4 * (1 - exp(-4)), 1e-12);
    mp_world_destroy(world);
  }
}

TEST(friction_stops_and_holds) {
  EACH_RATE (steps) {
    mp_world *world = world_with(V(0, 0));
    add_zone(world, (mp_zone){.friction = 2});
    mp_id ball = add_particle(world, V(0, 0), V(3, 4), 7);
    set(world, ball, "radius", (mp_value){.number = 1});
    set(world, ball, "spin", (mp_value){.number = -4});
    run(world, 2.5, steps);
    mp_body rest = body_of(world, ball);
    assert_near(mp_length(rest.location), 6.25, 1e-12);
    assert_near(rest.angle, -3, 1e-12);
    assert_true(rest.velocity.x == 0 && rest.velocity.y == 0 && rest.spin == 0);
    set(world, MP_SETTINGS, "gravity", (mp_value){.vector = V(1, 0)});
    mp_apply_force(world, ball, V(0, 7));
    mp_id sliding = add_particle(world, V(0, 0), V(0, 1), 1);
    run(world, 5, steps);
    assert_memory_equal(
        &rest.location, &(mp_body[]) { body_of(world, ball) } -> location, 32);
    assert_true(mp_length(body_of(world, sliding).velocity) == 0);
    set(world, MP_SETTINGS, "gravity", (mp_value){.vector = V(5, 0)});
    run(world, 2, steps);
    assert_near(body_of(world, ball).location.x, rest.location.x + 6, 1e-11);
    mp_world_destroy(world);
  }
}

TEST(max_speed_caps_a_boost_along_the_path) {
  EACH_RATE (steps) {
    mp_world *world = world_with(V(0, 0));
    set(world, MP_SETTINGS, "max_speed", (mp_value){.number = 20});
    add_zone(world, (mp_zone){.drag_coefficient = 0.5});
    mp_id ball = add_particle(world, V(0, 0), V(2, 0), 1);
    run(world, 3, steps);
    assert_near(body_of(world, ball).velocity.x, 20, 1e-12);
    assert_near(body_of(world, ball).location.x, 2 * log(10) + 20 * (3 - 0.9), 1e-10);
    mp_world_destroy(world);
  }
}

TEST(a_runaway_is_an_error) {
  mp_world *world = world_with(V(0, 0));
  add_zone(world, (mp_zone){.drag_coefficient = 0.5});
  add_particle(world, V(0, 0), V(0, 0), 1);
  mp_id ball = add_particle(world, V(0, 0), V(2, 0), 1);
  assert_int_equal(mp_step(world, 3), MP_RUNAWAY);
  assert_non_null(strstr(mp_error(world), "body 2"));
  assert_non_null(strstr(mp_error(world), "max_speed"));
  assert_true(body_of(world, ball).velocity.x == 2);
  mp_world_destroy(world);
}

TEST(every_lap_passes_through_the_zone) {
  EACH_RATE (steps) {
    mp_world *world = world_with(V(0, 0));
    set(world, MP_SETTINGS, "edges", (mp_value){.choice = MP_WRAP});
    mp_id free = add_particle(world, V(7.25, 0.5), V(-100.125, 0), 1);
    run(world, 1, steps);
    assert_near(body_of(world, free).location.x, 0.125, 1e-11);
    add_zone(world, (mp_zone){V(0.5, 0.5), V(0.25, 1), .drag_coefficient = -0.04});
    mp_id ball = add_particle(world, V(0, 0.25), V(50, 0), 1);
    double duration = 0, speed = 50;
    for (int lap = 0; lap < 30; lap++, speed *= exp(-0.01)) {
      duration += (0.375 + expm1(0.01) / 0.04 + 0.375 * exp(0.01)) / speed;
    }
    run(world, duration + 0.25 / speed, steps);
    assert_near(body_of(world, ball).velocity.x, speed, 1e-10);
    assert_near(body_of(world, ball).location.x, 0.25, 1e-10);
    set(world, ball, "velocity", (mp_value){.vector = V(0, 1e12)});
    assert_int_equal(mp_step(world, 1), MP_RUNAWAY);
    mp_world_destroy(world);
  }
}

TEST(a_body_that_hovers_on_an_edge_stays_there) {
  mp_world *world = world_with(V(0, 10));
  add_zone(world, (mp_zone){V(0, 5), V(10, 10), .damping = 4, .flow = V(0, -10)});
  add_zone(world, (mp_zone){V(50, 5), .radius = 5, .damping = 4, .flow = V(0, -10)});
  mp_id balls[] = {add_particle(world, V(0, 0), V(0, 0), 1),
                   add_particle(world, V(50, 0), V(0, 0), 1)};
  run(world, 10, 600);
  for (size_t i = 0; i < COUNT(balls); i++) {
    assert_near(body_of(world, balls[i]).location.y, 0, 1e-3);
  }
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gravity_alone_is_the_parabola),
      cmocka_unit_test(a_force_is_a_kick_and_a_balanced_weight_stays),
      cmocka_unit_test(drag_alone_is_exact),
      cmocka_unit_test(strong_drag_never_reverses),
      cmocka_unit_test(a_thin_zone_is_crossed_exactly),
      cmocka_unit_test(falling_follows_tanh_to_the_terminal_speed),
      cmocka_unit_test(a_steady_force_reaches_the_terminal_speed),
      cmocka_unit_test(a_flow_is_neared_and_never_passed),
      cmocka_unit_test(damping_with_gravity_is_exact),
      cmocka_unit_test(friction_stops_and_holds),
      cmocka_unit_test(max_speed_caps_a_boost_along_the_path),
      cmocka_unit_test(a_runaway_is_an_error),
      cmocka_unit_test(every_lap_passes_through_the_zone),
      cmocka_unit_test(a_body_that_hovers_on_an_edge_stays_there),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
