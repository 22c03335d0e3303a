#include "attraction.h"

#include "state.h"

#include <inttypes.h>

enum { MOST_DIRECT = 1000, LEAF_SIZE = 8, LIST_SIZE = 256 };

// A cluster is far once its radius is at most this share of its distance.
#define OPENING 0.4
// The most that a cluster which lies both ways round a wrapping world may hold of all the mass.
#define TORN_SHARE (1.0 / 1024)
// Places are kept within this, so that the way between two is finite. Nothing pulls that far.
#define FURTHEST 0x1p1020

static bool list_bodies(mp_world *world) {
  const mp_table *table = &world->tables[MP_BODY];
  mp_tree *tree = &world->attraction.tree;
  if (!mp_array_resize(world, tree->items, (uint32_t)mp_count(world, MP_BODY))) return false;
  const mp_box limits = {{-FURTHEST, -FURTHEST}, {FURTHEST, FURTHEST}};
  mp_item *next = tree->items.items;
  for (uint32_t row = 0; row < table->count; row++) {
    if (table->flags[row] & MP_FLAG_REMOVED) continue;
    mp_vector at = mp_box_nearest(limits, mp_wrap(world, mp_location(world, row)));
    *next++ = (mp_item){.at = at, .mass = world->bodies.mass[row], .row = row};
  }
  tree->branches.count = 0;
  return true;
}

// ---- The tree

static mp_cluster merge(const mp_cluster *parts, uint32_t count, mp_box box) {
  mp_cluster whole = {.centre = box.low};
  for (uint32_t i = 0; i < count; i++) whole.mass += parts[i].mass;
  double shares[LEAF_SIZE];
  for (uint32_t i = 0; i < count; i++) {
    shares[i] = parts[i].mass / whole.mass;
    whole.centre = mp_along(whole.centre, mp_minus(parts[i].centre, box.low), shares[i]);
  }
  for (uint32_t i = 0; i < count; i++) {
    mp_vector way = mp_minus(parts[i].centre, whole.centre);
    whole.xx += shares[i] * (parts[i].xx + way.x * way.x);
    whole.xy += shares[i] * (parts[i].xy + way.x * way.y);
    whole.yy += shares[i] * (parts[i].yy + way.y * way.y);
  }
  mp_vector corner = mp_box_furthest(box, whole.centre);
  whole.far = mp_squared(corner) / (OPENING * OPENING);
  // A branch whose squares overflow is never far.
  if (!(whole.far < 0x1p1000 && whole.mass < INFINITY)) whole.far = NAN;
  return whole;
}

static void weigh_branches(mp_attraction *self) {
  const mp_tree *tree = &self->tree;
  for (uint32_t index = tree->branches.count; index--;) {
    const mp_tree_branch *branch = &tree->branches.items[index];
    mp_cluster parts[LEAF_SIZE];
    uint32_t count = 0;
    if (mp_is_leaf(tree, index)) {
      for (uint32_t i = branch->first; i < branch->end; i++) {
        parts[count++] = (mp_cluster){tree->items.items[i].at, tree->items.items[i].mass};
      }
    } else {
      parts[count++] = self->clusters.items[index + 1];
      parts[count++] = self->clusters.items[mp_second_child(tree, index)];
    }
    self->clusters.items[index] = merge(parts, count, branch->box);
  }
}

static bool plan_tree(mp_world *world) {
  mp_attraction *self = &world->attraction;
  if (!mp_tree_grow(world, &self->tree, 0, LEAF_SIZE) ||
      !mp_array_resize(world, self->clusters, self->tree.branches.count)) {
    return false;
  }
  weigh_branches(self);
  for (uint32_t index = 0; index < self->tree.branches.count;) {
    const mp_tree_branch *branch = &self->tree.branches.items[index++];
    if (branch->end - branch->first > MP_PARTY_SIZE) continue;
    mp_party_place place = {branch->box, branch->first, branch->end};
    if (!mp_array_push(world, self->parties, place)) return false;
    index = branch->after;
  }
  return true;
}

static bool plan_direct(mp_world *world) {
  mp_attraction *self = &world->attraction;
  for (uint32_t first = 0, count = self->tree.items.count; first < count; first += MP_PARTY_SIZE) {
    mp_party_place place = {.first = first, .end = first + MP_PARTY_SIZE};
    if (place.end > count) place.end = count;
    if (!mp_array_push(world, self->parties, place)) return false;
  }
  return true;
}

// ---- One party's pulls. A task cannot allocate, so each list is summed whenever it fills.

typedef struct sources {
  const mp_kernels *kernels;
  mp_party *party;
  uint32_t body_count, cluster_counts[2]; // whole ones, and torn ones
  mp_item bodies[LIST_SIZE];
  const mp_cluster *clusters[2][LIST_SIZE];
} sources;

static void sum_bodies(sources *lists) {
  lists->kernels->pull_by_bodies(lists->party, lists->bodies, lists->body_count);
  lists->body_count = 0;
}

static void sum_clusters(sources *lists, bool torn) {
  uint32_t *count = &lists->cluster_counts[torn];
  if (*count) lists->kernels->pull_by_clusters(lists->party, lists->clusters[torn], *count, torn);
  *count = 0;
}

static void add_bodies(sources *lists, const mp_item *bodies, uint32_t count) {
  if (lists->body_count + count > LIST_SIZE) sum_bodies(lists);
  for (uint32_t i = 0; i < count; i++) lists->bodies[lists->body_count++] = bodies[i];
}

