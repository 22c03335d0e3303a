#include "plotter.h"

#include <float.h>

enum { VALUES = 500 };

static void fill_bell(binner *bins, uint64_t *seed, double spread) {
  double values[VALUES];
  for (size_t i = 0; i < VALUES; i++) {
    values[i] = spread * (uniform(seed, -1, 1) + uniform(seed, -1, 1) + uniform(seed, -1, 1));
  }
  binner_fill(bins, values, VALUES);
}

TEST(whole_numbers_and_round_fractions_fall_in_their_own_bins) {
  binner dice = {0}, tenths = {0};
  binner_fill(&dice, (double[]){1, 6, 6, 3, NAN, INFINITY}, 6);
  assert_true(dice.bins.width == 1 && dice.bins.whole && dice.bins.skipped == 2);
  assert_int_equal(dice.bins.counts[6 - (int)dice.bins.first], 2);
  binner_fill(&tenths, (double[]){0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7}, 8);
  assert_int_equal(tenths.bins.bin_count, 8);
  for (size_t i = 0; i < 8; i++) assert_int_equal(tenths.bins.counts[i], 1);
}

TEST(every_value_is_counted_once_whatever_came_before) {
  uint64_t seed = 2;
  binner state_of_bins = {0};
  const histogram *bins = &state_of_bins.bins;
  for (int round = 0; round < 5000; round++) {
    double low = -DBL_MAX, high = DBL_MAX, values[40];
    if (round) random_range(&seed, &low, &high);
    size_t count = (size_t)uniform(&seed, round ? 0 : 2, 40), total = 0;
    for (size_t i = 0; i < count; i++) values[i] = i % 3 ? i % 2 ? low : low / 2 + high / 2 : high;
    binner_fill(&state_of_bins, values, count);
    assert_true(histogram_is_sound(bins));
    for (size_t i = 0; i < bins->bin_count; i++) {
      assert_true(bins->counts[i] <= bins->top);
      total += bins->counts[i];
    }
    assert_int_equal(total, count);
    if (count)
      assert_near((double)((long double)high / bins->width - bins->first), bins->bin_count / 2.0,
                  bins->bin_count / 2.0 + 0.2);
  }
}

TEST(bins_and_scale_hold_still_under_noise) {
  uint64_t seed = 3;
  for (int size = 10; size < 100; size += 7) {
    binner now = {0};
    int changes = 0;
    for (int tick = 0; tick < 900; tick++) {
      histogram before = now.bins;
      fill_bell(&now, &seed, size);
      changes += tick > 300 && (before.width != now.bins.width || before.top != now.bins.top ||
                                before.bin_count != now.bins.bin_count);
    }
    assert_in_range(changes, 0, 3);
  }
}

TEST(bins_grow_at_once_and_shrink_after_a_while) {
  uint64_t seed = 4;
  binner now = {0};
  fill_bell(&now, &seed, 1);
  fill_bell(&now, &seed, 1000);
  double wide = now.bins.width;
  assert_true(wide >= 100);
  for (int i = 0; i < HISTOGRAM_PATIENCE; i++) fill_bell(&now, &seed, 1);
  assert_true(now.bins.width == wide);
  fill_bell(&now, &seed, 1);
  assert_true(now.bins.width <= 0.5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(whole_numbers_and_round_fractions_fall_in_their_own_bins),
      cmocka_unit_test(every_value_is_counted_once_whatever_came_before),
      cmocka_unit_test(bins_and_scale_hold_still_under_noise),
      cmocka_unit_test(bins_grow_at_once_and_shrink_after_a_while),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
