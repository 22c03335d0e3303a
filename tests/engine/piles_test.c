// Piles come to rest, and answer whatever disturbs them afterwards.
#include "discs.h"

// The benchmark's pile, narrower but nearly as deep.
static void settle(double gravity, double heaviest, double overlap, double dt) {
  mp_world *world = room_with(V(0, -gravity), MP_BOUNCE, V(23, 200));
  add_pile(world, 20, 50, heaviest);
  advance(world, 15, dt);
  assert_near(rms_speed(world), 0, 1e-3);
  assert_near(worst_overlap(world), 0, overlap);
  assert_near(worst_escape(world), 0, overlap);
  uint64_t hits = mp_hit_count(world);
  snapshot settled = snapshot_of(world);
  advance(world, 1, dt);
  assert_near(farthest_move(world, settled), 0, 0.01);
  assert_int_equal(mp_hit_count(world), hits);
  free(settled.bodies);
  mp_world_destroy(world);
}

STEP_TEST(the_benchmarks_pile_comes_to_rest) {
  settle(10, 1, 0.1, dt);
}

STEP_TEST(so_it_does_with_masses_from_1_to_100) {
  settle(10, 100, 0.25, dt);
}

TEST(and_under_tenfold_gravity) {
  settle(100, 1, 0.1, 1.0 / 60);
}

STEP_TEST(a_light_disc_bears_one_a_thousand_times_its_mass) {
  mp_world *world = room_with(V(0, -10), MP_BOUNCE, V(10, 10));
  DISC(world, V(5, 0.5), ZERO, .restitution = 0.2);
  DISC(world, V(5, 2), ZERO, .restitution = 0.2, .mass = 1000);
  advance(world, 5, dt);
  assert_near(rms_speed(world), 0, 1e-3);
  assert_near(fmax(worst_overlap(world), worst_escape(world)), 0, 0.25);
  mp_world_destroy(world);
}

TEST(a_pile_rests_in_any_units) {
  const double units[] = {1e-9, 1e9};
  for (int i = 0; i < 8; i++) {
    double length = units[i & 1], time = units[i >> 1 & 1], mass = units[i >> 2];
    mp_world *model = world_with(ZERO);
    mp_world *world =
        room_with(V(0, -10 * length / time / time), MP_BOUNCE, mp_times(V(10, 20), length));
    add_pile(model, 8, 8, 1);
    EACH_BODY (model, id) {
      mp_body body = body_of(model, id);
      body.location = mp_times(body.location, length), body.radius *= length, body.mass *= mass;
      add_body(world, body);
    }
    run(world, 15 * time, 900);
    assert_near(rms_speed(world) * time / length, 0, 1e-3);
    assert_near(fmax(worst_overlap(world), worst_escape(world)), 0, 0.1);
    mp_world_destroy(world), mp_world_destroy(model);
  }
}

static const double frame = 1.0 / 60;

typedef struct heap {
  mp_world *world;
  mp_id cup, top;
  double height; // the mean, when settled
} heap;

static double mean_height(mp_world *world) {
  double sum = 0;
  EACH_BODY (world, id) sum += location_of(world, id).y;
  return sum / (double)mp_count(world, MP_BODY);
}

// The bounds are the cup's, for worst_escape; they hold nothing in.
static heap settled_heap(void) {
  const mp_vector cup[] = {{0, 60}, {0, 0}, {10, 0}, {10, 60}};
  heap pile = {room_with(V(0, -10), MP_OPEN, V(10, 60))};
  pile.cup = CHAIN(pile.world, cup);
  add_pile(pile.world, 8, 8, 1);
  advance(pile.world, 20, frame);
  assert_near(rms_speed(pile.world), 0, 1e-3);
  EACH_BODY (pile.world, id) {
    if (!pile.top || location_of(pile.world, id).y > location_of(pile.world, pile.top).y) {
      pile.top = id;
    }
  }
  pile.height = mean_height(pile.world);
  return pile;
}

static void rises(heap pile, double duration, double rise, double tolerance) {
  advance(pile.world, duration, frame);
  assert_near(mean_height(pile.world) - pile.height, rise, tolerance);
  mp_world_destroy(pile.world);
}

static void settles_again(heap pile) {
  advance(pile.world, 20, frame);
  assert_near(rms_speed(pile.world), 0, 1e-3);
  assert_near(fmax(worst_overlap(pile.world), worst_escape(pile.world)), 0, 0.1);
  mp_world_destroy(pile.world);
}

TEST(a_pile_falls_when_its_wall_is_removed) {
  heap pile = settled_heap();
  assert_ok(pile.world, mp_remove(pile.world, pile.cup));
  rises(pile, 1, -5, 0.01);
}

TEST(a_pile_follows_a_wall_that_is_put_lower) {
  heap pile = settled_heap();
  set_vector(pile.world, pile.cup, "location", V(5, 27));
  rises(pile, 4, -3, 0.25);
}

TEST(a_pile_rides_a_wall_that_starts_to_move) {
  for (int way = -1; way <= 1; way += 2) {
    heap pile = settled_heap();
    set_vector(pile.world, pile.cup, "velocity", V(0, 0.5 * way));
    rises(pile, 6, 3 * way, 0.1);
  }
}

TEST(a_pile_follows_a_change_of_gravity) {
  heap pile = settled_heap();
  set_vector(pile.world, MP_SETTINGS, "gravity", V(0, 10));
  rises(pile, 1, 5, 0.5);
}

