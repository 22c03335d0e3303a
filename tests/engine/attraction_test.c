// Attraction against Kepler's laws, and its tree against direct sums.
#include "scramble.h"
#include "worlds.h"

#include <stdlib.h>

static void attract(mp_world *world, double attraction, double softening) {
  set(world, MP_SETTINGS, "attraction", (mp_value){.number = attraction});
  set(world, MP_SETTINGS, "softening", (mp_value){.number = softening});
}

static mp_world *attracting(double attraction, double softening) {
  mp_world *world = mp_world_create(NULL);
  attract(world, attraction, softening);
  return world;
}

static mp_id add_sun(mp_world *world, double mass) {
  mp_id sun = add_particle(world, V(0, 0), V(0, 0), mass);
  set(world, sun, "fixed", (mp_value){.boolean = true});
  return sun;
}

TEST(the_pull_follows_the_softened_law_and_adds_to_other_forces) {
  mp_world *world = attracting(2, 12);
  mp_id a = add_particle(world, V(1, 1), V(0, 0), 3), b = add_particle(world, V(4, 5), V(0, 0), 7);
  assert_ok(world, mp_apply_force(world, a, V(3, 0)));
  run(world, 0.5, 1);
  double gain = 2 * 0.5 / (13 * 13 * 13);
  assert_near(body_of(world, a).velocity.x, 0.5 + gain * 7 * 3, 1e-16);
  assert_near(body_of(world, b).velocity.y, -gain * 3 * 4, 1e-17);
  mp_world_destroy(world);
}

TEST(nothing_pulls_at_zero_distance_or_once_removed) {
  mp_world *world = attracting(1, 0);
  mp_id a = add_particle(world, V(1, 1), V(0, 0), 3);
  add_particle(world, V(1, 1), V(0, 0), 7);
  for (int i = 0; i < 20; i++) add_particle(world, V(1, 1), V(0, 0), 1);
  assert_ok(world, mp_remove(world, add_particle(world, V(2, 1), V(0, 0), 7)));
  run(world, 1, 3);
  assert_true(body_of(world, a).location.x == 1 && mp_kinetic_energy(world) == 0);
  mp_world_destroy(world);
}

TEST(the_pull_takes_the_shortest_way) {
  mp_world *world = attracting(1, 0);
  set(world, MP_SETTINGS, "edges", (mp_value){.choice = MP_WRAP});
  mp_id a = add_particle(world, V(0.125, 0.5), V(0, 0), 1);
  add_particle(world, V(5.875, 0.5), V(0, 0), 1);
  run(world, 1e-3, 1);
  assert_near(body_of(world, a).velocity.x, -16e-3, 1e-17);
  mp_world_destroy(world);
}

TEST(there_are_no_built_in_lengths) {
  for (int power = -120; power <= 120; power += 40) {
    double length = pow(10, power);
    mp_world *world = attracting(length, 0);
    add_sun(world, length);
    mp_id planet = add_particle(world, V(length, 0), V(0, 0), 1);
    run(world, 1, 1);
    assert_near(body_of(world, planet).velocity.x, -1, 1e-15);
    mp_world_destroy(world);
  }
}

TEST(bodies_at_the_ends_of_the_numbers_disturb_nothing) {
  mp_world *world = attracting(1, 0);
  add_sun(world, 4);
  mp_id planet = add_particle(world, V(2, 0), V(0, 0), 1);
  uint64_t seed = 1;
  for (int i = 0; i < 1500; i++) {
    double length = exp2(uniform(&seed, 100, 1023.9));
    add_particle(world, V(i % 2 ? length : -length, length * uniform(&seed, -1, 1)), V(0, 0), 1);
  }
  run(world, 1, 1);
  assert_near(body_of(world, planet).velocity.x, -1, 1e-15);
  assert_near(mp_kinetic_energy(world), 0.5, 1e-15);
  mp_world_destroy(world);
}

TEST(an_infinite_pull_is_an_error_that_moves_nothing) {
  mp_world *world = attracting(1e300, 0);
  mp_id a = add_particle(world, V(0, 0), V(1, 0), 1);
  add_particle(world, V(1e-9, 0), V(0, 0), 1);
  assert_int_equal(mp_step(world, 1), MP_RUNAWAY);
  assert_non_null(strstr(mp_error(world), "softening"));
  attract(world, 0, 0);
  run(world, 1, 1);
  assert_true(body_of(world, a).location.x == 1);
  mp_world_destroy(world);
}

