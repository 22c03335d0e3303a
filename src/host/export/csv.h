// The plotted series as a table: a row for each tick that plots, a column for each name.
#pragma once

#include "output.h"
#include "plot_list.h"
#include "support.h"

typedef struct csv_column {
  char *name;
  double value;
  bool filled; // in the row under way
} csv_column;

// A name can first appear in the last tick, so the rows wait on disk until the header is known.
typedef struct csv {
  output file;
  FILE *rows;                 // NULL if it is not open
  LIST(csv_column *) columns; // in order of first use
  void *by_name;              // the same, in a tree of <search.h>
} csv;

// Each returns false after saying why, and leaves it closed.
bool csv_open(csv *self, destination where);
bool csv_take(csv *self, plot_reader points);
bool csv_finish(csv *self);

void csv_close(csv *self);
