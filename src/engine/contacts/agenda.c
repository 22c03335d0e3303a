// The events to come, as a heap in which each entry has four below it.
#include "parts.h"

bool mp_is_void(const mp_contacts *contacts, mp_appointment entry) {
  const mp_disc *discs = contacts->discs.items;
  if (entry.subject % MP_KINDS != MP_IMPACT)
    return discs[entry.subject / MP_KINDS].changed > entry.serial;
  const mp_pair *pair = &contacts->pairs.items[entry.subject / MP_KINDS];
  return pair->flags & MP_PAIR_UNUSED || discs[pair->a].changed > entry.serial ||
         mp_other(contacts, pair)->changed > entry.serial;
}

static void rise(mp_appointment *heap, uint32_t at, mp_appointment entry) {
  for (; at && entry.time < heap[(at - 1) / 4].time; at = (at - 1) / 4)
    heap[at] = heap[(at - 1) / 4];
  heap[at] = entry;
}

// In a large world each event is somewhere else in memory. This fetches the discs of the next one,
// and the pairs that will tell the discs of those after it.
static inline __attribute__((always_inline)) void look_ahead(const mp_contacts *contacts) {
  const mp_appointment *heap = contacts->agenda.items;
  if (contacts->agenda.count < 8) return;
  for (int i = 1; i < 5; i++) {
    if (heap[i].subject % MP_KINDS == MP_IMPACT)
      __builtin_prefetch(&contacts->pairs.items[heap[i].subject / MP_KINDS]);
  }
  uint32_t index = heap[0].subject / MP_KINDS, discs[] = {index, index};
  if (heap[0].subject % MP_KINDS == MP_IMPACT) {
    const mp_pair *pair = &contacts->pairs.items[index];
    discs[0] = pair->a, discs[1] = mp_is_wall(pair) ? pair->a : pair->b;
  }
  for (int i = 0; i < 2; i++) {
    const mp_disc *disc = &contacts->discs.items[discs[i]];
    __builtin_prefetch(disc), __builtin_prefetch(&disc->changed);
    __builtin_prefetch(&contacts->tethers.items[discs[i]]);
    __builtin_prefetch(&contacts->first_pairs.items[discs[i]]);
    __builtin_prefetch(&contacts->standings.items[discs[i]]);
  }
}

mp_appointment mp_take_first(mp_contacts *contacts) {
  mp_appointment *heap = contacts->agenda.items, first = heap[0];
  uint32_t count = --contacts->agenda.count, at = 0;
  mp_appointment last = heap[count];
  for (int i = 0; i < 4; i++) heap[count + i].time = INFINITY;
  for (uint32_t child = 1; child < count; child = 4 * at + 1) {
    const mp_appointment *four = heap + child;
    double left = mp_min(four[1].time, four[0].time), right = mp_min(four[3].time, four[2].time);
    uint32_t in_left = four[1].time < four[0].time, in_right = 2 + (four[3].time < four[2].time);
    child += in_left + ((in_right - in_left) & -(uint32_t)(right < left));
    heap[at] = heap[child];
    at = child;
  }
  rise(heap, at, last);
  look_ahead(contacts);
  return first;
}

void mp_tidy_agenda(mp_contacts *contacts) {
  if (contacts->agenda.count / 4 <= contacts->pairs.count + contacts->discs.count) return;
  mp_appointment *heap = contacts->agenda.items;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < contacts->agenda.count; i++) {
    if (!mp_is_void(contacts, heap[i])) rise(heap, kept++, heap[i]);
  }
  contacts->agenda.count = kept;
}

bool mp_schedule(mp_world *world, double time, uint32_t subject) {
  mp_contacts *contacts = &world->contacts;
  if (!(time <= contacts->dt)) return true;
  if (!mp_array_reserve(world, contacts->agenda, (size_t)contacts->agenda.count + 4)) return false;
  rise(contacts->agenda.items, contacts->agenda.count++,
       (mp_appointment){time, subject, contacts->serial});
  return true;
}
