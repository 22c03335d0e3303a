// Short ways to build, step and measure worlds of solid discs and walls.
#pragma once

#include "worlds.h"

#include <stdlib.h>

// A test that takes `dt`, listed in main once for each step size so that a failure names its step.
#define STEP_TEST(name)                                                                            \
  static void name##_at(double dt);                                                                \
  TEST(name) {                                                                                     \
    name##_at(*(double *)*state);                                                                  \
  }                                                                                                \
  static void name##_at(double dt)
#define AT_STEP(test, dt)                                                                          \
  { .name = #test ", dt " #dt, .test_func = (test), .initial_state = (double[]){dt}, }
#define AT_SHORT_STEPS(test)                                                                       \
  AT_STEP(test, 1.0 / 60), AT_STEP(test, 1.0 / 144), AT_STEP(test, 1.0 / 30)
#define AT_EACH_STEP(test) AT_STEP(test, 1.0 / 60), AT_STEP(test, 1.0 / 144), AT_STEP(test, 1.0 / 7)
// The last is longer than the test, which then takes one step.
#define AT_ANY_STEP(test) AT_EACH_STEP(test), AT_STEP(test, 100)

#define assert_close(actual, expected, tolerance)                                                  \
  do {                                                                                             \
    assert_near((actual).x, (expected).x, tolerance);                                              \
    assert_near((actual).y, (expected).y, tolerance);                                              \
  } while (0)

// These add a member. Their last arguments are designated initializers that override the defaults.
#pragma GCC diagnostic ignored "-Woverride-init"
#define DISC(world, place, motion, ...)                                                            \
  add_body(world, (mp_body){place, motion, 1, .radius = 0.5, .restitution = 1, .solid = true,      \
                            __VA_ARGS__})
#define LEFT_OUT                                                                                   \
  { MP_NONE, MP_NONE }
#define WALL(world, ...)                                                                           \
  add_wall(world, (mp_wall){LEFT_OUT, LEFT_OUT, .size = LEFT_OUT, .location = LEFT_OUT,            \
                            .restitution = 1, __VA_ARGS__})
#define SEGMENT(world, start, end, ...) WALL(world, .from = (start), .to = (end), __VA_ARGS__)
#define CHAIN(world, array, ...) WALL(world, .points = {array, COUNT(array)}, __VA_ARGS__)

#define ZERO V(0, 0)

static inline mp_id add_body(mp_world *world, mp_body body) {
  mp_id id = 0;
  assert_ok(world, mp_add_body(world, &body, &id));
  return id;
}

static inline mp_id add_wall(mp_world *world, mp_wall wall) {
  mp_id id = 0;
  assert_ok(world, mp_add_wall(world, &wall, &id));
  return id;
}

static inline mp_id watched(mp_world *world, mp_id id) {
  assert_ok(world, mp_watch(world, id, true));
  return id;
}

static inline void set_vector(mp_world *world, mp_id id, const char *name, mp_vector vector) {
  set(world, id, name, (mp_value){.vector = vector});
}

// The bounds run from the origin to `size`.
static inline void enclose(mp_world *world, mp_edges edges, mp_vector size) {
  set(world, MP_SETTINGS, "bounds", (mp_value){.box = {ZERO, size}});
  set(world, MP_SETTINGS, "edges", (mp_value){.choice = (int)edges});
}

static inline mp_world *room_with(mp_vector gravity, mp_edges edges, mp_vector size) {
  mp_world *world = world_with(gravity);
  enclose(world, edges, size);
  return world;
}

static inline mp_vector location_of(mp_world *world, mp_id id) {
  return body_of(world, id).location;
}

static inline mp_vector velocity_of(mp_world *world, mp_id id) {
  return body_of(world, id).velocity;
}

static inline mp_vector heading(double angle) {
  return V(cos(angle), sin(angle));
}

static inline mp_vector mirrored(mp_vector velocity, mp_vector normal) {
  return mp_along(velocity, normal, -2 * mp_dot(velocity, normal));
}

// Where a point that bounces between `low` and `high` is, when without them it would be at `free`.
static inline double folded(double free, double low, double high) {
  return low + fabs(remainder(free - low, 2 * (high - low)));
}

static inline mp_vector uniform_vector(uint64_t *seed, double low, double high) {
  double x = uniform(seed, low, high);
  return V(x, uniform(seed, low, high));
}

static inline double log_uniform(uint64_t *seed, double low, double high) {
  return exp(uniform(seed, log(low), log(high)));
}

// Fills `order` with the numbers below `count`, shuffled.
static inline void shuffle(uint64_t *seed, uint32_t *order, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t other = (uint32_t)uniform(seed, 0, i + 1);
    order[i] = i;
    order[i] = order[other];
    order[other] = i;
  }
}

typedef struct journal {
  size_t count;
  mp_event events[16]; // the first ones
} journal;

