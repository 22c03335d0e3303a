// Fails each allocation in turn: the result is an error, never a crash, a leak or half a member.
#include "worlds.h"

#include <stdlib.h>

typedef struct ledger {
  int until_failure, living;
} ledger;

static void *reallocate(void *context, void *block, size_t size) {
  ledger *books = context;
  if (!size) {
    books->living--;
    free(block);
    return NULL;
  }
  if (books->until_failure-- == 0) return NULL;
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

static void exercise(mp_world *world) {
  mp_id zones[20];
  for (size_t i = 0; i < COUNT(zones); i++) {
    mp_zone zone = mp_zone_defaults(world);
    zone.location = V(i, 0), zone.radius = 0.7, zone.damping = 0.1;
    RETRY(world, mp_add_zone(world, &zone, &zones[i]));
    mp_watch(world, zones[i], true);
    mp_body body = mp_body_defaults(world);
    body.location = V(i, 0), body.velocity = V(i % 2 ? 3 : -3, 0), body.radius = 0.4;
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

TEST(each_allocation_may_fail) {
  int allowed = 0;
  for (bool failed = true; failed; allowed++) {
    ledger books = {.until_failure = allowed};
    mp_world *world = mp_world_create(&(mp_platform){reallocate, .context = &books});
    if (world) exercise(world);
    mp_world_destroy(world);
    assert_int_equal(books.living, 0);
    failed = books.until_failure < 0;
  }
  assert_true(allowed > 50);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
