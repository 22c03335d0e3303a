// Handles, walks and the checking of fields.
#include "worlds.h"

TEST(handles_survive_births_and_deaths) {
  enum { MADE = 3000 };
  static mp_id ids[MADE];
  static bool removed[MADE];
  uint64_t seed = 1;
  mp_world *world = world_with(V(0, 0));
  for (int made = 0; made < MADE; made++) {
    ids[made] = add_particle(world, V(made, 0), V(0, 0), 1);
    int victim = (int)uniform(&seed, made * 0.8, made);
    assert_int_equal(mp_remove(world, ids[victim]), removed[victim] ? MP_REMOVED : MP_OK);
    removed[victim] = true;
    if (made % 700 == 0) run(world, 1, 1);
  }
  mp_cursor cursor = mp_walk(world, MP_BODY, 0);
  for (int i = 0; i < MADE; i++) {
    assert_int_equal(mp_exists(world, ids[i]), !removed[i]);
    if (removed[i]) continue;
    assert_true(mp_next(world, &cursor) == ids[i]);
    assert_true(body_of(world, ids[i]).location.x == i);
    mp_remove(world, ids[i]);
    if (i % 2) add_particle(world, V(-1, 0), V(0, 0), 1);
    if (i % 50 == 0) run(world, 1, 1);
  }
  assert_true(mp_next(world, &cursor) == 0);
  assert_false(mp_exists(world, 0));
  mp_world_destroy(world);
}

TEST(no_field_takes_nan) {
  mp_world *world = world_with(V(0, 0));
  mp_id ids[] = {add_particle(world, V(0, 0), V(0, 0), 1), add_zone(world, (mp_zone){.damping = 1}),
                 MP_SETTINGS};
  for (size_t i = 0; i < COUNT(ids); i++) {
    for (const mp_field *field = mp_fields(mp_kind_of(ids[i])); field->name; field++) {
      if (field->type != MP_NUMBER && field->type != MP_VECTOR && field->type != MP_BOX) continue;
      mp_value before = {.box = {{0, 0}, {0, 0}}}, after = before;
      mp_get(world, ids[i], field, &before);
      assert_int_equal(mp_set(world, ids[i], field, &(mp_value){.vector = {NAN, 1}}), MP_INVALID);
      assert_non_null(strstr(mp_error(world), field->name));
      mp_get(world, ids[i], field, &after);
      assert_memory_equal(&before, &after, sizeof(mp_box));
    }
  }
  assert_int_equal(mp_step(world, NAN), MP_INVALID);
  assert_int_equal(mp_step(world, -1), MP_INVALID);
  mp_world_destroy(world);
}

TEST(a_held_body_goes_to_its_target) {
  mp_world *world = world_with(V(0, 10));
  mp_id ball = add_particle(world, V(1, 1), V(5, 5), 1);
  mp_hold(world, ball, V(3, 0));
  run(world, 0.5, 1);
  assert_true(body_of(world, ball).location.x == 3 && body_of(world, ball).velocity.y == -2);
  assert_false(body_of(world, ball).fixed);
  mp_hold(world, 0, V(0, 0));
  run(world, 1, 1);
  assert_true(body_of(world, ball).velocity.y == 8);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(handles_survive_births_and_deaths),
      cmocka_unit_test(no_field_takes_nan),
      cmocka_unit_test(a_held_body_goes_to_its_target),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