// Steps by `dt`, the last time by what is left, and gathers the events.
static inline journal advance(mp_world *world, double duration, double dt) {
  journal seen = {0};
  for (int step = 0; step * dt < duration * (1 - 1e-12); step++) {
    assert_ok(world, mp_step(world, fmin(dt, duration - step * dt)));
    size_t count;
    const mp_event *events = mp_events(world, &count);
    for (size_t i = 0; i < count; i++, seen.count++) {
      if (seen.count < COUNT(seen.events)) seen.events[seen.count] = events[i];
    }
  }
  return seen;
}

typedef struct snapshot {
  size_t count;
  mp_body *bodies; // in order of creation; the caller frees them
} snapshot;

static inline snapshot snapshot_of(mp_world *world) {
  snapshot all = {mp_count(world, MP_BODY)};
  all.bodies = calloc(all.count + 1, sizeof(mp_body));
  mp_cursor cursor = mp_walk(world, MP_BODY, 0);
  for (size_t i = 0; i < all.count; i++) all.bodies[i] = body_of(world, mp_next(world, &cursor));
  return all;
}

#define EACH_BODY(world, id)                                                                       \
  for (mp_cursor cursor = mp_walk(world, MP_BODY, 0), *once = &cursor; once; once = NULL)          \
    for (mp_id id; ((id) = mp_next(world, &cursor));)

// The deepest overlap of two discs, in units of the smaller radius.
static inline double worst_overlap(mp_world *world) {
  mp_settings settings = mp_get_settings(world);
  mp_vector lap = settings.edges == MP_WRAP ? mp_minus(settings.bounds.high, settings.bounds.low)
                                            : V(INFINITY, INFINITY);
  snapshot all = snapshot_of(world);
  double worst = 0;
  for (const mp_body *a = all.bodies; a < all.bodies + all.count; a++) {
    for (const mp_body *b = all.bodies; b < a; b++) {
      double x = fabs(a->location.x - b->location.x), reach = a->radius + b->radius;
      if (x > reach && lap.x - x > reach) continue;
      double y = fabs(a->location.y - b->location.y);
      double depth = reach - mp_length(V(fmin(x, lap.x - x), fmin(y, lap.y - y)));
      worst = fmax(worst, depth / fmin(a->radius, b->radius));
    }
  }
  free(all.bodies);
  return worst;
}

// How far any disc sticks out of the bounds, in units of its radius.
static inline double worst_escape(mp_world *world) {
  mp_box bounds = mp_get_settings(world).bounds;
  double worst = 0;
  EACH_BODY (world, id) {
    mp_body body = body_of(world, id);
    mp_vector low = mp_minus(body.location, bounds.low),
              high = mp_minus(bounds.high, body.location);
    worst = fmax(worst, 1 - fmin(fmin(low.x, low.y), fmin(high.x, high.y)) / body.radius);
  }
  return worst;
}

static inline double rms_speed(mp_world *world) {
  double sum = 0;
  EACH_BODY (world, id) sum += pow(mp_length(velocity_of(world, id)), 2);
  return sqrt(sum / (double)mp_count(world, MP_BODY));
}

// Kinetic, and potential from the origin.
static inline double total_energy(mp_world *world) {
  mp_vector gravity = mp_get_settings(world).gravity;
  double sum = mp_kinetic_energy(world);
  EACH_BODY (world, id) {
    mp_body body = body_of(world, id);
    sum -= body.mass * mp_dot(gravity, body.location);
  }
  return sum;
}

// The farthest that any body is from where it was.
static inline double farthest_move(mp_world *world, snapshot before) {
  double farthest = 0;
  const mp_body *old = before.bodies;
  assert_int_equal(mp_count(world, MP_BODY), before.count);
  EACH_BODY (world, id) {
    farthest = fmax(farthest, mp_length(mp_minus(location_of(world, id), old++->location)));
  }
  return farthest;
}

static inline void assert_finite(mp_world *world) {
  EACH_BODY (world, id) {
    mp_body body = body_of(world, id);
    assert_true(isfinite(mp_length(body.location) + mp_length(body.velocity)));
    assert_true(isfinite(body.angle + body.spin));
  }
}

static inline void assert_same_bits(mp_world *world, mp_world *twin) {
  assert_int_equal(mp_hit_count(world), mp_hit_count(twin));
  assert_int_equal(mp_count(world, MP_BODY), mp_count(twin, MP_BODY));
  mp_cursor twins = mp_walk(twin, MP_BODY, 0);
  EACH_BODY (world, id) {
    mp_body a = body_of(world, id), b = body_of(twin, mp_next(twin, &twins));
    assert_memory_equal(&a, &b, offsetof(mp_body, solid));
  }
}

// The benchmark's pile before it falls: a jittered lattice, with masses from 1 to `heaviest`.
static inline void add_pile(mp_world *world, int columns, int rows, double heaviest) {
  uint64_t seed = 1;
  for (int i = 0; i < columns * rows; i++) {
    div_t cell = div(i, columns);
    mp_vector location = mp_along(uniform_vector(&seed, 0.95, 1.05), V(cell.rem, cell.quot), 1.1);
    double radius = uniform(&seed, 0.4, 0.5), mass = log_uniform(&seed, 1, heaviest);
    DISC(world, location, ZERO, .radius = radius, .mass = mass, .restitution = 0.2,
         .friction = 0.3);
  }
}
