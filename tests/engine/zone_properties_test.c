// Seeded random zones, against a plain integrator and against brute force.
#include "worlds.h"

static mp_vector random_vector(uint64_t *seed, double size) {
  double x = uniform(seed, -size, size);
  return V(x, uniform(seed, -size, size));
}

static mp_zone random_resistance(uint64_t *seed) {
  mp_zone zone = {0};
  if (uniform(seed, 0, 1) < 0.7) zone.drag_coefficient = uniform(seed, -0.3, 0.02);
  if (uniform(seed, 0, 1) < 0.4) zone.damping = uniform(seed, 0, 0.5);
  if (uniform(seed, 0, 1) < 0.3) zone.friction = uniform(seed, 0, 0.3);
  if (uniform(seed, 0, 1) < 0.4) zone.flow = random_vector(seed, 1);
  return zone;
}

static mp_zone random_shape(uint64_t *seed, mp_zone zone, double spread, double size) {
  zone.location = random_vector(seed, spread);
  if (uniform(seed, 0, 1) < 0.5) {
    zone.radius = uniform(seed, 0.1, 1) * size;
  } else {
    zone.size = mp_plus(random_vector(seed, size), V(size * 1.1, size * 1.1));
  }
  return zone;
}

static bool contains(const mp_zone *zone, mp_vector location) {
  mp_vector offset = mp_minus(location, zone->location);
  if (zone->radius != 0) return mp_length(offset) <= zone->radius;
  return zone->size.x == 0 ||
         (fabs(offset.x) <= zone->size.x / 2 && fabs(offset.y) <= zone->size.y / 2);
}

static mp_vector acceleration(const mp_zone *zones, int count, mp_vector location,
                              mp_vector velocity) {
  mp_vector sum = {0, 2};
  for (const mp_zone *zone = zones; zone < zones + count; zone++) {
    if (!contains(zone, location)) continue;
    mp_vector u = mp_minus(velocity, zone->flow);
    double speed = mp_length(u);
    sum = mp_along(sum, u,
                   (zone->drag_coefficient * speed - zone->damping) / 1.5 - zone->friction / speed);
  }
  return sum;
}

static mp_vector reference_end(const mp_zone *zones, int count, mp_vector velocity, int steps) {
  mp_vector location = {0, 0};
  double dt = 1.0 / steps;
  for (int step = 0; step < steps; step++) {
    mp_vector middle = mp_along(velocity, acceleration(zones, count, location, velocity), dt / 2);
    mp_vector halfway = mp_along(location, velocity, dt / 2);
    velocity = mp_along(velocity, acceleration(zones, count, halfway, middle), dt);
    location = mp_along(location, middle, dt);
  }
  return location;
}

static mp_vector engine_end(const mp_zone *zones, int count, mp_vector velocity, int steps) {
  mp_world *world = world_with(V(0, 2));
  for (int i = 0; i < count; i++) add_zone(world, zones[i]);
  mp_id ball = add_particle(world, V(0, 0), velocity, 1.5);
  run(world, 1, steps);
  mp_vector end = body_of(world, ball).location;
  mp_world_destroy(world);
  return end;
}

TEST(curved_paths_are_second_order) {
  uint64_t seed = 1;
  for (int trial = 0; trial < 60; trial++) {
    mp_zone zones[] = {random_resistance(&seed), random_resistance(&seed)};
    mp_vector velocity = mp_plus(random_vector(&seed, 2), V(7, 0));
    mp_vector truth = reference_end(zones, 2, velocity, 40000);
    double coarse = mp_length(mp_minus(engine_end(zones, 2, velocity, 20), truth));
    double fine = mp_length(mp_minus(engine_end(zones, 2, velocity, 80), truth));
    assert_near(coarse, 0, 0.01);
    assert_near(fine, 0, coarse / 12 + 1e-8);
  }
}

TEST(paths_through_many_zones_match_a_plain_integrator) {
  uint64_t seed = 2;
  for (int trial = 0; trial < 30; trial++) {
    mp_zone zones[30];
    int count = 1 + trial;
    for (int i = 0; i < count; i++)
      zones[i] = random_shape(&seed, random_resistance(&seed), 4, 1.5);
    mp_vector velocity = mp_plus(random_vector(&seed, 2), V(5, 0));
    mp_vector truth = reference_end(zones, count, velocity, 50000);
    assert_near(mp_length(mp_minus(engine_end(zones, count, velocity, 100), truth)), 0, 1e-3);
  }
}

