// Fails each allocation in turn: the result is an error, never a crash, a leak or half a member.
#include "discs.h"

enum { LONG_SHORTAGE = 12 }; // allocations that fail in a row

typedef struct ledger {
  int until_failure, failures, living;
} ledger;

static void *reallocate(void *context, void *block, size_t size) {
  ledger *books = context;
  if (!size) {
    books->living--;
    free(block);
    return NULL;
  }
  if (books->until_failure-- <= 0 && books->failures-- > 0) return NULL;
  books->living += !block;
  return realloc(block, size);
}

// A call that ran out of memory works when it is tried again.
#define RETRY(world, call)                                                                         \
  do {                                                                                             \
    mp_status first = (call);                                                                      \
    if (first == MP_OK) break;                                                                     \
    assert_int_equal(first, MP_NO_MEMORY);                                                         \
    assert_ok(world, call);                                                                        \
  } while (0)

static void exercise_zones(mp_world *world) {
  mp_id zones[20];
  for (size_t i = 0; i < COUNT(zones); i++) {
    mp_zone zone = mp_zone_defaults(world);
    zone.location = V(i, 0), zone.radius = 0.7, zone.damping = 0.1;
    RETRY(world, mp_add_zone(world, &zone, &zones[i]));
    mp_watch(world, zones[i], true);
    mp_body body = mp_body_defaults(world);
    body.location = V(i, 0), body.velocity = V(i % 2 ? 3 : -3, 0), body.solid = false;
    RETRY(world, mp_add_body(world, &body, NULL));
    assert_int_equal(mp_count(world, MP_BODY), i + 1);
    assert_int_equal(mp_count(world, MP_ZONE), i + 1);
  }
  for (int step = 0; step < 3; step++) RETRY(world, mp_step(world, 1));
  for (size_t i = 0; i < COUNT(zones); i++) {
    const mp_id *bodies;
    size_t count;
    RETRY(world, mp_zone_bodies(world, zones[i], &bodies, &count));
  }
  assert_true(isfinite(mp_kinetic_energy(world)));
}

static void add_walls(mp_world *world) {
  const mp_vector ramp[] = {{0, 9}, {1, 8.5}, {2, 8.3}, {3, 8.2}};
  mp_id id = 0;
  for (size_t i = 0; i < 20; i++) {
    mp_wall wall = mp_wall_defaults(world);
    if (i % 3 == 0) wall.from = V(0.4 * i, 0.1), wall.to = V(0.4 * i + 1, 0.1);
    if (i % 3 == 1) wall.location = V(0.4 * i, 15), wall.size = V(1, 1), wall.velocity = V(0, -1);
    if (i % 3 == 2) wall.points = (mp_points){ramp, 3};
    RETRY(world, mp_add_wall(world, &wall, &id));
    assert_int_equal(mp_count(world, MP_WALL), i + 1);
  }
  mp_value longer = {.points = {ramp, COUNT(ramp)}};
  RETRY(world, mp_set(world, id, mp_find_field(MP_WALL, "points"), &longer));
}

// A pile of discs that overlap a little, and above it fast elastic ones of other sizes.
static void exercise_contacts(mp_world *world) {
  mp_settings settings = {V(0, -10), {V(0, 0), V(8, 20)}, MP_BOUNCE, MP_NONE};
  assert_ok(world, mp_set_settings(world, &settings));
  add_walls(world);
  mp_id id = 0;
  for (int i = 0; i < 48; i++) {
    mp_body body = mp_body_defaults(world);
    div_t cell = div(i, 8);
    body.location = V(0.52 + 0.99 * cell.rem, 0.6 + 0.99 * cell.quot), body.radius = 0.5;
    if (i < 40) body.restitution = 0.2, body.friction = 0.3;
    if (i >= 40) body.location.y = 11, body.velocity = V(9, -40), body.radius = 0.4 / (i - 39);
    RETRY(world, mp_add_body(world, &body, &id));
    mp_watch(world, id, true);
  }
  for (int step = 0; step < 20; step++) {
    if (step == 10) assert_ok(world, mp_remove(world, id));
    RETRY(world, mp_step(world, 1.0 / 30));
  }
  assert_true(mp_hit_count(world) > 0);
  assert_near(worst_escape(world), 0, 0.25);
  assert_finite(world);
}

