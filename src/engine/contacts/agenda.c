// The events to come, as a binary heap.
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
  for (; at && entry.time < heap[(at - 1) / 2].time; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

mp_appointment mp_take_first(mp_contacts *contacts) {
  mp_appointment *heap = contacts->agenda.items, first = heap[0];
  uint32_t count = --contacts->agenda.count, at = 0;
  for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
    child += heap[child + 1].time < heap[child].time;
    heap[at] = heap[child];
  }
  rise(heap, at, heap[count]);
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
  if (!mp_array_reserve(world, contacts->agenda, (size_t)contacts->agenda.count + 1)) return false;
  rise(contacts->agenda.items, contacts->agenda.count++,
       (mp_appointment){time, subject, contacts->serial});
  return true;
}
