// Gravity between all bodies. Few are summed pair by pair. Many are sorted into a tree, in which a
// far branch pulls as one cluster, and each party of neighbours shares one list of what pulls it.
#pragma once

#include "tree.h"

enum { MP_PARTY_SIZE = 64 };

// Bodies as seen from afar.
typedef struct mp_cluster {
  mp_vector centre; // of mass
  double mass;
  double xx, xy, yy; // the mean squares of the ways from the centre, weighed by mass
  double far;        // the squared distance from which that describes them well enough
} mp_cluster;

// Bodies that are pulled together, and the sums of mass / distance^2 on them so far.
typedef struct mp_party {
  double x[MP_PARTY_SIZE], y[MP_PARTY_SIZE], pull_x[MP_PARTY_SIZE], pull_y[MP_PARTY_SIZE];
  uint32_t count;
  double softening_squared;
  mp_vector period; // see mp_period
} mp_party;

typedef struct mp_party_place {
  mp_box box;
  uint32_t first, end; // of its items
  uint32_t faulty_row; // whose force came out infinite
} mp_party_place;

typedef struct mp_attraction {
  mp_tree tree;
  MP_ARRAY(mp_cluster) clusters; // by branch
  MP_ARRAY(mp_party_place) parties;
} mp_attraction;

// Adds to the bodies' forces.
mp_status mp_attract(mp_world *world);