// A net of springs, rods and strings falls on the floor, and is torn on the way.
static void exercise_links(mp_world *world) {
  set_vector(world, MP_SETTINGS, "gravity", V(0, -10));
  enclose(world, MP_BOUNCE, V(8, 20));
  mp_id bodies[30];
  size_t links = 0;
  for (int i = 0; i < 30; i++) {
    mp_body body = mp_body_defaults(world);
    div_t cell = div(i, 6);
    body.location = V(1 + cell.rem, 0.5 + cell.quot), body.radius = 0.3;
    body.restitution = i % 2 ? 1 : 0.2;
    RETRY(world, mp_add_body(world, &body, &bodies[i]));
    mp_link link = {{bodies[i]},
                    {cell.rem ? bodies[i - 1] : 0, V(0, 9)},
                    MP_NONE,
                    .stiffness = cell.rem ? 1e6 : 1};
    RETRY(world, mp_add_spring(world, &link, NULL));
    link.b.body = cell.quot ? bodies[i - 6] : 0, link.slack = i % 2;
    if (cell.quot) RETRY(world, mp_add_rod(world, &link, NULL));
    links += 1 + (cell.quot > 0);
    assert_int_equal(mp_count(world, MP_SPRING) + mp_count(world, MP_ROD), links);
  }
  for (int step = 0; step < 12; step++) {
    assert_ok(world, mp_hold(world, step ? 0 : bodies[0], location_of(world, bodies[0])));
    if (step == 8) assert_ok(world, mp_remove(world, bodies[14]));
    RETRY(world, mp_step(world, 1.0 / 30));
  }
  assert_int_equal(mp_count(world, MP_SPRING) + mp_count(world, MP_ROD), links - 4);
  assert_near(mp_length(mp_minus(location_of(world, bodies[6]), location_of(world, bodies[0]))), 1,
              0.01);
  assert_finite(world);
}

// Enough bodies for attraction's tree, and enough queries for an index.
static void exercise_space(mp_world *world) {
  add_walls(world);
  set(world, MP_SETTINGS, "attraction", (mp_value){.number = 1e-9});
  mp_id ids[1100];
  for (size_t i = 0; i < COUNT(ids); i++) {
    mp_body body = mp_body_defaults(world);
    body.location = V(i, -50), body.solid = false, body.trail = i % 400 ? 0 : 5;
    RETRY(world, mp_add_body(world, &body, &ids[i]));
  }
  RETRY(world, mp_begin_tick(world));
  RETRY(world, mp_step(world, 1e-3));
  for (size_t i = 0; i < 600; i++) {
    set(world, ids[i], "location", (mp_value){.vector = V(i, -60)});
    const mp_id *found = NULL;
    size_t count = 0;
    mp_ray_hit hit = {0};
    RETRY(world, mp_near(world, V(i, -60), 0.5, &found, &count));
    RETRY(world, mp_raycast(world, &(mp_ray){V(i, -70), V(i, 0)}, &hit));
    assert_true(count == 1 && found[0] == ids[i] && hit.member == ids[i]);
  }
}

// ---- Calls that are not tried again. One that fails has changed nothing, unless it is a step.

static uint64_t digest_of(mp_world *world) {
  uint64_t digest = mp_trail_count(world);
  for (mp_kind kind = 0; kind < MP_WORLD; kind++) {
    mp_cursor cursor = mp_walk(world, kind, 0);
    for (mp_id id; (id = mp_next(world, &cursor));) {
      mp_vector sum = ZERO;
      mp_points corners = {0};
      if (kind == MP_BODY) assert_ok(world, mp_get_force(world, id, &sum));
      if (kind == MP_BODY) sum.x += body_of(world, id).trail;
      if (kind == MP_WALL) assert_ok(world, mp_wall_corners(world, id, &corners));
      for (size_t i = 0; i < corners.count; i++) sum = mp_plus(sum, corners.items[i]);
      digest = digest * 31 + id + (uint64_t)(int64_t)((sum.x + sum.y) * 1e6);
    }
  }
  return digest;
}

static mp_id any_member(mp_world *world, mp_kind kind, uint64_t *seed) {
  mp_cursor cursor = mp_walk(world, kind, 0);
  int passed = (int)uniform(seed, 0, (double)mp_count(world, kind));
  while (passed--) mp_next(world, &cursor);
  return mp_next(world, &cursor);
}

static mp_status add_any(mp_world *world, mp_kind kind, uint64_t *seed) {
  mp_definition made;
  mp_defaults(world, kind, &made);
  mp_vector place = uniform_vector(seed, 0, 10), points[] = {place, V(5, 5), V(place.y, 0)};
  bool odd = uniform(seed, 0, 1) < 0.5;
  if (kind == MP_BODY) {
    made.body.location = place, made.body.velocity = uniform_vector(seed, -20, 20);
    made.body.radius = odd ? 0.5 : 0.1, made.body.restitution = odd ? 0 : 1, made.body.trail = odd;
    made.body.solid = place.x > 2;
  } else if (kind == MP_ZONE) {
    made.zone.location = place, made.zone.radius = 3, made.zone.damping = 1;
  } else if (kind == MP_WALL) {
    made.wall.points = (mp_points){points, 3}, made.wall.velocity = V(odd, 0);
  } else {
    made.link.a = (mp_end){any_member(world, MP_BODY, seed)}, made.link.stiffness = 9;
    made.link.b = (mp_end){any_member(world, MP_BODY, seed)}, made.link.slack = odd;
    if (made.link.a.body == made.link.b.body) made.link.b = (mp_end){.pivot = place};
  }
  mp_id id = 0;
  mp_status status = mp_add(world, kind, &made, &id);
  return status ? status : mp_watch(world, id, true);
}

