// Any bits in a list are safe, and leave nothing behind that spoils the next frame.
#include <float.h>
#include <string.h>

#include "easel.h"

static uint32_t any_bits(uint64_t *seed) {
  return (uint32_t)uniform(seed, 0, 0x1p32);
}

static float any_float(uint64_t *seed) {
  static const float awkward[] = {0,     -0.0F,  NAN,  INFINITY, -INFINITY, FLT_MAX, -FLT_MAX,
                                  WIDTH, HEIGHT, 1e9F, -1e9F,    1e-40F,    16,      1};
  uint32_t bits = any_bits(seed);
  float value = 0;
  switch (any_bits(seed) >> 29) {
  case 0: memcpy(&value, &bits, sizeof value); return value;
  case 1:
  case 2: return awkward[bits % COUNT(awkward)];
  case 3: return uniform(seed, 0, 3);
  default: return uniform(seed, -50, 250);
  }
}

static void add_garbage(uint64_t *seed) {
  draw_command command = {.kind = any_bits(seed) % DRAW_KIND_COUNT};
  command.count = any_bits(seed) % (command.kind == DRAW_DISCS ? 600 : 12);
  command.color = any_bits(seed);
  command.size = any_float(seed);
  command.location.x = any_float(seed);
  command.location.y = any_float(seed);
  float *item = draw_list_add(&easel.list, command);
  bool is_small = command.kind == DRAW_DISCS && command.color % 4;
  for (int i = 0; (unsigned char *)(item + i) < easel.list.bytes + easel.list.length; i++) {
    item[i] = any_float(seed);
    if (is_small && i % 4 == 2 && item[i] > 40) item[i] = 0.7F;
  }
}

static void add_reference(void) {
  const draw_point corners[] = {{-5, -5}, {205, 20}, {190, 160}, {10, 140}};
  add_points(DRAW_POLYGON, corners, 4, 0, HALF_WHITE);
  for (int i = 0; i < 500; i++) {
    add_disc(i * 0.4F, 75, 2, RED);
  }
  add_text(DRAW_TEXT_LEFT, "intact", 20, 20, 20);
}

TEST(garbage_leaves_no_mark_on_the_next_frame) {
  add_reference();
  paint();
  uint32_t *reference = copy_pixels();
  const easel_state sane = easel;
  for (uint64_t trial = 0; trial < 300; trial++) {
    uint64_t seed = trial;
    for (int i = 0; i < 40; i++) {
      add_garbage(&seed);
    }
    easel.frame.fade = any_float(&seed);
    if (trial % 3 == 0) easel.view = (camera){any_float(&seed), {any_float(&seed), 0}};
    if (trial % 5 == 0) easel.frame.width = any_float(&seed);
    if (trial % 7 == 0) easel.frame.height = any_float(&seed);
    if (trial % 11 == 0) easel.list.length -= any_bits(&seed) % 100;
    try_paint();
    add_garbage(&seed);
    show(64, 48, (pixel_box){4, 4, 50, 40}, BLACK, any_float(&seed));
    easel = sane;
    add_reference();
    paint();
    assert_int_equal(difference_from(reference), 0);
  }
  test_free(reference);
}

TEST(what_is_not_finite_or_has_no_size_paints_nothing) {
  const float sizes[] = {NAN, INFINITY, -INFINITY, -5, 0};
  const draw_point corners[] = {{10, 10}, {90, 10}, {50, 90}};
  for (size_t i = 0; i < COUNT(sizes); i++) {
    add_disc(50, 50, sizes[i], WHITE);
    add_ring(50, 50, 20, sizes[i], WHITE);
    add_line(corners[0], corners[1], sizes[i], WHITE);
    add_points(DRAW_LOOP, corners, 3, sizes[i], WHITE);
    add_text(DRAW_TEXT_LEFT, "text", 50, 50, sizes[i]);
    if (isfinite(sizes[i])) continue;
    add_disc(sizes[i], 50, 10, WHITE);
    add_line(corners[0], (draw_point){50, sizes[i]}, 3, WHITE);
    add_text(DRAW_TEXT_CENTER, "text", sizes[i], 50, 20);
  }
  assert_near(paint().area, 0, 0);
}

TEST(megabytes_of_text_paint_what_fits) {
  static char text[2 << 20];
  uint64_t seed = 1;
  for (size_t i = 0; i + 1 < sizeof text; i++) {
    text[i] = (char)uniform(&seed, 32, 127);
  }
  for (draw_kind kind = DRAW_TEXT_LEFT; kind <= DRAW_NOTE; kind++) {
    add_text(kind, text, 100, 50, 12);
    assert_true(paint().area > 50);
  }
  for (size_t i = 0; i + 1 < sizeof text; i++) {
    text[i] = (char)(int)uniform(&seed, 1, 256);
  }
  add_text(DRAW_TEXT_CENTER, text, 100, -1000, 12);
  assert_true(paint().area > 500);
}

TEST(a_giant_letter_covers_the_picture) {
  const float size = 1e6F;
  float middle = renderer_text_width(easel.renderer, "I", 1, size) / 2;
  add_text(DRAW_TEXT_LEFT, "I", -middle, -0.6F * size, size);
  assert_near(paint().area, WIDTH * HEIGHT, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      EASEL_TEST(garbage_leaves_no_mark_on_the_next_frame),
      EASEL_TEST(what_is_not_finite_or_has_no_size_paints_nothing),
      EASEL_TEST(megabytes_of_text_paint_what_fits),
      EASEL_TEST(a_giant_letter_covers_the_picture),
  };
  return cmocka_run_group_tests(tests, easel_open, easel_close);
}
