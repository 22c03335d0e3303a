// Force laws against the scalar formulas, to the bit, for each instruction set and order of tasks.
#include "noise_math.h"
#include "vector_math.h"
#include "worlds.h"

enum { BODIES = 9001, KEY = 77 };

static mp_law_operation operations[MP_LAW_MOST_OPERATIONS];
static mp_law law;
static mp_id bodies[BODIES];

static mp_law_value emit(mp_law_operation operation) {
  operations[law.count] = operation;
  return (mp_law_value)++law.count;
}

#define OP(...) emit((mp_law_operation){__VA_ARGS__})
#define NUMBER(value) OP(MP_LAW_CONSTANT, .number = (value))

static void begin_law(void) {
  law = (mp_law){operations};
}

static bool apply(mp_world *world, mp_id zone) {
  bool applied = false;
  assert_ok(world, mp_apply_law(world, zone, &law, &applied));
  return applied;
}

static mp_vector force_on(mp_world *world, mp_id body) {
  mp_vector force = {0};
  assert_ok(world, mp_get_force(world, body, &force));
  return force;
}

static void backwards(void *context, mp_task *task, void *job, uint32_t count) {
  (void)context;
  while (count--) task(job, count);
}

static mp_world *world_using(mp_instructions instructions) {
  return mp_world_create(&(mp_platform){.instructions = instructions,
                                        .parallel_for = instructions % 2 ? backwards : NULL});
}

#define EACH_SET(set) for (mp_instructions set = MP_BASELINE; (set) <= MP_AVX512; (set)++)

// Runs of one kind of number take the vector paths, and mixtures the others.
static double awkward(uint64_t *seed, int kind) {
  static const double special[] = {0, -0.0, 1, -1, 2, 0.5, -1.5, 3, 10, -22, 5e-324, 1e308, -1e308};
  switch (kind < 5 ? kind : (int)uniform(seed, 0, 5)) {
  case 0: return uniform(seed, -1, 1);
  case 1: return uniform(seed, 1, 40);
  case 2: return special[(int)uniform(seed, 0, 13)];
  case 3: return ldexp(uniform(seed, -1, 1), (int)uniform(seed, -1000, 1000));
  default: return ldexp(uniform(seed, -1, 1), (int)uniform(seed, 0, 60));
  }
}

static double formula(mp_law_code code, double a, double b, double c) {
  static double (*const unary[])(double) = {
      [MP_LAW_ABS] = fabs,           [MP_LAW_SQRT] = sqrt,
      [MP_LAW_FLOOR] = floor,        [MP_LAW_CEIL] = ceil,
      [MP_LAW_EXP] = portable_exp,   [MP_LAW_LOG] = portable_log,
      [MP_LAW_LOG2] = portable_log2, [MP_LAW_LOG10] = portable_log10,
      [MP_LAW_SIN] = portable_sin,   [MP_LAW_COS] = portable_cos,
      [MP_LAW_TAN] = portable_tan,   [MP_LAW_ASIN] = portable_asin,
      [MP_LAW_ACOS] = portable_acos, [MP_LAW_SINH] = portable_sinh,
      [MP_LAW_COSH] = portable_cosh, [MP_LAW_TANH] = portable_tanh};
  switch (code) {
  case MP_LAW_NEGATE: return -a;
  case MP_LAW_ADD: return a + b;
  case MP_LAW_SUBTRACT: return a - b;
  case MP_LAW_MULTIPLY: return a * b;
  case MP_LAW_DIVIDE: return a / b;
  case MP_LAW_FLOOR_DIVIDE: return floor(a / b);
  case MP_LAW_MODULO: return floored_modulo(a, b);
  case MP_LAW_FMOD: return fmod(a, b);
  case MP_LAW_POWER: return b == 2 ? a * a : portable_pow(a, b);
  case MP_LAW_ATAN2: return portable_atan2(a, b);
  case MP_LAW_ROUND: return round_to_digits(a, b);
  case MP_LAW_LENGTH: return mp_length(V(a, b));
  case MP_LAW_HEADING: return vector_angle(V(a, b));
  case MP_LAW_DIRECTION_X: return vector_direction(V(a, b)).x;
  case MP_LAW_DIRECTION_Y: return vector_direction(V(a, b)).y;
  case MP_LAW_NOISE: return isfinite(b) ? noise_at(KEY, (double[]){a, b, c}, 3) : NAN;
  case MP_LAW_EQUAL: return a == b;
  case MP_LAW_LESS: return a < b;
  case MP_LAW_LESS_OR_EQUAL: return a <= b;
  default: return unary[code](a);
  }
}