// Two bodies with a semi-major axis of 1 and a period of 1 circle each other 100 times.
static void check_orbit(double eccentricity, int steps, double period_error, double energy_error) {
  const double constant = 4 * M_PI * M_PI, light = 0.25, heavy = 0.75, dt = 1.0 / steps;
  double speed = 2 * M_PI * sqrt((1 - eccentricity) / (1 + eccentricity));
  mp_world *world = attracting(constant, 0);
  mp_id star = add_particle(world, V(0, 0), V(0, -speed * light), heavy);
  mp_id planet = add_particle(world, V(1 + eccentricity, 0), V(0, speed * heavy), light);
  double energy = -constant * light * heavy / 2, height = 0, returned = 0;
  for (int laps = 0; laps < 100;) {
    run(world, dt, 1);
    mp_vector way = mp_minus(body_of(world, planet).location, body_of(world, star).location);
    if (height < 0 && way.y >= 0) laps++, returned = mp_time(world) - dt * way.y / (way.y - height);
    height = way.y;
    double present = mp_kinetic_energy(world) - constant * light * heavy / mp_length(way);
    assert_near(present / energy, 1, energy_error);
  }
  assert_near(returned / 100, 1, period_error);
  assert_near(mp_length(mp_momentum(world)), 0, 1e-12);
  mp_world_destroy(world);
}

TEST(orbits_keep_keplers_period_their_energy_and_their_momentum) {
  check_orbit(0, 200, 1e-3, 2e-3);
  check_orbit(0, 2000, 1e-5, 2e-5);
  check_orbit(0.6, 2000, 1e-4, 1e-2);
}

TEST(a_fixed_or_held_body_pulls_and_is_not_moved) {
  mp_world *world = attracting(1, 0);
  mp_id sun = add_sun(world, 4), planet = add_particle(world, V(1, 0), V(0, 2), 1000);
  run(world, M_PI, 10000);
  assert_true(mp_length(body_of(world, sun).location) == 0);
  assert_near(mp_length(mp_minus(body_of(world, planet).location, V(1, 0))), 0, 1e-5);
  set(world, sun, "fixed", (mp_value){.boolean = false});
  assert_ok(world, mp_hold(world, planet, V(1, 0)));
  run(world, 1e-3, 1);
  assert_near(mp_length(mp_minus(body_of(world, planet).location, V(1, 0))), 0, 1e-15);
  assert_near(body_of(world, sun).velocity.x, 1, 1e-4);
  mp_world_destroy(world);
}

TEST(a_zone_gives_the_terminal_speed_of_the_pull) {
  mp_world *world = attracting(1, 0);
  add_sun(world, 1e12);
  add_zone(world, (mp_zone){.drag_coefficient = -0.5});
  mp_id stone = add_particle(world, V(1e6, 0), V(0, 0), 2);
  run(world, 30, 300);
  assert_near(body_of(world, stone).velocity.x, -2, 2e-4);
  mp_world_destroy(world);
}

static mp_id add_rock(mp_world *world, mp_vector location, double restitution) {
  mp_body body = mp_body_defaults(world);
  body.location = location, body.radius = 0.5;
  body.restitution = restitution, body.friction = restitution < 1 ? 0.3 : 0;
  mp_id id = 0;
  assert_ok(world, mp_add_body(world, &body, &id));
  return id;
}

TEST(elastic_bodies_fall_together_and_rebound_to_where_they_were) {
  mp_world *world = attracting(1, 0);
  mp_id rock = add_rock(world, V(2, 0), 1);
  add_rock(world, V(-2, 0), 1);
  // The time of a radial fall from 4 apart to 1.
  double fall = 4 * (sqrt(3) / 4 + M_PI / 3);
  run(world, 2 * fall, 20000);
  assert_int_equal(mp_hit_count(world), 1);
  assert_near(body_of(world, rock).location.x, 2, 5e-3);
  assert_near(body_of(world, rock).velocity.x, 0, 2e-3);
  mp_world_destroy(world);
}

