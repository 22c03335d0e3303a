// Seeded tangles of links, edited at random between steps. No step fails, every field stays finite,
// and neither the order of tasks nor the instruction set changes a bit.
#include "links.h"

enum { SIDE = 20, MOST_MADE = 300 };

typedef struct game {
  mp_world *world;
  uint64_t seed;
  mp_id bodies[MOST_MADE], links[MOST_MADE];
  int body_count, link_count;
  bool relaxed; // every link is made at its length
} game;

static bool chance(game *self, double odds) {
  return uniform(&self->seed, 0, 1) < odds;
}

static mp_vector any_place(game *self) {
  return uniform_vector(&self->seed, 2, SIDE - 2);
}

static mp_id any_of(game *self, const mp_id *ids, int count) {
  mp_id id = ids[(int)uniform(&self->seed, 0, count)];
  return id && mp_exists(self->world, id) ? id : 0;
}

static mp_end any_end(game *self) {
  mp_id body = chance(self, 0.85) ? any_of(self, self->bodies, self->body_count) : 0;
  return body ? on(body) : pivot(any_place(self));
}

static void add_any_body(game *self) {
  mp_body body = {any_place(self), .restitution = 1};
  body.fixed = chance(self, 0.05);
  if (!body.fixed) body.velocity = uniform_vector(&self->seed, -8, 8);
  body.mass = log_uniform(&self->seed, 0.1, 100);
  body.radius = log_uniform(&self->seed, 0.1, 0.8);
  if (chance(self, 0.6)) body.restitution = uniform(&self->seed, 0, 1);
  if (chance(self, 0.5)) body.friction = uniform(&self->seed, 0, 2);
  body.solid = chance(self, 0.7);
  if (self->body_count < MOST_MADE) self->bodies[self->body_count++] = add_body(self->world, body);
}

static void add_any_link(game *self) {
  mp_link link = {any_end(self), .length = MP_NONE};
  link.b = any_end(self);
  if (link.a.body == link.b.body || self->link_count == MOST_MADE) return;
  if (chance(self, 0.2) && !self->relaxed)
    link.length = chance(self, 0.2) ? 0 : uniform(&self->seed, 0, 30);
  link.stiffness = log_uniform(&self->seed, 0.1, chance(self, 0.7) ? 1e4 : 1e30);
  if (chance(self, 0.5)) link.damping = log_uniform(&self->seed, 0.01, 1e6);
  mp_kind kind = chance(self, 0.5) ? MP_ROD : MP_SPRING;
  link.slack = kind == MP_ROD && chance(self, 0.4);
  self->links[self->link_count++] = add_link(self->world, kind, link);
}

static void edit_link(game *self, mp_id link) {
  mp_world *world = self->world;
  if (chance(self, 0.3)) {
    assert_ok(world, mp_remove(world, link));
  } else if (chance(self, 0.5)) {
    set(world, link, "length", (mp_value){.number = uniform(&self->seed, 0, 10)});
  } else {
    const mp_field *end = mp_find_field(mp_kind_of(link), chance(self, 0.5) ? "a" : "b");
    mp_status status = mp_set(world, link, end, &(mp_value){.end = any_end(self)});
    assert_true(status == MP_OK || status == MP_INVALID); // both ends may be the same
  }
}

static void edit_body(game *self, mp_id body) {
  mp_world *world = self->world;
  mp_vector push = uniform_vector(&self->seed, -8, 8);
  if (chance(self, 0.15)) {
    assert_ok(world, mp_remove(world, body));
    assert_int_equal(mp_any_link(world, body), 0);
  } else if (chance(self, 0.3)) {
    set_vector(world, body, "location", any_place(self));
  } else if (chance(self, 0.3)) {
    // A hand that fetched it from any distance in one step would give it any speed.
    mp_vector target = mp_plus(
        push, mp_get_settings(world).edges == MP_OPEN ? location_of(world, body) : V(10, 10));
    assert_ok(world, mp_hold(world, chance(self, 0.5) ? body : 0, target));
  } else if (chance(self, 0.3)) {
    set(world, body, "mass", (mp_value){.number = log_uniform(&self->seed, 0.1, 100)});
  } else {
    assert_ok(world, (chance(self, 0.5) ? mp_apply_force : mp_apply_impulse)(world, body, push));
  }
}

static void fill(game *self) {
  int bodies = (int)log_uniform(&self->seed, 2, 60);
  for (int i = 0; i < bodies; i++) add_any_body(self);
  for (int i = (int)(bodies * uniform(&self->seed, 0.5, 2.5)); i > 0; i--) add_any_link(self);
}

static void limit_speed(mp_world *world) {
  set(world, MP_SETTINGS, "max_speed", (mp_value){.number = 100});
}

static void start(game *self, uint64_t seed, const mp_platform *platform) {
  *self = (game){mp_world_create(platform), seed};
  // A body that crosses the seam stretches its springs at no cost, again and again.
  if (seed % 3 == MP_WRAP) limit_speed(self->world);
  enclose(self->world, (mp_edges)(seed % 3), V(SIDE, SIDE));
  set_vector(self->world, MP_SETTINGS, "gravity", seed % 4 ? V(1, -10) : ZERO);
  if (seed % 5 == 0)
    add_zone(self->world, (mp_zone){V(10, 5), .radius = 6, .drag_coefficient = -1, .friction = 3});
  if (seed % 7 < 3) SEGMENT(self->world, V(3, 4), V(15, 7), .friction = 0.5);
  fill(self);
}