enum { ZONES = 60, BODIES = 300 };

typedef struct crowd {
  mp_world *world;
  mp_zone shapes[ZONES];
  mp_id zones[ZONES], bodies[BODIES];
  bool inside[ZONES][BODIES];
} crowd;

static void fill(crowd *scene, mp_instructions instructions, uint64_t seed) {
  mp_world *world = mp_world_create(&(mp_platform){.instructions = instructions});
  *scene = (crowd){.world = world};
  mp_settings settings = {V(0, 1), {V(-10, -10), V(10, 10)}, MP_WRAP, 30};
  assert_ok(world, mp_set_settings(world, &settings));
  for (int i = 0; i < ZONES; i++) {
    scene->shapes[i] = random_shape(&seed, random_resistance(&seed), 10, i % 10 ? 1 : 6);
    scene->zones[i] = add_zone(world, scene->shapes[i]);
    mp_watch(world, scene->zones[i], true);
  }
  for (int i = 0; i < BODIES; i++) {
    mp_vector location = random_vector(&seed, 12), velocity = random_vector(&seed, 40);
    scene->bodies[i] = add_particle(world, location, velocity, uniform(&seed, 0.1, 3));
    set(world, scene->bodies[i], "spin", (mp_value){.number = i % 3});
  }
}

static void follow_events(crowd *scene) {
  size_t count;
  const mp_event *events = mp_events(scene->world, &count);
  for (size_t i = 0; i < count; i++) {
    bool *inside = &scene->inside[mp_slot_of(events[i].other)][mp_slot_of(events[i].body)];
    assert_int_equal(events[i].kind, *inside ? MP_EXIT : MP_ENTER);
    *inside = !*inside;
    assert_true(i == 0 || events[i].time >= events[i - 1].time);
  }
}

TEST(events_and_lists_agree_with_brute_force) {
  static crowd scene;
  uint64_t seed = 3;
  fill(&scene, MP_WIDEST, seed);
  for (int step = 0; step < 40; step++) {
    scene.shapes[step].location = random_vector(&seed, 10);
    mp_value place = {.vector = scene.shapes[step].location};
    set(scene.world, step % 2 ? scene.zones[step] : scene.bodies[step], "location", place);
    if (step % 2 == 0) mp_get(scene.world, scene.zones[step], mp_fields(MP_ZONE), &place);
    scene.shapes[step].location = place.vector;
    run(scene.world, uniform(&seed, 0, 0.3), 1);
    follow_events(&scene);
    for (int zone = 0; zone < ZONES; zone++) {
      const mp_id *listed;
      size_t count, next = 0;
      assert_ok(scene.world, mp_zone_bodies(scene.world, scene.zones[zone], &listed, &count));
      for (int body = 0; body < BODIES; body++) {
        bool inside =
            contains(&scene.shapes[zone], body_of(scene.world, scene.bodies[body]).location);
        assert_int_equal(scene.inside[zone][body], inside);
        if (inside) assert_true(next < count && listed[next++] == scene.bodies[body]);
      }
      assert_int_equal(next, count);
    }
  }
  mp_world_destroy(scene.world);
}

TEST(every_instruction_set_gives_the_same_bits) {
  static crowd plain, wide;
  for (mp_instructions instructions = MP_AVX2; instructions <= MP_AVX512; instructions++) {
    fill(&plain, MP_BASELINE, instructions);
    fill(&wide, instructions, instructions);
    for (int step = 0; step < 50; step++) {
      run(plain.world, 0.1, 1), run(wide.world, 0.1, 1);
      size_t plain_count, wide_count;
      const mp_event *events = mp_events(plain.world, &plain_count);
      const mp_event *others = mp_events(wide.world, &wide_count);
      assert_int_equal(plain_count, wide_count);
      assert_memory_equal(events, others, plain_count * sizeof *events);
    }
    for (int i = 0; i < BODIES; i++) {
      mp_body a = body_of(plain.world, plain.bodies[i]), b = body_of(wide.world, wide.bodies[i]);
      assert_memory_equal(&a, &b, offsetof(mp_body, solid));
    }
    mp_world_destroy(plain.world), mp_world_destroy(wide.world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(curved_paths_are_second_order),
      cmocka_unit_test(paths_through_many_zones_match_a_plain_integrator),
      cmocka_unit_test(events_and_lists_agree_with_brute_force),
      cmocka_unit_test(every_instruction_set_gives_the_same_bits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
