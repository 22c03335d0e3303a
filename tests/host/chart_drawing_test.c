// What the charts put in the draw list, measured with the real fonts.
#include "easel.h"
#include "plotter.h"

#include <stdio.h>
#include <string.h>

static draw_reader draw(const charts *store, area box, int64_t tick, size_t half) {
  size_t size = 1 << 20;
  memset(easel.list.bytes + half * size, 0, size); // the padding too, so that lists can be compared
  overlay ui = {easel.renderer, {easel.list.bytes + half * size, size}, 800, 800};
  charts_draw(store, &ui, box, tick);
  return (draw_reader){ui.writer.bytes, ui.writer.length};
}

static void assert_inside(area box, draw_point at) {
  assert_near(at.x, box.x + box.width / 2, box.width / 2 + 0.01);
  assert_near(at.y, box.y + box.height / 2, box.height / 2 + 0.01);
}

static area text_area(draw_command command, const char *text) {
  float width = renderer_text_width(easel.renderer, text, command.count, command.size);
  float shift = (float)(command.kind - DRAW_TEXT_LEFT) * width / 2;
  return (area){command.location.x - shift, command.location.y, width, command.size};
}

static bool overlap(area a, area b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// Returns how many texts there are.
static size_t check_list(draw_reader list, area box) {
  area texts[512];
  size_t count = 0;
  draw_command command;
  for (const void *items; (items = draw_list_next(&list, &command));) {
    for (size_t i = 0; i < command.count && command.kind < DRAW_TEXT_LEFT; i++) {
      if (command.kind == DRAW_POLYGON) {
        assert_inside(box, ((const draw_point *)items)[i]);
      } else if (command.kind == DRAW_LINES) {
        assert_inside(box, ((const draw_line *)items)[i].to);
      } else {
        assert_inside(box, ((const draw_disc *)items)[i].centre);
      }
    }
    if (command.kind < DRAW_TEXT_LEFT || !command.count) continue;
    area text = text_area(command, items);
    assert_inside(box, (draw_point){text.x, text.y});
    assert_inside(box, (draw_point){text.x + text.width, text.y + text.height});
    for (size_t i = 0; i < count; i++) {
      if (overlap(texts[i], text)) fail_msg("'%.*s' collides", (int)command.count, (char *)items);
    }
    assert_true(count < COUNT(texts));
    texts[count++] = text;
  }
  return count;
}

static double awkward(uint64_t *seed, double low, double high) {
  const double values[] = {low, high, low / 2 + high / 2, low, high, NAN, INFINITY, -INFINITY};
  return values[(int)uniform(seed, 0, 8)];
}

static void put_awkward_chart(uint64_t *seed, int index) {
  static const char *const stems[] = {"x", "運動エネルギーの合計と位置エネルギーの差", "a\nb\t\xff",
                                      "a name that is a good deal too long for any legend"};
  double low, high, left, right;
  random_range(seed, &low, &high);
  random_range(seed, &left, &right);
  int kind = (int)uniform(seed, 0, 3), members = (int)exp(uniform(seed, -2, 4)) + 1;
  char chart_name[100], name[120];
  snprintf(chart_name, sizeof chart_name, "%s %d", stems[(int)uniform(seed, 0, 4)], index);
  if (kind == SERIES_OF_HISTOGRAMS) {
    binner bins = {0};
    binner_fill(&bins, (double[]){awkward(seed, low, high), awkward(seed, low, high)}, 2);
    put_histogram(index, chart_name, &bins.bins);
    return;
  }
  for (int i = 0; i < members * 3; i++) {
    snprintf(name, sizeof name, members > 1 ? "%s %d" : "%s", chart_name, i % members);
    double x = kind == SERIES_OF_TIME ? NAN : i % 2 ? left : right;
    put(index, name, chart_name, x, awkward(seed, low, high));
  }
}

TEST(any_charts_stay_in_their_box_and_no_texts_collide) {
  uint64_t seed = 1;
  for (int round = 0; round < 600; round++) {
    charts *store = charts_create();
    int count = (int)exp(uniform(&seed, 0, 3.5));
    for (int i = 0; i < count; i++) put_awkward_chart(&seed, i);
    deliver(store);
    area box = {10.5F, 20.25F, (float)uniform(&seed, 170, 340), (float)uniform(&seed, 150, 700)};
    if (round % 4 == 0) box.height = charts_height(store) + 1;
    int64_t tick = (int64_t)uniform(&seed, 0, 3 * count);
    assert_true(check_list(draw(store, box, tick, 0), box) > 0);
    charts_destroy(store);
  }
}

static void run_waves(charts *store, int64_t from, int64_t to) {
  static binner bins;
  if (from == 1) bins = (binner){0};
  for (int64_t tick = from; tick <= to; tick++) {
    double time = (double)tick / 60, values[] = {sin(time) * time, cos(time), time};
    put(tick, "wave", "wave", NAN, values[0]);
    put(tick, "loop", "loop", values[1], values[0]);
    binner_fill(&bins, values, COUNT(values));
    put_histogram(tick, "bins", &bins.bins);
    deliver(store);
  }
}

TEST(an_earlier_tick_looks_as_it_did_then) {
  area box = {0, 0, 280, 500};
  charts *whole = charts_create(), *part = charts_create();
  run_waves(whole, 1, 3000);
  for (int64_t tick = 1; tick < 3000; tick += 271) {
    run_waves(part, tick > 1 ? tick - 270 : 1, tick);
    draw_reader then = draw(part, box, tick, 0), now = draw(whole, box, tick, 1);
    assert_int_equal(now.length, then.length);
    assert_memory_equal(now.bytes, then.bytes, then.length);
  }
  charts_destroy(whole);
  charts_destroy(part);
}

TEST(the_drawing_does_not_grow_with_the_run) {
  charts *store = charts_create();
  run_waves(store, 1, 200000);
  area box = {0, 0, 280, 500};
  draw_reader list = draw(store, box, 200000, 0);
  assert_in_range(list.length, 1000, 5000 * sizeof(draw_line));
  check_list(list, box);
  charts_destroy(store);
}

TEST(charts_that_are_scrolled_out_of_sight_are_not_drawn) {
  charts *store = charts_create();
  for (int i = 0; i < 1000; i++) {
    char name[16];
    snprintf(name, sizeof name, "%d", i);
    put(1, name, name, NAN, i);
  }
  deliver(store);
  area box = {0, -50000, 280, charts_height(store)};
  assert_true(check_list(draw(store, box, 1, 0), (area){0, -150, 280, 1100}) > 20);
  charts_destroy(store);
}

// How far the curve of two values rises, in pixels.
static float rise_of(double value, double next) {
  charts *store = charts_create();
  put(1, "a", "a", NAN, value);
  put(2, "a", "a", NAN, next);
  deliver(store);
  draw_reader list = draw(store, (area){0, 0, 280, 200}, 2, 0);
  charts_destroy(store);
  draw_command command;
  const draw_line *line;
  while ((line = draw_list_next(&list, &command)) && command.kind != DRAW_LINES) {
  }
  return line ? line->from.y - line->to.y : NAN;
}

TEST(rounding_is_level_but_a_small_change_shows) {
  assert_near(rise_of(7e6, nextafter(7e6, INFINITY)), 0, 0.01);
  assert_true(rise_of(7e6, 7e6 + 1e-4) > 40);
  assert_true(rise_of(1e15, 1e15 + 1) > 40);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      EASEL_TEST(any_charts_stay_in_their_box_and_no_texts_collide),
      EASEL_TEST(an_earlier_tick_looks_as_it_did_then),
      EASEL_TEST(charts_that_are_scrolled_out_of_sight_are_not_drawn),
      EASEL_TEST(rounding_is_level_but_a_small_change_shows),
      EASEL_TEST(the_drawing_does_not_grow_with_the_run),
  };
  return cmocka_run_group_tests(tests, easel_open, easel_close);
}
