// Discs, rings and lines cover their exact areas, at any size and from any distance.
#include "easel.h"

// Enough discs in a row for a software driver's quick way. These are outside the picture.
static void add_crowd(void) {
  for (int i = 0; i < 1000; i++) {
    add_disc(-50, -50, 1, WHITE);
  }
}

static void check_disc_areas(bool in_a_crowd) {
  uint64_t seed = 1;
  for (int i = 0; i < 300; i++) {
    float radius = exp(uniform(&seed, log(0.1), log(60)));
    float x = uniform(&seed, 70, 130), y = uniform(&seed, 70, 80);
    if (in_a_crowd) add_crowd();
    add_disc(x, y, radius, WHITE);
    ink disc = paint();
    double area = M_PI * radius * radius;
    assert_near(disc.area, area, radius < 1 ? 0.012 : 0.2 + area * 0.003);
    assert_near(disc.x, x, radius < 1 ? 0.5 : 0.06);
    assert_near(disc.y, y, radius < 1 ? 0.5 : 0.06);
  }
}

TEST(a_disc_covers_its_area) {
  check_disc_areas(false);
}

TEST(a_disc_in_a_crowd_covers_its_area) {
  check_disc_areas(true);
}

static void add_confetti(void) {
  uint64_t seed = 2;
  add_box(0, 0, 100, HEIGHT, BLUE);
  for (int i = 0; i < 1500; i++) {
    float x = uniform(&seed, -5, WIDTH + 5), y = uniform(&seed, -5, HEIGHT + 5);
    add_disc(x, y, i == 700 ? 60 : uniform(&seed, 0, 4), (uint32_t)uniform(&seed, 0, 0x1p32));
  }
  add_line((draw_point){0, 0}, (draw_point){WIDTH, HEIGHT}, 5, RED);
}

TEST(a_crowd_looks_the_same_on_any_driver) {
  add_confetti();
  paint();
  uint32_t *first = copy_pixels();
  easel_pose_as_hardware();
  add_confetti();
  paint();
  assert_in_range(difference_from(first), 0, 4);
  test_free(first);
}

static void add_any_shape(uint64_t *seed, int kind) {
  draw_point at = {uniform(seed, -20, WIDTH + 20), uniform(seed, -20, HEIGHT + 20)};
  draw_point corners[8] = {at};
  double reach = exp(uniform(seed, 0, log(60)));
  for (size_t i = 1; i < COUNT(corners); i++) {
    corners[i].x = at.x + (uniform(seed, 0, 1) < 0.2 ? 0 : uniform(seed, -reach, reach));
    corners[i].y = at.y + (uniform(seed, 0, 1) < 0.2 ? 0 : uniform(seed, -reach, reach));
  }
  uint32_t color = (uint32_t)uniform(seed, 0, 0x1p32);
  float width = exp(uniform(seed, log(0.2), log(10)));
  switch (kind) {
  case 0: add_disc(at.x, at.y, uniform(seed, 0, 0.5), color); break;
  case 1: add_disc(at.x, at.y, width, color); break;
  case 2: add_ring(at.x, at.y, reach, width, color); break;
  case 3: add_line(at, corners[1], width, color); break;
  case 4: add_box(at.x, at.y, corners[1].x, corners[1].y, color); break;
  case 5: add_points(DRAW_POLYGON, corners, (size_t)uniform(seed, 3, 9), 0, color); break;
  case 6: add_points(DRAW_PATH, corners, 4, width, color); break;
  default: add_text(DRAW_TEXT_CENTER, "Wavy", at.x, at.y, 4 + reach);
  }
}

// Each kind by itself, then all mixed. With trails the picture has floats, whose rounding is
// slight.
static void paint_shapes(int round) {
  uint64_t seed = 20 + round;
  easel.frame.fade = 0.5F;
  renderer_clear(easel.renderer);
  add_crowd();
  for (int i = 0; i < 200; i++) {
    add_any_shape(&seed, round < 8 ? round : i % 8);
  }
  paint();
}

TEST(every_shape_in_a_crowd_looks_the_same_on_any_driver) {
  uint32_t *pictures[9];
  for (int round = 0; round < 9; round++) {
    paint_shapes(round);
    pictures[round] = copy_pixels();
  }
  easel_pose_as_hardware();
  for (int round = 0; round < 9; round++) {
    paint_shapes(round);
    int difference = difference_from(pictures[round]);
    if (difference > 2) fail_msg("round %d differs by %d", round, difference);
    test_free(pictures[round]);
  }
}

TEST(a_disc_on_a_corner_shows_a_quarter) {
  for (int i = 0; i < 8; i++) {
    if (i & 4) add_crowd();
    add_disc(i & 1 ? WIDTH : 0, i & 2 ? HEIGHT : 0, 20, WHITE);
    assert_near(paint().area, M_PI * 100, 0.5);
  }
}

