// Counts values into bins of a round width. The bins and the scale grow at once, but shrink only
// after a while, so that a live picture holds still.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MOST_BINS = 48,
  MOST_HISTOGRAMS = 64,     // of one run
  HISTOGRAM_PATIENCE = 120, // the fills for which bins or scale stay too large
};

// Bin i holds the values from (first + i) * width up to the next bin's.
typedef struct histogram {
  double first, width;
  uint32_t bin_count;
  uint32_t top;     // of the scale; no count is higher
  uint32_t skipped; // NaN and infinities
  uint32_t whole;   // whether all the values are whole numbers
  uint32_t counts[MOST_BINS];
} histogram;

// Starts as zeros.
typedef struct binner {
  histogram bins;
  int wide_fills, tall_fills;
} binner;

void binner_fill(binner *self, const double *values, size_t count);

// Whether it can be drawn, though another process wrote it.
bool histogram_is_sound(const histogram *self);
