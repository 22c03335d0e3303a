#include "plotter.h"

#include <stdio.h>
#include <string.h>

enum { LONG_RUN = 300000, SPIKE_SPACING = 9973 };

static double truth[LONG_RUN + 1];

static const sample *present(const series *data, int64_t tick) {
  size_t count = series_count_at(data, tick);
  assert_true(count > 0);
  return &data->samples.items[count - 1];
}

// Noise with lone spikes, against time, a rising x and an x that loops.
static void run_noise(charts *store, uint64_t *seed, int64_t from, int64_t to) {
  for (int64_t tick = from; tick <= to; tick++) {
    truth[tick] = tick % SPIKE_SPACING ? uniform(seed, -1, 1) : tick % 2 ? 100 : -100;
    put(tick, "time", "time", NAN, truth[tick]);
    put(tick, "sweep", "sweep", (double)tick, truth[tick]);
    put(tick, "loop", "loop", sin((double)tick / 9), truth[tick]);
    deliver(store);
  }
}

// Every sample is a true one, the newest `exact` are all there, and so is every spike.
static void check_noise(const series *data, int64_t end, int64_t exact) {
  assert_true(data->samples.count <= SERIES_CAPACITY);
  for (size_t i = 0; i < data->samples.count; i++) {
    const sample *each = &data->samples.items[i];
    assert_in_range(each->tick, i ? each[-1].tick + 1 : 1, i ? end : 1);
    assert_true(each->y == truth[each->tick]);
  }
  for (int64_t tick = end; tick > end - exact; tick--)
    assert_int_equal(present(data, tick)->tick, tick);
  for (int64_t tick = SPIKE_SPACING; tick <= end; tick += SPIKE_SPACING) {
    assert_int_equal(present(data, tick)->tick, tick);
  }
}

TEST(a_long_run_keeps_its_spikes_its_last_minute_and_detail_at_its_start) {
  charts *store = charts_create();
  uint64_t seed = 1;
  run_noise(store, &seed, 1, LONG_RUN);
  for (size_t i = 0; i < 3; i++) {
    check_noise(store->all.items[i], LONG_RUN, SERIES_EXACT);
    assert_true(series_count_at(store->all.items[i], LONG_RUN / 100) > 80);
  }
  charts_destroy(store);
}

TEST(rewinding_and_going_on_leaves_only_the_new_history) {
  charts *store = charts_create();
  uint64_t seed = 2;
  int64_t tick = 0;
  for (int round = 0; round < 20; round++) {
    int64_t length = (int64_t)uniform(&seed, 1, 14000);
    run_noise(store, &seed, tick + 1, tick + length);
    tick += length;
    for (size_t i = 0; i < 3; i++) {
      check_noise(store->all.items[i], tick, length < SERIES_EXACT ? length : SERIES_EXACT);
    }
    tick = (int64_t)((double)tick * uniform(&seed, 0.5, 1));
    charts_rewind(store, tick);
  }
  charts_rewind(store, -1);
  assert_int_equal(charts_count(store), 0);
  charts_destroy(store);
}

TEST(no_line_crosses_a_gap_even_after_thinning) {
  charts *store = charts_create();
  for (int64_t tick = 0; tick < 100000; tick++) {
    int64_t stretch = tick / 777;
    if (stretch % 2 == 0) put(tick, "skips", "a", NAN, (double)stretch);
    put(tick, "missing", "a", NAN, stretch % 2 ? NAN : (double)stretch);
    if (tick % 10 == 0) put(tick, "sparse", "a", NAN, 0);
    deliver(store);
  }
  for (size_t member = 0; member < 3; member++) {
    const series *data = store->all.items[member];
    for (size_t i = 1; i < data->samples.count; i++) {
      const sample *each = &data->samples.items[i];
      if (isfinite(each->y) && each->y != each[-1].y) assert_true(each->after_gap);
      if (member == 2) assert_false(each->after_gap);
    }
  }
  charts_destroy(store);
}

