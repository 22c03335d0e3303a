// What a body's trail keeps.
#include "worlds.h"

static void tick(mp_world *world, int steps) {
  assert_ok(world, mp_begin_tick(world));
  run(world, 1, steps);
}

static mp_id add_runner(mp_world *world, double y, double ticks) {
  mp_id id = add_particle(world, V(0, y), V(1, 0), 1);
  set(world, id, "trail", (mp_value){.number = ticks});
  return id;
}

TEST(a_trail_keeps_its_last_ticks_however_many_steps_they_take) {
  mp_world *world = mp_world_create(NULL);
  mp_id id = add_runner(world, 0, 10);
  for (uint32_t now = 1; now < 100; now++) {
    if (now == 50) set(world, id, "trail", (mp_value){.number = 3});
    tick(world, 1 << now % 3);
    mp_trail trail = mp_view_trail(world, 0);
    assert_int_equal(trail.count, now >= 50 ? 3 : now < 10 ? now : 10);
    for (uint32_t i = 0; i < trail.count; i++) {
      double start = now - trail.count + i;
      assert_true(trail.strokes[i].from.x == start && trail.strokes[i].to.x == start + 1);
    }
  }
  mp_world_destroy(world);
}

TEST(no_stroke_spans_a_teleport) {
  mp_world *world = mp_world_create(NULL);
  mp_id id = add_runner(world, 0, 10);
  for (int now = 0; now < 6; now++) {
    tick(world, 1);
    set(world, id, "location", (mp_value){.vector = V(0, now + 1)});
    if (now % 2) run(world, 1, 1);
  }
  mp_trail trail = mp_view_trail(world, 0);
  assert_int_equal(trail.count, 6);
  for (uint32_t i = 0; i < trail.count; i++)
    assert_true(mp_length(mp_minus(trail.strokes[i].to, trail.strokes[i].from)) == 1);
  mp_world_destroy(world);
}

TEST(trails_stay_with_their_bodies) {
  mp_world *world = mp_world_create(NULL);
  mp_id ids[40] = {0};
  uint64_t seed = 1;
  for (int round = 0; round < 500; round++) {
    int chosen = (int)uniform(&seed, 0, 40);
    if (ids[chosen]) assert_ok(world, mp_remove(world, ids[chosen]));
    ids[chosen] = add_runner(world, chosen, round % 3 ? chosen + 1 : 0);
    tick(world, 1);
    size_t count = 0;
    for (int i = 0; i < 40; i++) count += ids[i] && body_of(world, ids[i]).trail == i + 1;
    assert_int_equal(mp_trail_count(world), count);
    for (size_t i = 0; i < count; i++) {
      mp_trail trail = mp_view_trail(world, i);
      assert_true(trail.body == ids[trail.ticks - 1] && trail.strokes[0].to.y == trail.ticks - 1);
    }
  }
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_trail_keeps_its_last_ticks_however_many_steps_they_take),
      cmocka_unit_test(no_stroke_spans_a_teleport),
      cmocka_unit_test(trails_stay_with_their_bodies),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
