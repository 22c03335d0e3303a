// Impacts between discs against closed forms.
#include "discs.h"

STEP_TEST(two_balls_swap_velocities) {
  mp_world *world = world_with(ZERO);
  mp_id peach = watched(world, DISC(world, V(-0.75, 0), V(0.2, 0), .radius = 0.05));
  mp_id red = DISC(world, V(0.75, 0), V(-0.1, 0), .radius = 0.05);
  journal seen = advance(world, 10, dt);
  assert_int_equal(seen.count, 1);
  assert_near(seen.events[0].time, 14.0 / 3, 1e-12);
  assert_close(velocity_of(world, peach), V(-0.1, 0), 1e-12);
  assert_close(velocity_of(world, red), V(0.2, 0), 1e-12);
  assert_close(location_of(world, peach), V(-0.35, 0), 1e-12);
  assert_close(location_of(world, red), V(1.35, 0), 1e-12);
  mp_world_destroy(world);
}

// They meet at time 1 along (0.8, 0.6), closing at 4. Falling together changes none of that.
static void glance(double dt, double length, double time, double mass) {
  double speed = length / time;
  mp_world *world = world_with(V(0, -2 * speed / time));
  mp_id light = DISC(world, V(-5.8 * length, -0.6 * length), V(5 * speed, 0), .mass = mass,
                     .radius = 0.25 * length, .restitution = 0.9);
  mp_id heavy =
      DISC(world, ZERO, ZERO, .mass = 3 * mass, .radius = 0.75 * length, .restitution = 0.5);
  watched(world, light);
  journal seen = advance(world, 2 * time, dt * time);
  assert_int_equal(seen.count, 1);
  assert_near(seen.events[0].time / time, 1, 1e-12);
  assert_near(seen.events[0].impulse / (mass * speed), 4.5, 1e-11);
  assert_close(mp_times(velocity_of(world, light), 1 / speed), V(1.4, -2.7 - 4), 1e-11);
  assert_close(mp_times(velocity_of(world, heavy), 1 / speed), V(1.2, 0.9 - 4), 1e-11);
  assert_close(mp_times(location_of(world, heavy), 1 / length), V(1.2, 0.9 - 4), 1e-11);
  mp_world_destroy(world);
}

STEP_TEST(a_glancing_impact_takes_the_lower_restitution_in_any_units) {
  const double units[] = {1, 1e-9, 1e9};
  for (int i = 0; i < 27; i++) glance(dt, units[i % 3], units[i / 3 % 3], units[i / 9]);
}

// Ball 0 is a diameter away from five that touch. The radius is no round number in binary.
static void strike_cradle(mp_world *world, mp_vector along, uint64_t seed, double dt) {
  uint32_t order[6];
  mp_id balls[6];
  shuffle(&seed, order, 6);
  for (int i = 0; i < 6; i++) {
    mp_vector location = mp_along(V(0, 0.1), along, order[i] ? 0.2 * order[i] : -0.2);
    balls[order[i]] = DISC(world, location, ZERO, .radius = 0.1);
  }
  if (seed >> 63) advance(world, 3, dt);
  set_vector(world, balls[0], "velocity", mp_times(along, 0.7));
  advance(world, 1, dt);
  for (int i = 0; i < 6; i++) {
    assert_near(mp_dot(velocity_of(world, balls[i]), along), i == 5 ? 0.7 : 0, 1e-10);
    assert_near(mp_dot(mp_minus(location_of(world, balls[i]), V(0, 0.1)), along),
                i == 5 ? 1.5 : 0.2 * i, 1e-10);
  }
  // In a slanted row, rounding leaves tiny speeds that make further impacts.
  if (along.y == 0) assert_int_equal(mp_hit_count(world), 5);
  mp_world_destroy(world);
}

STEP_TEST(only_the_last_ball_of_a_cradle_leaves) {
  for (int seed = 0; seed < 30; seed++) strike_cradle(world_with(ZERO), heading(seed), seed, dt);
}

