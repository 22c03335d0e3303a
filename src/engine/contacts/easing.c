// Moves overlapping discs apart a little each step, and leaves their velocities alone: so nothing
// is shot off, and an elastic scene keeps its energy.
#include "parts.h"

enum { PASSES = 8, PAIRS_A_DISC = 3 }; // discs that lie side by side have no more pairs

#define STRIDE 0.08 // radii a step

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
  if (touch.gap >= -MP_HAIR * mp_smaller_radius(contacts, pair)) return;
  mp_flag_pair(contacts, pair, MP_EASED);
  mp_disc *a = &contacts->discs.items[pair->a], *b = mp_other(contacts, pair);
  // Going too far with a deep overlap lets a long row spread in far fewer passes.
  double radius = mp_smaller_radius(contacts, pair);
  double depth = -touch.gap + 0.8 * mp_max(-touch.gap - MP_SQUEEZE / 4 * radius, 0);
  depth = mp_min(depth, MP_SLACK * radius);
  double sum = a->inverse_mass + b->inverse_mass;
  nudge(a, mp_times(touch.normal, -depth * (a->inverse_mass / sum)), STRIDE * a->radius);
  if (b->inverse_mass == 0) return;
  nudge(b, mp_times(touch.normal, depth * (b->inverse_mass / sum)), STRIDE * b->radius);
}

// How much of a disc's move took it deeper than `allowed` into the other side of a pair.
static double excess_of(const mp_contacts *contacts, const mp_pair *pair, uint32_t index,
                        double allowed, mp_vector *towards) {
  mp_touch touch = mp_touch_at(contacts, pair, 0);
  *towards = mp_times(touch.normal, pair->a == index ? 1 : -1);
  return mp_min(-touch.gap - allowed, mp_dot(contacts->discs.items[index].surplus, *towards));
}

// Takes back any move into an obstacle, and stops short of burying a much smaller disc.
static void finish(mp_contacts *contacts, uint32_t index) {
  mp_disc *disc = &contacts->discs.items[index];
  mp_vector towards;
  if (vector_is_zero(disc->surplus)) return;
  EACH_PAIR_OF(contacts, index, number) {
    const mp_pair *pair = &contacts->pairs.items[number];
    if (!(mp_other_flags(contacts, pair) & MP_OBSTACLE)) continue;
    double excess = excess_of(contacts, pair, index, 0, &towards);
    if (excess > 0) nudge(disc, mp_times(towards, -excess), INFINITY);
  }
  EACH_PAIR_OF(contacts, index, number) {
    const mp_pair *pair = &contacts->pairs.items[number];
    double radius = mp_smaller_radius(contacts, pair);
    if (radius > disc->radius / 2) continue;
    double excess = excess_of(contacts, pair, index, 2 * STRIDE * radius, &towards);
    if (excess > 0)
      nudge(disc, mp_times(disc->surplus, -excess / mp_dot(disc->surplus, towards)), INFINITY);
  }
  disc->surplus = MP_ORIGIN;
}

// In a deep heap every disc has had its stride after a pass or two.
static int count_passes(const mp_contacts *contacts) {
  double share = (double)PAIRS_A_DISC * contacts->discs.count / contacts->easing.count;
  return (int)ceil(PASSES * mp_min(share, 1));
}

void mp_ease(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  const uint32_t *easing = contacts->easing.items;
  for (int passes = count_passes(contacts); passes--;) {
    for (uint32_t i = 0; i < contacts->easing.count; i++)
      part(contacts, &contacts->pairs.items[easing[i]]);
  }
  for (uint32_t i = 0; i < contacts->easing.count; i++) {
    const mp_pair *pair = &contacts->pairs.items[easing[i]];
    finish(contacts, pair->a);
    if (!mp_is_wall(pair)) finish(contacts, pair->b);
  }
}
