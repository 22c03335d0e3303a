// Polygons, paths and loops cover their exact areas, and paint no pixel twice.
#include "easel.h"

enum { MANY = 100000 };
static draw_point points[MANY];

static draw_point polar(double angle, double radius) {
  return (draw_point){100 + radius * cos(angle), 75 + radius * sin(angle)};
}

static double shoelace_area(int count) {
  double twice = 0;
  for (int i = 0; i < count; i++) {
    draw_point a = points[i], b = points[(i + 1) % count];
    twice += (double)a.x * b.y - (double)a.y * b.x;
  }
  return fabs(twice) / 2;
}

static int winding_at(int count, double x, double y) {
  int winding = 0;
  for (int i = 0; i < count; i++) {
    draw_point a = points[i], b = points[(i + 1) % count];
    if ((a.y <= y) != (b.y <= y) && a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y) > x) {
      winding += a.y <= y ? 1 : -1;
    }
  }
  return winding;
}

static double distance_to_edges(int edges, int count, double x, double y) {
  double nearest = INFINITY;
  for (int i = 0; i < edges; i++) {
    draw_point a = points[i], b = points[(i + 1) % count];
    double dx = b.x - a.x, dy = b.y - a.y;
    double share = fmin(fmax(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
    nearest = fmin(nearest, hypot(x - a.x - share * dx, y - a.y - share * dy));
  }
  return nearest;
}

TEST(a_box_on_whole_pixels_is_exactly_its_colour) {
  const uint32_t color = 0xff7b3dc9;
  // A corner in the middle of a side takes away the shortcut for boxes.
  const draw_point corners[] = {{10, 20}, {150, 20}, {150, 90}, {10, 90}, {10, 50}};
  for (int count = 4; count <= 5; count++) {
    add_points(DRAW_POLYGON, corners, count, 0, color);
    paint();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
      int x = i % WIDTH, y = i / WIDTH;
      assert_int_equal(pixel(x, y), x >= 10 && x < 150 && y >= 20 && y < 90 ? color : BLACK);
    }
  }
}

TEST(a_box_between_pixels_covers_its_area) {
  add_box(10.25F, 20.5F, 10.5F, 60.75F, WHITE);
  assert_near(paint().area, 0.25 * 40.25, 0.1);
  add_box(-1e30F, -1e30F, 1e30F, 10.25F, WHITE);
  assert_near(paint().area, 10.25 * WIDTH, 0.5);
}

TEST(a_concave_polygon_covers_its_area_in_either_winding) {
  uint64_t seed = 1;
  for (int trial = 0; trial < 200; trial++) {
    int count = 3 + trial / 4;
    double size = uniform(&seed, 1, 70), turn = (trial % 2 ? 2 : -2) * M_PI / count;
    for (int i = 0; i < count; i++) {
      points[i] = polar(trial + i * turn, uniform(&seed, 0.2, 1) * size);
    }
    add_points(DRAW_POLYGON, points, count, 0, WHITE);
    assert_near(paint().area, shoelace_area(count), 0.05 + size / 200);
  }
}

TEST(a_crossing_polygon_fills_where_it_winds_without_seams) {
  uint64_t seed = 2;
  for (int count = 3; count < 30; count++) {
    for (int i = 0; i < count; i++) {
      points[i] = (draw_point){uniform(&seed, -100, 300), uniform(&seed, -100, 250)};
    }
    add_points(DRAW_POLYGON, points, count, 0, HALF_WHITE);
    assert_in_range(paint().brightest, 0, 128);
    for (int i = 0; i < WIDTH * HEIGHT; i += 3) {
      int x = i % WIDTH, y = i / WIDTH;
      if (distance_to_edges(count, count, x + 0.5, y + 0.5) < 0.71) continue;
      assert_int_equal(pixel(x, y) & 255, winding_at(count, x + 0.5, y + 0.5) ? 128 : 0);
    }
  }
}

TEST(a_hundred_thousand_points_make_a_circle) {
  for (int i = 0; i < MANY; i++) {
    points[i] = polar(2 * M_PI * i / MANY, 60);
  }
  add_points(DRAW_POLYGON, points, MANY, 0, WHITE);
  assert_near(paint().area, M_PI * 3600, 0.5);
  add_points(DRAW_LOOP, points, MANY, 0.25F, WHITE);
  assert_near(paint().area, 2 * M_PI * 60 * 0.25, 1);
}

TEST(a_hundred_thousand_spikes_cover_their_area) {
  for (int i = 0; i < MANY; i++) {
    points[i] = polar(2 * M_PI * i / MANY, i % 2 ? 70 : 20);
  }
  add_points(DRAW_POLYGON, points, MANY, 0, WHITE);
  assert_near(paint().area, shoelace_area(MANY), 5);
}

TEST(a_stroked_box_has_square_corners) {
  const draw_point corners[] = {{20, 20}, {120, 20}, {120, 80}, {20, 80}, {20, 20}};
  for (int count = 4; count <= 5; count++) {
    add_points(DRAW_LOOP, corners, count, 10, HALF_WHITE);
    assert_near(paint().area, (110 * 70 - 90 * 50) * 128 / 255.0, 1e-6);
    assert_int_equal(pixel(15, 15), 0xff808080);
    assert_int_equal(pixel(124, 84), 0xff808080);
  }
}

TEST(a_path_paints_once_all_that_is_near_it) {
  uint64_t seed = 3;
  for (int trial = 0; trial < 60; trial++) {
    int count = 2 + trial / 3;
    double width = uniform(&seed, 2, 40), stride = exp(uniform(&seed, 0, 5));
    points[0] = (draw_point){100, 75};
    for (int i = 1; i < count; i++) {
      points[i] = (draw_point){points[i - 1].x + uniform(&seed, -stride, stride),
                               points[i - 1].y + uniform(&seed, -stride, stride)};
    }
    if (trial % 5 == 0 && count > 2) points[2] = points[0];
    add_points(DRAW_PATH, points, count, width, HALF_WHITE);
    assert_in_range(paint().brightest, 1, 128);
    for (int i = 0; i < WIDTH * HEIGHT; i += 3) {
      int x = i % WIDTH, y = i / WIDTH;
      double outside = distance_to_edges(count - 1, count, x + 0.5, y + 0.5) - width / 2;
      if (fabs(outside) > 0.8) assert_int_equal(pixel(x, y) & 255, outside < 0 ? 128 : 0);
    }
  }
}

TEST(a_path_that_goes_nowhere_is_a_dot) {
  const draw_point still[] = {{50, 50}, {50, 50}, {NAN, 0}};
  add_points(DRAW_PATH, still, 3, 10, WHITE);
  assert_near(paint().area, M_PI * 25, 0.1);
}

static void check_many_triangles(void) {
  easel.frame.width = easel.frame.height = 1000;
  easel.width = easel.height = 1000;
  for (int i = 0; i < 10000; i++) {
    int column = i % 100, row = i / 100;
    float x = column * 10, y = row * 10, side = 1 + i % 10;
    add_points(DRAW_POLYGON, (draw_point[]){{x, y}, {x + 10, y}, {x, y + side}}, 3, 0, WHITE);
    add_points(DRAW_POLYGON, (draw_point[]){{x, y}, {x + 15, y}, {x, y + 15}}, 3, 0, 0);
  }
  assert_near(paint().area, 10000 * 10 * 5.5 / 2, 200);
}

TEST(more_masks_than_the_atlas_holds_all_show) {
  check_many_triangles();
  easel_pose_as_hardware();
  check_many_triangles();
  assert_true(easel.draw_calls > 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      EASEL_TEST(a_box_on_whole_pixels_is_exactly_its_colour),
      EASEL_TEST(a_box_between_pixels_covers_its_area),
      EASEL_TEST(a_concave_polygon_covers_its_area_in_either_winding),
      EASEL_TEST(a_crossing_polygon_fills_where_it_winds_without_seams),
      EASEL_TEST(a_hundred_thousand_points_make_a_circle),
      EASEL_TEST(a_hundred_thousand_spikes_cover_their_area),
      EASEL_TEST(a_stroked_box_has_square_corners),
      EASEL_TEST(a_path_paints_once_all_that_is_near_it),
      EASEL_TEST(a_path_that_goes_nowhere_is_a_dot),
      EASEL_TEST(more_masks_than_the_atlas_holds_all_show),
  };
  return cmocka_run_group_tests(tests, easel_open, easel_close);
}
