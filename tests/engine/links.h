// Short ways to test links in any units. Tests speak metres, seconds and kilograms, and these
// functions convert to and from the units in which the engine is run.
#pragma once

#include "discs.h"

// The step in seconds, and what a metre, a second and a kilogram are to the engine.
typedef struct units {
  double dt, length, time, mass;
} units;

static units unit = {1.0 / 60, 1, 1, 1};

#define LINK_TEST(name)                                                                            \
  static void name##_in_units(void);                                                               \
  TEST(name) {                                                                                     \
    unit = *(units *)*state;                                                                       \
    name##_in_units();                                                                             \
  }                                                                                                \
  static void name##_in_units(void)
#define IN_UNITS(test, label, ...)                                                                 \
  { .name = #test ", " label, .test_func = (test), .initial_state = &(units){__VA_ARGS__}, }
#define IN_PLAIN_UNITS(test) IN_UNITS(test, "dt 1/60", 1.0 / 60, 1, 1, 1)
#define IN_SMALL_UNITS(test) IN_UNITS(test, "dt 1/144, small units", 1.0 / 144, 1e-9, 1e-4, 1e-20)
#define IN_LARGE_UNITS(test) IN_UNITS(test, "dt 1/30, large units", 1.0 / 30, 1e11, 1e5, 1e24)
#define IN_ANY_UNITS(test) IN_PLAIN_UNITS(test), IN_SMALL_UNITS(test), IN_LARGE_UNITS(test)

#define GRAVITY 9.81
#define DOWN V(0, -GRAVITY)

// These add a member. Their last arguments are designated initializers that override the defaults.
#define BOB(world, place, motion, ...)                                                             \
  add_bob(world, (mp_body){place, motion, 1, .radius = 0.1, .restitution = 1, .solid = true,       \
                           __VA_ARGS__})
#define ROD(world, a, b, ...) add_link(world, MP_ROD, (mp_link){a, b, MP_NONE, __VA_ARGS__})
#define STRING(world, a, b, ...) ROD(world, a, b, .slack = true, __VA_ARGS__)
#define SPRING(world, a, b, ...) add_link(world, MP_SPRING, (mp_link){a, b, MP_NONE, __VA_ARGS__})

// Steps the world before each pass.
#define DURING(world, seconds)                                                                     \
  for (long steps_left = lround((seconds) / unit.dt); steps_left-- > 0 && tick(world);)

static inline double unit_speed(void) {
  return unit.length / unit.time;
}

static inline mp_vector metres(mp_vector place) {
  return mp_times(place, unit.length);
}

static inline mp_world *stage(mp_vector gravity) {
  return world_with(mp_times(gravity, unit_speed() / unit.time));
}

static inline mp_id add_bob(mp_world *world, mp_body body) {
  body.location = metres(body.location), body.velocity = mp_times(body.velocity, unit_speed());
  body.mass *= unit.mass, body.radius *= unit.length;
  return add_body(world, body);
}

static inline mp_id add_medium(mp_world *world, mp_zone zone) {
  zone.location = metres(zone.location), zone.size = metres(zone.size);
  zone.drag_coefficient *= unit.mass / unit.length, zone.damping *= unit.mass / unit.time;
  zone.friction *= unit_speed() / unit.time;
  return add_zone(world, zone);
}

static inline mp_end on(mp_id body) {
  return (mp_end){.body = body};
}

static inline mp_end pivot(mp_vector place) {
  return (mp_end){.pivot = metres(place)};
}

static inline mp_id add_link(mp_world *world, mp_kind kind, mp_link link) {
  link.length *= unit.length;
  link.stiffness *= unit.mass / (unit.time * unit.time), link.damping *= unit.mass / unit.time;
  mp_id id = 0;
  assert_ok(world, (kind == MP_ROD ? mp_add_rod : mp_add_spring)(world, &link, &id));
  return id;
}

// A spring, or a rod if the stiffness is infinite.
static inline mp_id join(mp_world *world, mp_end a, mp_end b, double stiffness) {
  return isinf(stiffness) ? ROD(world, a, b) : SPRING(world, a, b, .stiffness = stiffness);
}

// Where a bob hangs, 1 from the origin.
static inline mp_vector raised(double angle) {
  return V(sin(angle), -cos(angle));
}

static inline bool tick(mp_world *world) {
  assert_ok(world, mp_step(world, unit.dt * unit.time));
  return true;
}

static inline void play(mp_world *world, double seconds) {
  advance(world, seconds * unit.time, unit.dt * unit.time);
}

static inline double seconds_of(mp_world *world) {
  return mp_time(world) / unit.time;
}

static inline mp_vector place_of(mp_world *world, mp_id body) {
  return mp_times(location_of(world, body), 1 / unit.length);
}

static inline mp_vector motion_of(mp_world *world, mp_id body) {
  return mp_times(velocity_of(world, body), 1 / unit_speed());
}

static inline mp_vector momentum_of(mp_world *world) {
  return mp_times(mp_momentum(world), 1 / (unit.mass * unit_speed()));
}

// Kinetic, and gravity's from the origin; not what springs hold.
static inline double energy_of(mp_world *world) {
  return total_energy(world) / (unit.mass * unit_speed() * unit_speed());
}

static inline double top_speed(mp_world *world) {
  double top = 0;
  EACH_BODY (world, id) top = fmax(top, mp_length(motion_of(world, id)));
  return top;
}

static inline double span_of(mp_world *world, mp_id link) {
  mp_vector ends[2];
  assert_ok(world, mp_link_ends(world, link, ends));
  return mp_length(mp_minus(ends[1], ends[0])) / unit.length;
}

// The most that a link is off its length, as a part of it. A string may be shorter.
static inline double worst_strain(mp_world *world) {
  double worst = 0;
  for (mp_kind kind = MP_SPRING; kind <= MP_ROD; kind++) {
    mp_cursor cursor = mp_walk(world, kind, 0);
    for (mp_id id; (id = mp_next(world, &cursor));) {
      mp_definition found;
      assert_ok(world, mp_get_definition(world, id, &found));
      double strain = span_of(world, id) * unit.length / found.link.length - 1;
      assert_true(isfinite(strain));
      worst = fmax(worst, found.link.slack ? strain : fabs(strain));
    }
  }
  return worst;
}

// The mean time between a body's passes of x = 0 in one direction, over about `count` periods.
static inline double period_of(mp_world *world, mp_id body, double expected, int count) {
  double before = place_of(world, body).x, first = 0, last = 0;
  int passes = 0;
  DURING (world, expected * (count + 1)) {
    double x = place_of(world, body).x;
    if (before > 0 && x <= 0) {
      last = seconds_of(world) - unit.dt * x / (x - before);
      if (!passes++) first = last;
    }
    before = x;
  }
  return (last - first) / (passes - 1);
}

// Of length 1. The arithmetic-geometric mean gives the elliptic integral.
static inline double pendulum_period(double amplitude) {
  double a = 1, b = cos(amplitude / 2);
  for (int i = 0; i < 20; i++) {
    double mean = (a + b) / 2;
    b = sqrt(a * b), a = mean;
  }
  return 2 * M_PI / sqrt(GRAVITY) / a;
}

// The relative error that a method of second order may have at this angular frequency.
static inline double second_order(double frequency) {
  return pow(frequency * unit.dt, 2) / 4;
}

// Bobs of 0.01 kg, 0.1 m apart, that hang from the top row's every `pinned`th and from its last.
// They start with a sideways push that grows downwards.
static inline void add_cloth(mp_world *world, int columns, int rows, int pinned, double stiffness) {
  mp_id *above = calloc(columns, sizeof *above);
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      mp_id bob =
          BOB(world, V(0.1 * column, -0.1 * row), V(0.1 * row, 0), .mass = 0.01, .radius = 0.02,
              .solid = false, .fixed = !row && (column % pinned == 0 || column == columns - 1));
      if (row) join(world, on(above[column]), on(bob), stiffness);
      if (column) join(world, on(above[column - 1]), on(bob), stiffness);
      above[column] = bob;
    }
  }
  free(above);
}
