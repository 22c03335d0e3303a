// Impacts by brute force: try every pair, move everything to the earliest impact, and repeat.
// It knows nothing of steps or of resting contact.
#pragma once

#include "discs.h"

enum { MOST_DISCS = 14, MOST_WALLS = 8, MOST_HITS = 80 };

typedef struct model {
  mp_vector gravity;
  double lap; // the side of the wrapping square, or 0. There are no walls with it.
  int disc_count, wall_count, hits;
  mp_body discs[MOST_DISCS];
  mp_wall walls[MOST_WALLS];
  double gentlest; // the lowest speed at which two surfaces parted
} model;

typedef struct impact {
  double time;
  mp_body *disc, *other; // `other` is NULL for a wall
  const mp_wall *wall;
  mp_vector normal; // towards `disc`
} impact;

static inline double polynomial(const double *terms, int degree, double t) {
  double sum = 0;
  for (int i = degree; i >= 0; i--) sum = sum * t + terms[i];
  return sum;
}

// Lists the changes of sign in (0, end), in order. At most one lies between two of the
// derivative's.
static inline int roots_of(const double *terms, int degree, double end, double *roots) {
  if (degree == 0) return 0;
  double derivative[4], turns[5] = {0};
  for (int i = 0; i < degree; i++) derivative[i] = terms[i + 1] * (i + 1);
  int pieces = roots_of(derivative, degree - 1, end, turns + 1) + 1, count = 0;
  turns[pieces] = end;
  for (int i = 0; i < pieces; i++) {
    double low = turns[i], high = turns[i + 1];
    bool positive = polynomial(terms, degree, low) > 0;
    if (positive == (polynomial(terms, degree, high) > 0)) continue;
    for (int halving = 0; halving < 56; halving++) {
      double middle = (low + high) / 2;
      *((polynomial(terms, degree, middle) > 0) == positive ? &low : &high) = middle;
    }
    roots[count++] = low;
  }
  return count;
}

// When a gap first closes, or `end`.
static inline double closing_time(const double *terms, int degree, double end) {
  double roots[4];
  int count = roots_of(terms, degree, end, roots), first = terms[0] > 0 ? 0 : 1;
  return first < count ? roots[first] : end;
}

// A centre as seen from the other party: place + velocity * t + bend * t^2.
typedef struct path {
  mp_vector place, velocity, bend;
} path;

static inline mp_vector point_on(path way, double t) {
  return mp_along(way.place, mp_along(way.velocity, way.bend, t), t);
}

static inline mp_vector bend_of(const model *scene, const mp_body *disc) {
  return mp_times(scene->gravity, disc->fixed ? 0 : 0.5);
}

static inline void try_circle(impact *first, impact found, path way, double reach) {
  double farthest = (mp_length(way.velocity) + mp_length(way.bend) * first->time) * first->time;
  if (mp_length(way.place) > reach + farthest) return;
  const double terms[] = {mp_dot(way.place, way.place) - reach * reach,
                          2 * mp_dot(way.place, way.velocity),
                          mp_dot(way.velocity, way.velocity) + 2 * mp_dot(way.place, way.bend),
                          2 * mp_dot(way.velocity, way.bend), mp_dot(way.bend, way.bend)};
  found.time = closing_time(terms, 4, first->time);
  mp_vector apart = point_on(way, found.time);
  found.normal = mp_times(apart, 1 / mp_length(apart));
  if (found.time < first->time) *first = found;
}

static inline void try_wall(const model *scene, impact *first, mp_body *disc, const mp_wall *wall) {
  impact found = {.disc = disc, .wall = wall};
  mp_vector span = mp_minus(wall->to, wall->from);
  path way = {mp_minus(disc->location, wall->from), mp_minus(disc->velocity, wall->velocity),
              bend_of(scene, disc)};
  for (int side = -1; side <= 1; side += 2) {
    found.normal = mp_times(mp_perpendicular(span), side / mp_length(span));
    const double terms[] = {mp_dot(way.place, found.normal) - disc->radius,
                            mp_dot(way.velocity, found.normal), mp_dot(way.bend, found.normal)};
    found.time = closing_time(terms, 2, first->time);
    double along = mp_dot(point_on(way, found.time), span) / mp_dot(span, span);
    if (found.time < first->time && along >= 0 && along <= 1) *first = found;
  }
  try_circle(first, found, way, disc->radius);
  way.place = mp_minus(disc->location, wall->to);
  try_circle(first, found, way, disc->radius);
}

