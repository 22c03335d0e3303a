// A cloth of 60 by 40 never gains energy, and a stiff one keeps its shape.
#include "links.h"

static void swing_cloth(int pinned, double stiffness) {
  mp_world *world = stage(DOWN);
  add_cloth(world, 60, 40, pinned, stiffness);
  double start = energy_of(world), push = start + 24 * GRAVITY * 1.95; // its kinetic energy
  DURING (world, 1) {
    double gain = (energy_of(world) - start) / push, strain = worst_strain(world);
    if (!(gain < 0.02 && (stiffness < 1e6 || strain < 0.05))) {
      fail_msg("stiffness %g at %g s: energy up by %g, strain %g", stiffness, seconds_of(world),
               gain, strain);
    }
  }
  assert_true(top_speed(world) > 0.5); // nor is it frozen
  mp_world_destroy(world);
}

LINK_TEST(a_cloth_is_stable_at_any_stiffness) {
  const double stiffnesses[] = {1, 100, 1e4, 1e6, 1e12, 1e30};
  for (size_t i = 0; i < COUNT(stiffnesses); i++) swing_cloth(1, stiffnesses[i]);
}

LINK_TEST(a_cloth_of_rods_is_stable) {
  swing_cloth(1, INFINITY);
}

// A straight top row can bear no weight until it stretches.
LINK_TEST(a_cloth_may_hang_by_its_corners) {
  const double stiffnesses[] = {1e3, 1e9, INFINITY};
  for (size_t i = 0; i < COUNT(stiffnesses); i++) swing_cloth(60, stiffnesses[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_ANY_UNITS(a_cloth_is_stable_at_any_stiffness),
      IN_ANY_UNITS(a_cloth_of_rods_is_stable),
      IN_ANY_UNITS(a_cloth_may_hang_by_its_corners),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
