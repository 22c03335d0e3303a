#include "axis.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LABEL_DIGITS = 4 };

// Ticks are whole numbers of a unit, a power of ten, so their labels are exact.
typedef struct ruler {
  int exponent; // of the unit
  long double unit;
  long long first, last, step;
  long double low, high; // the ends of the axis, in steps
} ruler;

// The slack lets 0.3 count as a tick, though its double is a little off.
#define SLACK 1e-6L

// A widened axis ends on half a step, or on a whole one if it would have too few ticks.
static ruler ruler_for(const axis_wish *wish, int exponent, int step) {
  long double unit = powl(10, exponent);
  long double low = wish->low / unit / step, high = wish->high / unit / step;
  if (wish->widen) low = floorl(2 * low + SLACK) / 2, high = ceill(2 * high - SLACK) / 2;
  if (wish->widen && floorl(high) <= ceill(low)) low = floorl(low), high = ceill(high);
  long long first = (long long)ceill(low - SLACK), last = (long long)floorl(high + SLACK);
  return (ruler){exponent, unit, first * step, last * step, step, low, high};
}

// The finest with no more intervals than were wished for.
static ruler choose_ruler(const axis_wish *wish) {
  static const int steps[] = {1, 2, 5};
  long double least = (wish->high - wish->low) / wish->intervals * (1 - SLACK);
  if (wish->whole) least = fmaxl(least, 1);
  for (int exponent = (int)floorl(log10l(least));; exponent++) {
    for (int i = 0; i < 3; i++) {
      if (steps[i] * powl(10, exponent) < least) continue;
      ruler found = ruler_for(wish, exponent, steps[i]);
      if (found.high - found.low <= wish->intervals + SLACK) return found;
    }
  }
}

static int digit_count(long long number) {
  int count = 1;
  while (number /= 10) count++;
  return count;
}

// 1e+06 becomes 1e6.
static void shorten_exponent(char *text) {
  char *mark = strchr(text, 'e');
  if (mark) snprintf(mark, 7, "e%d", (int)(strtol(mark + 1, NULL, 10) % 10000));
}

// All the labels of an axis have one form, that of its largest, which has `digits` digits.
static void write_label(char *text, long long units, const ruler *marks, int digits) {
  int power = marks->exponent + digits - 1;
  if (!units) {
    snprintf(text, NUMBER_SIZE, "0");
  } else if (power < 5 && marks->exponent >= -4) {
    snprintf(text, NUMBER_SIZE, "%.*Lf", marks->exponent < 0 ? -marks->exponent : 0,
             units * marks->unit);
  } else {
    int own = digit_count(units) - 1;
    snprintf(text, NUMBER_SIZE, "%Lge%d", units / powl(10, own), marks->exponent + own);
  }
}

// The roundest number in or near the range, in units.
static long long choose_offset(const ruler *marks) {
  long long round = 10, middle = marks->first / 2 + marks->last / 2;
  while (round < marks->last - marks->first) round *= 10;
  return (middle + (middle < 0 ? -round : round) / 2) / round * round;
}

static void write_offset(char *text, long long units, const ruler *marks) {
  long double value = units * marks->unit;
  while (units % 10 == 0) units /= 10;
  int digits = digit_count(units);
  snprintf(text, NUMBER_SIZE, "%+.*Lg", digits < 6 ? 6 : digits, value);
  shorten_exponent(text);
}

static int digits_between(long long first, long long last) {
  return digit_count(llabs(first) > llabs(last) ? first : last);
}

axis axis_choose(axis_wish wish) {
  if (wish.low == wish.high) {
    long double margin = wish.low == 0 ? 1 : fabsl(wish.low) / 10;
    wish.low -= margin, wish.high += margin;
  }
  ruler marks = choose_ruler(&wish);
  axis self = {wish.low, wish.high, .digits = digits_between(marks.first, marks.last)};
  if (wish.widen) {
    self.low = marks.low * marks.step * marks.unit;
    self.high = marks.high * marks.step * marks.unit;
  }
  long long offset = self.digits > LABEL_DIGITS ? choose_offset(&marks) : 0;
  if (offset) write_offset(self.offset, offset, &marks);
  int digits = digits_between(marks.first - offset, marks.last - offset);
  for (long long units = marks.first; units <= marks.last; units += marks.step) {
    axis_tick *tick = &self.ticks[self.count++];
    tick->place = axis_place(&self, units * marks.unit);
    write_label(tick->label, units - offset, &marks, digits);
  }
  return self;
}

void number_text(char text[NUMBER_SIZE], double value, int digits) {
  if (!isfinite(value)) {
    snprintf(text, NUMBER_SIZE, "%s", isnan(value) ? "NaN" : value > 0 ? "∞" : "-∞");
  } else if (fabs(value) < pow(10, digits + 2) &&
             (value == floor(value) || fabs(value) >= pow(10, digits))) {
    snprintf(text, NUMBER_SIZE, "%.0f", value + 0.0);
  } else {
    // Trailing zeros stay, so that a changing number keeps its width.
    int length = snprintf(text, NUMBER_SIZE, "%#.*g", digits, value);
    if (text[length - 1] == '.') text[length - 1] = '\0';
    shorten_exponent(text);
  }
}
