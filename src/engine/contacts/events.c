// Takes the step's events in time order: impacts, and a disc's reaching the end of its leash, of
// its leg, or of a wrapping world. Each disc has a clock of its own, so an event touches only the
// discs in it. An appointment that was made before one of its discs changed path is void.
#include "parts.h"

#include <inttypes.h>

enum {
  MOST_EVENTS = 1 << 23,
  MORE_EVENTS_A_DISC = 1024,
  SAMPLES_A_LIMIT = 64, // see is_hopeless
  HOPELESS_LIMITS = 100,
};

static bool hold_impact(mp_world *world, uint32_t index, double now) {
  mp_contacts *contacts = &world->contacts;
  mp_pair *pair = &contacts->pairs.items[index];
  mp_touch touch = mp_touch_at(contacts, pair, now);
  if (!(pair->flags & MP_PAIR_COVERED) && touch.at_end &&
      mp_is_covered(contacts, pair, &touch, now)) {
    pair->flags |= MP_PAIR_COVERED;
    contacts->clear = false;
    return mp_predict_pair(world, index, now);
  }
  if (!mp_collide(world, pair, &touch, now)) return false;
  uint32_t a = pair->a, b = pair->b;
  bool both = !(mp_other_flags(contacts, pair) & MP_OBSTACLE);
  contacts->discs.items[a].changed = ++contacts->serial;
  if (both) contacts->discs.items[b].changed = contacts->serial;
  return mp_predict(world, (uint32_t[]){a, b}, both ? 2 : 1, now) && mp_predict_relayed(world, now);
}

// A leg's end or the seam starts a new path, from a place that may be across the world.
static bool change_path(mp_world *world, uint32_t index, uint32_t kind, double now, bool *jumped) {
  mp_disc *disc = &world->contacts.discs.items[index];
  if (kind == MP_LEG) {
    mp_end_leg(world, index, now);
  } else {
    mp_catch_up(world, index, now);
  }
  mp_vector wrapped = mp_wrap(world, disc->location);
  *jumped = !mp_same(wrapped, disc->location);
  disc->location = wrapped;
  mp_set_out(world, index);
  return !world->tables[MP_ZONE].watched ||
         mp_presence_observe(world, disc->row, wrapped, world->contacts.start + now);
}

static bool hold(mp_world *world, mp_appointment entry) {
  mp_contacts *contacts = &world->contacts;
  uint32_t index = entry.subject / MP_KINDS, kind = entry.subject % MP_KINDS;
  if (kind == MP_IMPACT) return hold_impact(world, index, entry.time);
  bool loose = kind == MP_LEASH;
  if (!loose && !change_path(world, index, kind, entry.time, &loose)) return false;
  if (loose && !mp_anchor_anew(world, index, entry.time)) return false;
  contacts->discs.items[index].changed = ++contacts->serial;
  return mp_predict(world, &index, 1, entry.time);
}

static uint32_t disc_in(const mp_contacts *contacts, mp_appointment entry) {
  uint32_t index = entry.subject / MP_KINDS;
  return entry.subject % MP_KINDS == MP_IMPACT ? contacts->pairs.items[index].a : index;
}

static bool is_too_fast(const mp_disc *disc) {
  return !(mp_squared(disc->velocity) <= MP_FASTEST * MP_FASTEST);
}

// Reaching the limit takes seconds, so events are timed in samples, and a rate that would pass it
// by far is refused early. A burst of impacts may be as fast and still end, so the rate must have
// been steady from the start of the step, or nothing be hitting. A jam ends stalls, so those do not
// count.
static bool is_hopeless(mp_world *world, mp_appointment entry, uint64_t limit) {
  mp_contacts *contacts = &world->contacts;
  mp_sample *sample = &contacts->sample;
  bool stalls = entry.subject % MP_KINDS == MP_IMPACT &&
                contacts->standings.items[disc_in(contacts, entry)].stalls;
  sample->events += !stalls;
  if (sample->events < limit / SAMPLES_A_LIMIT) return false;
  double now = contacts->start + entry.time, span = now - sample->start;
  bool steady = sample->number == 1 && fabs(span - sample->start) <= sample->start / 16;
  // In a crowd, a few early legs for each disc would fill a sample.
  bool hitless = world->hit_count == sample->hit_count && contacts->events > limit - MOST_EVENTS;
  *sample = (mp_sample){sample->number + 1, 0, world->hit_count, now};
  return (steady || hitless) && span * SAMPLES_A_LIMIT * HOPELESS_LIMITS < contacts->whole_dt - now;
}

static mp_status refuse(mp_world *world, const mp_disc *disc, uint64_t limit) {
  if (is_too_fast(disc)) return mp_explain(world, MP_TOO_FAST, disc->row);
  return mp_fail(world, MP_RUNAWAY,
                 "body %" PRIu64 " would take the step past its limit of %" PRIu64 " impacts, laps "
                 "and zone crossings. Give the world a max_speed, or take a shorter step",
                 world->tables[MP_BODY].serials[disc->row] + 1, limit);
}

mp_status mp_run_events(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  uint64_t limit = MOST_EVENTS + (uint64_t)MORE_EVENTS_A_DISC * contacts->discs.count;
  contacts->agenda.count = contacts->serial = 0;
  if (!mp_predict_everything(world)) return MP_NO_MEMORY;
  while (contacts->agenda.count) {
    mp_appointment entry = mp_take_first(contacts);
    if (mp_is_void(contacts, entry)) continue;
    const mp_disc *disc = &contacts->discs.items[disc_in(contacts, entry)];
    if (++contacts->events > limit || is_hopeless(world, entry, limit) ||
        (entry.subject % MP_KINDS != MP_IMPACT && is_too_fast(disc)))
      return refuse(world, disc, limit);
    if (!hold(world, entry)) return MP_NO_MEMORY;
    mp_tidy_agenda(contacts);
  }
  return MP_OK;
}
