// Text, by what holds for any sans-serif font.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "easel.h"

static float width_of(const char *text, float size) {
  return renderer_text_width(easel.renderer, text, strlen(text), size);
}

static ink written(const char *text, float size) {
  add_text(DRAW_TEXT_LEFT, text, 10, 10, size);
  return paint();
}

TEST(text_lies_in_its_measured_box) {
  ink text = written("Height", 30);
  assert_in_range(text.left, 10, 14);
  assert_near(text.right, 10 + width_of("Height", 30), 3);
  assert_in_range(text.top, 10, 20);
  assert_in_range(text.bottom, 40, 10 + 30 * RENDERER_LINE_HEIGHT);
  assert_near(width_of("Height", 60), 2 * width_of("Height", 30), 1e-4);
  assert_near(width_of("", 30), 0, 0);
}

TEST(each_line_is_aligned_by_itself) {
  for (draw_kind kind = DRAW_TEXT_LEFT; kind <= DRAW_TEXT_RIGHT; kind++) {
    float share = (kind - DRAW_TEXT_LEFT) / 2.0F;
    add_text(kind, "HHHH\r\n\nH", 100, 10, 20);
    assert_true(paint().area > 100);
    uint32_t *together = copy_pixels();
    add_text(DRAW_TEXT_LEFT, "HHHH", 100 - share * width_of("HHHH", 20), 10, 20);
    add_text(DRAW_TEXT_LEFT, "H", 100 - share * width_of("H", 20), 58, 20);
    paint();
    assert_int_equal(difference_from(together), 0);
    test_free(together);
  }
}

TEST(pairs_are_kerned_and_tabs_line_up) {
  assert_true(width_of("AV", 100) < width_of("A", 100) + width_of("V", 100) - 1);
  assert_near(width_of("i\tH", 10), 20 + width_of("H", 10), 1e-4);
  assert_near(width_of("ab\t\tH", 10), 40 + width_of("H", 10), 1e-4);
}

TEST(text_is_rasterised_at_device_size) {
  written("Sharp", 40);
  uint32_t *large = copy_pixels();
  easel.frame.width /= 2;
  easel.frame.height /= 2;
  add_text(DRAW_TEXT_LEFT, "Sharp", 5, 5, 20);
  assert_int_equal(paint().brightest, 255);
  assert_int_equal(difference_from(large), 0);
  test_free(large);
}

TEST(ink_grows_with_the_square_of_the_size) {
  easel.frame.width = easel.frame.height = 1000;
  easel.width = easel.height = 1000;
  double unit_area = written("g8", 150).area / (150 * 150);
  assert_true(unit_area > 0.1);
  for (int size = 40; size < 700; size *= 2) {
    assert_near(written("g8", size).area / (size * size), unit_area, unit_area * 0.05);
  }
}

TEST(japanese_comes_from_another_font) {
  assert_near(width_of("日本語", 20), 60, 0.5);
  ink one = written("一", 40), three = written("三", 40);
  assert_true(one.area > 20 && one.bottom - one.top < 10);
  assert_true(three.area > 2 * one.area);
}

TEST(invalid_bytes_show_as_replacement_characters) {
  written("a\uFFFDz\uFFFD\uFFFD", 20);
  uint32_t *replaced = copy_pixels();
  assert_true(written("a\xffz\xe6\x97", 20).area > 20);
  assert_int_equal(difference_from(replaced), 0);
  test_free(replaced);
}

TEST(text_survives_the_atlas_filling_up) {
  add_text(DRAW_TEXT_LEFT, "before", 10, 100, 15);
  add_text(DRAW_TEXT_LEFT, "before", 100, 100, 15);
  paint();
  uint32_t *alone = copy_pixels();
  add_text(DRAW_TEXT_LEFT, "before", 10, 100, 15);
  for (int i = 0; i < 600; i++) {
    add_items((draw_command){DRAW_TEXT_LEFT, 2, 0, 80 + i / 8.0F, {0, 0}}, "WM", 2);
  }
  add_text(DRAW_TEXT_LEFT, "before", 100, 100, 15);
  paint();
  assert_true(easel.draw_calls > 2);
  assert_int_equal(difference_from(alone), 0);
  test_free(alone);
}

TEST(shapes_draw_with_no_font_installed) {
  char path[] = "/tmp/moonpool-fonts-XXXXXX";
  static const char no_fonts[] = "<fontconfig><cachedir>/tmp</cachedir></fontconfig>";
  int file = mkstemp(path);
  assert_int_equal(write(file, no_fonts, strlen(no_fonts)), strlen(no_fonts));
  close(file);
  setenv("FONTCONFIG_FILE", path, 1);
  add_box(100, 100, 110, 110, WHITE);
  ink all = written("unseen", 20);
  unsetenv("FONTCONFIG_FILE");
  unlink(path);
  assert_near(all.area, 100, 0);
  assert_near(width_of("unseen", 20), 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      EASEL_TEST(text_lies_in_its_measured_box),
      EASEL_TEST(each_line_is_aligned_by_itself),
      EASEL_TEST(pairs_are_kerned_and_tabs_line_up),
      EASEL_TEST(text_is_rasterised_at_device_size),
      EASEL_TEST(ink_grows_with_the_square_of_the_size),
      EASEL_TEST(japanese_comes_from_another_font),
      EASEL_TEST(invalid_bytes_show_as_replacement_characters),
      EASEL_TEST(text_survives_the_atlas_filling_up),
      EASEL_TEST(shapes_draw_with_no_font_installed),
  };
  return cmocka_run_group_tests(tests, easel_open, easel_close);
}