// A force is finite and has no -0, so its y tells those cases apart.
static mp_vector encode(double value) {
  return V(isfinite(value) ? value : 0, isnan(value) ? 3 : (value < 0) + 4 * (1 / value < 0));
}

static void emit_encoding(mp_law_value value) {
  mp_law_value zero = NUMBER(0), one = NUMBER(1);
  law.force_x = OP(MP_LAW_SELECT, OP(MP_LAW_FINITE, value), value, zero);
  mp_law_value negative = OP(MP_LAW_SELECT, OP(MP_LAW_LESS, value, zero), one, zero);
  mp_law_value inverse_negative = OP(MP_LAW_LESS, OP(MP_LAW_DIVIDE, one, value), zero);
  mp_law_value sum = OP(MP_LAW_ADD, negative, OP(MP_LAW_SELECT, inverse_negative, NUMBER(4), zero));
  law.force_y = OP(MP_LAW_SELECT, OP(MP_LAW_EQUAL, value, value), sum, NUMBER(3));
}

// The operands are the velocity's parts and the location's x; or b is `constant`, unless that is 0.
static void check_operation(mp_instructions set, mp_law_code code, double constant, bool masked) {
  enum { SOME = 1203 };
  mp_world *world = world_using(set);
  uint64_t seed = code;
  for (int i = 0; i < SOME; i++) {
    mp_vector velocity = {awkward(&seed, i / 32 % 6), awkward(&seed, i / 192)};
    bodies[i] = add_particle(world, V(uniform(&seed, -9, 9), 0), velocity, 1);
  }
  begin_law();
  mp_law_value a = OP(MP_LAW_VELOCITY_X), x = OP(MP_LAW_X);
  mp_law_value b = constant != 0 ? NUMBER(constant) : OP(MP_LAW_VELOCITY_Y);
  mp_law_value c = code == MP_LAW_NOISE ? x : OP(MP_LAW_LENGTH, a, b);
  law.acts = masked ? OP(MP_LAW_LESS, x, NUMBER(0)) : 0;
  mp_law_value value = OP(code, a, b, c, law.acts, .key = KEY);
  emit_encoding(code < MP_LAW_EQUAL ? value : OP(MP_LAW_SELECT, value, NUMBER(1), NUMBER(0)));
  assert_true(apply(world, add_zone(world, (mp_zone){0})));
  for (int i = 0; i < SOME; i++) {
    mp_body body = body_of(world, bodies[i]);
    double first = body.velocity.x, second = constant != 0 ? constant : body.velocity.y;
    mp_vector wanted = encode(formula(code, first, second, body.location.x));
    if (masked && body.location.x >= 0) wanted = V(0, 0);
    mp_vector got = force_on(world, bodies[i]);
    if (got.x == wanted.x && got.y == wanted.y) continue;
    fail_msg("%s: code %d of %a and %a gives %a (%g), not %a (%g)", mp_instructions_name(world),
             code, first, second, got.x, got.y, wanted.x, wanted.y);
  }
  mp_world_destroy(world);
}

TEST(each_operation_gives_the_bits_of_its_scalar_formula) {
  static const double constants[] = {2, 3, -1.5, 0.5, -4, 7, 0.3, INFINITY, NAN};
  EACH_SET (set) {
    for (mp_law_code code = MP_LAW_NEGATE; code <= MP_LAW_LESS_OR_EQUAL; code++) {
      check_operation(set, code, code == MP_LAW_ROUND ? 2 : 0, false);
      check_operation(set, code, code == MP_LAW_ROUND ? -1 : 0, true);
      if (code < MP_LAW_ADD || code == MP_LAW_ROUND) continue;
      for (size_t i = 0; i < COUNT(constants); i++) check_operation(set, code, constants[i], false);
    }
  }
}