TEST(histograms_follow_the_timeline) {
  charts *store = charts_create();
  for (uint32_t tick = 0; tick <= 20000; tick++) {
    put_histogram(tick, "a", &(histogram){0, 1, 1, .top = 0});
    put_histogram(tick, "a", &(histogram){0, 1, 1, .top = tick});
    deliver(store);
  }
  charts_rewind(store, 19000);
  const series *data = store->all.items[0];
  assert_true(data->pictures.count == data->samples.count &&
              data->pictures.count <= SERIES_CAPACITY);
  for (int64_t tick = 0; tick <= 19000; tick++) {
    uint32_t shown = data->pictures.items[series_count_at(data, tick) - 1].top;
    assert_in_range(tick - shown, 0, tick > 20000 - SERIES_EXACT ? 0 : tick / 50);
  }
  charts_destroy(store);
}

TEST(series_share_a_chart_by_its_name_and_their_kind) {
  charts *store = charts_create();
  for (int twice = 0; twice < 2; twice++) {
    put(1, "a", "both", NAN, 1);
    put(1, "b", "b", NAN, 2);
    deliver(store);
  }
  assert_int_equal(charts_count(store), 2);
  put(2, "a", "both", NAN, 3);
  put(2, "b", "both", NAN, 4);
  deliver(store);
  assert_int_equal(charts_count(store), 1);
  assert_int_equal(store->groups.items[0].members.items[1]->samples.count, 2);
  put(3, "a", "both", NAN, 5);
  put(3, "a", "second", NAN, 5);
  put(3, "c", "both", 1, 5);
  put_histogram(3, "a", &(histogram){0});
  put_histogram(3, "b", &(histogram){0});
  deliver(store);
  assert_int_equal(charts_count(store), 5);
  charts_rewind(store, 2);
  assert_int_equal(charts_count(store), 1);
  charts_destroy(store);
}

TEST(series_are_found_in_any_order_after_moves_and_rewinds) {
  enum { COUNT = 101 };
  charts *store = charts_create();
  for (int tick = 1; tick <= 20; tick++) {
    if (tick == 5) charts_clear(store);
    for (int i = 0; i < COUNT; i++) {
      char name[16];
      snprintf(name, sizeof name, "%d", i * tick % COUNT);
      put(tick, name, tick / 4 % 2 ? name : "all", NAN, i * tick % COUNT);
    }
    deliver(store);
  }
  assert_int_equal(store->all.count, COUNT);
  for (size_t i = 0; i < COUNT; i++) {
    const series *data = store->all.items[i];
    assert_int_equal(data->samples.count, 16);
    for (int tick = 5; tick <= 20; tick++) assert_int_equal(present(data, tick)->y, i * 5 % COUNT);
  }
  charts_destroy(store);
}

TEST(too_many_names_and_unsound_bins_are_dropped) {
  charts *store = charts_create();
  for (int i = 0; i < MOST_SERIES + 9; i++) {
    char name[16];
    snprintf(name, sizeof name, "%d", i);
    put(1, name, name, NAN, i);
    put_histogram(1, name, &(histogram){0});
  }
  deliver(store);
  assert_int_equal(charts_count(store), MOST_SERIES + MOST_HISTOGRAMS);
  charts_clear(store);
  put_histogram(1, "a", &(histogram){0, 1, MOST_BINS + 1});
  deliver(store);
  assert_int_equal(charts_count(store), 0);
  charts_destroy(store);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_long_run_keeps_its_spikes_its_last_minute_and_detail_at_its_start),
      cmocka_unit_test(rewinding_and_going_on_leaves_only_the_new_history),
      cmocka_unit_test(no_line_crosses_a_gap_even_after_thinning),
      cmocka_unit_test(histograms_follow_the_timeline),
      cmocka_unit_test(series_share_a_chart_by_its_name_and_their_kind),
      cmocka_unit_test(series_are_found_in_any_order_after_moves_and_rewinds),
      cmocka_unit_test(too_many_names_and_unsound_bins_are_dropped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
