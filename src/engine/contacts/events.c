// Takes the step's events in time order: impacts, and a disc's reaching the end of its leash, of
// its leg, or of a wrapping world. Each disc has a clock of its own, so an event touches only the
// discs in it. An appointment that was made before one of its discs changed path is void.
#include "parts.h"

#include <inttypes.h>

// An appointment's subject is the number of a pair or a disc, times KINDS, plus one of these.
enum { IMPACT, LEASH, LEG, SEAM, KINDS };

enum { MOST_EVENTS = 1 << 23, MORE_EVENTS_A_DISC = 1024 };

static bool is_void(const mp_contacts *contacts, mp_appointment entry) {
  const mp_disc *discs = contacts->discs.items;
  if (entry.subject % KINDS != IMPACT) return discs[entry.subject / KINDS].changed > entry.serial;
  const mp_pair *pair = &contacts->pairs.items[entry.subject / KINDS];
  return pair->flags & MP_PAIR_UNUSED || discs[pair->a].changed > entry.serial ||
         mp_other(contacts, pair)->changed > entry.serial;
}

// The agenda is a binary heap.
static void rise(mp_appointment *heap, uint32_t at, mp_appointment entry) {
  for (; at && entry.time < heap[(at - 1) / 2].time; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

static mp_appointment take_first(mp_contacts *contacts) {
  mp_appointment *heap = contacts->agenda.items, first = heap[0];
  uint32_t count = --contacts->agenda.count, at = 0;
  for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
    child += heap[child + 1].time < heap[child].time;
    heap[at] = heap[child];
  }
  rise(heap, at, heap[count]);
  return first;
}

static void drop_void_appointments(mp_contacts *contacts) {
  mp_appointment *heap = contacts->agenda.items;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < contacts->agenda.count; i++) {
    if (!is_void(contacts, heap[i])) rise(heap, kept++, heap[i]);
  }
  contacts->agenda.count = kept;
}

static bool schedule(mp_world *world, double time, uint32_t subject) {
  mp_contacts *contacts = &world->contacts;
  if (!(time <= contacts->dt)) return true;
  if (!mp_array_reserve(world, contacts->agenda, (size_t)contacts->agenda.count + 1)) return false;
  rise(contacts->agenda.items, contacts->agenda.count++,
       (mp_appointment){time, subject, contacts->serial});
  return true;
}

// Rules out most pairs of discs with one test: a bound on their squared distance from below.
static inline bool may_meet(const mp_contacts *contacts, const mp_pair *pair, double now) {
  const mp_disc *a = &contacts->discs.items[pair->a], *b = &contacts->discs.items[pair->b];
  mp_vector offset = mp_plus(mp_minus(mp_location_at(b, now), mp_location_at(a, now)),
                             contacts->shifts[pair->image]);
  mp_vector velocity = mp_minus(mp_velocity_at(b, now), mp_velocity_at(a, now));
  mp_vector acceleration = mp_minus(b->acceleration, a->acceleration);
  double span = contacts->dt - now, reach = a->radius + b->radius;
  double fall =
      mp_min(mp_dot(offset, acceleration), 0) + mp_min(mp_dot(velocity, acceleration), 0) * span;
  fall = mp_min(2 * mp_dot(offset, velocity) + fall * span, 0) * span;
  return (fall < 0) & (mp_squared(offset) + fall <= reach * reach * (1 + 0x1p-40));
}

// A pair that would sink deeper than it may has its impact when it touches, not when it is deep.
static bool predict_closely(mp_world *world, uint32_t index, double now) {
  mp_contacts *contacts = &world->contacts;
  const mp_pair *pair = &contacts->pairs.items[index];
  double tolerance = mp_tolerance(contacts, pair), span = INFINITY;
  if (tolerance == INFINITY) return true;
  if (tolerance > 0) span = mp_time_to_sink(contacts, pair, now, tolerance);
  if (tolerance > 0 && span == INFINITY) return true;
  span = mp_min(mp_time_to_sink(contacts, pair, now, 0), span);
  if (span == INFINITY) return true;
  return schedule(world, mp_min(now + span, contacts->dt), index * KINDS + IMPACT);
}

static inline bool predict_pair(mp_world *world, uint32_t index, double now) {
  const mp_pair *pair = &world->contacts.pairs.items[index];
  if (!mp_is_wall(pair) && !may_meet(&world->contacts, pair, now)) return true;
  return predict_closely(world, index, now);
}