STEP_TEST(so_it_does_on_a_floor) {
  for (int seed = 0; seed < 20; seed++) {
    mp_world *world = world_with(V(0, -10));
    SEGMENT(world, V(-5, 0), V(5, 0));
    strike_cradle(world, V(seed % 2 ? 1 : -1, 0), seed, dt);
  }
}

STEP_TEST(a_wall_and_two_balls_count_the_digits_of_pi) {
  const int digits[] = {3, 31, 314, 3141, 31415, 314159};
  for (size_t power = 0; power < COUNT(digits); power++) {
    mp_world *world = world_with(ZERO);
    SEGMENT(world, V(0, -1), V(0, 1));
    DISC(world, V(2, 0), ZERO);
    DISC(world, V(4, 0), V(-1, 0), .mass = pow(100, (double)power));
    double energy = mp_kinetic_energy(world);
    advance(world, 20, dt);
    assert_int_equal(mp_hit_count(world), digits[power]);
    assert_near(mp_kinetic_energy(world) / energy, 1, 1e-10);
    mp_world_destroy(world);
  }
}

STEP_TEST(small_fast_balls_always_bounce) {
  uint64_t seed = 1;
  for (int trial = 0; trial < 200; trial++) {
    double distance = uniform(&seed, 0.2, 10), aside = uniform(&seed, -0.99, 0.99);
    mp_world *world = world_with(ZERO);
    mp_id left = DISC(world, V(-distance, 0.1 * aside), V(100, 0), .radius = 0.05);
    DISC(world, V(distance, 0), V(-100, 0), .radius = 0.05);
    advance(world, 0.2, dt);
    assert_int_equal(mp_hit_count(world), 1);
    mp_vector normal = {-sqrt(1 - aside * aside), aside};
    assert_close(velocity_of(world, left), mirrored(V(100, 0), normal), 1e-7);
    assert_close(mp_momentum(world), ZERO, 1e-12);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_near_miss_is_no_impact) {
  mp_world *world = world_with(ZERO);
  mp_id ball = DISC(world, V(-3, 1 + 1e-9), V(2, 0));
  DISC(world, ZERO, ZERO);
  SEGMENT(world, V(2, 0.5), V(2, -3));
  advance(world, 4, dt);
  assert_int_equal(mp_hit_count(world), 0);
  assert_close(velocity_of(world, ball), V(2, 0), 0);
  mp_world_destroy(world);
}

// The rims slip at 3. An impulse of 0.5 across stops that; friction gives at most its own value.
STEP_TEST(friction_hands_spin_on) {
  const double frictions[] = {0, 0.2, 1};
  for (size_t i = 0; i < COUNT(frictions); i++) {
    mp_world *world = world_with(ZERO);
    mp_id cue = DISC(world, V(-2, 0), V(1, 0), .spin = 6);
    mp_id struck = DISC(world, ZERO, ZERO, .friction = frictions[i]);
    advance(world, 2.5, dt);
    double across = fmin(frictions[i], 0.5);
    assert_close(velocity_of(world, cue), V(0, -across), 1e-12);
    assert_close(velocity_of(world, struck), V(1, across), 1e-12);
    assert_near(body_of(world, cue).spin, 6 - 4 * across, 1e-12);
    assert_near(body_of(world, struck).spin, -4 * across, 1e-12);
    assert_near(body_of(world, struck).angle, -4 * across * 1.5, 1e-11);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_fixed_body_strikes_and_nothing_turns_it) {
  mp_world *world = room_with(ZERO, MP_BOUNCE, V(20, 20));
  mp_id bat = DISC(world, V(10, 5), V(0, -1), .fixed = true, .mass = 1e-3);
  mp_id post = DISC(world, V(10, 1), ZERO, .fixed = true);
  SEGMENT(world, V(9, 3), V(11, 3));
  mp_id ram = DISC(world, V(1, 15), V(1, 0), .fixed = true, .mass = 1e-3);
  mp_id ball = DISC(world, V(3, 15), ZERO, .mass = 50);
  advance(world, 7, dt);
  assert_close(location_of(world, bat), V(10, -2), 1e-11);
  assert_close(location_of(world, post), V(10, 1), 0);
  assert_close(location_of(world, ram), V(8, 15), 1e-11);
  assert_close(location_of(world, ball), V(15, 15), 1e-11);
  assert_int_equal(mp_hit_count(world), 1);
  mp_world_destroy(world);
}

STEP_TEST(a_held_body_strikes_as_a_fixed_one) {
  mp_world *world = world_with(ZERO);
  mp_id hand = DISC(world, ZERO, ZERO), ball = DISC(world, V(2.03, 0), ZERO, .mass = 1000);
  while (mp_time(world) < 2) {
    assert_ok(world, mp_hold(world, hand, V(mp_time(world) + dt, 0)));
    run(world, dt, 1);
    assert_close(location_of(world, hand), V(mp_time(world), 0), 1e-12);
  }
  assert_close(velocity_of(world, ball), V(2, 0), 1e-11);
  assert_close(location_of(world, ball), V(2.03 + 2 * (mp_time(world) - 1.03), 0), 1e-10);
  mp_world_destroy(world);
}

STEP_TEST(discs_meet_across_the_seam_and_its_corners) {
  const mp_vector places[] = {{0, 5}, {5, 0}, {0, 0}, {0.2, -0.3}, {-0.6, 0.1}, {-0.4, -0.4}};
  for (size_t i = 0; i < 16 * COUNT(places); i++) {
    mp_vector place = places[i / 16], along = heading((double)i * M_PI / 8);
    mp_world *world = room_with(ZERO, MP_WRAP, V(10, 12));
    mp_id first = watched(world, DISC(world, mp_along(place, along, -2.5), mp_times(along, 2)));
    mp_id second = DISC(world, mp_along(place, along, 1.5), mp_times(along, -1));
    journal seen = advance(world, 2, dt);
    assert_int_equal(seen.count, 1);
    assert_near(seen.events[0].time, 1, 1e-12);
    assert_close(mp_offset(world, place, seen.events[0].location), ZERO, 1e-11);
    assert_close(mp_offset(world, place, location_of(world, first)), mp_times(along, -1.5), 1e-10);
    assert_close(mp_offset(world, place, location_of(world, second)), mp_times(along, 2.5), 1e-10);
    mp_world_destroy(world);
  }
}

// In the narrow ring each disc is near the other on both sides at once.
STEP_TEST(two_discs_in_a_ring_meet_on_every_lap) {
  const double widths[] = {2.1, 3, 40};
  for (size_t i = 0; i < COUNT(widths); i++) {
    double room = widths[i] - 2;
    mp_world *world = room_with(ZERO, MP_WRAP, V(widths[i], 4));
    mp_id first = DISC(world, V(0.25, 2), V(room * 5, 0));
    DISC(world, V(0.25 + widths[i] / 2, 2), ZERO);
    advance(world, 4, dt);
    assert_int_equal(mp_hit_count(world), 20);
    mp_vector expected = {0.25 + 10 * room, 2};
    assert_close(mp_offset(world, expected, location_of(world, first)), ZERO, 1e-9);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_point_bounces_off_a_disc) {
  mp_world *world = world_with(ZERO);
  mp_id point = DISC(world, V(-5.4, -0.3), V(5, 0), .radius = 0), disc = DISC(world, ZERO, ZERO);
  advance(world, 2, dt);
  assert_close(velocity_of(world, point), V(1.8, -2.4), 1e-11);
  assert_close(location_of(world, disc), V(3.2, 2.4), 1e-11);
  mp_world_destroy(world);
}

STEP_TEST(a_change_between_steps_counts_at_once) {
  mp_world *world = world_with(ZERO);
  mp_id ball = DISC(world, ZERO, V(1, 0)), removed = DISC(world, V(2.05, 0), ZERO);
  mp_id ghost = DISC(world, V(3.05, 0), ZERO), far = DISC(world, V(50, 50), ZERO);
  advance(world, 1, dt);
  assert_ok(world, mp_remove(world, removed));
  set(world, ghost, "solid", (mp_value){.boolean = false});
  set_vector(world, far, "location", V(8, 0));
  advance(world, 3, dt);
  assert_int_equal(mp_hit_count(world), 0);
  set(world, far, "radius", (mp_value){.number = 3});
  advance(world, 1, dt);
  assert_close(location_of(world, ball), V(4.5, 0), 1e-11);
  assert_close(location_of(world, far), V(8.5, 0), 1e-11);
  mp_world_destroy(world);
}

static void assert_hit(mp_event hit, mp_id body, mp_id other, double time, double x, double side) {
  if (hit.body != body) side = -side;
  assert_int_equal(hit.kind, MP_HIT);
  assert_true(hit.body == body
                  ? hit.other == other
                  : hit.body == other && hit.other == body && mp_kind_of(other) == MP_BODY);
  assert_near(hit.time, time, 1e-11);
  assert_close(hit.location, V(x, 5), 1e-11);
  assert_close(hit.normal, V(side, 0), 1e-12);
}

STEP_TEST(a_hit_is_listed_once_if_either_side_is_watched) {
  for (int watching = 0; watching < 8; watching++) {
    mp_world *world = room_with(ZERO, MP_BOUNCE, V(10, 10));
    run(world, 3, 1);
    mp_id left = DISC(world, V(3, 5), V(2, 0), .mass = 2);
    mp_id right = DISC(world, V(7, 5), V(-1, 0), .mass = 2);
    mp_id wall = SEGMENT(world, V(2, 4), V(2, 6));
    const mp_id members[] = {left, right, wall};
    for (int i = 0; i < 3; i++) assert_ok(world, mp_watch(world, members[i], watching >> i & 1));
    journal seen = advance(world, 4, dt);
    const mp_event *next = seen.events;
    if (watching & 3) {
      assert_near(next->impulse, 6, 1e-12);
      assert_hit(*next++, left, right, 4, 5.5, -1);
    }
    if (watching & 2) {
      assert_near(next->impulse, 8, 1e-12);
      assert_hit(*next++, right, 0, 5.75, 10, -1);
    }
    if (watching & 5) {
      assert_near(next->impulse, 4, 1e-12);
      assert_hit(*next++, left, wall, 6.5, 2, 1);
    }
    assert_int_equal(seen.count, next - seen.events);
    assert_int_equal(mp_hit_count(world), 3);
    mp_world_destroy(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      AT_ANY_STEP(two_balls_swap_velocities),
      AT_ANY_STEP(a_glancing_impact_takes_the_lower_restitution_in_any_units),
      AT_ANY_STEP(only_the_last_ball_of_a_cradle_leaves),
      AT_SHORT_STEPS(so_it_does_on_a_floor),
      AT_ANY_STEP(a_wall_and_two_balls_count_the_digits_of_pi),
      AT_ANY_STEP(small_fast_balls_always_bounce),
      AT_ANY_STEP(a_near_miss_is_no_impact),
      AT_ANY_STEP(friction_hands_spin_on),
      AT_ANY_STEP(a_fixed_body_strikes_and_nothing_turns_it),
      AT_ANY_STEP(a_held_body_strikes_as_a_fixed_one),
      AT_ANY_STEP(discs_meet_across_the_seam_and_its_corners),
      AT_ANY_STEP(two_discs_in_a_ring_meet_on_every_lap),
      AT_ANY_STEP(a_point_bounces_off_a_disc),
      AT_ANY_STEP(a_change_between_steps_counts_at_once),
      AT_ANY_STEP(a_hit_is_listed_once_if_either_side_is_watched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
