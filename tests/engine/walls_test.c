// Impacts on walls and bouncing edges against closed forms.
#include "discs.h"

STEP_TEST(fifty_diameters_a_step_never_pass_a_thin_wall) {
  uint64_t seed = 1;
  for (int trial = 0; trial < 200; trial++) {
    mp_vector normal = heading(trial), side = mp_perpendicular(normal);
    mp_vector way = mp_times(heading(trial + uniform(&seed, -1, 1)), -1);
    mp_vector touch = mp_times(normal, 0.05);
    double distance = uniform(&seed, 0.01, 10);
    mp_world *world = world_with(ZERO);
    SEGMENT(world, mp_times(side, trial % 2 ? 1 : -1), mp_times(side, trial % 2 ? -1 : 1));
    mp_id ball =
        DISC(world, mp_along(touch, way, -distance), mp_times(way, 5 / dt), .radius = 0.05);
    run(world, 3 * dt, 3);
    assert_int_equal(mp_hit_count(world), 1);
    assert_close(location_of(world, ball), mp_along(touch, mirrored(way, normal), 15 - distance),
                 1e-11);
    mp_world_destroy(world);
  }
}

// The wall ends at the origin and leads away from the point of contact, or has no length at all.
STEP_TEST(nor_its_end) {
  uint64_t seed = 2;
  for (int trial = 0; trial < 200; trial++) {
    double angle = uniform(&seed, -1.5, 1.5), distance = uniform(&seed, 0.1, 10);
    mp_vector normal = heading(angle),
              far = mp_times(heading(angle + uniform(&seed, -1.5, 1.5)), trial % 5 ? -3 : 0);
    mp_world *world = world_with(ZERO);
    SEGMENT(world, trial % 2 ? far : ZERO, trial % 2 ? ZERO : far);
    mp_id ball = DISC(world, mp_along(V(distance, 0), normal, 0.05), V(-5 / dt, 0), .radius = 0.05);
    run(world, 3 * dt, 3);
    assert_int_equal(mp_hit_count(world), 1);
    assert_close(mp_times(velocity_of(world, ball), dt / 5), mirrored(V(-1, 0), normal), 1e-9);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_falling_ball_meets_a_walls_end_or_a_fixed_disc_on_time) {
  for (int is_wall = 0; is_wall < 2; is_wall++) {
    mp_world *world = world_with(V(0, -10));
    if (is_wall) SEGMENT(world, V(-3, 0), ZERO);
    if (!is_wall) DISC(world, V(-0.6, -0.8), ZERO, .radius = 1, .fixed = true);
    mp_id ball = watched(world, DISC(world, V(0.3, 5.4), ZERO));
    journal seen = advance(world, 1.5, dt);
    assert_int_equal(seen.count, 1);
    assert_near(seen.events[0].time, 1, 1e-11);
    assert_close(velocity_of(world, ball), V(9.6, 2.8 - 5), 1e-9);
    mp_world_destroy(world);
  }
}

STEP_TEST(an_elastic_ball_mirrors_off_however_slow_and_shallow) {
  const double approaches[] = {1, 1e-3, 1e-6, 1e-9}, glides[] = {0, 1, 1000};
  for (int i = 0; i < 24; i++) {
    double approach = approaches[i % 4], glide = glides[i / 4 % 3];
    mp_world *world = room_with(ZERO, i < 12 ? MP_BOUNCE : MP_OPEN, V(5000, 10));
    if (i >= 12) SEGMENT(world, ZERO, V(5000, 0));
    mp_id ball = DISC(world, V(1, 0.5 + approach * 0.77), V(glide, -approach));
    advance(world, 2, dt);
    assert_int_equal(mp_hit_count(world), 1);
    assert_near(velocity_of(world, ball).x, glide, 1e-12 * glide);
    assert_near(velocity_of(world, ball).y / approach, 1, 1e-12);
    assert_near(location_of(world, ball).y, 0.5 + approach * 1.23, 1e-12);
    mp_world_destroy(world);
  }
}

STEP_TEST(an_elastic_ball_returns_to_its_height_in_any_units) {
  const double units[] = {1, 1e-9, 1e9};
  for (int i = 0; i < 9; i++) {
    double length = units[i % 3], time = units[i / 3];
    mp_world *world = world_with(V(0, -10 * length / time / time));
    SEGMENT(world, V(-length, 0), V(length, 0));
    mp_id ball = DISC(world, V(0, 5.5 * length), ZERO, .radius = 0.5 * length);
    advance(world, 20 * time, dt * time);
    assert_int_equal(mp_hit_count(world), 10);
    assert_near(location_of(world, ball).y / length, 5.5, 1e-10);
    assert_near(velocity_of(world, ball).y * time / length, 0, 1e-9);
    mp_world_destroy(world);
  }
}

// The impulse along the normal is 6. One of 1 across it makes the ball roll.
STEP_TEST(the_lower_restitution_and_the_higher_friction_count) {
  const double frictions[] = {0, 0.1, 2};
  for (int i = 0; i < 6; i++) {
    double friction = frictions[i / 2], across = fmin(6 * friction, 1);
    mp_world *world = world_with(ZERO);
    SEGMENT(world, V(-9, 0), V(9, 0), .restitution = i % 2 ? 0.5 : 0.8,
            .friction = i % 2 ? friction / 2 : friction);
    mp_id ball = DISC(world, V(-3, 4.5), V(3, -4), .restitution = i % 2 ? 0.8 : 0.5,
                      .friction = i % 2 ? friction : friction / 2);
    advance(world, 1.5, dt);
    assert_close(velocity_of(world, ball), V(3 - across, 2), 1e-12);
    assert_close(location_of(world, ball), V((3 - across) / 2, 1.5), 1e-11);
    assert_near(body_of(world, ball).spin, -4 * across, 1e-12);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_moving_wall_does_work) {
  const double speeds[] = {1e-3, 1, 3000};
  for (size_t i = 0; i < COUNT(speeds); i++) {
    double speed = speeds[i], reach = speed * 0.77;
    mp_world *world = world_with(ZERO);
    mp_id wall = SEGMENT(world, V(0, -5), ZERO, .velocity = V(speed, 0));
    mp_id faced = DISC(world, V(reach + 0.5, -3), ZERO, .mass = 7);
    mp_id clipped = DISC(world, V(reach + 0.4, 0.3), ZERO);
    mp_id behind = DISC(world, V(-0.5, -1), ZERO);
    advance(world, 2, dt);
    assert_int_equal(mp_hit_count(world), 2);
    assert_close(location_of(world, faced), V(reach + 0.5 + 2 * speed * 1.23, -3), 1e-9);
    assert_close(mp_times(velocity_of(world, clipped), 1 / speed), V(1.28, 0.96), 1e-7);
    assert_close(location_of(world, behind), V(-0.5, -1), 1e-12);
    mp_points corners;
    assert_ok(world, mp_wall_corners(world, wall, &corners));
    assert_close(corners.items[1], V(2 * speed, 0), 1e-12 * speed);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_wall_that_slides_drags_a_ball_along) {
  mp_world *world = world_with(ZERO);
  SEGMENT(world, V(-9, 0), V(9, 0), .velocity = V(3, 0), .friction = 1);
  mp_id ball = DISC(world, V(0, 4.5), V(0, -4));
  advance(world, 2, dt);
  assert_close(velocity_of(world, ball), V(1, 4), 1e-12);
  assert_near(body_of(world, ball).spin, 4, 1e-12);
  mp_world_destroy(world);
}

typedef enum fence { EDGES, BOX, MOVING_BOX, LOOP, FENCES } fence;

static void rattle(fence kind, double radius, bool solid, mp_vector velocity, double dt) {
  const mp_vector loop[] = {{0, 0}, {2, 0}, {4, 0}, {4, 4}, {4, 4}, {0, 4}, {0, 0}};
  mp_vector drift = kind == MOVING_BOX ? V(3, -2) : ZERO;
  mp_world *world = room_with(ZERO, kind == EDGES ? MP_BOUNCE : MP_OPEN, V(4, 4));
  if (kind == LOOP) CHAIN(world, loop);
  if (kind == BOX || kind == MOVING_BOX) {
    WALL(world, .location = V(2, 2), .size = V(4, 4), .velocity = drift);
  }
  mp_id ball = DISC(world, V(2, 2), mp_plus(velocity, drift), .radius = radius, .solid = solid);
  advance(world, 3, dt);
  mp_vector free = mp_along(V(2, 2), velocity, 3);
  mp_vector expected = {folded(free.x, radius, 4 - radius), folded(free.y, radius, 4 - radius)};
  assert_close(location_of(world, ball), mp_along(expected, drift, 3), 1e-9);
  mp_world_destroy(world);
}

// Some go straight into a corner, or onto the joint in the loop's lower side.
STEP_TEST(discs_points_and_ghosts_rattle_in_a_square) {
  const mp_vector velocities[] = {{7.3, -4.1}, {5.1, 5.1}, {0, -3.7}, {-411, 97}};
  for (fence kind = 0; kind < FENCES; kind++) {
    for (int i = 0; i < 16; i++) rattle(kind, i & 1 ? 0 : 0.5, i & 2, velocities[i / 4], dt);
  }
}

STEP_TEST(a_joint_is_struck_once) {
  const mp_vector flat[] = {{-2, 0}, {0, 0}, {2, 0}}, peak[] = {{-2, -2}, {0, 0}, {2, -2}};
  for (int shape = 0; shape < 3; shape++) {
    mp_world *world = world_with(ZERO);
    if (shape == 0) CHAIN(world, flat);
    if (shape == 1) CHAIN(world, peak);
    if (shape == 2) SEGMENT(world, flat[0], ZERO), SEGMENT(world, ZERO, flat[2]);
    mp_id ball = DISC(world, V(0, 2.5), V(0, -2), .restitution = 0.5);
    advance(world, 2, dt);
    assert_int_equal(mp_hit_count(world), 1);
    assert_close(location_of(world, ball), V(0, 1.5), 1e-10);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_right_angle_sends_a_ball_back_and_a_box_has_an_outside) {
  const mp_vector notch[] = {{-9, 9}, {0, 0}, {9, 9}};
  mp_world *world = world_with(ZERO);
  CHAIN(world, notch);
  WALL(world, .location = V(30, 0), .size = V(4, 2));
  mp_id returned = DISC(world, V(1, 6), V(0.3, -4)), outside = DISC(world, V(29, 3.5), V(1, -2));
  advance(world, 3, dt);
  assert_int_equal(mp_hit_count(world), 3);
  assert_close(velocity_of(world, returned), V(-0.3, 4), 1e-12);
  assert_close(location_of(world, outside), V(32, 5.5), 1e-11);
  mp_world_destroy(world);
}

STEP_TEST(a_ghost_passes_bodies_and_is_heard_by_a_wall) {
  mp_world *world = world_with(ZERO);
  mp_id ghost = DISC(world, ZERO, V(1, 0), .solid = false);
  DISC(world, V(2, 0), ZERO);
  DISC(world, V(4, 0), ZERO, .solid = false);
  DISC(world, V(3, 0.6), ZERO, .fixed = true);
  mp_id wall = watched(world, SEGMENT(world, V(5, -1), V(5, 1)));
  journal seen = advance(world, 9, dt);
  assert_int_equal(seen.count, 1);
  assert_true(seen.events[0].body == ghost && seen.events[0].other == wall);
  assert_close(location_of(world, ghost), ZERO, 1e-11);
  assert_near(mp_kinetic_energy(world), 0.5, 1e-12);
  mp_world_destroy(world);
}

STEP_TEST(a_wall_is_met_beyond_the_seam) {
  mp_world *world = room_with(ZERO, MP_WRAP, V(10, 10));
  SEGMENT(world, V(3, 1), V(3, 9));
  mp_id ball = DISC(world, V(8, 5), V(11, 0));
  advance(world, 5, dt);
  assert_int_equal(mp_hit_count(world), 6);
  assert_close(mp_offset(world, V(folded(63, 3.5, 12.5), 5), location_of(world, ball)), ZERO,
               1e-10);
  mp_world_destroy(world);
}

STEP_TEST(a_wall_counts_as_soon_as_it_is_made_moved_or_removed) {
  mp_world *world = world_with(ZERO);
  mp_id ball = DISC(world, ZERO, V(1, 0)), removed = SEGMENT(world, V(1.51, -1), V(1.51, 1));
  mp_id moved = SEGMENT(world, V(90, -1), V(90, 1));
  advance(world, 1, dt);
  assert_ok(world, mp_remove(world, removed));
  advance(world, 1, dt);
  set_vector(world, moved, "location", V(2.51, 0));
  advance(world, 1, dt);
  assert_near(location_of(world, ball).x, 1.02, 1e-11);
  SEGMENT(world, V(0.51, -1), V(0.51, 1));
  advance(world, 0.5, dt);
  assert_near(location_of(world, ball).x, 1.5, 1e-11);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      AT_EACH_STEP(fifty_diameters_a_step_never_pass_a_thin_wall),
      AT_EACH_STEP(nor_its_end),
      AT_EACH_STEP(a_falling_ball_meets_a_walls_end_or_a_fixed_disc_on_time),
      AT_ANY_STEP(an_elastic_ball_mirrors_off_however_slow_and_shallow),
      AT_EACH_STEP(an_elastic_ball_returns_to_its_height_in_any_units),
      AT_ANY_STEP(the_lower_restitution_and_the_higher_friction_count),
      AT_ANY_STEP(a_moving_wall_does_work),
      AT_ANY_STEP(a_wall_that_slides_drags_a_ball_along),
      AT_ANY_STEP(discs_points_and_ghosts_rattle_in_a_square),
      AT_ANY_STEP(a_joint_is_struck_once),
      AT_ANY_STEP(a_right_angle_sends_a_ball_back_and_a_box_has_an_outside),
      AT_ANY_STEP(a_ghost_passes_bodies_and_is_heard_by_a_wall),
      AT_ANY_STEP(a_wall_is_met_beyond_the_seam),
      AT_ANY_STEP(a_wall_counts_as_soon_as_it_is_made_moved_or_removed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
