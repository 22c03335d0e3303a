// Discs that have come to rest, with all whose load they share, sleep and cost nothing. A disc that
// nothing holds sleeps only if it is exactly still, so sleep never stops a slow body.
#include "parts.h"

enum { CALM_STEPS = 32 };

// Sets `flag` on a disc and on all that it presses on, directly or not, or clears it, and returns
// how many that was. An obstacle passes nothing on, unless it is where this starts.
static uint32_t flood(mp_contacts *contacts, uint32_t start, uint16_t flag, uint16_t wanted) {
  if ((*mp_flags(contacts, start) & flag) == wanted) return 0;
  uint32_t *queue = contacts->scratch.items, count = 0;
  *mp_flags(contacts, start) ^= flag;
  queue[count++] = start;
  for (uint32_t i = 0; i < count; i++) {
    EACH_PAIR_OF(contacts, queue[i], index) {
      const mp_pair *pair = &contacts->pairs.items[index];
      if ((pair->flags & (MP_PAIR_WALL | MP_PAIR_LOADED)) != MP_PAIR_LOADED) continue;
      uint32_t other = pair->a ^ pair->b ^ queue[i];
      uint16_t *flags = mp_flags(contacts, other);
      if ((*flags & flag) == wanted || *flags & MP_OBSTACLE) continue;
      *flags ^= flag;
      queue[count++] = other;
    }
  }
  return count;
}

void mp_wake(mp_contacts *contacts, uint32_t disc) {
  uint32_t count = flood(contacts, disc, MP_ASLEEP, 0);
  contacts->sleepers -= count;
  for (uint32_t i = 0; i < count; i++)
    contacts->standings.items[contacts->scratch.items[i]].calm = 0;
}

static void fall_asleep(mp_world *world, uint32_t index) {
  mp_contacts *contacts = &world->contacts;
  mp_disc *disc = &contacts->discs.items[index];
  uint16_t *flags = mp_flags(contacts, index);
  *flags = (*flags & MP_LASTING_FLAGS) | MP_ASLEEP | (*flags & MP_SUPPORTED ? MP_GUIDED : 0);
  disc->location = mp_location(world, disc->row);
  disc->velocity = disc->acceleration = MP_ORIGIN;
  mp_put_velocity(world, disc->row, MP_ORIGIN);
  world->bodies.spin[disc->row] = 0;
  contacts->solver.former_sleepers = ++contacts->sleepers;
  if (contacts->solver.substeps > contacts->solver.sleepers_substeps)
    contacts->solver.sleepers_substeps = contacts->solver.substeps;
}

static bool is_calm(const mp_contacts *contacts, uint32_t index) {
  const mp_standing *standing = &contacts->standings.items[index];
  return standing->calm >= CALM_STEPS && !(standing->flags & MP_ASLEEP);
}

void mp_put_to_sleep(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  uint32_t count = contacts->discs.count, first_calm = 0;
  while (first_calm < count && !is_calm(contacts, first_calm)) first_calm++;
  if (first_calm == count) return;
  for (uint32_t index = 0; index < count; index++) {
    if (contacts->standings.items[index].calm < CALM_STEPS)
      flood(contacts, index, MP_RESTLESS, MP_RESTLESS);
  }
  for (uint32_t index = first_calm; index < count; index++) {
    if (is_calm(contacts, index) && !(*mp_flags(contacts, index) & MP_RESTLESS))
      fall_asleep(world, index);
  }
}

void mp_stir_body(mp_world *world, uint32_t row) {
  mp_contacts *contacts = &world->contacts;
  uint32_t disc = world->bodies.disc[row];
  if (disc == MP_NOBODY) return;
  contacts->standings.items[disc].calm = 0;
  if (!contacts->sleepers) return;
  // An obstacle can be awake under sleepers.
  contacts->sleepers += !(*mp_flags(contacts, disc) & MP_ASLEEP);
  *mp_flags(contacts, disc) |= MP_ASLEEP;
  mp_wake(contacts, disc);
}

void mp_stir_box(mp_world *world, mp_box box) {
  world->contacts.stirred = mp_box_union(world->contacts.stirred, box);
}

void mp_wake_all(mp_world *world) {
  mp_stir_box(world, MP_EVERYWHERE);
}

void mp_rouse(mp_contacts *contacts, uint32_t disc) {
  contacts->standings.items[disc].calm = 0;
  mp_wake(contacts, disc);
}

void mp_wake_the_stirred(mp_contacts *contacts) {
  if (mp_box_is_empty(contacts->stirred)) return;
  for (uint32_t index = 0; index < contacts->discs.count; index++) {
    if (mp_box_in_reach(&contacts->stirred, &contacts->tethers.items[index]))
      mp_rouse(contacts, index);
  }
  contacts->stirred = MP_NOWHERE;
}
