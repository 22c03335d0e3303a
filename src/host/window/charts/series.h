// What one name has plotted, in bounded memory. The newest entries are all kept. Older ones are
// thinned in groups: a curve keeps each group's extremes, and a histogram its first picture. A
// curve that turns back along x keeps the first point and the spikes, since the extremes of many
// laps would not show its shape.
#pragma once

#include "plot_list.h"
#include "support.h"

enum {
  SERIES_EXACT = 3840,   // the newest entries: over a minute at 60 ticks a second
  SERIES_THINNED = 2048, // the most that thinning leaves of the older ones
  SERIES_CAPACITY = SERIES_EXACT + SERIES_THINNED + 512,
};

typedef enum series_kind { SERIES_OF_TIME, SERIES_OF_X, SERIES_OF_HISTOGRAMS } series_kind;

typedef struct sample {
  int64_t tick;
  uint64_t number : 62;   // of entries before it, thinned ones included
  uint64_t after_gap : 1; // no line leads to it
  uint64_t is_spike : 1;  // it leaps from the samples before it
  double x, y;
} sample;

typedef struct series {
  series_kind kind;
  char name[LONGEST_PLOT_NAME + 1], chart[LONGEST_PLOT_NAME + 1];
  LIST(sample) samples;     // in order of ticks
  LIST(histogram) pictures; // one for each sample, in a series of histograms
  uint32_t color;           // of the newest point; 0 if it named none
  int coarseness;           // of the last thinning
} series;

series_kind series_kind_of(const plot_entry *entry);

series *series_create(const plot_entry *first);
void series_destroy(series *self);

// The entry's tick must not be before the last one's.
void series_add(series *self, const plot_entry *entry);
void series_rewind(series *self, int64_t tick);

// How many samples there are up to and including `tick`.
size_t series_count_at(const series *self, int64_t tick);

// Whether x both rises and falls among the first `count` samples.
bool series_turns_back(const series *self, size_t count);

// Whether thinning has dropped what came next after that sample.
bool series_is_thinned_after(const series *self, size_t index);