// Never later than the disc gets to the end of its leash.
static inline double time_on_leash(const mp_disc *disc, const mp_tether *tether, double now,
                                   double span) {
  mp_vector offset = mp_minus(mp_location_at(disc, now), tether->anchor);
  mp_vector velocity = mp_velocity_at(disc, now);
  double leash = tether->reach - disc->radius;
  // A parabola lies within the triangle of its ends and the point where their tangents meet.
  mp_vector bend = mp_along(offset, velocity, span / 2);
  mp_vector end = mp_along(offset, mp_along(velocity, disc->acceleration, span / 2), span);
  if (mp_max(mp_squared(offset), mp_max(mp_squared(bend), mp_squared(end))) <= leash * leash)
    return INFINITY;
  double room = leash - mp_length(offset), push = mp_length(disc->acceleration);
  if (room <= 0) return 0;
  double time = mp_time_to_close(room, -mp_length(velocity), -push);
  double inner = leash - push * span * span / 2, gap = inner * inner - mp_squared(offset);
  if (inner <= 0 || gap <= 0) return time;
  return mp_max(mp_time_to_close(gap / 2, -mp_dot(offset, velocity), -mp_squared(velocity)), time);
}

// It aims a rounding error beyond the seam, so that the disc does get across.
static double time_to_seam(const mp_world *world, const mp_disc *disc, const mp_tether *tether,
                           double now) {
  mp_box box = world->settings.bounds;
  mp_vector anchor = tether->anchor;
  if (mp_min(mp_min(anchor.x - box.low.x, anchor.y - box.low.y),
             mp_min(box.high.x - anchor.x, box.high.y - anchor.y)) > tether->reach)
    return INFINITY;
  mp_vector at = mp_location_at(disc, now), velocity = mp_velocity_at(disc, now),
            push = disc->acceleration;
  double hair = (fabs(box.low.x) + fabs(box.low.y) + fabs(box.high.x) + fabs(box.high.y)) * 0x1p-50;
  double across =
      mp_min(mp_time_to_close(mp_max(at.x - box.low.x, 0) + hair, velocity.x, push.x),
             mp_time_to_close(mp_max(box.high.x - at.x, 0) + hair, -velocity.x, -push.x));
  double down = mp_min(mp_time_to_close(mp_max(at.y - box.low.y, 0) + hair, velocity.y, push.y),
                       mp_time_to_close(mp_max(box.high.y - at.y, 0) + hair, -velocity.y, -push.y));
  return mp_min(across, down);
}

static inline bool predict_disc(mp_world *world, uint32_t index, double now) {
  mp_contacts *contacts = &world->contacts;
  const mp_disc *disc = &contacts->discs.items[index];
  const mp_tether *tether = &contacts->tethers.items[index];
  double span = time_on_leash(disc, tether, now, contacts->dt - now);
  uint32_t kind = LEASH;
  bool on_leg = *mp_flags(contacts, index) & MP_ON_LEG;
  // Where zones act, a leg ends at the seam by itself.
  if (world->settings.edges == MP_WRAP && !(on_leg && world->zone_index.acting)) {
    double to_seam = time_to_seam(world, disc, tether, now);
    if (to_seam <= span) span = to_seam, kind = SEAM;
  }
  // However short the wait, time must move on.
  double time = mp_max(now + span, now * (1 + 0x1p-52));
  if (on_leg && contacts->legs.items[index].left > 0) {
    double end = mp_max(contacts->dt - contacts->legs.items[index].left, now);
    if (end <= time) time = end, kind = LEG;
  }
  return time > contacts->dt || schedule(world, time, index * KINDS + kind);
}

// `done` is a disc whose pairs are predicted already.
static bool predict_all(mp_world *world, uint32_t disc, uint32_t done, double now) {
  mp_contacts *contacts = &world->contacts;
  EACH_PAIR_OF(contacts, disc, index) {
    const mp_pair *pair = &contacts->pairs.items[index];
    if (pair->a == done || (pair->b == done && !mp_is_wall(pair))) continue;
    if (!predict_pair(world, index, now)) return false;
  }
  return predict_disc(world, disc, now);
}

