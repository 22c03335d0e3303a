#include "series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEADY_TICKS = 8, SPIKE_RATIO = 8 };

series_kind series_kind_of(const plot_entry *entry) {
  if (entry->is_histogram) return SERIES_OF_HISTOGRAMS;
  return isfinite(entry->point.x) ? SERIES_OF_X : SERIES_OF_TIME;
}

series *series_create(const plot_entry *first) {
  series *self = allocate_zeroed(sizeof *self);
  self->kind = series_kind_of(first);
  memcpy(self->name, first->series, strlen(first->series));
  memcpy(self->chart, first->chart, strlen(first->chart));
  return self;
}

void series_destroy(series *self) {
  free(self->samples.items);
  free(self->pictures.items);
  free(self);
}

// The number that starts a sample's group. Groups grow as the square root of their place, so the
// start of a long run still has detail when the timeline goes back there. Each lies wholly inside
// one of the next coarseness, so thinning twice loses no extreme.
static uint64_t group_of(uint64_t number, int coarseness) {
  int shift = coarseness + (63 - __builtin_clzll(number | 1)) / 2 - 8;
  return shift > 0 ? number >> shift << shift : number;
}

bool series_turns_back(const series *self, size_t count) {
  const sample *all = self->samples.items;
  bool rises = false, falls = false;
  for (size_t i = 1; i < count; i++) {
    rises = rises || all[i].x > all[i - 1].x;
    falls = falls || all[i].x < all[i - 1].x;
  }
  return rises && falls;
}

// Marks what stays of a group: its extremes, or its spikes' extremes, and a value that is not
// finite.
static void mark_group(const sample *all, size_t count, bool spikes_only, bool *kept) {
  size_t low = count, high = count, missing = count;
  for (size_t i = 0; i < count; i++) {
    if (!isfinite(all[i].y)) {
      if (missing == count || isinf(all[i].y)) missing = i;
    } else if (!spikes_only || all[i].is_spike) {
      if (low == count || all[i].y < all[low].y) low = i;
      if (high == count || all[i].y > all[high].y) high = i;
    }
  }
  if (spikes_only) kept[0] = true;
  if (low < count) kept[low] = kept[high] = true;
  if (missing < count) kept[missing] = true;
}

// Marks the first sample and the outermost ones, so that thinning never moves the axes.
static void mark_bounds(const sample *all, size_t count, bool *kept) {
  size_t left = 0, right = 0;
  for (size_t i = 0; i < count; i++) {
    if (all[i].x < all[left].x) left = i;
    if (all[i].x > all[right].x) right = i;
  }
  kept[0] = kept[left] = kept[right] = true;
  mark_group(all, count, false, kept);
}

// Marks what stays of the first `count` samples, and returns how many that is.
static size_t mark(const series *self, size_t count, bool *kept) {
  const sample *all = self->samples.items;
  memset(kept, 0, count * sizeof *kept);
  mark_bounds(all, count, kept);
  bool turns_back = self->kind == SERIES_OF_X && series_turns_back(self, self->samples.count);
  for (size_t start = 0, end = 0; start < count; start = end) {
    uint64_t group = group_of(all[start].number, self->coarseness);
    while (end < count && group_of(all[end].number, self->coarseness) == group) end++;
    mark_group(all + start, end - start, turns_back, kept + start);
  }
  size_t staying = 0;
  for (size_t i = 0; i < count; i++) staying += kept[i];
  return staying;
}

static void thin(series *self) {
  bool kept[SERIES_CAPACITY], gap = false;
  size_t old = self->samples.count - SERIES_EXACT, count = 0;
  while (mark(self, old, kept) > SERIES_THINNED) self->coarseness++;
  for (size_t i = 0; i < self->samples.count; i++) {
    sample moved = self->samples.items[i];
    gap = gap || moved.after_gap;
    if (i < old && !kept[i]) continue;
    moved.after_gap = gap;
    gap = false;
    if (self->pictures.count) self->pictures.items[count] = self->pictures.items[i];
    self->samples.items[count++] = moved;
  }
  self->samples.count = count;
  if (self->pictures.count) self->pictures.count = count;
}

// A series that comes every tick has a gap when it skips one. One that comes now and then has none.
static bool is_after_gap(const series *self, int64_t tick) {
  size_t count = self->samples.count;
  if (!count) return false;
  const sample *last = &self->samples.items[count - 1];
  bool steady = count > STEADY_TICKS && last->tick - last[-STEADY_TICKS].tick == STEADY_TICKS;
  return !isfinite(last->y) || (steady && tick - last->tick > 1);
}

static bool is_spike(const series *self, double value) {
  if (self->samples.count < 3) return false;
  const sample *last = &self->samples.items[self->samples.count - 1];
  double usual = fabs(last->y - last[-1].y) + fabs(last[-1].y - last[-2].y);
  return fabs(value - last->y) > SPIKE_RATIO * usual;
}

void series_add(series *self, const plot_entry *entry) {
  const plot_point *point = &entry->point;
  self->color = (uint32_t)point->color;
  if (entry->is_histogram) series_rewind(self, point->tick - 1); // a tick's last picture counts
  if (self->samples.count == SERIES_CAPACITY) thin(self);
  size_t count = self->samples.count;
  sample added = {point->tick,
                  count ? self->samples.items[count - 1].number + 1U : 0,
                  is_after_gap(self, point->tick),
                  is_spike(self, point->value),
                  self->kind == SERIES_OF_X ? point->x : point->time,
                  entry->is_histogram ? 0 : point->value};
  list_push(self->samples, added);
  if (entry->is_histogram) list_push(self->pictures, entry->bins);
}

size_t series_count_at(const series *self, int64_t tick) {
  size_t low = 0, high = self->samples.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (self->samples.items[middle].tick <= tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void series_rewind(series *self, int64_t tick) {
  size_t count = series_count_at(self, tick);
  if (count < SERIES_THINNED) self->coarseness = 0;
  self->samples.count = count;
  if (self->pictures.count) self->pictures.count = count;
}

bool series_is_thinned_after(const series *self, size_t index) {
  const sample *all = self->samples.items;
  return index + 1 < self->samples.count && all[index + 1].number - all[index].number > 1;
}
