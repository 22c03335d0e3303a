// Every point of the run as it stands, on disk, so that a whole table can be written at any time.
#pragma once

#include "csv.h"

typedef struct journal {
  FILE *ticks; // opened for the first point
  int64_t length;
  int64_t next_tick; // earlier ones are known
  LIST(unsigned char) bytes;
  const char *error; // why it is not whole, until the run starts over
} journal;

// Takes whole ticks, and skips those that it has.
void journal_take(journal *self, plot_reader points);

// Forgets what was plotted after `tick`; with -1, everything.
void journal_rewind(journal *self, int64_t tick);

// Returns false after saying why.
bool journal_export(journal *self, destination where);
void journal_close(journal *self);
