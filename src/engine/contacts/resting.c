// Tells lasting contact from impacts, at the start of a step. The solver takes the pairs that rest
// on each other or are about to. Overlaps that it would rob of energy are eased apart instead, and
// everything else is left to the events.
#include "parts.h"

typedef enum verdict { LEAVE, TAKE, EASE } verdict;

// The speed that forces add to a pair's approach in a step. What is held up does not fall away.
static double drive_of(const mp_contacts *contacts, const mp_pair *pair, mp_vector normal,
                       bool touching) {
  double own = mp_dot(contacts->discs.items[pair->a].acceleration, normal);
  double other = -mp_dot(mp_other(contacts, pair)->acceleration, normal);
  double drive = own + other;
  if (touching || mp_other_flags(contacts, pair) & MP_SUPPORTED) drive = mp_max(drive, own);
  if (touching || *mp_flags(contacts, pair->a) & MP_SUPPORTED) drive = mp_max(drive, other);
  return drive > 1e-6 * contacts->gravity ? drive * contacts->dt : 0;
}

bool mp_is_set_down(const mp_contacts *contacts, const mp_pair *pair) {
  const mp_disc *disc = &contacts->discs.items[pair->a];
  if (mp_is_wall(pair) || *mp_flags(contacts, pair->a) & MP_LOSSY || mp_squared(disc->velocity) > 0)
    return false;
  mp_touch touch = mp_touch_at(contacts, pair, 0);
  return fabs(touch.gap) <= MP_TOUCH * mp_smaller_radius(contacts, pair) &&
         fabs(mp_dot(touch.normal, disc->acceleration)) > 0.01 * mp_length(disc->acceleration);
}

// A stack that was set down is taken whole, also where it bears no load as yet.
static bool is_in_stack(const mp_contacts *contacts, const mp_pair *pair, double gap,
                        double speed) {
  double radius = mp_smaller_radius(contacts, pair);
  if (contacts->solver.poised && pair->flags & MP_PAIR_TAKEN)
    return gap < MP_SQUEEZE * radius && fabs(speed) <= contacts->gravity * contacts->dt / 4;
  if (speed != 0 || fabs(gap) > MP_TOUCH * radius) return false;
  EACH_PAIR_OF(contacts, pair->a, index) {
    if (mp_is_set_down(contacts, &contacts->pairs.items[index])) return true;
  }
  return false;
}

// The squared speed of meeting up to which forces would close a pair again at once. With a long
// step, what they add in one is no longer a small speed.
static double slowest_bounce(double drive, double radius, double dt, bool lossy) {
  double squared = mp_min(4 * drive * drive, MP_SLACK * radius * drive / dt);
  return lossy ? squared : squared * (MP_INSTANT * MP_INSTANT / 4);
}

// The first rule that fits decides: by the discs' standing, by the pair's past, by its motion, and
// last by its overlap.
static verdict judge(const mp_contacts *contacts, const mp_pair *pair, const mp_touch *touch) {
  unsigned own = *mp_flags(contacts, pair->a), other = mp_other_flags(contacts, pair);
  bool lossy = (own | other) & (MP_LOSSY | MP_JAMMED);
  double radius = mp_smaller_radius(contacts, pair), dt = contacts->dt;
  bool overlaps = touch->gap < -MP_TOUCH * radius, known = pair->flags & MP_PAIR_TAKEN;
  if (touch->distance == 0) return EASE;
  if ((own | other) & MP_JAMMED) return TAKE;
  if (lossy && own & MP_PILED && other & (MP_PILED | MP_OBSTACLE)) return TAKE;
  mp_vector velocity =
      mp_minus(contacts->discs.items[pair->a].velocity, mp_other(contacts, pair)->velocity);
  double speed = mp_dot(velocity, touch->normal);
  double drive = drive_of(contacts, pair, touch->normal, fabs(touch->gap) <= MP_TOUCH * radius);
  if (pair->flags & MP_PAIR_LOADED && fabs(speed) <= 2 * mp_max(drive, contacts->gravity * dt))
    return TAKE;
  if (!lossy && is_in_stack(contacts, pair, touch->gap, speed)) return TAKE;
  // What a pile creeps into joins it.
  if (lossy && (own | other) & MP_PILED && fabs(speed) * dt < MP_SQUEEZE * radius &&
      touch->gap < MP_SQUEEZE * radius)
    return TAKE;
  if (drive > 0 && speed * speed + 2 * drive * mp_max(touch->gap, 0) / dt <=
                       slowest_bounce(drive, radius, dt, lossy))
    return TAKE;
  if (!overlaps) return LEAVE;
  return lossy && (known || (drive > 0 && speed * dt < MP_SLACK * radius)) ? TAKE : EASE;
}

