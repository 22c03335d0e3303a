// Whole frames: order, batching, trails, notes, the window, and refusals.
#include <string.h>

#include "easel.h"

// Each kind of shape covers the pixel (50, 50).
static void add_kind(int kind, uint32_t color) {
  const draw_point triangle[] = {{40, 50}, {60, 50}, {50, 30}},
                   wedge[] = {{40, 40}, {70, 45}, {45, 70}};
  switch (kind) {
  case 0: add_disc(50, 50, 5, color); break;
  case 1: add_ring(45, 50, 5, 6, color); break;
  case 2: add_line(triangle[0], triangle[1], 6, color); break;
  case 3: add_box(45, 45, 55, 55, color); break;
  case 4: add_points(DRAW_POLYGON, wedge, 3, 0, color); break;
  default: add_points(DRAW_LOOP, triangle, 3, 6, color);
  }
}

TEST(later_commands_paint_over_earlier_ones) {
  for (int i = 0; i < 36; i++) {
    add_kind(i / 6, RED);
    add_kind(i % 6, GREEN);
    paint();
    assert_int_equal(pixel(50, 50), GREEN);
  }
}

static void check_mixed_list(int fewest_calls) {
  for (int i = 0; i < 10000; i++) {
    for (int kind = 0; kind < 4; kind++) {
      add_kind(kind, i == 9999 ? GREEN : RED);
    }
    add_text(DRAW_TEXT_LEFT, "a", 100, 100, 12);
  }
  paint();
  assert_in_range(easel.draw_calls, fewest_calls, 5);
  assert_int_equal(pixel(50, 50), GREEN);
}

TEST(a_mixed_list_takes_few_draw_calls) {
  check_mixed_list(0); // a layer needs none
  easel_pose_as_hardware();
  check_mixed_list(1);
}

TEST(trails_fade_geometrically_to_the_background) {
  const float fades[] = {0.5F, 0.01F};
  easel.width = easel.height = 8;
  easel.frame.background = 0xffc8c8c8;
  for (size_t i = 0; i < COUNT(fades); i++) {
    easel.frame.fade = fades[i];
    add_box(0, 0, WIDTH, HEIGHT, BLACK);
    for (int frame = 0; frame < 700; frame++) {
      assert_near(paint().brightest, 200 * (1 - pow(1 - fades[i], frame)), 0.6);
    }
    assert_int_equal(pixel(4, 4), easel.frame.background);
  }
}

TEST(no_fade_starts_from_the_background_and_keeps_all_until_cleared) {
  easel.frame.background = BLUE;
  easel.frame.fade = 0;
  add_box(0, 0, 10, 10, RED);
  paint();
  easel.frame.background = GREEN;
  paint();
  assert_int_equal(pixel(5, 5), RED);
  assert_int_equal(pixel(50, 50), BLUE);
  renderer_clear(easel.renderer);
  paint();
  assert_int_equal(pixel(5, 5), GREEN);
}

TEST(the_picture_outlives_a_change_of_size_or_fade) {
  add_box(20, 20, 60, 40, WHITE);
  paint();
  easel.frame.fade = 0;
  easel.width *= 2;
  easel.height *= 2;
  ink box = paint();
  assert_near(box.area, 80 * 40, 2);
  assert_near(box.y, 60, 0.01);
  easel.frame.fade = 1;
  assert_near(paint().area, 0, 0);
}

TEST(notes_stack_on_top_and_leave_no_trail) {
  easel.frame.fade = 0;
  easel.view = (camera){3, {50, 50}};
  add_text(DRAW_NOTE, "H", 90, 90, 20);
  ink one = paint();
  assert_in_range(one.left, 8, 12);
  assert_in_range(one.top, 8, 16);
  add_text(DRAW_NOTE, "H\nH", 0, 0, 20);
  add_text(DRAW_NOTE, "H", 0, 0, 20);
  add_box(-100, -100, 100, 100, BLACK);
  ink three = paint();
  assert_near(three.area, 3 * one.area, 1e-6);
  assert_int_equal(three.bottom, one.bottom + 48);
  assert_near(paint().area, 0, 0);
}

TEST(the_window_shows_what_is_read) {
  add_disc(150, 30, 20, RED);
  add_text(DRAW_NOTE, "note", 0, 0, 14);
  ink read = paint();
  uint32_t *pixels = copy_pixels();
  show(WIDTH, HEIGHT, (pixel_box){0, 0, WIDTH, HEIGHT}, BLUE, 1);
  assert_int_equal(difference_from(pixels), 0);
  test_free(pixels);
  ink shown = show(300, 200, (pixel_box){30, 10, WIDTH, HEIGHT}, BLUE, 1);
  assert_near(shown.x, read.x + 30, 1e-6);
  assert_near(shown.y, read.y + 10, 1e-6);
  assert_int_equal(pixel(29, 10), BLUE);
  assert_int_equal(pixel(30, 10), BLACK);
  assert_int_equal(pixel(30, 160), BLUE);
}

TEST(an_overlay_is_scaled_and_stays_out_of_the_picture) {
  easel.frame.fade = 0;
  for (int i = 0; i < 2; i++) {
    add_disc(20, 30, 10, WHITE);
    ink disc = show(300, 200, (pixel_box){0, 0, 300, 200}, BLACK, 2);
    assert_near(disc.area, M_PI * 400, 1);
    assert_near(disc.x, 40, 0.01);
    assert_near(disc.y, 60, 0.01);
    assert_near(paint().area, 0, 0);
  }
}

static void assert_refused(const char *cause) {
  const char *problem = try_paint();
  assert_true(problem && strstr(problem, cause));
}

TEST(impossible_frames_are_refused_by_name) {
  easel.width = 1 << 20;
  assert_refused("1048576 by 150");
  easel.width = 0;
  assert_refused("0 by 150");
  easel.width = WIDTH;
  easel.frame.height = NAN;
  assert_refused("size");
  easel.frame.height = HEIGHT;
  easel.view.zoom = 0;
  assert_refused("zoom");
  easel.view.zoom = 1;
  for (int i = 0; i < 500000; i++) {
    add_disc(100, 75, 1000, WHITE);
  }
  assert_refused("4096 times");
  add_box(0, 0, 10, 10, WHITE);
  assert_near(paint().area, 100, 0);
}

TEST(a_rejected_shader_is_reported_in_the_words_of_the_driver) {
  easel_spoil_shaders();
  for (int i = 0; i < 2; i++) assert_non_null(strstr(try_paint(), "stray_word"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      EASEL_TEST(a_rejected_shader_is_reported_in_the_words_of_the_driver),
      EASEL_TEST(later_commands_paint_over_earlier_ones),
      EASEL_TEST(a_mixed_list_takes_few_draw_calls),
      EASEL_TEST(trails_fade_geometrically_to_the_background),
      EASEL_TEST(no_fade_starts_from_the_background_and_keeps_all_until_cleared),
      EASEL_TEST(the_picture_outlives_a_change_of_size_or_fade),
      EASEL_TEST(notes_stack_on_top_and_leave_no_trail),
      EASEL_TEST(the_window_shows_what_is_read),
      EASEL_TEST(an_overlay_is_scaled_and_stays_out_of_the_picture),
      EASEL_TEST(impossible_frames_are_refused_by_name),
  };
  return cmocka_run_group_tests(tests, easel_open, easel_close);
}
