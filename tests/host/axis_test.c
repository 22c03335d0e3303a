#include "axis.h"
#include "plotter.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static void assert_labels(axis_wish wish, const char *offset, const char *labels) {
  axis chosen = axis_choose(wish);
  char text[(MOST_INTERVALS + 1) * NUMBER_SIZE] = "", *end = text;
  for (int i = 0; i < chosen.count; i++) end = stpcpy(stpcpy(end, " "), chosen.ticks[i].label);
  assert_string_equal(text + 1, labels);
  assert_string_equal(chosen.offset, offset);
}

TEST(labels_are_those_a_person_would_write) {
  assert_labels((axis_wish){0, 0.3, 3, true}, "", "0 0.1 0.2 0.3");
  assert_labels((axis_wish){-0.93, 0.98, 4, true}, "", "-1.0 -0.5 0 0.5 1.0");
  assert_labels((axis_wish){0, 17, 4, false}, "", "0 5 10 15");
  assert_labels((axis_wish){0, 0, 2, true}, "", "-1 0 1");
  assert_labels((axis_wish){0, 1, 5, true, .whole = true}, "", "0 1");
  assert_labels((axis_wish){0, 1.5e6, 3, true}, "", "0 5e5 1e6 1.5e6");
  assert_labels((axis_wish){1e15, 1e15 + 3, 3, true}, "+1e15", "0 1 2 3");
  assert_labels((axis_wish){-273.1512, -273.1488, 3, false}, "-273.15", "-0.001 0 0.001");
  assert_labels((axis_wish){-DBL_MAX, DBL_MAX, 4, true}, "", "-2e308 -1e308 0 1e308 2e308");
}

// Read back, the labels are evenly spaced round numbers, each at its true place.
static void check_axis(axis_wish wish) {
  axis chosen = axis_choose(wish);
  assert_in_range(chosen.count, wish.widen ? 2 : 0, wish.intervals + 1);
  assert_true(axis_place(&chosen, wish.low) > -0.01 && axis_place(&chosen, wish.high) < 1.01);
  if (wish.low < wish.high) {
    assert_true(axis_place(&chosen, wish.high) - axis_place(&chosen, wish.low) > 0.19);
  }
  long double offset = strtold(chosen.offset, NULL), before = 0;
  for (int i = 0; i < chosen.count; i++) {
    const axis_tick *tick = &chosen.ticks[i];
    long double value = strtold(tick->label, NULL), step = value - before;
    before = value;
    assert_in_range(strlen(tick->label), 1, 11);
    assert_near(tick->place, 0.5, 0.51);
    assert_near(axis_place(&chosen, offset + value), tick->place, 0.01);
    if (!i) continue;
    assert_true(tick->place - tick[-1].place > 0.98 / wish.intervals);
    long double leading = step / powl(10, floorl(log10l(step) + 1e-9L));
    assert_near((double)((leading - 1) * (leading - 2) * (leading - 5)), 0, 1e-9);
  }
}

TEST(any_range_gets_round_ticks_in_their_places) {
  uint64_t seed = 1;
  for (int i = 0; i < 40000; i++) {
    double low, high;
    random_range(&seed, &low, &high);
    check_axis((axis_wish){low, high, (int)uniform(&seed, 2, MOST_INTERVALS + 1), i % 2});
  }
}

TEST(values_are_short) {
  static const struct {
    double value;
    const char *text;
  } cases[] = {{-0.0, "0"},  {314159, "314159"},    {0.5, "0.50000"},  {12345.6, "12346"},
               {NAN, "NaN"}, {-1e-9, "-1.0000e-9"}, {-INFINITY, "-∞"}, {DBL_MAX, "1.7977e308"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    char text[NUMBER_SIZE];
    number_text(text, cases[i].value, 5);
    assert_string_equal(text, cases[i].text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(labels_are_those_a_person_would_write),
      cmocka_unit_test(any_range_gets_round_ticks_in_their_places),
      cmocka_unit_test(values_are_short),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
