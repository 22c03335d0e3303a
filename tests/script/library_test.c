// What the library offers to C, and what Lua tests cannot reach.
#include "color_names.h"
#include "portable_math.h"
#include "state.h"

#include <sleef.h>

TEST(other_userdata_is_never_a_vector) {
  lua_State *L = open_state();
  assert_non_null(strstr(attempt(L, "return V.one + io.stdout"), "not a FILE*"));
  run(L, "assert(V.one ~= io.stdout) return V(3, 4)");
  const mp_vector *vector = vector_test(L, -1);
  size_t whole = lua_rawlen(L, -1);
  assert_true(vector->x == 3 && vector->y == 4);
  for (size_t size = 0; size < 64; size++) {
    // As if made in the memory of a dead V.
    void *memory = lua_newuserdatauv(L, size, 0);
    memset(memory, 0, size);
    if (size != whole) memcpy(memory, vector, size < whole ? size : whole);
    assert_null(vector_test(L, -1));
    lua_pop(L, 1);
  }
  lua_pushlightuserdata(L, (void *)vector);
  assert_null(vector_test(L, -1));
  lua_close(L);
}

static uint32_t check_round_trip(lua_State *L, const char *given, const char *returned) {
  lua_pushstring(L, given);
  color value = color_check(L, -1, "color");
  assert_true(value.spelling < 1024);
  color_push(L, value);
  assert_string_equal(lua_tostring(L, -1), returned);
  lua_pop(L, 2);
  return value.rgba;
}

TEST(colors_keep_their_spelling) {
  static const struct {
    const char *text;
    uint32_t rgba;
  } cases[] = {{"red", 0xff0000ff},       {"aliceblue", 0xfffff8f0},   {"grey", 0xff808080},
               {"gray", 0xff808080},      {"yellowgreen", 0xff32cd9a}, {"transparent", 0},
               {"#1a2", 0xff22aa11},      {"#1a23", 0x3322aa11},       {"#12ab56", 0xff56ab12},
               {"#12ab56ff", 0xff56ab12}, {"#12ab5678", 0x7856ab12},   {"white_light", 0xffffffff}};
  lua_State *L = open_state();
  for (size_t i = 0; i < COUNT(cases); i++) {
    assert_int_equal(check_round_trip(L, cases[i].text, cases[i].text), cases[i].rgba);
  }
  assert_int_equal(check_round_trip(L, "#ABCDEF", "#abcdef"), 0xffefcdab);
  lua_close(L);
}

static uint32_t brightness(lua_State *L, const char *name, const char *suffix) {
  const char *text = lua_pushfstring(L, "%s%s", name, suffix);
  uint32_t rgba = check_round_trip(L, text, text);
  lua_pop(L, 1);
  return 3 * (rgba & 255) + 6 * (rgba >> 8 & 255) + (rgba >> 16 & 255);
}

TEST(shades_are_lighter_and_darker) {
  lua_State *L = open_state();
  for (int i = 0; i < NAMED_COLOR_COUNT; i++) {
    const char *name = named_colors[i].name;
    uint32_t plain = brightness(L, name, "");
    assert_true(brightness(L, name, "_light") > plain || strcmp(name, "white") == 0);
    assert_true(brightness(L, name, "_dark") < plain || strcmp(name, "black") == 0);
  }
  lua_close(L);
}

TEST(errors_pass_over_built_in_lua) {
  lua_State *L = open_state();
  assert_string_equal(attempt(L, "local built_in = load('V(1, {})', '=library')\n\nbuilt_in()"),
                      "scene.lua:3: y in V(x, y) must be a number, not a table");
  lua_close(L);
}

TEST(nearest_names) {
  static const char *const names[] = {"mass", "radius", "drag_coefficient", "draggable", NULL};
  assert_string_equal(nearest_name("raduis", names), "radius");
  assert_string_equal(nearest_name("MAS", names), "mass");
  assert_string_equal(nearest_name("coefficient", names), "drag_coefficient");
  assert_null(nearest_name("weight", names));
  assert_null(nearest_name("", names));
}

static uint64_t rank_by_address(const void *object) {
  return (uintptr_t)object;
}

TEST(light_userdata_keys_are_hidden) {
  lua_State *L = open_state();
  order_open(L, rank_by_address);
  lua_newtable(L);
  for (uintptr_t key = 1; key < 16; key++) {
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, (void *)key);
  }
  lua_setglobal(L, "member");
  run(L, "assert(next(member) == nil)\n"
         "for count, key in ipairs({ {}, 'a', {}, 'b' }) do\n"
         "  member[key] = true\n"
         "  local by_pairs, by_next = 0, 0\n"
         "  for _ in pairs(member) do by_pairs = by_pairs + 1 end\n"
         "  for _ in next, member do by_next = by_next + 1 end\n"
         "  assert(by_pairs == count and by_next == count)\n"
         "end");
  lua_close(L);
}

// SLEEF's plain C functions are what a processor without SSE2 runs.
TEST(libm_is_replaced_by_the_portable_functions) {
  uint64_t seed = 1;
  for (int i = 0; i < 20000; i++) {
    double x = uniform(&seed, 0, 50), y = uniform(&seed, -1, 1) * (i % 2 ? 1 : 1e18);
    assert_true(sin(y) == Sleef_cinz_sind1_u10purec(y) && cos(y) == Sleef_cinz_cosd1_u10purec(y));
    assert_true(tan(y) == Sleef_cinz_tand1_u10purec(y));
    assert_true(atan2(y, x) == Sleef_cinz_atan2d1_u10purec(y, x));
    assert_true(pow(x, y) == Sleef_cinz_powd1_u10purec(x, y));
    assert_true(exp(x) == Sleef_cinz_expd1_u10purec(x));
    assert_true(log2(x) == Sleef_cinz_log2d1_u10purec(x));
    assert_true(log10(x) == Sleef_cinz_log10d1_u10purec(x));
  }
}

TEST(short_cuts_of_pow_keep_their_accuracy) {
  uint64_t seed = 2;
  for (int i = 0; i < 100000; i++) {
    double base = uniform(&seed, 0, 100), exponent = (i % 17 - 8) / 2.0;
    double result = portable_pow(base, exponent);
    assert_near((double)(result - powl(base, exponent)), 0,
                5 * (nextafter(result, INFINITY) - result));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(other_userdata_is_never_a_vector),
      cmocka_unit_test(colors_keep_their_spelling),
      cmocka_unit_test(shades_are_lighter_and_darker),
      cmocka_unit_test(errors_pass_over_built_in_lua),
      cmocka_unit_test(nearest_names),
      cmocka_unit_test(light_userdata_keys_are_hidden),
      cmocka_unit_test(libm_is_replaced_by_the_portable_functions),
      cmocka_unit_test(short_cuts_of_pow_keep_their_accuracy),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
