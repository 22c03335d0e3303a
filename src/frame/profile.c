#include "profile.h"

#include <string.h>

void law_notes_add_one(law_notes *self, const law_note *note) {
  law_note sum = *note;
  sum.place[sizeof sum.place - 1] = sum.reason[sizeof sum.reason - 1] = 0;
  uint32_t index = 0;
  while (index < self->count && strcmp(self->items[index].place, sum.place) != 0) index++;
  if (index == MOST_LAW_NOTES) {
    self->overflowed = true;
    return;
  }
  law_note *old = &self->items[index];
  if (index == self->count) {
    self->count++;
  } else {
    if (!sum.interpreted) memcpy(sum.reason, old->reason, sizeof sum.reason);
    sum.compiled += old->compiled;
    sum.interpreted += old->interpreted;
  }
  *old = sum;
}

void law_notes_add(law_notes *self, const law_notes *others) {
  if (others->overflowed) self->overflowed = true;
  for (uint32_t i = 0; i < others->count && i < MOST_LAW_NOTES; i++) {
    law_notes_add_one(self, &others->items[i]);
  }
}

void law_notes_clear(law_notes *self) {
  self->count = self->overflowed = 0;
}

void tick_times_add(tick_times *self, tick_times other) {
  self->lua += other.lua;
  self->engine += other.engine;
  self->drawing += other.drawing;
}

void profile_add(profile *self, const profile *other) {
  self->ticks += other->ticks;
  tick_times_add(&self->setup, other->setup);
  tick_times_add(&self->running, other->running);
  law_notes_add(&self->laws, &other->laws);
}
