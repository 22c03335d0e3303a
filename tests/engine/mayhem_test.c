// Seeded worlds of everything at once, edited at random between steps. No step fails, nothing
// leaves bouncing bounds or a closed wall, and nothing speeds up beyond what could drive it.
#include "discs.h"

enum { SIDE = 20, MOST_MADE = 400 };

typedef struct game {
  mp_world *world;
  uint64_t seed;
  mp_id made[MOST_MADE];
  int count;
} game;

static bool chance(game *play, double odds) {
  return uniform(&play->seed, 0, 1) < odds;
}

static mp_id add_any_body(game *play, mp_vector place, mp_vector velocity) {
  uint64_t *seed = &play->seed;
  mp_body body = {place, velocity, .restitution = 1};
  body.mass = log_uniform(seed, 1, 30);
  body.radius = chance(play, 0.03) ? 0 : log_uniform(seed, 0.1, 1.2);
  if (chance(play, 0.6)) body.restitution = uniform(seed, 0, 1);
  if (chance(play, 0.5)) body.friction = uniform(seed, 0, 2);
  body.solid = chance(play, 0.9);
  body.fixed = chance(play, 0.05);
  if (body.fixed) body.velocity = ZERO;
  return add_body(play->world, body);
}

static void add_any(game *play) {
  uint64_t *seed = &play->seed;
  mp_vector place = uniform_vector(seed, 2, SIDE - 2), velocity = uniform_vector(seed, -8, 8);
  mp_id id;
  if (chance(play, 0.9)) {
    id = add_any_body(play, place, velocity);
  } else if (chance(play, 0.6)) {
    mp_vector end = mp_plus(place, uniform_vector(seed, -5, 5));
    id = SEGMENT(play->world, place, end, .friction = uniform(seed, 0, 1));
  } else {
    mp_zone zone = {.location = place, .flow = chance(play, 0.3) ? velocity : ZERO};
    zone.radius = uniform(seed, 1, 8), zone.drag_coefficient = -uniform(seed, 0, 2);
    zone.friction = chance(play, 0.3) ? 12 : 0;
    id = add_zone(play->world, zone);
  }
  if (chance(play, 0.3)) watched(play->world, id);
  if (play->count < MOST_MADE) play->made[play->count++] = id;
}

static void meddle(game *play) {
  mp_world *world = play->world;
  mp_id id = play->made[(int)uniform(&play->seed, 0, play->count)];
  mp_vector vector = uniform_vector(&play->seed, -8, 8);
  if (chance(play, 0.2)) add_any(play);
  if (!mp_exists(world, id)) return;
  if (chance(play, 0.15)) {
    assert_ok(world, mp_remove(world, id));
  } else if (chance(play, 0.2)) {
    set_vector(world, id, "location", mp_plus(vector, V(10, 10)));
  } else if (mp_kind_of(id) == MP_BODY && chance(play, 0.5)) {
    assert_ok(world, mp_apply_force(world, id, vector));
  } else if (mp_kind_of(id) == MP_BODY) {
    set(world, id, "solid", (mp_value){.boolean = chance(play, 0.8)});
  }
}

static void check(mp_world *world) {
  assert_finite(world);
  EACH_BODY (world, id) {
    mp_body body = body_of(world, id);
    assert_near(mp_length(body.velocity), 0, 200);
    assert_close(body.location, V(SIDE / 2., SIDE / 2.), SIDE / 2.);
  }
}

static void play_game(uint64_t seed) {
  mp_edges edges = (mp_edges)(seed % 3);
  mp_vector gravity = seed % 4 ? V(1, -10) : ZERO;
  game play = {room_with(gravity, edges, V(SIDE, SIDE)), seed};
  if (edges == MP_OPEN) WALL(play.world, .location = V(10, 10), .size = V(SIDE, SIDE));
  for (int i = (int)log_uniform(&play.seed, 1, 200); i > 0; i--) add_any(&play);
  for (int step = 0; step < 240; step++) {
    if (chance(&play, seed % 5 ? 0.5 : 0.02)) meddle(&play);
    run(play.world, seed % 2 ? 1.0 / 60 : log_uniform(&play.seed, 0.001, 0.05), 1);
    check(play.world);
  }
  mp_world_destroy(play.world);
}

TEST(random_worlds_stay_sound) {
  for (uint64_t seed = 0; seed < 60; seed++) play_game(seed);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(random_worlds_stay_sound)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
