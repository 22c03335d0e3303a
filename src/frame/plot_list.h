// The points that a scene has plotted, in shared memory, until the host takes them when a command
// ends. Each point is complete in itself, so the host needs nothing from earlier ticks. The reader
// trusts nothing but what plot_list_next checked.
#pragma once

#include "histogram.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  LONGEST_PLOT_NAME = 200,    // bytes
  MOST_SERIES = 1024,         // of one run
  PLOT_BATCH = 256 << 10,     // a run ends early once this many bytes wait for the host
  PLOT_TICK_LIMIT = 64 << 20, // the bytes of one tick
};

typedef struct plot_point {
  int64_t tick;
  double time, value;
  double x; // NaN if the point is plotted against time
  uint64_t
      color; // a draw list's colour, or 0 for the chart's own choice; wide, to leave no padding
} plot_point;

typedef struct plot_list {
  uint64_t length; // of whole ticks that succeeded and were not replays
  unsigned char bytes[PLOT_BATCH + PLOT_TICK_LIMIT];
} plot_list;

typedef struct plot_reader {
  const unsigned char *bytes;
  size_t length;  // what is left to read
  bool of_script; // a plain script has no ticks, so all its points are of tick 0
} plot_reader;

typedef struct plot_entry {
  plot_point point;
  char series[LONGEST_PLOT_NAME + 1], chart[LONGEST_PLOT_NAME + 1];
  bool is_histogram; // then it has bins, but no value, x or chart
  histogram bins;
} plot_entry;

// Writes a point after the `*pending` bytes of the tick under way, which the caller adds to the
// list's length if the tick counts. Returns false when the tick has reached its limit.
bool plot_list_add(plot_list *self, size_t *pending, plot_point point, const char *series,
                   const char *chart);
bool plot_list_add_histogram(plot_list *self, size_t *pending, plot_point when, const char *name,
                             const histogram *bins);

// Copies out the next point. Returns false at the end of the list and at a malformed point.
bool plot_list_next(plot_reader *reader, plot_entry *entry);