TEST(a_ring_covers_its_area) {
  uint64_t seed = 3;
  for (int i = 0; i < 300; i++) {
    float radius = i % 10 ? exp(uniform(&seed, log(0.3), log(60))) : 68;
    float width = exp(uniform(&seed, log(0.2), log(10)));
    add_ring(uniform(&seed, 99, 101), uniform(&seed, 74, 76), radius, width, WHITE);
    double area = M_PI * (pow(radius + width / 2, 2) - pow(fmax(radius - width / 2, 0), 2));
    assert_near(paint().area, area, 0.2 + area * 0.01);
  }
}

TEST(a_line_covers_its_area_at_any_angle) {
  uint64_t seed = 4;
  for (int i = 0; i < 300; i++) {
    double angle = i % 2 ? uniform(&seed, 0, 2 * M_PI) : i * M_PI / 8;
    float width = exp(uniform(&seed, log(0.1), log(20))), length = uniform(&seed, 0, 60);
    draw_point from = {uniform(&seed, 99, 101), uniform(&seed, 74, 76)};
    add_line(from, (draw_point){from.x + length * cos(angle), from.y + length * sin(angle)}, width,
             WHITE);
    double area = width * length + M_PI * width * width / 4;
    assert_near(paint().area, area, fmin(width / 2, 0.5) + length / 200 + area * 0.003);
  }
}

TEST(a_line_to_far_away_keeps_its_course) {
  const float distances[] = {1e3F, 1e9F, 1e30F};
  for (size_t i = 0; i < COUNT(distances) * 2; i++) {
    float far = distances[i / 2];
    draw_point ends[] = {{far, far / 2}, {-20, 10}};
    if (i % 2) {
      add_points(DRAW_PATH, ends, 2, 3, WHITE);
    } else {
      add_line(ends[0], ends[1], 3, WHITE);
    }
    double slope = (far / 2 - 10.0) / (far + 20.0);
    ink line = paint();
    assert_near(line.area, 3 * WIDTH * hypot(1, slope), 1);
    assert_near(line.y, 10 + 120 * slope, 0.02);
  }
}

TEST(huge_circles_keep_their_edges) {
  const float radii[] = {4000, 5000, 1e6F, 1e7F};
  for (size_t i = 0; i < COUNT(radii); i++) {
    float radius = radii[i];
    add_disc(100, 50 + radius, radius, WHITE);
    assert_near(paint().area, WIDTH * 100 - pow(100, 3) / (3 * radius), 3);
    add_ring(100, 50 + radius, radius, 2, WHITE);
    assert_near(paint().area, WIDTH * 2, 2);
  }
  add_disc(0, 0, 3e38F, WHITE);
  assert_near(paint().area, WIDTH * HEIGHT, 0);
  add_line((draw_point){0, -1e6F}, (draw_point){WIDTH, -1e6F}, 2e6F + 80, WHITE);
  assert_near(paint().area, WIDTH * 40, 0);
}

TEST(the_camera_magnifies_radii_but_not_widths) {
  easel.view = (camera){1000, {100 - 8000, 75 - 4000}};
  add_disc(8, 4, 0.03F, WHITE);
  ink disc = paint();
  assert_near(disc.area, M_PI * 900, 2);
  assert_near(disc.x, 100, 0.01);
  assert_near(disc.y, 75, 0.01);
  add_ring(8, 4, 0.03F, 2, WHITE);
  assert_near(paint().area, 2 * M_PI * 30 * 2, 2);
}

TEST(a_stretched_frame_stretches_its_circles) {
  easel.width = 3 * WIDTH;
  easel.height = 2 * HEIGHT;
  add_disc(100, 75, 20, WHITE);
  ink disc = paint();
  assert_near(disc.area, M_PI * 60 * 40, 3);
  assert_near(disc.right - disc.left, 120, 2);
  assert_near(disc.y, 150, 0.01);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      EASEL_TEST(a_disc_covers_its_area),
      EASEL_TEST(a_disc_in_a_crowd_covers_its_area),
      EASEL_TEST(a_crowd_looks_the_same_on_any_driver),
      EASEL_TEST(every_shape_in_a_crowd_looks_the_same_on_any_driver),
      EASEL_TEST(a_disc_on_a_corner_shows_a_quarter),
      EASEL_TEST(a_ring_covers_its_area),
      EASEL_TEST(a_line_covers_its_area_at_any_angle),
      EASEL_TEST(a_line_to_far_away_keeps_its_course),
      EASEL_TEST(huge_circles_keep_their_edges),
      EASEL_TEST(the_camera_magnifies_radii_but_not_widths),
      EASEL_TEST(a_stretched_frame_stretches_its_circles),
  };
  return cmocka_run_group_tests(tests, easel_open, easel_close);
}