static bool hold_impact(mp_world *world, uint32_t index, double now) {
  mp_contacts *contacts = &world->contacts;
  mp_pair *pair = &contacts->pairs.items[index];
  mp_touch touch = mp_touch_at(contacts, pair, now);
  if (!(pair->flags & MP_PAIR_COVERED) && touch.at_end &&
      mp_is_covered(contacts, pair, &touch, now)) {
    pair->flags |= MP_PAIR_COVERED;
    return predict_pair(world, index, now);
  }
  if (!mp_collide(world, pair, &touch, now)) return false;
  uint32_t a = pair->a, b = pair->b;
  bool both = !(mp_other_flags(contacts, pair) & MP_OBSTACLE);
  contacts->discs.items[a].changed = ++contacts->serial;
  if (both) contacts->discs.items[b].changed = contacts->serial;
  return predict_all(world, a, MP_NOBODY, now) && (!both || predict_all(world, b, a, now));
}

// A leg's end or the seam starts a new path, from a place that may be across the world.
static bool change_path(mp_world *world, uint32_t index, uint32_t kind, double now, bool *jumped) {
  mp_disc *disc = &world->contacts.discs.items[index];
  if (kind == LEG) {
    mp_end_leg(world, index, now);
  } else {
    mp_catch_up(world, index, now);
  }
  mp_vector wrapped = mp_wrap(world, disc->location);
  *jumped = wrapped.x != disc->location.x || wrapped.y != disc->location.y;
  disc->location = wrapped;
  mp_set_out(world, index);
  return !world->tables[MP_ZONE].watched ||
         mp_presence_observe(world, disc->row, wrapped, world->contacts.start + now);
}

static bool hold(mp_world *world, mp_appointment entry) {
  mp_contacts *contacts = &world->contacts;
  uint32_t index = entry.subject / KINDS, kind = entry.subject % KINDS;
  if (kind == IMPACT) return hold_impact(world, index, entry.time);
  bool loose = kind == LEASH;
  if (!loose && !change_path(world, index, kind, entry.time, &loose)) return false;
  if (loose && !mp_anchor_anew(world, index, entry.time)) return false;
  contacts->discs.items[index].changed = ++contacts->serial;
  return predict_all(world, index, MP_NOBODY, entry.time);
}

// The solver has settled its own pairs, until something hits one of their discs.
static bool predict_everything(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  for (uint32_t index = 0; index < contacts->pairs.count; index++) {
    const mp_pair *pair = &contacts->pairs.items[index];
    if (pair->flags & MP_PAIR_UNUSED) continue;
    if (pair->flags & MP_PAIR_SOLVED && *mp_flags(contacts, pair->a) & MP_GUIDED &&
        mp_other_flags(contacts, pair) & (MP_GUIDED | MP_OBSTACLE)) {
      continue;
    }
    if (!predict_pair(world, index, 0)) return false;
  }
  for (uint32_t index = 0; index < contacts->discs.count; index++) {
    if (!(*mp_flags(contacts, index) & MP_ASLEEP) && !predict_disc(world, index, 0)) return false;
  }
  return true;
}

static mp_status refuse(mp_world *world, mp_appointment entry, uint64_t limit) {
  const mp_contacts *contacts = &world->contacts;
  uint32_t index = entry.subject / KINDS;
  if (entry.subject % KINDS == IMPACT) index = contacts->pairs.items[index].a;
  const mp_disc *disc = &contacts->discs.items[index];
  if (!(mp_squared(disc->velocity) <= MP_FASTEST * MP_FASTEST))
    return mp_explain(world, MP_TOO_FAST, disc->row);
  return mp_fail(world, MP_RUNAWAY,
                 "body %" PRIu64 " would take the step past its limit of %" PRIu64 " impacts, laps "
                 "and zone crossings. Give the world a max_speed, or take a shorter step",
                 world->tables[MP_BODY].serials[disc->row] + 1, limit);
}

mp_status mp_run_events(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  uint64_t limit = MOST_EVENTS + (uint64_t)MORE_EVENTS_A_DISC * contacts->discs.count;
  contacts->agenda.count = contacts->serial = 0;
  if (!predict_everything(world)) return MP_NO_MEMORY;
  while (contacts->agenda.count) {
    mp_appointment entry = take_first(contacts);
    if (is_void(contacts, entry)) continue;
    const mp_disc *disc = &contacts->discs.items[entry.subject % KINDS ? entry.subject / KINDS : 0];
    bool runaway =
        entry.subject % KINDS && !(mp_squared(disc->velocity) <= MP_FASTEST * MP_FASTEST);
    if (++contacts->events > limit || runaway) return refuse(world, entry, limit);
    if (!hold(world, entry)) return MP_NO_MEMORY;
    if (contacts->agenda.count / 4 > contacts->pairs.count + contacts->discs.count) {
      drop_void_appointments(contacts);
    }
  }
  return MP_OK;
}
