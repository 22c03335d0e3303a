// A few births, deaths and changes among many discs, without sorting them all again. A newcomer is
// appended as a stray. A dead body's disc stays as a husk, which has no pairs and never wakes.
#include "parts.h"

enum {
  FEWEST_DISCS = 256, // below which sorting costs too little to avoid
  SHARE_AT_ONCE = 32, // sorting costs about as much as adding one disc in this many
  SHARE_IN_ALL = 8,   // keeps the measures of the last sort, such as the typical radius, true
  TELLING_RATIO = 32, // of masses, from which the solver takes more substeps
};

static bool can_absorb(const mp_contacts *contacts, uint32_t changes) {
  uint32_t count = contacts->discs.count;
  return contacts->current && count >= FEWEST_DISCS && changes <= count / SHARE_AT_ONCE &&
         contacts->turnover + changes <= count / SHARE_IN_ALL;
}

static inline bool is_waiting(const mp_world *world, uint32_t row) {
  return (world->bodies.disc[row] == MP_NOBODY) &
         ((world->tables[MP_BODY].flags[row] & (MP_FLAG_SOLID | MP_FLAG_BUSY)) != 0);
}

bool mp_admit_newcomers(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  if (!contacts->joining || !contacts->current) return true;
  uint32_t rows = world->tables[MP_BODY].count, waiting = 0;
  for (uint32_t row = 0; row < rows; row++) waiting += is_waiting(world, row);
  contacts->joining = false;
  contacts->current = can_absorb(contacts, waiting);
  if (!contacts->current) return true;
  contacts->turnover += waiting;
  for (uint32_t row = rows; waiting;) {
    if (!is_waiting(world, --row)) continue;
    if (!mp_append_disc(world, row)) return false;
    waiting--;
  }
  return true;
}

// Only a sort finds the extremes of mass anew, which set the solver's substeps.
static bool can_make_husk(const mp_world *world, uint32_t row) {
  const mp_contacts *contacts = &world->contacts;
  double mass = world->bodies.mass[row];
  bool telling = contacts->heaviest > TELLING_RATIO * contacts->lightest &&
                 (mass == contacts->heaviest || mass == contacts->lightest);
  return can_absorb(contacts, 1) && !telling;
}

void mp_drop_body(mp_world *world, uint32_t row) {
  mp_contacts *contacts = &world->contacts;
  uint32_t disc = world->bodies.disc[row];
  if (disc == MP_NOBODY) return;
  mp_stir_body(world, row);
  world->bodies.disc[row] = MP_NOBODY;
  contacts->current = can_make_husk(world, row);
  if (!contacts->current) return;
  mp_cast_adrift(contacts, disc);
  *mp_flags(contacts, disc) = MP_ASLEEP | MP_OBSTACLE | MP_GHOST;
  mp_disc *husk = &contacts->discs.items[disc];
  husk->velocity = husk->acceleration = MP_ORIGIN;
  contacts->husks++, contacts->turnover++;
}

// A disc in flight has nothing to remember, so it can die and be born again.
void mp_renew_disc(mp_world *world, uint32_t row) {
  mp_contacts *contacts = &world->contacts;
  unsigned flags = *mp_flags(contacts, world->bodies.disc[row]);
  bool in_flight = !(flags & (MP_SUPPORTED | MP_JAMMED | MP_OBSTACLE)) &&
                   !(world->tables[MP_BODY].flags[row] & MP_FLAG_LINKED);
  contacts->current = in_flight && can_make_husk(world, row);
  if (!contacts->current) return;
  mp_drop_body(world, row);
  contacts->joining = true;
}
