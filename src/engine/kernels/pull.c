// The sums of attraction. Each lane is one pulled body, which meets its sources in their order.
#include "entries.h"
#include "lanes.h"

typedef struct sight {
  pair way, direction;
  lanes inverse_square; // of the softened distance; 0 where that is 0
} sight;

INLINE lanes shortest(lanes way, double period) {
  lanes half = all(period / 2);
  return pick(less(half, way), way - period, pick(less(way, -half), way + period, way));
}

INLINE sight look(const mp_party *party, pair from, mp_vector to, bool wraps) {
  pair way = minus(all_pair(to), from);
  if (wraps) way = (pair){shortest(way.x, party->period.x), shortest(way.y, party->period.y)};
  lanes squared = dot(way, way) + party->softening_squared;
  lanes inverse = pick(at_most(all(0x1p-1020), squared), 1 / root(squared), all(0));
  return (sight){way, times(way, inverse), inverse * inverse};
}

INLINE pair load_pair(const double *x, const double *y, uint32_t first) {
  return (pair){load(x + first), load(y + first)};
}

INLINE void add_pull(mp_party *party, uint32_t first, pair pull) {
  store(party->pull_x + first, load(party->pull_x + first) + pull.x);
  store(party->pull_y + first, load(party->pull_y + first) + pull.y);
}

INLINE void sum_bodies(mp_party *party, const mp_item *bodies, uint32_t count, bool wraps) {
  for (uint32_t first = 0; first < party->count; first += LANES) {
    pair from = load_pair(party->x, party->y, first), pull = ZERO_PAIR;
    for (const mp_item *body = bodies; body < bodies + count; body++) {
      sight seen = look(party, from, body->at, wraps);
      pull = along(pull, seen.direction, seen.inverse_square * body->mass);
    }
    add_pull(party, first, pull);
  }
}

// The pull of a cluster's mass at its centre, and the quadrupole term for its spread.
INLINE pair pull_of(const mp_cluster *cluster, sight seen) {
  pair to = seen.direction;
  pair spread = {to.x * cluster->xx + to.y * cluster->xy, to.x * cluster->xy + to.y * cluster->yy};
  lanes gain = 7.5 * dot(to, spread) - 1.5 * (cluster->xx + cluster->yy);
  pair bent = along(to, along(times(to, gain), spread, all(-3)), seen.inverse_square);
  return times(bent, seen.inverse_square * cluster->mass);
}

// Half a period away, part of a cluster pulls the other way round. This gives the share of the pull
// that remains along one axis, if the mass is spread evenly.
INLINE lanes uncancelled(lanes way, double period, double variance) {
  return lesser((period / 2 - absolute(way)) * (1 / sqrt(3 * variance)), all(1));
}

INLINE void sum_clusters(mp_party *party, const mp_cluster *const *clusters, uint32_t count,
                         bool wraps, bool torn) {
  for (uint32_t first = 0; first < party->count; first += LANES) {
    pair from = load_pair(party->x, party->y, first), pull = ZERO_PAIR;
    for (uint32_t i = 0; i < count; i++) {
      sight seen = look(party, from, clusters[i]->centre, wraps);
      pair own = pull_of(clusters[i], seen);
      if (torn) {
        own.x *= uncancelled(seen.way.x, party->period.x, clusters[i]->xx);
        own.y *= uncancelled(seen.way.y, party->period.y, clusters[i]->yy);
      }
      pull = plus(pull, own);
    }
    add_pull(party, first, pull);
  }
}

void KERNEL(pull_by_bodies)(mp_party *party, const mp_item *bodies, uint32_t count) {
  if (party->period.x < INFINITY) {
    sum_bodies(party, bodies, count, true);
  } else {
    sum_bodies(party, bodies, count, false);
  }
}

void KERNEL(pull_by_clusters)(mp_party *party, const mp_cluster *const *clusters, uint32_t count,
                              bool torn) {
  if (torn) {
    sum_clusters(party, clusters, count, true, true);
  } else if (party->period.x < INFINITY) {
    sum_clusters(party, clusters, count, true, false);
  } else {
    sum_clusters(party, clusters, count, false, false);
  }
}