static verdict look_closely(mp_contacts *contacts, const mp_pair *pair, double margin) {
  mp_touch touch = mp_touch_at(contacts, pair, 0);
  if (!(touch.gap < margin) || mp_is_covered(contacts, pair, &touch, 0)) return LEAVE;
  if (touch.gap < -MP_SQUEEZE * mp_smaller_radius(contacts, pair)) {
    mp_flag_pair(contacts, pair, MP_SQUEEZED);
  }
  return judge(contacts, pair, &touch);
}

// Most pairs are far apart, or deep in a pile.
static inline verdict look(mp_contacts *contacts, const mp_pair *pair, unsigned both,
                           unsigned either) {
  double margin = MP_SLACK * mp_smaller_radius(contacts, pair) +
                  contacts->gravity * contacts->dt * contacts->dt;
  if (mp_is_wall(pair)) return look_closely(contacts, pair, margin);
  const mp_disc *a = &contacts->discs.items[pair->a], *b = &contacts->discs.items[pair->b];
  double squared =
      mp_squared(mp_plus(mp_minus(b->location, a->location), contacts->shifts[pair->image]));
  double reach = a->radius + b->radius;
  bool near = squared < (reach + margin) * (reach + margin);
  if (both & MP_PILED && (either & (MP_DULL | MP_JAMMED)) == MP_DULL && squared > 0)
    return near ? TAKE : LEAVE;
  if (!contacts->driven && !contacts->on_legs && !(either & (MP_PILED | MP_JAMMED)))
    near = squared < reach * reach;
  return near ? look_closely(contacts, pair, margin) : LEAVE;
}

// A sleeper is not woken for what might come. If it does come, that is an impact.
static bool is_apart(const mp_contacts *contacts, const mp_pair *pair) {
  return mp_touch_at(contacts, pair, 0).gap > MP_TOUCH * mp_smaller_radius(contacts, pair);
}

static bool wake_pair(mp_contacts *contacts, const mp_pair *pair) {
  uint32_t sleepers = contacts->sleepers;
  mp_wake(contacts, pair->a);
  if (!(mp_other_flags(contacts, pair) & MP_OBSTACLE)) mp_wake(contacts, pair->b);
  return contacts->sleepers != sleepers;
}

static bool carry_out(mp_world *world, uint32_t index, verdict outcome, unsigned own,
                      unsigned other) {
  mp_contacts *contacts = &world->contacts;
  mp_pair *pair = &contacts->pairs.items[index];
  // With no load to bear, the solver's springs would only throw the discs apart.
  bool eased = outcome == EASE || (outcome == TAKE && !contacts->driven);
  if (eased && !mp_array_push(world, contacts->easing, index)) return false;
  if (outcome != TAKE) {
    pair->flags &= MP_PAIR_WALL;
    return true;
  }
  if (!(own & other & MP_DULL) && (own | other) & MP_LOSSY && !(other & MP_OBSTACLE))
    mp_flag_pair(contacts, pair, MP_DAMPED);
  pair->flags = (pair->flags & (MP_PAIR_WALL | MP_PAIR_LOADED)) | MP_PAIR_TAKEN | MP_PAIR_RESTED;
  return mp_array_push(world, contacts->solver.taken, (mp_taken){index});
}

bool mp_sort_contacts(mp_world *world, bool *woke) {
  mp_contacts *contacts = &world->contacts;
  contacts->solver.taken.count = contacts->easing.count = 0;
  *woke = false;
  if (contacts->clear && !contacts->driven && !contacts->on_legs) return true;
  for (uint32_t index = 0; index < contacts->pairs.count; index++) {
    mp_pair *pair = &contacts->pairs.items[index];
    if (pair->flags & MP_PAIR_UNUSED) continue;
    unsigned own = *mp_flags(contacts, pair->a), other = mp_other_flags(contacts, pair);
    if (own & other & MP_ASLEEP) continue;
    verdict outcome = look(contacts, pair, own & other, own | other);
    if (outcome != LEAVE && (own | other) & MP_ASLEEP &&
        !(other & MP_OBSTACLE && other & MP_ASLEEP)) {
      if (is_apart(contacts, pair)) {
        outcome = LEAVE;
      } else {
        *woke |= wake_pair(contacts, pair);
      }
    }
    if (!carry_out(world, index, outcome, own, other)) return false;
  }
  contacts->clear = !contacts->solver.taken.count && !contacts->easing.count;
  return true;
}