TEST(fields_and_masks_are_read_for_each_body) {
  EACH_SET (set) {
    mp_world *world = world_using(set);
    for (int i = 0; i < 4; i++) {
      mp_body body = {{1, 2}, {3, 4}, 5, 6, 7, 8, 0.5, 9, .solid = i & 1, .fixed = i & 2};
      assert_ok(world, mp_add_body(world, &body, &bodies[i]));
    }
    begin_law();
    law.force_x = law.force_y = NUMBER(0);
    for (mp_law_code code = MP_LAW_X; code <= MP_LAW_FRICTION; code++) {
      law.force_x = OP(MP_LAW_ADD, OP(MP_LAW_MULTIPLY, law.force_x, NUMBER(10)), OP(code));
    }
    mp_law_value solid = OP(MP_LAW_SOLID), fixed = OP(MP_LAW_FIXED);
    mp_law_value masks[] = {OP(MP_LAW_TRUE),
                            OP(MP_LAW_FALSE),
                            OP(MP_LAW_AND, solid, fixed),
                            OP(MP_LAW_OR, solid, fixed),
                            OP(MP_LAW_XOR, solid, fixed),
                            OP(MP_LAW_AND_NOT, solid, fixed),
                            OP(MP_LAW_NOT, solid)};
    for (size_t i = 0; i < COUNT(masks); i++) {
      mp_law_value digit = OP(MP_LAW_SELECT, masks[i], NUMBER(1), NUMBER(0));
      law.force_y = OP(MP_LAW_ADD, OP(MP_LAW_MULTIPLY, law.force_y, NUMBER(10)), digit);
    }
    assert_true(apply(world, add_zone(world, (mp_zone){0})));
    const double digits[] = {1000001, 1001110, 1001101, 1011000};
    for (int i = 0; i < 4; i++) {
      assert_near(force_on(world, bodies[i]).x, 1234567814, 0);
      assert_near(force_on(world, bodies[i]).y, digits[i], 0);
    }
    mp_world_destroy(world);
  }
}

// On a grid, so that many lie on a zone's edge. Every seventh is removed.
static mp_world *crowd(mp_instructions set) {
  mp_world *world = world_using(set);
  uint64_t seed = 5;
  for (int i = 0; i < BODIES; i++) {
    mp_vector location = {floor(uniform(&seed, 0, 100)), floor(uniform(&seed, 0, 100))};
    bodies[i] = add_particle(world, location, V(i, uniform(&seed, -1, 1)), 1);
  }
  for (int i = 3; i < BODIES; i += 7) assert_ok(world, mp_remove(world, bodies[i]));
  return world;
}

static void assert_same_forces(mp_world *world, mp_world *twin) {
  for (int i = 0; i < BODIES; i++) {
    if (!mp_exists(world, bodies[i])) continue;
    mp_vector got = force_on(world, bodies[i]), wanted = force_on(twin, bodies[i]);
    assert_memory_equal(&got, &wanted, sizeof got);
  }
}

static void begin_velocity_law(void) {
  begin_law();
  law.force_x = OP(MP_LAW_VELOCITY_X), law.force_y = OP(MP_LAW_VELOCITY_Y);
}

// There are enough zones that the later ones go by the list of each zone's bodies.
TEST(laws_add_up_as_forces_applied_one_by_one_do) {
  enum { ZONES = 150 };
  EACH_SET (set) {
    mp_world *world = crowd(set), *twin = crowd(set);
    mp_id zones[ZONES];
    for (int i = 0; i < ZONES; i++) {
      double size = i % 10 < 2 ? 40 : 2 + i % 5;
      mp_zone zone = {V(i * 37 % 110, i * 11 % 100), V(i % 2 * size, size), !(i % 2) * size};
      zones[i] = add_zone(world, zone), add_zone(twin, zone);
    }
    begin_velocity_law();
    law.acts = OP(MP_LAW_LESS, NUMBER(-0.5), law.force_y);
    for (int i = 0; i < ZONES; i++) {
      assert_true(apply(world, zones[i]));
      const mp_id *inside;
      size_t count;
      assert_ok(twin, mp_zone_bodies(twin, zones[i], &inside, &count));
      while (count--) {
        mp_vector velocity = body_of(twin, inside[count]).velocity;
        if (velocity.y > -0.5) assert_ok(twin, mp_apply_force(twin, inside[count], velocity));
      }
    }
    assert_same_forces(world, twin);
    run(world, 1, 1), run(twin, 1, 1);
    assert_near(mp_kinetic_energy(world), mp_kinetic_energy(twin), 0);
    assert_near(force_on(world, bodies[BODIES - 1]).x, 0, 0);
    mp_world_destroy(world), mp_world_destroy(twin);
  }
}

TEST(a_law_that_bails_or_overflows_changes_nothing) {
  EACH_SET (set) {
    mp_world *world = crowd(set), *twin = crowd(set);
    mp_id zone = add_zone(world, (mp_zone){0});
    for (int round = 0; round < 2; round++) {
      begin_velocity_law();
      OP(MP_LAW_BAIL, OP(MP_LAW_EQUAL, law.force_x, NUMBER(5000)));
      assert_false(apply(world, zone));
      assert_same_forces(world, twin);
      begin_velocity_law();
      law.force_y = OP(MP_LAW_DIVIDE, law.force_y, OP(MP_LAW_SUBTRACT, law.force_x, NUMBER(8000)));
      assert_false(apply(world, zone));
      assert_same_forces(world, twin);
      for (int i = round; i < BODIES; i += 21) {
        assert_ok(world, mp_apply_force(world, bodies[i], V(1e308, 0.1)));
        assert_ok(twin, mp_apply_force(twin, bodies[i], V(1e308, 0.1)));
      }
    }
    begin_law();
    law.force_x = law.force_y = NUMBER(1e308);
    assert_false(apply(world, zone));
    assert_same_forces(world, twin);
    mp_world_destroy(world), mp_world_destroy(twin);
  }
}