TEST(rubble_gathers_into_a_quiet_heap) {
  mp_world *world = attracting(1, 0);
  uint64_t seed = 1;
  mp_id rocks[100];
  for (int i = 0; i < 100; i++) {
    div_t cell = div(i, 10);
    mp_vector place = V(2 * cell.rem - 9 + uniform(&seed, -0.4, 0.4), 2 * cell.quot - 9);
    rocks[i] = add_rock(world, place, 0.2);
  }
  run(world, 40, 2400);
  assert_near(mp_length(mp_momentum(world)), 0, 1e-6);
  assert_near(mp_kinetic_energy(world), 0, 1e-3); // of the 350 that the fall set free
  for (int i = 0; i < 100; i++) {
    mp_vector place = body_of(world, rocks[i]).location;
    assert_near(mp_length(place), 0, 7.5);
    for (int j = 0; j < i; j++)
      assert_true(mp_length(mp_minus(place, body_of(world, rocks[j]).location)) > 0.95);
  }
  mp_world_destroy(world);
}

TEST(a_passing_mass_lifts_a_sleeping_pile) {
  mp_world *world = mp_world_create(NULL);
  mp_settings settings = {V(0, -10), {V(-9, 0), V(9, 99)}, MP_BOUNCE, MP_NONE, 1e-9};
  assert_ok(world, mp_set_settings(world, &settings));
  mp_id low = add_rock(world, V(0, 0.5), 0.2), moon = add_sun(world, 2e14);
  add_rock(world, V(0, 1.5), 0.2);
  set(world, moon, "location", (mp_value){.vector = V(0, 1e6)});
  for (int asleep_first = 0; asleep_first < 2; asleep_first++) {
    attract(world, asleep_first ? 0 : 1e-9, 0);
    set(world, moon, "location", (mp_value){.vector = V(0, 1e6)});
    run(world, 10, 600);
    assert_near(body_of(world, low).location.y, 0.5, 0.01);
    attract(world, 1e-9, 0);
    set(world, moon, "location", (mp_value){.vector = V(0, 100)});
    run(world, 1, 60);
    assert_true(body_of(world, low).location.y > 5);
  }
  mp_world_destroy(world);
}

// ---- Crowds

enum layout { UNIFORM, GALAXY, CLUMPS, LINE, POINTS, SCALES, WRAPPED, OPPOSITE, LAYOUTS };
enum { CROWD = 20000, SAMPLE_STRIDE = 40 };

static mp_vector place_in(enum layout layout, int index, uint64_t *seed) {
  double angle = uniform(seed, 0, 2 * M_PI), share = uniform(seed, 0, 1);
  mp_vector way = V(cos(angle), sin(angle));
  uint64_t clump = scramble(index % 23);
  mp_vector centre = V(uniform(&clump, 0, 1), uniform(&clump, 0, 1));
  switch (layout) {
  case GALAXY: return mp_times(way, -log(1 - share));
  case CLUMPS: return mp_along(centre, way, share * share * uniform(&clump, 0, 0.05));
  case LINE: return V(share, 0.5 * share);
  case POINTS: return index % 7 ? centre : V(share, angle);
  case SCALES: return mp_times(way, pow(10, 30 * share - 15));
  case OPPOSITE: return mp_along(V(0.25 + index % 2 * 0.5, 0.5), way, 0.01 * share);
  default: return V(share, angle / (2 * M_PI));
  }
}

static mp_world *crowd(mp_platform platform, enum layout layout, int count, double softening) {
  mp_world *world = mp_world_create(&platform);
  attract(world, 1, softening);
  if (layout >= WRAPPED) set(world, MP_SETTINGS, "edges", (mp_value){.choice = MP_WRAP});
  uint64_t seed = layout;
  for (int i = 0; i < count; i++) {
    mp_vector place = place_in(layout, i, &seed);
    add_particle(world, place, V(0, 0), layout == GALAXY && !i ? count : uniform(&seed, 0.1, 2));
  }
  return world;
}

// The direct sum, and in `size` that of the pulls' magnitudes.
static mp_vector true_pull(const mp_world *world, const mp_body *bodies, int count, int index,
                           double *size) {
  double softening = mp_get_settings(world).softening;
  mp_vector sum = V(0, 0);
  for (int i = 0; i < count; i++) {
    mp_vector way = mp_offset(world, bodies[index].location, bodies[i].location);
    double squared = mp_dot(way, way) + softening * softening;
    if (squared == 0) continue;
    mp_vector pull = mp_times(way, bodies[i].mass / (squared * sqrt(squared)));
    sum = mp_plus(sum, pull), *size += mp_length(pull);
  }
  return sum;
}

