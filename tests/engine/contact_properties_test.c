// What large seeded scenes keep: energy, momentum, their distance, their bounds and their bits.
#include "discs.h"

// The benchmark's gas, which fills 0.3 of a square whose side is 1.618 for each column.
static void add_gas(mp_world *world, int columns, mp_vector corner) {
  uint64_t seed = 1;
  for (int i = 0; i < columns * columns; i++) {
    div_t cell = div(i, columns);
    mp_vector location = mp_along(corner, V(cell.rem + 0.5, cell.quot + 0.5), 1.618);
    DISC(world, location, uniform_vector(&seed, -8, 8));
  }
}

STEP_TEST(an_elastic_gas_keeps_its_energy_and_its_distance) {
  const mp_vector size = {20 * 1.618, 20 * 1.618};
  for (int i = 0; i < 4; i++) {
    mp_world *world = room_with(V(0, i & 1 ? -10 : 0), i & 2 ? MP_BOUNCE : MP_OPEN, size);
    if (!(i & 2)) WALL(world, .location = mp_times(size, 0.5), .size = size);
    add_gas(world, 20, ZERO);
    double energy = total_energy(world);
    for (int check = 0; check < 20; check++) {
      advance(world, 2.0 / 7, dt);
      assert_near(total_energy(world) / energy, 1, 1e-10);
      assert_near(fmax(worst_overlap(world), worst_escape(world)), 0, 1e-7);
    }
    assert_true(mp_hit_count(world) > 5000);
    mp_world_destroy(world);
  }
}

STEP_TEST(a_ring_of_thousands_of_segments_holds_a_gas) {
  static mp_vector ring[3001];
  for (int i = 0; i <= 3000; i++) ring[i] = mp_times(heading(i % 3000 * M_PI / 1500), 12);
  for (int chained = 0; chained < 2; chained++) {
    mp_world *world = world_with(ZERO);
    if (chained) CHAIN(world, ring);
    for (int i = 0; i < 3000 && !chained; i++) SEGMENT(world, ring[i], ring[i + 1]);
    add_gas(world, 10, V(-8.09, -8.09));
    double energy = mp_kinetic_energy(world);
    advance(world, 4, dt);
    assert_near(mp_kinetic_energy(world) / energy, 1, 1e-10);
    EACH_BODY (world, id) assert_near(mp_length(location_of(world, id)), 0, 11.5 + 1e-7);
    mp_world_destroy(world);
  }
}

TEST(a_body_far_away_changes_nothing) {
  mp_world *world = world_with(ZERO), *twin = world_with(ZERO);
  add_gas(world, 20, ZERO), add_gas(twin, 20, ZERO);
  mp_id far = DISC(world, V(1e15, -1e12), V(1e9, 0));
  run(world, 0.25, 15), run(twin, 0.25, 15);
  assert_ok(world, mp_remove(world, far));
  snapshot expected = snapshot_of(twin);
  assert_true(mp_hit_count(world) > 100);
  assert_int_equal(mp_hit_count(world), mp_hit_count(twin));
  assert_near(farthest_move(world, expected), 0, 1e-9);
  free(expected.bodies);
  mp_world_destroy(world), mp_world_destroy(twin);
}

enum { CROWD = 300, SIDE = 60 };

static bool is_free(mp_world *world, mp_vector location, double radius) {
  EACH_BODY (world, id) {
    mp_body other = body_of(world, id);
    if (mp_length(mp_offset(world, location, other.location)) < radius + other.radius) return false;
  }
  return true;
}

static mp_id add_where_free(mp_world *world, uint64_t *seed, double radius, bool lossy) {
  mp_vector location;
  do location = uniform_vector(seed, radius, SIDE - radius);
  while (!is_free(world, location, radius));
  double mass = log_uniform(seed, 1, 100);
  double restitution = lossy ? uniform(seed, 0.1, 1) : 1,
         friction = lossy ? uniform(seed, 0, 1) : 0;
  return DISC(world, location, uniform_vector(seed, -15, 15), .radius = radius, .mass = mass,
              .restitution = restitution, .friction = friction);
}