static inline mp_vector shortest(const model *scene, mp_vector offset) {
  if (scene->lap == 0) return offset;
  return V(remainder(offset.x, scene->lap), remainder(offset.y, scene->lap));
}

static inline void try_pair(const model *scene, impact *first, mp_body *a, mp_body *b) {
  if (!a->solid || !b->solid || (a->fixed && b->fixed)) return;
  mp_vector nearest = shortest(scene, mp_minus(a->location, b->location));
  int laps = scene->lap == 0 ? 0 : 2;
  for (int x = -laps; x <= laps; x++) {
    for (int y = -laps; y <= laps; y++) {
      path way = {mp_along(nearest, V(x, y), scene->lap), mp_minus(a->velocity, b->velocity),
                  mp_minus(bend_of(scene, a), bend_of(scene, b))};
      try_circle(first, (impact){.disc = a, .other = b}, way, a->radius + b->radius);
    }
  }
}

static inline void drift(model *scene, double t) {
  for (mp_body *disc = scene->discs; disc < scene->discs + scene->disc_count; disc++) {
    disc->location = point_on((path){disc->location, disc->velocity, bend_of(scene, disc)}, t);
    disc->velocity = mp_along(disc->velocity, bend_of(scene, disc), 2 * t);
    disc->angle += disc->spin * t;
  }
  for (mp_wall *wall = scene->walls; wall < scene->walls + scene->wall_count; wall++) {
    wall->from = mp_along(wall->from, wall->velocity, t);
    wall->to = mp_along(wall->to, wall->velocity, t);
  }
}

// Newton's restitution along the normal, and Coulomb's friction, up to rolling, across it.
static inline void rebound(model *scene, impact hit) {
  mp_body wall = {.fixed = true, .radius = 1}, *a = hit.disc, *b = hit.other ? hit.other : &wall;
  if (hit.wall) {
    wall.velocity = hit.wall->velocity;
    wall.restitution = hit.wall->restitution, wall.friction = hit.wall->friction;
  }
  double give_a = a->fixed ? 0 : 1 / a->mass, give_b = b->fixed ? 0 : 1 / b->mass;
  double restitution = fmin(a->restitution, b->restitution);
  mp_vector across = mp_perpendicular(hit.normal), relative = mp_minus(a->velocity, b->velocity);
  double approach = -mp_dot(relative, hit.normal);
  double slip = mp_dot(relative, across) - a->spin * a->radius - b->spin * b->radius;
  double push = (1 + restitution) * approach / (give_a + give_b);
  double grip = -copysign(
      fmin(fabs(slip) / (3 * (give_a + give_b)), fmax(a->friction, b->friction) * push), slip);
  mp_vector impulse = mp_along(mp_times(hit.normal, push), across, grip);
  a->velocity = mp_along(a->velocity, impulse, give_a);
  b->velocity = mp_along(b->velocity, impulse, -give_b);
  a->spin -= 2 * grip * give_a / a->radius;
  b->spin -= 2 * grip * give_b / b->radius;
  scene->gentlest = fmin(scene->gentlest, restitution * approach);
  scene->hits++;
}

// Gives up at MOST_HITS.
static inline model simulated(model scene, double duration) {
  while (scene.hits < MOST_HITS) {
    impact first = {.time = duration};
    for (mp_body *disc = scene.discs; disc < scene.discs + scene.disc_count; disc++) {
      for (mp_body *other = scene.discs; other < disc; other++)
        try_pair(&scene, &first, disc, other);
      for (int i = 0; i < scene.wall_count && !disc->fixed; i++) {
        try_wall(&scene, &first, disc, &scene.walls[i]);
      }
    }
    drift(&scene, first.time);
    if (!first.disc) break;
    rebound(&scene, first);
    duration -= first.time;
  }
  return scene;
}
