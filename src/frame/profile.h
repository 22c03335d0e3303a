// Where a run's time went, and which way its force laws ran.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_LAW_NOTES = 32 };

typedef struct tick_times {
  uint64_t lua, engine, drawing; // nanoseconds; all 0 unless timing was asked for
} tick_times;

typedef struct law_note {
  uint64_t compiled, interpreted; // once for each zone in each step
  char place[128];                // "file:line" of the method
  char reason[256];               // "file:line: why" it was last interpreted
} law_note;

typedef struct law_notes {
  uint32_t count, overflowed;
  law_note items[MOST_LAW_NOTES];
} law_notes;

typedef struct profile {
  uint64_t ticks;
  tick_times setup, running;
  law_notes laws;
} profile;

// What these add may have been written by another process. Its texts get their ends, but may hold
// any bytes.
void law_notes_add_one(law_notes *self, const law_note *note);
void law_notes_add(law_notes *self, const law_notes *others);
void profile_add(profile *self, const profile *other);

void law_notes_clear(law_notes *self);
void tick_times_add(tick_times *self, tick_times other);
