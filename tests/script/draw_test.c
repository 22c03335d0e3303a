// The draw list that calls of draw write.
#include "state.h"

static const uint32_t INK = 0xff111111, RED = 0xff0000ff, BLUE = 0xffff0000;

static lua_State *lua;
static uint32_t memory[1 << 18];
static draw_writer writer;
static draw_reader reader;
static draw_command command; // the last one read

static int set_up(__attribute__((unused)) void **state) {
  lua = open_state();
  return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
  lua_close(lua);
  return 0;
}

static void begin(void) {
  writer = (draw_writer){(unsigned char *)memory, sizeof memory, 0, NULL};
  draw_begin(lua, &writer, INK);
}

static void end(void) {
  draw_end(lua);
  reader = (draw_reader){writer.bytes, writer.length};
}

static void tick(const char *code) {
  begin();
  run(lua, code);
  end();
}

static const void *expect(draw_kind kind) {
  const void *items = draw_list_next(&reader, &command);
  assert_non_null(items);
  assert_int_equal(command.kind, kind);
  return items;
}

static void assert_at(draw_point point, double x, double y) {
  assert_near(point.x, x, 1e-3);
  assert_near(point.y, y, 1e-3);
}

// Where the outline last read crosses the upright line at x, within the window; NaN if it does not.
static double height_at(const draw_point *points, double x) {
  for (uint32_t i = 0; i < command.count; i++) {
    draw_point from = points[i], to = points[(i + 1) % command.count];
    if ((from.x <= x) == (to.x <= x)) continue;
    double y = from.y + (x - from.x) / ((double)to.x - from.x) * ((double)to.y - from.y);
    if (y >= 0 && y <= 600) return y;
  }
  return NAN;
}

TEST(a_color_fills_shapes_and_strokes_lines) {
  tick("draw.circle(V(1, 2), 3) draw.circle(V(4, 5), 6, 'red')"
       "draw.rect(V(10, 20), V(4, 6), 'blue') draw.line(V(1, 2), V(3, 4), 'red')"
       "draw.path({ V(0, 0), V(1, 0), V(1, 1) }, { width = 4 })");
  const draw_disc *discs = expect(DRAW_DISCS);
  assert_true(command.count == 2 && discs[0].color == INK && discs[1].color == RED);
  assert_at(discs[1].centre, 4, 5);
  const draw_point *corners = expect(DRAW_POLYGON);
  assert_true(command.count == 4 && command.color == BLUE);
  assert_at(corners[0], 8, 17);
  assert_at(corners[2], 12, 23);
  const draw_line *line = expect(DRAW_LINES);
  assert_true(command.size == 1.5 && line->color == RED);
  assert_at(line->to, 3, 4);
  expect(DRAW_PATH);
  assert_true(command.count == 3 && command.size == 4 && command.color == INK);
  assert_int_equal(reader.length, 0);
}

TEST(a_stroke_is_an_outline_over_any_fill) {
  tick("draw.circle(V.one, 3, { stroke = 'red' })"
       "draw.polygon({ V(0, 0), V(1, 0), V(1, 1) }, { fill = 'blue', stroke = 'red', width = 2 })"
       "draw.rect(V.one, V.one, { width = 3 }) draw.line(V.zero, V.one, { width = 0 })");
  assert_int_equal(((const draw_disc *)expect(DRAW_RINGS))->color, RED);
  expect(DRAW_POLYGON);
  assert_int_equal(command.color, BLUE);
  expect(DRAW_LOOP);
  assert_true(command.color == RED && command.size == 2);
  expect(DRAW_LOOP);
  assert_true(command.color == INK && command.size == 3);
  assert_int_equal(reader.length, 0);
}

TEST(transforms_nest_under_the_view) {
  test_view = (transform){{100, 0}, {0, -100}, {400, 300}};
  tick("draw.push() draw.translate(V(1, 0)) draw.rotate(math.pi / 2) draw.scale(2)"
       "draw.circle(V(1, 0), 0.25) draw.push() draw.screen() draw.circle(V(7, 8), 9) draw.pop()"
       "draw.circle(V.zero, 1) draw.pop() draw.circle(V.one, 1) draw.push() draw.scale(5)");
  const draw_disc *discs = expect(DRAW_DISCS);
  const double expected[][3] = {{500, 100, 50}, {7, 8, 9}, {500, 300, 200}, {500, 200, 100}};
  for (size_t i = 0; i < COUNT(expected); i++) {
    assert_at(discs[i].centre, expected[i][0], expected[i][1]);
    assert_near(discs[i].radius, expected[i][2], 1e-3);
  }
  begin();
  run(lua, "draw.translate(V(1, 0))");
  test_view.origin.y = 0;
  draw_view_changed(lua);
  run(lua, "draw.circle(V.zero, 1)");
  end();
  assert_at(((const draw_disc *)expect(DRAW_DISCS))->centre, 500, 0);
}

TEST(text_is_upright_and_notes_are_joined) {
  test_view = (transform){{100, 0}, {0, -100}, {400, 300}};
  tick(
      "draw.text('雨', V(1, 1)) draw.rotate(1) draw.text(12, V.zero, { size = 9, align = 'right' })"
      "draw.note('v', V(1, 2), nil, 3)");
  assert_memory_equal(expect(DRAW_TEXT_LEFT), "雨", 3);
  assert_true(command.count == 3 && command.size == 16 && command.color == INK);
  assert_at(command.location, 500, 200);
  assert_memory_equal(expect(DRAW_TEXT_RIGHT), "12", 2);
  assert_true(command.size == 9);
  assert_memory_equal(expect(DRAW_NOTE), "v V(1, 2) nil 3", 15);
}

