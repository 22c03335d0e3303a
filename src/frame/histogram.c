#include "histogram.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { FEWEST_BINS = 8, MOST_FRESH_BINS = 32 };

typedef struct extent {
  double low, high;
  size_t count; // of finite values
  bool whole;
} extent;

static extent extent_of(const double *values, size_t count) {
  extent found = {INFINITY, -INFINITY, 0, true};
  for (size_t i = 0; i < count; i++) {
    if (!isfinite(values[i])) continue;
    if (values[i] < found.low) found.low = values[i];
    if (values[i] > found.high) found.high = values[i];
    found.whole = found.whole && values[i] == floor(values[i]);
    found.count++;
  }
  return found;
}

// The nudge puts 0.3 in the bin that starts at 0.3, though 0.3 / 0.1 is less than 3.
static double bin_of(double value, double width) {
  return floor(value / width + 1e-9);
}

// The first of 1, 2, 5, 10, 20 and so on, or their tenths, that is at least `least`.
static double round_width(double least) {
  double unit = pow(10, floor(log10(least)));
  return unit * (least <= unit ? 1 : least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
}

static histogram fresh_bins(extent data) {
  double wanted = fmin(fmax(4 * cbrt((double)data.count), FEWEST_BINS), MOST_FRESH_BINS);
  double size = fmax(fabs(data.low), fabs(data.high));
  double least = data.low < data.high ? data.high / wanted - data.low / wanted : size / 50;
  if (data.whole) least = data.high - data.low < MOST_FRESH_BINS ? 1 : fmax(least, 1);
  // A bin's number must be exact as a double.
  double width = round_width(fmax(least, fmax(size * 1e-15, 10 * DBL_MIN)));
  double first = bin_of(data.low, width), count = bin_of(data.high, width) - first + 1;
  double margin = floor(fmax(FEWEST_BINS - count, 0) / 2);
  double start = first >= 0 ? fmax(first - margin, 0) : first - margin;
  return (histogram){start, width, (uint32_t)(count + 2 * margin), .whole = data.whole};
}

// Adds bins at the ends, if few enough take in all the data.
static bool extend(histogram *bins, extent data) {
  if (!bins->bin_count || (bins->whole && !data.whole)) return false;
  double first = fmin(bins->first, bin_of(data.low, bins->width));
  double last = fmax(bins->first + bins->bin_count - 1, bin_of(data.high, bins->width));
  if (last - first >= MOST_BINS || fabs(first) > 0x1p52) return false;
  bins->first = first;
  bins->bin_count = (uint32_t)(last - first) + 1;
  return true;
}

static void choose_bins(binner *self, extent data) {
  histogram fresh = fresh_bins(data), *bins = &self->bins;
  bool holds = extend(bins, data);
  double finer = bins->width / fresh.width;
  bool too_wide = finer > 1.5 || bins->bin_count * finer > 2 * fresh.bin_count;
  self->wide_fills = too_wide ? self->wide_fills + 1 : 0;
  if (!holds || self->wide_fills > HISTOGRAM_PATIENCE) *self = (binner){fresh};
}

static void choose_top(binner *self) {
  uint32_t peak = 1;
  for (size_t i = 0; i < MOST_BINS; i++) {
    if (self->bins.counts[i] > peak) peak = self->bins.counts[i];
  }
  self->tall_fills = peak < self->bins.top / 2 ? self->tall_fills + 1 : 0;
  if (peak <= self->bins.top && self->tall_fills <= HISTOGRAM_PATIENCE) return;
  self->bins.top = peak + peak / 8;
  self->tall_fills = 0;
}

void binner_fill(binner *self, const double *values, size_t count) {
  extent data = extent_of(values, count);
  if (data.count) choose_bins(self, data);
  histogram *bins = &self->bins;
  memset(bins->counts, 0, sizeof bins->counts);
  bins->skipped = (uint32_t)(count - data.count);
  for (size_t i = 0; i < count; i++) {
    if (isfinite(values[i])) bins->counts[(size_t)(bin_of(values[i], bins->width) - bins->first)]++;
  }
  choose_top(self);
}

bool histogram_is_sound(const histogram *self) {
  if (!self->bin_count) return true;
  return self->bin_count <= MOST_BINS && fabs(self->first) <= 0x1p53 && isfinite(self->width) &&
         self->width >= DBL_MIN;
}