// Radii span a factor of 1,000. Between steps of uneven length, bodies are removed and born.
static void churn(mp_edges edges, mp_vector gravity, bool lossy, uint64_t seed) {
  mp_world *world = room_with(gravity, edges, V(SIDE, SIDE));
  mp_id crowd[CROWD];
  add_where_free(world, &seed, 15, lossy);
  for (int i = 0; i < CROWD; i++) {
    crowd[i] = add_where_free(world, &seed, log_uniform(&seed, 0.015, 2), lossy);
  }
  for (int step = 0; step < 100; step++) {
    for (int births = (int)uniform(&seed, -2, 4); births > 0; births--) {
      mp_id *place = &crowd[(int)uniform(&seed, 0, CROWD)];
      assert_ok(world, mp_remove(world, *place));
      *place = add_where_free(world, &seed, log_uniform(&seed, 0.015, 2), lossy);
    }
    double energy = total_energy(world);
    mp_vector momentum = mp_momentum(world);
    run(world, log_uniform(&seed, 0.003, 0.1), 1);
    double gain = total_energy(world) / energy - 1;
    assert_near(lossy ? fmax(gain, 0) : gain, 0, lossy ? 1e-6 : 1e-11);
    if (edges == MP_WRAP) assert_close(mp_momentum(world), momentum, 1e-8);
    if (edges == MP_BOUNCE) assert_near(worst_escape(world), 0, lossy ? 0.25 : 1e-7);
    assert_near(worst_overlap(world), 0, lossy ? 0.25 : 1e-7);
  }
  assert_true(mp_hit_count(world) > 300);
  mp_world_destroy(world);
}

TEST(a_mixed_elastic_crowd_keeps_energy_and_momentum) {
  for (int seed = 0; seed < 2; seed++) {
    churn(MP_WRAP, ZERO, false, seed);
    churn(MP_BOUNCE, ZERO, false, seed);
    churn(MP_BOUNCE, V(-3, -10), false, seed);
  }
}

TEST(a_mixed_lossy_crowd_keeps_momentum_and_gains_no_energy) {
  for (int seed = 0; seed < 2; seed++) {
    churn(MP_WRAP, ZERO, true, seed);
    churn(MP_BOUNCE, ZERO, true, seed);
  }
}

// Any order of the tasks is one that threads could take. The context is the seed.
static void run_shuffled(void *context, mp_task *task, void *job, uint32_t count) {
  uint32_t *order = calloc(count + 1, sizeof *order);
  shuffle(context, order, count);
  for (uint32_t i = 0; i < count; i++) task(job, order[i]);
  free(order);
}

// A pile that is still settling, part of it in a liquid, with a paddle in it and a gas above.
static mp_world *stirred_pile(mp_platform platform, uint64_t *digest) {
  mp_world *world = mp_world_create(&platform);
  set_vector(world, MP_SETTINGS, "gravity", V(0, -10));
  enclose(world, MP_BOUNCE, V(331, 80));
  add_pile(world, 300, 16, 10);
  add_gas(world, 20, V(100, 25));
  add_zone(world, (mp_zone){V(50, 5), V(40, 10), .drag_coefficient = -0.1});
  watched(world, SEGMENT(world, V(0.2, 0), V(0.2, 9), .velocity = V(2, 0)));
  EACH_BODY (world, id) assert_ok(world, mp_watch(world, id, mp_slot_of(id) % 7 == 0));
  for (int step = 0; step < 120; step++) {
    run(world, 1.0 / 60, 1);
    size_t count;
    const unsigned char *bytes = (const unsigned char *)mp_events(world, &count);
    for (size_t i = 0; i < count * sizeof(mp_event); i++) *digest = *digest * 31 + bytes[i];
  }
  return world;
}

TEST(no_order_of_tasks_and_no_instruction_set_changes_a_bit) {
  uint64_t expected = 0;
  mp_world *plain = stirred_pile((mp_platform){.instructions = MP_BASELINE}, &expected);
  assert_true(mp_hit_count(plain) > 5000);
  for (mp_instructions instructions = MP_BASELINE; instructions <= MP_AVX512; instructions++) {
    uint64_t seed = instructions, digest = 0;
    mp_world *world = stirred_pile((mp_platform){NULL, run_shuffled, &seed, instructions}, &digest);
    assert_true(seed != instructions);
    assert_same_bits(world, plain);
    assert_int_equal(digest, expected);
    mp_world_destroy(world);
  }
  mp_world_destroy(plain);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      AT_EACH_STEP(an_elastic_gas_keeps_its_energy_and_its_distance),
      AT_EACH_STEP(a_ring_of_thousands_of_segments_holds_a_gas),
      cmocka_unit_test(a_body_far_away_changes_nothing),
      cmocka_unit_test(a_mixed_elastic_crowd_keeps_energy_and_momentum),
      cmocka_unit_test(a_mixed_lossy_crowd_keeps_momentum_and_gains_no_energy),
      cmocka_unit_test(no_order_of_tasks_and_no_instruction_set_changes_a_bit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