TEST(an_arrow_has_a_head_in_pixels) {
  tick("draw.scale(10) draw.arrow(V.zero, V(10, 0), { width = 5 }) draw.arrow(V.one, V.one)");
  assert_at(((const draw_line *)expect(DRAW_LINES))->to, 80, 0);
  const draw_point *head = expect(DRAW_POLYGON);
  assert_at(head[0], 100, 0);
  assert_near(fabsf(head[1].y - head[2].y), 16, 1e-3);
  assert_int_equal(reader.length, 0);
}

TEST(a_stretched_circle_is_a_fine_polygon) {
  tick("draw.scale(V(4, 1)) draw.circle(V(100, 300), 50)");
  const draw_point *points = expect(DRAW_POLYGON);
  double area = 0;
  for (uint32_t i = 0; i < command.count; i++) {
    draw_point from = points[i], to = points[(i + 1) % command.count];
    assert_near(hypot((from.x - 400) / 200.0, (from.y - 300) / 50.0), 1, 1e-5);
    area += ((double)from.x * to.y - (double)from.y * to.x) / 2;
  }
  assert_near(area / (M_PI * 200 * 50), 1, 1e-3);
}

TEST(far_geometry_keeps_its_visible_part) {
  tick("draw.line(V(-1e12, -5e11 + 100), V(1e12, 5e11 + 100))"
       "draw.rect(V(0, 5e11 + 250), V(1e12, 1e12)) draw.line(V(-1e308, 7), V(1e308, 7))"
       "draw.polygon({ V(1e12, 1e12 + 50), V(-1e12, 1e12), V(-1e12, -1e12 + 50) })"
       "draw.circle(V(400, 1e6 + 300), 1e6) draw.circle(V(400, 1e12 + 300), 1e12)");
  assert_near(height_at(expect(DRAW_PATH), 400), 300, 0.01);
  assert_near(height_at(expect(DRAW_POLYGON), 400), 250, 0.01);
  assert_near(height_at(expect(DRAW_PATH), 400), 7, 0.01);
  assert_near(height_at(expect(DRAW_POLYGON), 400), 450, 0.01);
  assert_near(height_at(expect(DRAW_POLYGON), 800), 300 + 400.0 * 400 / 2e6, 0.06);
  assert_near(height_at(expect(DRAW_POLYGON), 800), 300, 0.06);
}

TEST(every_coordinate_written_is_modest) {
  run(lua, "math.randomseed(1) function any() return (math.random() - 0.5) * 10 ^ "
           "math.random(-300, 308) end function point() return V(any(), any()) end");
  for (int round = 0; round < 2000; round++) {
    tick("draw.scale(math.random(2) == 1 and any() or point()) draw.rotate(any())"
         "draw.circle(point(), math.abs(any())) draw.rect(point(), point())"
         "draw.arrow(point(), point()) draw.path({ point(), point(), point() })");
    for (const float *items; (items = draw_list_next(&reader, &command));) {
      uint32_t floats = command.kind == DRAW_DISCS   ? 3
                        : command.kind == DRAW_LINES ? 4
                                                     : 2 * command.count;
      for (uint32_t i = 0; i < floats; i++) assert_true(fabsf(items[i]) <= 65536);
    }
  }
}

TEST(a_full_list_names_its_limit) {
  begin();
  assert_string_equal(attempt(lua, "while true do draw.circle(V.one, 1) end"),
                      "scene.lua:1: too much drawing in one tick: the limit is 1 MB");
}

TEST(nothing_is_written_between_ticks) {
  tick("");
  run(lua, "draw.circle(V.one, 1) draw.note('late')");
  assert_int_equal(writer.length, 0);
}

static int bytes_after_drawing(draw_writer *target) {
  lua_State *L = open_state();
  lua_gc(L, LUA_GCSTOP);
  draw_begin(L, target, INK);
  run(L, "local points = {} for i = 1, 1000 do points[i] = V(i, i ^ 3) end draw.polygon(points)"
         "draw.text(1.25, V.one) draw.note({}, V.one) draw.circle(V.one, 1e9, 'red')");
  int bytes = lua_gc(L, LUA_GCCOUNT) * 1024 + lua_gc(L, LUA_GCCOUNTB);
  lua_close(L);
  return bytes;
}

TEST(a_writer_changes_no_allocation) {
  begin();
  assert_int_equal(bytes_after_drawing(&writer), bytes_after_drawing(NULL));
  assert_true(writer.length > 0);
}

#define DRAW_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      DRAW_TEST(a_color_fills_shapes_and_strokes_lines),
      DRAW_TEST(a_stroke_is_an_outline_over_any_fill),
      DRAW_TEST(transforms_nest_under_the_view),
      DRAW_TEST(text_is_upright_and_notes_are_joined),
      DRAW_TEST(an_arrow_has_a_head_in_pixels),
      DRAW_TEST(a_stretched_circle_is_a_fine_polygon),
      DRAW_TEST(far_geometry_keeps_its_visible_part),
      DRAW_TEST(every_coordinate_written_is_modest),
      DRAW_TEST(a_full_list_names_its_limit),
      DRAW_TEST(nothing_is_written_between_ticks),
      DRAW_TEST(a_writer_changes_no_allocation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