// The lift is 20 against a weight of 10, and the terminal speed 10.
TEST(a_pile_is_blown_away_by_a_new_zone) {
  heap pile = settled_heap();
  add_zone(pile.world, (mp_zone){.damping = 1, .flow = V(0, 20)});
  rises(pile, 1, 10 * exp(-1), 0.5);
}

TEST(a_force_an_impulse_or_a_velocity_lifts_a_disc_off_a_pile) {
  for (int way = 0; way < 3; way++) {
    heap pile = settled_heap();
    double before = location_of(pile.world, pile.top).y;
    if (way == 1) assert_ok(pile.world, mp_apply_impulse(pile.world, pile.top, V(0, 10)));
    if (way == 2) set_vector(pile.world, pile.top, "velocity", V(0, 10));
    for (int step = 0; step < 60; step++) {
      if (way == 0) assert_ok(pile.world, mp_apply_force(pile.world, pile.top, V(0, 20)));
      run(pile.world, frame, 1);
    }
    assert_near(location_of(pile.world, pile.top).y - before, 5, 0.2);
    settles_again(pile);
  }
}

TEST(a_thrown_ball_stirs_a_pile) {
  heap pile = settled_heap();
  mp_id ball = DISC(pile.world, V(4.3, 15), V(3, -60), .mass = 10, .restitution = 0.2);
  watched(pile.world, ball);
  snapshot before = snapshot_of(pile.world);
  before.count--;
  assert_true(advance(pile.world, 1, frame).count > 0);
  assert_near(worst_escape(pile.world), 0, 0.25);
  assert_ok(pile.world, mp_remove(pile.world, ball));
  assert_true(farthest_move(pile.world, before) > 0.25);
  free(before.bodies);
  settles_again(pile);
}

TEST(a_pile_makes_room_for_a_disc_teleported_into_it) {
  heap pile = settled_heap();
  set_vector(pile.world, pile.top, "location", V(5, 2));
  assert_true(worst_overlap(pile.world) > 0.5);
  settles_again(pile);
}

TEST(a_held_disc_ploughs_through_a_pile) {
  heap pile = settled_heap();
  mp_vector start = location_of(pile.world, pile.top), way = mp_minus(V(5, 2), start);
  for (int step = 1; step <= 120; step++) {
    assert_ok(pile.world, mp_hold(pile.world, pile.top, mp_along(start, way, step / 120.0)));
    run(pile.world, frame, 1);
  }
  assert_close(location_of(pile.world, pile.top), V(5, 2), 1e-12);
  assert_ok(pile.world, mp_hold(pile.world, 0, ZERO));
  settles_again(pile);
}

typedef enum loss { REMOVED, TELEPORTED, GHOSTED, SHRUNK, FLOOR_LOWERED, LOSSES } loss;

static void take_support(mp_world *world, mp_id support, loss how) {
  if (how == REMOVED) assert_ok(world, mp_remove(world, support));
  if (how == TELEPORTED) set_vector(world, support, "location", V(15, 1));
  if (how == GHOSTED) set(world, support, "solid", (mp_value){.boolean = false});
  if (how == SHRUNK) set(world, support, "radius", (mp_value){.number = 0.5});
  if (how == FLOOR_LOWERED)
    set(world, MP_SETTINGS, "bounds", (mp_value){.box = {{0, -1}, {20, 20}}});
}

TEST(a_column_drops_when_it_loses_its_support) {
  const double drops[2][LOSSES] = {{2, 2, 2, 1, 1}, {2, 2, 2, 0.5, 0}};
  for (int i = 0; i < 2 * LOSSES; i++) {
    bool fixed = i >= LOSSES;
    mp_world *world = room_with(V(0, -10), MP_BOUNCE, V(20, 20));
    mp_id support = DISC(world, V(5, 1), ZERO, .radius = 1, .restitution = 0.2, .fixed = fixed);
    mp_id top = 0;
    for (int row = 0; row < 4; row++) top = DISC(world, V(5, 2.5 + row), ZERO, .restitution = 0.2);
    advance(world, 10, frame);
    take_support(world, support, i % LOSSES);
    advance(world, 3, frame);
    assert_close(location_of(world, top), V(5, 5.5 - drops[fixed][i % LOSSES]), 0.025);
    mp_world_destroy(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      AT_SHORT_STEPS(the_benchmarks_pile_comes_to_rest),
      AT_SHORT_STEPS(so_it_does_with_masses_from_1_to_100),
      cmocka_unit_test(and_under_tenfold_gravity),
      AT_SHORT_STEPS(a_light_disc_bears_one_a_thousand_times_its_mass),
      cmocka_unit_test(a_pile_rests_in_any_units),
      cmocka_unit_test(a_pile_falls_when_its_wall_is_removed),
      cmocka_unit_test(a_pile_follows_a_wall_that_is_put_lower),
      cmocka_unit_test(a_pile_rides_a_wall_that_starts_to_move),
      cmocka_unit_test(a_pile_follows_a_change_of_gravity),
      cmocka_unit_test(a_pile_is_blown_away_by_a_new_zone),
      cmocka_unit_test(a_force_an_impulse_or_a_velocity_lifts_a_disc_off_a_pile),
      cmocka_unit_test(a_thrown_ball_stirs_a_pile),
      cmocka_unit_test(a_pile_makes_room_for_a_disc_teleported_into_it),
      cmocka_unit_test(a_held_disc_ploughs_through_a_pile),
      cmocka_unit_test(a_column_drops_when_it_loses_its_support),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