static mp_status ask_about(mp_world *world, mp_id body, mp_vector place) {
  mp_crowd crowd;
  mp_status status = MP_OK;
  for (int i = 0; i < 20 && !status; i++) {
    status = mp_crowd_around(world, body, INFINITY, &crowd);
    if (!status) assert_int_equal(crowd.count + 1, mp_count(world, MP_BODY));
    if (!status) status = mp_raycast(world, &(mp_ray){ZERO, place}, &(mp_ray_hit){0});
  }
  return status;
}

static mp_status call_any(mp_world *world, uint64_t *seed) {
  static const mp_law_operation operations[] = {{MP_LAW_Y}, {MP_LAW_SIN, 1}};
  mp_kind kind = (mp_kind)uniform(seed, 0, MP_WORLD);
  mp_id body = any_member(world, MP_BODY, seed), zone = any_member(world, MP_ZONE, seed);
  mp_id wall = any_member(world, MP_WALL, seed), other = any_member(world, kind, seed);
  mp_vector place = uniform_vector(seed, 0, 10), points[] = {place, {1, 1}, {2, 1}, {3, 2}, {4, 4}};
  switch (body && zone && wall ? (int)uniform(seed, 0, 11) : 0) {
  case 0:
  case 1: return add_any(world, body ? kind : MP_BODY, seed);
  case 2: return other ? mp_remove(world, other) : MP_OK;
  case 3: return mp_apply_law(world, zone, &(mp_law){operations, 2, 1, 2}, &(bool){0});
  case 4:
    return mp_hold(world, place.x < 5 ? body : 0, mp_along(location_of(world, body), place, 0.01));
  case 5: return ask_about(world, body, place);
  case 6: return mp_set(world, body, mp_find_field(MP_BODY, "trail"), &(mp_value){.number = 2});
  case 7:
    return mp_set(world, wall, mp_find_field(MP_WALL, "points"),
                  &(mp_value){.points = {points, 5}});
  default: return add_any(world, MP_BODY, seed);
  }
}

static void exercise_anything(mp_world *world, mp_edges edges) {
  uint64_t seed = edges;
  enclose(world, edges, V(10, 10));
  set_vector(world, MP_SETTINGS, "gravity", V(0, -10));
  set(world, MP_SETTINGS, "attraction", (mp_value){.number = 0.01});
  for (int call = 1; call <= 120; call++) {
    uint64_t before = digest_of(world);
    mp_status status = call_any(world, &seed);
    if (status) assert_int_equal(digest_of(world), before);
    if (!status && call % 20 == 0) status = mp_begin_tick(world);
    if (!status && call % 20 == 0) status = mp_step(world, 0.01);
    if (status) assert_int_equal(status, MP_NO_MEMORY);
  }
  for (int tries = 0; mp_step(world, 0.01); tries++) assert_true(tries < LONG_SHORTAGE);
  assert_finite(world);
}

static void exercise_wrapping(mp_world *world) {
  exercise_anything(world, MP_WRAP);
}

static void exercise_bouncing(mp_world *world) {
  exercise_anything(world, MP_BOUNCE);
}

static void fail_each_allocation(void exercise(mp_world *), int failures) {
  int allowed = 0;
  for (bool failed = true; failed; allowed++) {
    ledger books = {allowed, failures};
    mp_world *world = mp_world_create(&(mp_platform){reallocate, .context = &books});
    if (world) exercise(world);
    mp_world_destroy(world);
    assert_int_equal(books.living, 0);
    failed = books.until_failure < 0;
  }
  assert_true(allowed > 50);
}

TEST(each_allocation_for_zones_may_fail) {
  fail_each_allocation(exercise_zones, 1);
}

TEST(each_allocation_for_contacts_may_fail) {
  fail_each_allocation(exercise_contacts, 1);
}

TEST(each_allocation_for_links_may_fail) {
  fail_each_allocation(exercise_links, 1);
}

TEST(each_allocation_for_attraction_queries_and_trails_may_fail) {
  fail_each_allocation(exercise_space, 1);
}

TEST(a_call_that_fails_changes_nothing_and_need_not_be_tried_again) {
  fail_each_allocation(exercise_wrapping, 1);
  fail_each_allocation(exercise_bouncing, LONG_SHORTAGE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_allocation_for_zones_may_fail),
      cmocka_unit_test(each_allocation_for_contacts_may_fail),
      cmocka_unit_test(each_allocation_for_attraction_queries_and_trails_may_fail),
      cmocka_unit_test(each_allocation_for_links_may_fail),
      cmocka_unit_test(a_call_that_fails_changes_nothing_and_need_not_be_tried_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
