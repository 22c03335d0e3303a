// Runs the gas or the pile in a peer: COUNT=10000 STEPS=600 bench_PEER gas|pile. The bodies and
// the printed figures are those of contacts.lua.
#include "peer.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const double LARGEST_RADIUS = 0.5;

// The same sequence as in discs.lua.
static double uniform(double low, double high) {
  static uint64_t state = 1;
  state = state * 48271 % 2147483647;
  return low + (high - low) * ((double)state / 2147483647);
}

static void make_gas(Workload *gas) {
  gas->side = sqrt(gas->count * M_PI * 0.25 / 0.3);
  gas->restitution = 1;
  int columns = (int)ceil(sqrt(gas->count));
  double spacing = gas->side / columns;
  for (int i = 0; i < gas->count; i++) {
    int column = i % columns, row = i / columns;
    Disc *disc = &gas->discs[i];
    disc->x = (column + 0.5) * spacing;
    disc->y = (row + 0.5) * spacing;
    disc->velocity_x = uniform(-8, 8);
    disc->velocity_y = uniform(-8, 8);
    disc->radius = 0.5;
  }
}

static void make_pile(Workload *pile) {
  pile->side = 200;
  pile->gravity = -10;
  pile->restitution = 0.2;
  pile->friction = 0.3;
  pile->settles = true;
  for (int i = 0; i < pile->count; i++) {
    int column = i % 180, row = i / 180;
    Disc *disc = &pile->discs[i];
    disc->x = column * 1.1 + uniform(1.5, 1.6);
    disc->y = row * 1.1 + uniform(0.5, 0.6);
    disc->radius = uniform(0.4, 0.5);
  }
}

static void make_walls(Workload *workload) {
  double low = -PEER_WALL_RADIUS, high = workload->side + PEER_WALL_RADIUS;
  workload->walls[0] = (Wall){low, low, high, low};
  workload->walls[1] = (Wall){high, low, high, high};
  workload->walls[2] = (Wall){high, high, low, high};
  workload->walls[3] = (Wall){low, high, low, low};
}

static double sum_of_squared_speeds(const Workload *workload) {
  double sum = 0;
  for (int i = 0; i < workload->count; i++) {
    const Disc *disc = &workload->discs[i];
    sum += disc->velocity_x * disc->velocity_x + disc->velocity_y * disc->velocity_y;
  }
  return sum;
}

static int compare_x(const void *first, const void *second) {
  const Disc *a = first, *b = second;
  return (a->x > b->x) - (a->x < b->x);
}

// With the box or another disc, in radii of the smaller disc. Sorts the discs.
static double worst_overlap(Workload *workload) {
  qsort(workload->discs, workload->count, sizeof(Disc), compare_x);
  const Disc *end = workload->discs + workload->count;
  double worst = 0;
  for (const Disc *a = workload->discs; a < end; a++) {
    double to_edge = fmin(fmin(a->x, a->y), workload->side - fmax(a->x, a->y));
    worst = fmax(worst, 1 - to_edge / a->radius);
    for (const Disc *b = a + 1; b < end && b->x - a->x < 2 * LARGEST_RADIUS; b++) {
      double depth = a->radius + b->radius - hypot(b->x - a->x, b->y - a->y);
      worst = fmax(worst, depth / fmin(a->radius, b->radius));
    }
  }
  return worst;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static void measure(Workload *workload, int steps) {
  double squares_before = sum_of_squared_speeds(workload);
  peer_start(workload);
  double start = now();
  for (int step = 0; step < steps; step++) peer_step(1.0 / 60);
  double milliseconds = (now() - start) * 1e3 / steps;
  for (int i = 0; i < workload->count; i++) peer_read(i, &workload->discs[i]);
  double squares = sum_of_squared_speeds(workload);
  // The gas has no friction, so none of its energy is in spin.
  double quality =
      workload->settles ? sqrt(squares / workload->count) : squares / squares_before - 1;
  printf("%g %g %g\n", milliseconds, quality, worst_overlap(workload));
}

int peer_setting(const char *name) {
  const char *text = getenv(name);
  return text ? (int)strtol(text, NULL, 10) : 0;
}

int main(int argument_count, char **arguments) {
  const char *name = argument_count == 2 ? arguments[1] : "";
  bool is_gas = strcmp(name, "gas") == 0, is_pile = strcmp(name, "pile") == 0;
  int count = peer_setting("COUNT"), steps = peer_setting("STEPS");
  if (!(is_gas || is_pile) || count < 1 || steps < 1) {
    fprintf(stderr, "usage: COUNT=N STEPS=N %s gas|pile\n", arguments[0]);
    return 2;
  }
  Workload workload = {.count = count, .discs = calloc(count, sizeof(Disc))};
  if (!workload.discs) abort();
  (is_gas ? make_gas : make_pile)(&workload);
  make_walls(&workload);
  measure(&workload, steps);
  free(workload.discs);
  return 0;
}
