// How many checkpoints a long run keeps. The time that its ticks take is made up.
#include "unit.h"

#include "checkpoints.h"

enum { MINUTE = 3600, HOUR = 60 * MINUTE, TICK_WORK = 20000, MILLISECOND = 1000000 };

static int64_t replay_to(const checkpoints *kept, int64_t tick) {
  const checkpoint *nearest = checkpoints_find(kept, tick);
  return (tick - (nearest ? nearest->tick : 0)) * TICK_WORK;
}

TEST(an_hour_of_a_small_scene_keeps_few_and_seeks_stay_short) {
  static checkpoints kept;
  arena *memory = arena_create(1 << 20);
  for (int64_t tick = 1; tick <= HOUR; tick++) {
    kept.copy_time = 0; // as if copying took no time
    checkpoints_consider(&kept, memory, tick, TICK_WORK);
    assert_true(kept.count < 40);
  }
  for (int64_t tick = 0; tick <= HOUR; tick++) {
    assert_true(replay_to(&kept, tick) <= (int64_t)MILLISECOND * (tick < HOUR - MINUTE ? 250 : 5));
  }
  checkpoints_forget_after(&kept, -1);
  assert_int_equal(kept.bytes, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_hour_of_a_small_scene_keeps_few_and_seeks_stay_short),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
