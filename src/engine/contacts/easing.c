// Moves overlapping discs apart a little each step, and leaves their velocities alone: so nothing
// is shot off, and an elastic scene keeps its energy.
#include "parts.h"

enum { PASSES = 4 };

// The surplus holds how far the disc has been moved so far.
static void nudge(mp_disc *disc, mp_vector way, double limit) {
  mp_vector total = mp_plus(disc->surplus, way);
  double length = mp_length(total);
  if (length > limit) total = mp_times(total, limit / length);
  disc->location = mp_plus(disc->location, mp_minus(total, disc->surplus));
  disc->surplus = total;
}

static void part(mp_contacts *contacts, const mp_pair *pair) {
  mp_touch touch = mp_touch_at(contacts, pair, 0);
  if (touch.gap >= 0) return;
  mp_disc *a = &contacts->discs.items[pair->a], *b = mp_other(contacts, pair);
  double depth = mp_min(-touch.gap, MP_SLACK * mp_smaller_radius(contacts, pair));
  double sum = a->inverse_mass + b->inverse_mass;
  nudge(a, mp_times(touch.normal, -depth * (a->inverse_mass / sum)), MP_SLACK * a->radius);
  if (b->inverse_mass == 0) return;
  nudge(b, mp_times(touch.normal, depth * (b->inverse_mass / sum)), MP_SLACK * b->radius);
}

// Takes back any move into a wall, and returns the disc to its ordinary state.
static void finish(mp_contacts *contacts, uint32_t index) {
  mp_disc *disc = &contacts->discs.items[index];
  if (disc->surplus.x == 0 && disc->surplus.y == 0) return;
  EACH_PAIR_OF(contacts, index, number) {
    const mp_pair *pair = &contacts->pairs.items[number];
    if (!mp_is_wall(pair)) continue;
    mp_touch touch = mp_touch_at(contacts, pair, 0);
    double excess = mp_min(-touch.gap, mp_dot(disc->surplus, touch.normal));
    if (excess > 0) nudge(disc, mp_times(touch.normal, -excess), INFINITY);
  }
  disc->surplus = MP_ORIGIN;
}

void mp_ease(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  const uint32_t *easing = contacts->easing.items;
  for (int pass = 0; pass < PASSES; pass++) {
    for (uint32_t i = 0; i < contacts->easing.count; i++)
      part(contacts, &contacts->pairs.items[easing[i]]);
  }
  for (uint32_t i = 0; i < contacts->easing.count; i++) {
    const mp_pair *pair = &contacts->pairs.items[easing[i]];
    mp_flag_pair(contacts, pair, MP_EASED);
    finish(contacts, pair->a);
    if (!mp_is_wall(pair)) finish(contacts, pair->b);
  }
}
