// Round tick values for a range, and their labels. A long double holds the span of any two doubles,
// and tells apart ticks that are as close as two doubles can be.
#pragma once

#include <float.h>
#include <stdbool.h>

_Static_assert(LDBL_MANT_DIG >= 64 && LDBL_MAX_EXP > DBL_MAX_EXP, "long double is too narrow");

enum { MOST_INTERVALS = 8, NUMBER_SIZE = 32 };

typedef struct axis_tick {
  float place; // from 0 at the low end to 1 at the high end
  char label[NUMBER_SIZE];
} axis_tick;

typedef struct axis {
  long double low, high;
  int count;
  axis_tick ticks[MOST_INTERVALS + 1];
  char offset[NUMBER_SIZE]; // what to add to each label, with its sign; mostly empty
  int digits;               // that it takes to tell the ticks apart
} axis;

typedef struct axis_wish {
  long double low, high; // finite, and in order or equal
  int intervals;         // the most; 2 to MOST_INTERVALS
  bool widen;            // to round ends, which change less often than the data
  bool whole;            // no ticks at fractions
} axis_wish;

axis axis_choose(axis_wish wish);

static inline float axis_place(const axis *self, long double value) {
  return (float)((value - self->low) / (self->high - self->low));
}

// Writes any double with that many significant digits, or in full if that takes only two more.
void number_text(char text[NUMBER_SIZE], double value, int digits);