static void take_turn(game *self, bool steady) {
  if (chance(self, 0.05)) add_any_body(self);
  if (chance(self, 0.1)) add_any_link(self);
  mp_id link = any_of(self, self->links, self->link_count);
  if (link && chance(self, 0.1)) edit_link(self, link);
  mp_id body = any_of(self, self->bodies, self->body_count);
  if (body && chance(self, 0.15)) edit_body(self, body);
  run(self->world, steady ? 1.0 / 60 : log_uniform(&self->seed, 0.001, 0.05), 1);
}

TEST(random_tangles_stay_sound) {
  for (uint64_t seed = 0; seed < 60; seed++) {
    game tangle;
    start(&tangle, seed, NULL);
    for (int step = 0; step < 120; step++) {
      take_turn(&tangle, seed % 2);
      assert_finite(tangle.world);
      assert_near(top_speed(tangle.world), 0, 1e6); // stiff springs are stretched by metres
      if (seed % 3 == MP_OPEN) continue;
      EACH_BODY (tangle.world, id)
        assert_close(location_of(tangle.world, id), V(10, 10), SIDE / 2.);
    }
    mp_world_destroy(tangle.world);
  }
}

TEST(tangles_that_are_left_alone_gain_no_energy) {
  for (uint64_t seed = 0; seed < 60; seed++) {
    game tangle = {room_with(seed % 2 ? DOWN : ZERO, seed % 2 ? MP_BOUNCE : MP_OPEN, V(SIDE, SIDE)),
                   seed, .relaxed = true};
    fill(&tangle);
    double before = energy_of(tangle.world);
    DURING (tangle.world, 2) {
      double ratio = energy_of(tangle.world) / before;
      if (ratio > 1.1) fail_msg("seed %d has %g times its energy", (int)seed, ratio);
    }
    mp_world_destroy(tangle.world);
  }
}

TEST(rods_that_contradict_each_other_add_no_speed) {
  for (uint64_t seed = 0; seed < 200; seed++) {
    game tangle = {room_with(ZERO, seed % 2 ? MP_BOUNCE : MP_OPEN, V(SIDE, SIDE)), seed};
    for (int i = 0; i < 3; i++) add_any_body(&tangle);
    for (int i = 0; i < 4; i++) {
      mp_end a = any_end(&tangle), b = any_end(&tangle);
      if (a.body != b.body) ROD(tangle.world, a, b, .length = uniform(&tangle.seed, 0, SIDE));
    }
    double before = energy_of(tangle.world);
    DURING (tangle.world, 1) {
      double ratio = energy_of(tangle.world) / before;
      if (ratio > 2) fail_msg("seed %d has %g times its energy", (int)seed, ratio);
    }
    mp_world_destroy(tangle.world);
  }
}

static void run_backwards(void *context, mp_task *task, void *job, uint32_t count) {
  (void)context;
  while (count--) task(job, count);
}

TEST(tangles_are_the_same_on_any_platform) {
  for (uint64_t seed = 100; seed < 112; seed++) {
    game plain, other;
    start(&plain, seed, &(mp_platform){.instructions = MP_BASELINE});
    start(&other, seed,
          &(mp_platform){.parallel_for = run_backwards,
                         .instructions = seed % 2 ? MP_AVX2 : MP_AVX512});
    limit_speed(plain.world), limit_speed(other.world);
    for (int step = 0; step < 60; step++) take_turn(&plain, true), take_turn(&other, true);
    assert_same_bits(plain.world, other.world);
    mp_world_destroy(plain.world), mp_world_destroy(other.world);
  }
}

static mp_world *swung_cloths(mp_platform platform) {
  mp_world *world = mp_world_create(&platform);
  set_vector(world, MP_SETTINGS, "gravity", DOWN);
  add_cloth(world, 60, 40, 1, 1e4);
  add_cloth(world, 21, 13, 5, INFINITY);
  for (int i = 0; i < 3000; i++) ROD(world, pivot(V(i, 9)), on(BOB(world, V(i + 0.5, 9), ZERO)));
  play(world, 0.1);
  return world;
}

TEST(many_links_are_the_same_on_any_platform) {
  mp_world *plain = swung_cloths((mp_platform){.instructions = MP_BASELINE});
  for (mp_instructions widest = MP_BASELINE; widest <= MP_AVX512; widest++) {
    mp_world *other =
        swung_cloths((mp_platform){.parallel_for = run_backwards, .instructions = widest});
    assert_same_bits(plain, other);
    mp_world_destroy(other);
  }
  mp_world_destroy(plain);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_tangles_stay_sound),
      cmocka_unit_test(tangles_that_are_left_alone_gain_no_energy),
      cmocka_unit_test(rods_that_contradict_each_other_add_no_speed),
      cmocka_unit_test(tangles_are_the_same_on_any_platform),
      cmocka_unit_test(many_links_are_the_same_on_any_platform),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