static void add_cluster(sources *lists, const mp_cluster *cluster, bool torn) {
  if (lists->cluster_counts[torn] == LIST_SIZE) sum_clusters(lists, torn);
  lists->clusters[torn][lists->cluster_counts[torn]++] = cluster;
}

static bool spans_half(double least, double most, double period) {
  return (least <= period / 2 && most > period / 2) || (least < -period / 2 && most >= -period / 2);
}

// Holds every straight way from a party to a branch's bodies.
static mp_box ways_between(mp_box party, mp_box branch) {
  return (mp_box){mp_minus(branch.low, party.high), mp_minus(branch.high, party.low)};
}

// Whether the shortest ways go both ways round.
static bool is_torn(mp_box ways, mp_vector period) {
  return spans_half(ways.low.x, ways.high.x, period.x) ||
         spans_half(ways.low.y, ways.high.y, period.y);
}

// Nothing pulls from a distance whose square overflows.
static bool is_out_of_reach(mp_box ways, mp_vector period) {
  mp_vector gap = mp_box_gap(ways, MP_ORIGIN, period);
  return mp_squared(gap) == INFINITY;
}

static void pull_by_tree(const mp_world *world, mp_party *party, mp_box box) {
  const mp_tree *tree = &world->attraction.tree;
  const mp_cluster *clusters = world->attraction.clusters.items;
  const mp_vector period = party->period;
  sources lists;
  lists.kernels = world->kernels, lists.party = party;
  lists.body_count = lists.cluster_counts[0] = lists.cluster_counts[1] = 0;
  for (uint32_t index = 0; index < tree->branches.count;) {
    const mp_tree_branch *branch = &tree->branches.items[index];
    const mp_cluster *cluster = &clusters[index];
    mp_vector gap = mp_box_gap(box, cluster->centre, period);
    bool whole = mp_squared(gap) >= cluster->far;
    bool torn = whole && period.x < INFINITY && cluster->far > 0 &&
                is_torn(ways_between(box, branch->box), period);
    if (whole && (!torn || cluster->mass <= TORN_SHARE * clusters->mass)) {
      add_cluster(&lists, cluster, torn);
      index = branch->after;
    } else if (isnan(cluster->far) && is_out_of_reach(ways_between(box, branch->box), period)) {
      index = branch->after;
    } else if (mp_is_leaf(tree, index++)) {
      add_bodies(&lists, tree->items.items + branch->first, branch->end - branch->first);
    }
  }
  sum_bodies(&lists);
  sum_clusters(&lists, false);
  sum_clusters(&lists, true);
}

static void add_forces(mp_world *world, const mp_party *party, mp_party_place *place) {
  mp_bodies *bodies = &world->bodies;
  place->faulty_row = MP_NO_ROW;
  for (uint32_t i = 0; i < party->count; i++) {
    const mp_item *body = &world->attraction.tree.items.items[place->first + i];
    if (world->tables[MP_BODY].flags[body->row] & MP_FLAG_FIXED) continue;
    mp_vector acceleration =
        mp_times((mp_vector){party->pull_x[i], party->pull_y[i]}, world->settings.attraction);
    mp_vector force = {bodies->force_x[body->row], bodies->force_y[body->row]};
    force = mp_along(force, acceleration, body->mass);
    if (!vector_is_finite(force)) place->faulty_row = body->row;
    bodies->force_x[body->row] = force.x, bodies->force_y[body->row] = force.y;
  }
}

static void pull_party(void *job, uint32_t task) {
  mp_world *world = job;
  const mp_tree *tree = &world->attraction.tree;
  mp_party_place *place = &world->attraction.parties.items[task];
  mp_party party;
  party.count = place->end - place->first;
  party.softening_squared = world->settings.softening * world->settings.softening;
  party.period = mp_period(world);
  for (uint32_t i = 0; i < party.count || i % MP_ROW_PADDING; i++) {
    mp_vector at = tree->items.items[place->first + (i < party.count ? i : 0)].at;
    party.x[i] = at.x, party.y[i] = at.y, party.pull_x[i] = party.pull_y[i] = 0;
  }
  if (tree->branches.count) {
    pull_by_tree(world, &party, place->box);
  } else {
    world->kernels->pull_by_bodies(&party, tree->items.items, tree->items.count);
  }
  add_forces(world, &party, place);
}

static mp_status explain(mp_world *world, uint32_t row) {
  mp_vector location = mp_location(world, row);
  return mp_fail(world, MP_RUNAWAY,
                 "the attraction on body %" PRIu64 ", at V(%g, %g), is infinite. Give the world "
                 "some softening, or less attraction",
                 world->tables[MP_BODY].serials[row] + 1, location.x, location.y);
}

mp_status mp_attract(mp_world *world) {
  mp_attraction *self = &world->attraction;
  if (world->settings.attraction == 0 || mp_count(world, MP_BODY) < 2) return MP_OK;
  self->parties.count = 0;
  if (!list_bodies(world)) return MP_NO_MEMORY;
  if (!(self->tree.items.count > MOST_DIRECT ? plan_tree : plan_direct)(world)) return MP_NO_MEMORY;
  world->bodies.pushed = true;
  mp_parallel(world, pull_party, world, self->parties.count);
  for (uint32_t i = 0; i < self->parties.count; i++) {
    uint32_t row = self->parties.items[i].faulty_row;
    if (row != MP_NO_ROW) return explain(world, row);
  }
  // The pull on a body changes whenever any other moves, so none may sleep.
  for (uint32_t disc = 0; disc < world->contacts.discs.count; disc++) {
    world->contacts.standings.items[disc].calm = 0;
  }
  if (world->contacts.sleepers) mp_wake_all(world);
  return MP_OK;
}
