// Stands in for a scene: writes points as the scene process does, and hands them to charts.
#pragma once

#include "store.h"
#include "unit.h"

static plot_list written;
static size_t pending;

static inline void put(int64_t tick, const char *name, const char *chart_name, double x, double y) {
  plot_point point = {tick, (double)tick / 60, y, x};
  assert_true(plot_list_add(&written, &pending, point, name, chart_name));
}

static inline void put_histogram(int64_t tick, const char *name, const histogram *bins) {
  plot_point when = {tick, (double)tick / 60};
  assert_true(plot_list_add_histogram(&written, &pending, when, name, bins));
}

static inline void deliver(charts *store) {
  charts_take(store, (plot_reader){written.bytes, pending});
  pending = 0;
}

// Two finite numbers of any size, in order: equal, a few doubles apart, close or unrelated.
static inline void random_range(uint64_t *seed, double *low, double *high) {
  bool extreme = uniform(seed, 0, 1) < 0.5;
  double size = pow(10, extreme ? uniform(seed, -323, 308.2) : uniform(seed, -6, 7));
  double first = size * uniform(seed, -1, 1), second = first;
  switch ((int)uniform(seed, 0, 5)) {
  case 0: break;
  case 1: second = nextafter(first, 0); break;
  case 2: second = first * (1 - pow(10, uniform(seed, -16, 0))); break;
  case 3: second = 0; break;
  default: second = size * uniform(seed, -1, 1);
  }
  *low = fmin(first, second), *high = fmax(first, second);
}
