// Seeded random scenes against the brute-force reference.
#include "reference.h"

static const double side = 10, horizon = 1;

static bool chance(uint64_t *seed, double probability) {
  return uniform(seed, 0, 1) < probability;
}

static bool has_room(const model *scene, const mp_body *disc) {
  double margin = disc->radius + 0.1;
  for (const mp_body *other = scene->discs; other < scene->discs + scene->disc_count; other++) {
    mp_vector apart = shortest(scene, mp_minus(disc->location, other->location));
    if (mp_length(apart) < margin + other->radius) return false;
  }
  for (const mp_wall *wall = scene->walls; wall < scene->walls + scene->wall_count; wall++) {
    mp_vector span = mp_minus(wall->to, wall->from), place = mp_minus(disc->location, wall->from);
    double along = fmax(0, fmin(1, mp_dot(place, span) / mp_dot(span, span)));
    if (mp_length(mp_along(place, span, -along)) < margin) return false;
  }
  return true;
}

static void add_random_disc(model *scene, uint64_t *seed, bool lossy) {
  mp_body disc = {.restitution = 1};
  do {
    disc.location = uniform_vector(seed, 0, side);
    disc.radius = log_uniform(seed, 0.1, 1.5);
  } while (!has_room(scene, &disc));
  disc.mass = log_uniform(seed, 0.1, 10);
  disc.solid = chance(seed, 0.9);
  disc.fixed = chance(seed, 0.1);
  disc.velocity = mp_times(uniform_vector(seed, -6, 6), disc.fixed ? 0.1 : 1);
  disc.spin = uniform(seed, -5, 5);
  if (lossy) disc.restitution = uniform(seed, 0.6, 1);
  if (lossy && chance(seed, 0.5)) disc.friction = uniform(seed, 0, 0.6);
  scene->discs[scene->disc_count++] = disc;
}

static void add_random_wall(model *scene, uint64_t *seed, bool lossy) {
  mp_wall wall = {.size = LEFT_OUT, .location = LEFT_OUT, .restitution = 1};
  wall.from = uniform_vector(seed, 2, side - 2);
  wall.to = mp_plus(wall.from, uniform_vector(seed, -3, 3));
  if (chance(seed, 0.4)) wall.velocity = uniform_vector(seed, -1.5, 1.5);
  if (lossy) wall.restitution = uniform(seed, 0.6, 1);
  if (lossy && chance(seed, 0.5)) wall.friction = uniform(seed, 0, 0.6);
  scene->walls[scene->wall_count++] = wall;
}

// Bouncing edges are the model's first four walls.
static model random_model(uint64_t *seed, mp_edges edges) {
  const mp_vector corners[] = {{0, 0}, {side, 0}, {side, side}, {0, side}, {0, 0}};
  model scene = {.lap = edges == MP_WRAP ? side : 0, .gentlest = INFINITY};
  bool lossy = chance(seed, 0.5);
  if (chance(seed, 0.5)) scene.gravity = uniform_vector(seed, -4, 4);
  for (int i = 0; i < 4 && edges == MP_BOUNCE; i++) {
    scene.walls[scene.wall_count++] = (mp_wall){corners[i], corners[i + 1], .restitution = 1};
  }
  int walls = edges == MP_WRAP ? 0 : (int)uniform(seed, 0, 5);
  int discs = (int)uniform(seed, 2, MOST_DISCS + 1);
  while (walls--) add_random_wall(&scene, seed, lossy);
  while (discs--) add_random_disc(&scene, seed, lossy);
  return scene;
}

static double difference(const model *scene, const mp_body *a, const mp_body *b) {
  return mp_length(shortest(scene, mp_minus(a->location, b->location))) +
         mp_length(mp_minus(a->velocity, b->velocity)) +
         a->radius * (fabs(a->spin - b->spin) + fabs(a->angle - b->angle));
}

// The reference has nothing to say where an impact is gentle enough to be resting contact, or where
// chaos magnifies rounding.
static bool is_decisive(const model *start, const model *end, double dt) {
  model later = simulated(*end, 0.1), nudged = *start;
  if (later.hits == MOST_HITS) return false;
  if (later.gentlest < 0.01 + 3 * mp_length(start->gravity) * dt) return false;
  uint64_t seed = 1;
  for (int i = 0; i < nudged.disc_count; i++) {
    nudged.discs[i].location =
        mp_along(nudged.discs[i].location, uniform_vector(&seed, -1, 1), 1e-12);
  }
  nudged = simulated(nudged, horizon);
  for (int i = 0; i < nudged.disc_count; i++) {
    if (difference(end, &nudged.discs[i], &end->discs[i]) > 1e-8) return false;
  }
  return true;
}

static void compare(const model *start, const model *end, mp_edges edges, double dt, int trial) {
  mp_world *world = room_with(start->gravity, edges, V(side, side));
  mp_id discs[MOST_DISCS];
  for (int i = edges == MP_BOUNCE ? 4 : 0; i < start->wall_count; i++) {
    add_wall(world, start->walls[i]);
  }
  for (int i = 0; i < start->disc_count; i++) discs[i] = add_body(world, start->discs[i]);
  advance(world, horizon, dt);
  for (int i = 0; i < start->disc_count; i++) {
    mp_body disc = body_of(world, discs[i]);
    double off = difference(end, &disc, &end->discs[i]);
    if (!(off < 1e-7)) fail_msg("trial %d, dt %g: disc %d is off by %g", trial, dt, i, off);
  }
  assert_int_equal(mp_hit_count(world), end->hits);
  mp_world_destroy(world);
}

static void compare_many(mp_edges edges) {
  enum { TRIALS = 400 };
  int compared = 0, hits = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    uint64_t seed = 0x9e3779b97f4a7c15U * (3 * trial + edges + 1);
    model start = random_model(&seed, edges), end = simulated(start, horizon);
    double dt = log_uniform(&seed, 0.004, mp_length(start.gravity) > 0 ? 0.1 : horizon);
    if (!is_decisive(&start, &end, dt)) continue;
    compare(&start, &end, edges, dt, trial);
    compared++, hits += end.hits;
  }
  assert_true(compared > TRIALS / 2 && hits > 2 * TRIALS);
}

TEST(open_scenes_match_brute_force) {
  compare_many(MP_OPEN);
}

TEST(wrapping_scenes_match_brute_force) {
  compare_many(MP_WRAP);
}

TEST(bouncing_scenes_match_brute_force) {
  compare_many(MP_BOUNCE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(open_scenes_match_brute_force),
      cmocka_unit_test(wrapping_scenes_match_brute_force),
      cmocka_unit_test(bouncing_scenes_match_brute_force),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