TEST(only_bodies_in_the_zone_can_make_a_law_bail) {
  EACH_SET (set) {
    mp_world *world = world_using(set);
    mp_id inside = add_particle(world, V(5, 5), V(2, 3), 1);
    add_particle(world, V(0, 0), V(0, 0), 1);
    assert_ok(world, mp_remove(world, add_particle(world, V(5, 5), V(0, 0), 1)));
    begin_velocity_law();
    OP(MP_LAW_BAIL, OP(MP_LAW_LESS, law.force_x, NUMBER(2)));
    assert_true(apply(world, add_zone(world, (mp_zone){V(5, 5), .radius = 1})));
    assert_near(force_on(world, inside).y, 3, 0);
    mp_world_destroy(world);
  }
}

TEST(a_law_wakes_a_sleeping_body) {
  mp_world *world = world_with(V(0, -10));
  set(world, MP_SETTINGS, "edges", (mp_value){.choice = MP_BOUNCE});
  mp_body body = mp_body_defaults(world);
  body.location = V(0.5, body.radius), body.restitution = 0;
  assert_ok(world, mp_add_body(world, &body, &bodies[0]));
  mp_id zone = add_zone(world, (mp_zone){0});
  run(world, 2, 200);
  begin_law();
  law.force_x = NUMBER(0), law.force_y = NUMBER(30);
  assert_true(apply(world, zone));
  run(world, 0.01, 1);
  assert_near(body_of(world, bodies[0]).velocity.y, 0.2, 1e-3);
  mp_world_destroy(world);
}

// The sum of x * 1 to x * count, with every term alive at once.
static void begin_wide_law(int count) {
  begin_velocity_law();
  mp_law_value terms[600];
  for (int i = 0; i < count; i++) terms[i] = OP(MP_LAW_MULTIPLY, law.force_x, NUMBER(i + 1));
  law.force_x = terms[0];
  for (int i = 1; i < count; i++) law.force_x = OP(MP_LAW_ADD, law.force_x, terms[i]);
}

TEST(a_law_may_hold_hundreds_of_values_but_no_more) {
  EACH_SET (set) {
    mp_world *world = crowd(set);
    mp_id zone = add_zone(world, (mp_zone){0});
    begin_wide_law(600);
    assert_false(apply(world, zone));
    begin_wide_law(500);
    assert_true(apply(world, zone));
    for (int i = 0; i < BODIES; i += 7) assert_near(force_on(world, bodies[i]).x, i * 125250., 0);
    mp_world_destroy(world);
  }
}

TEST(a_malformed_law_is_refused) {
  const mp_law_operation faulty[] = {{MP_LAW_CODES},
                                     {MP_LAW_ADD, 1, 0},
                                     {MP_LAW_SQRT, 3},
                                     {MP_LAW_NOISE, 1, 0, 1},
                                     {MP_LAW_SIN, 1, .where = 9}};
  mp_world *world = mp_world_create(NULL);
  mp_id zone = add_zone(world, (mp_zone){0});
  bool applied;
  for (size_t i = 0; i < COUNT(faulty); i++) {
    begin_velocity_law();
    emit(faulty[i]);
    assert_int_equal(mp_apply_law(world, zone, &law, &applied), MP_INVALID);
    assert_non_null(strstr(mp_error(world), "operation 3"));
  }
  begin_law();
  assert_int_equal(mp_apply_law(world, zone, &law, &applied), MP_INVALID);
  begin_velocity_law();
  assert_true(apply(world, zone));
  assert_ok(world, mp_remove(world, zone));
  assert_int_equal(mp_apply_law(world, zone, &law, &applied), MP_REMOVED);
  mp_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_operation_gives_the_bits_of_its_scalar_formula),
      cmocka_unit_test(fields_and_masks_are_read_for_each_body),
      cmocka_unit_test(laws_add_up_as_forces_applied_one_by_one_do),
      cmocka_unit_test(a_law_that_bails_or_overflows_changes_nothing),
      cmocka_unit_test(only_bodies_in_the_zone_can_make_a_law_bail),
      cmocka_unit_test(a_law_wakes_a_sleeping_body),
      cmocka_unit_test(a_law_may_hold_hundreds_of_values_but_no_more),
      cmocka_unit_test(a_malformed_law_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