static int compare_numbers(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The errors as a share of each body's net pull, and the worst as a share of its pulls' sizes.
typedef struct errors {
  double median, percentile_99, worst;
} errors;

static errors measure(enum layout layout, int count, double softening) {
  static mp_body bodies[CROWD];
  double shares[CROWD / SAMPLE_STRIDE], worst = 0;
  mp_world *world = crowd((mp_platform){0}, layout, count, softening);
  for (int i = 0; i < count; i++) bodies[i] = body_of(world, mp_body_in_row(world, i));
  run(world, 0x1p-200, 1);
  size_t samples = count / SAMPLE_STRIDE;
  for (size_t i = 0; i < samples; i++) {
    int index = (int)(i * SAMPLE_STRIDE + i % 2);
    double size = 0;
    mp_vector pull = true_pull(world, bodies, count, index, &size);
    mp_vector found = mp_times(body_of(world, mp_body_in_row(world, index)).velocity, 0x1p200);
    shares[i] = mp_length(mp_minus(found, pull)) / mp_length(pull);
    worst = fmax(worst, mp_length(mp_minus(found, pull)) / size);
  }
  mp_world_destroy(world);
  qsort(shares, samples, sizeof *shares, compare_numbers);
  return (errors){shares[samples / 2], shares[samples * 99 / 100], worst};
}

TEST(a_thousand_bodies_are_summed_exactly) {
  for (enum layout layout = 0; layout < LAYOUTS; layout++)
    assert_near(measure(layout, 1000, 0).worst, 0, 1e-14);
}

// These are the bounds that docs/physics.md states.
TEST(the_tree_stays_within_its_stated_error) {
  for (enum layout layout = 0; layout < LAYOUTS; layout++) {
    for (int soft = 0; soft < 2; soft++) {
      errors found = measure(layout, CROWD, soft * 0.01);
      print_message("layout %d, softened %d: median %.1e, 99th percentile %.1e, worst %.1e\n",
                    layout, soft, found.median, found.percentile_99, found.worst);
      assert_near(found.worst, 0, 0.01);
      if (layout == LINE || layout == WRAPPED) continue; // there the pulls all but cancel
      assert_near(found.median, 0, 0.002);
      assert_near(found.percentile_99, 0, 0.02);
    }
  }
}

static void backwards(void *context, mp_task *task, void *job, uint32_t count) {
  (void)context;
  while (count--) task(job, count);
}

static uint64_t digest(mp_platform platform, enum layout layout, int count) {
  mp_world *world = crowd(platform, layout, count, 1e-3);
  run(world, 1e-4, 2);
  uint64_t hash = 0;
  for (int i = 0; i < count; i++) {
    mp_vector velocity = body_of(world, mp_body_in_row(world, i)).velocity;
    hash = scramble_bytes(hash, &velocity, sizeof velocity);
  }
  mp_world_destroy(world);
  return hash;
}

TEST(the_bits_depend_on_neither_instructions_nor_threads) {
  for (enum layout layout = 0; layout < LAYOUTS; layout++) {
    int count = layout == UNIFORM ? 333 : 3001;
    uint64_t expected = digest((mp_platform){.instructions = MP_BASELINE}, layout, count);
    for (mp_instructions widest = MP_AVX2; widest <= MP_AVX512; widest++)
      assert_true(digest((mp_platform){NULL, backwards, NULL, widest}, layout, count) == expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_pull_follows_the_softened_law_and_adds_to_other_forces),
      cmocka_unit_test(nothing_pulls_at_zero_distance_or_once_removed),
      cmocka_unit_test(the_pull_takes_the_shortest_way),
      cmocka_unit_test(there_are_no_built_in_lengths),
      cmocka_unit_test(bodies_at_the_ends_of_the_numbers_disturb_nothing),
      cmocka_unit_test(an_infinite_pull_is_an_error_that_moves_nothing),
      cmocka_unit_test(orbits_keep_keplers_period_their_energy_and_their_momentum),
      cmocka_unit_test(a_fixed_or_held_body_pulls_and_is_not_moved),
      cmocka_unit_test(a_zone_gives_the_terminal_speed_of_the_pull),
      cmocka_unit_test(elastic_bodies_fall_together_and_rebound_to_where_they_were),
      cmocka_unit_test(rubble_gathers_into_a_quiet_heap),
      cmocka_unit_test(a_passing_mass_lifts_a_sleeping_pile),
      cmocka_unit_test(a_thousand_bodies_are_summed_exactly),
      cmocka_unit_test(the_tree_stays_within_its_stated_error),
      cmocka_unit_test(the_bits_depend_on_neither_instructions_nor_threads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
