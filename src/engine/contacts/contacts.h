// Contact between bodies, walls and edges, as the rest of the engine sees it. docs/collisions.md
// explains the method.
//
// A body that may touch something is enrolled as a disc and flagged MP_FLAG_BUSY. Discs are moved
// here; the kernels' sweep moves the other bodies.
#pragma once

#include "../array.h"
#include "../kernels.h"
#include "wall_map.h"

#define MP_NOBODY UINT32_MAX

enum mp_standing_flag {
  MP_DULL = 1 << 0,      // has friction, or restitution below 1
  MP_OBSTACLE = 1 << 1,  // nothing moves it: a fixed body or a wall
  MP_GHOST = 1 << 2,     // meets only walls
  MP_SUPPORTED = 1 << 3, // carries load
  MP_PILED = 1 << 4,     // carries another disc's load, or overlaps one
  MP_JAMMED = 1 << 5,    // used up its impacts, and bounces no more until it has room
  MP_ASLEEP = 1 << 6,
  MP_SETTLING = 1 << 7, // was piled, and has been slow and supported since
  // These last for one step.
  MP_GUIDED = 1 << 8,    // its path comes from its contacts, not from free motion
  MP_ON_LEG = 1 << 9,    // its path is fitted to a leg
  MP_CROWDED = 1 << 10,  // the solver has a contact between it and another disc
  MP_EASED = 1 << 11,    // is being moved out of an overlap
  MP_SQUEEZED = 1 << 12, // overlaps something deeply
  MP_RESTLESS = 1 << 13, // it, or something that it touches, has moved of late
  MP_CRAMPED = 1 << 14,  // see impacts.c
  // Has no energy to keep, since it lies in a zone that resists or against a lossy disc.
  MP_DAMPED = 1 << 15,
  MP_LOSSY = MP_DULL | MP_DAMPED,
  MP_LASTING_FLAGS = (MP_GUIDED - 1) | MP_DAMPED,
};

typedef struct mp_standing {
  uint16_t flags;
  uint16_t calm;   // steps for which it has hardly moved
  uint32_t stalls; // see impacts.c
} mp_standing;

// A body on its way through a step, along a parabola that starts at `time`. The kernels read this
// and the tether four numbers at a time.
typedef struct mp_disc {
  mp_vector location, velocity, acceleration;
  double time, radius;
  // The true velocity less the path's. Pushing a disc out of an overlap moves it without speed.
  mp_vector surplus;
  double inverse_mass;
  uint32_t row;
  uint32_t changed; // the serial number of its last change of path in this step
} mp_disc;

// A disc stays within `reach` of its anchor; its centre, within the leash, reach - radius.
typedef struct mp_tether {
  mp_vector anchor;
  double reach;
  uint32_t bucket, next_stray; // if it was anchored anew since the grid was sorted
} mp_tether;

// One straight piece of a wall, or one edge of the world.
typedef struct mp_segment {
  mp_disc motion; // of its first end
  mp_vector direction;
  double length, restitution, friction;
  double skin;      // keeps even a point far enough away that rounding cannot change its side
  mp_box box;       // of all that it sweeps in the step
  mp_id wall;       // 0 for an edge
  uint32_t next;    // of its wall, or among the unused
  uint32_t leaf;    // in the trees, or MP_NOBODY
  uint32_t partner; // while pairs are mended, the last disc that had it
  uint16_t flags;
  uint64_t version; // of the scenery, when it last changed
} mp_segment;

enum mp_pair_flag {
  MP_PAIR_WALL = 1 << 0, // b is a segment
  MP_PAIR_UNUSED = 1 << 1,
  MP_PAIR_TAKEN = 1 << 2,   // by the solver
  MP_PAIR_RESTED = 1 << 3,  // it touches and does not rebound
  MP_PAIR_COVERED = 1 << 4, // it is a wall's end that another wall shields
  MP_PAIR_SOLVED = 1 << 5,  // the solver kept it from sinking in
  MP_PAIR_LOADED = 1 << 6,
};

// Two things whose reaches meet. No others can touch.
typedef struct mp_pair {
  uint32_t a, b;
  uint32_t next[2]; // in the lists of a and of b
  uint8_t flags;
  uint8_t image; // which copy of b in a wrapping world: see `shifts`
} mp_pair;

// The forces along and across a pair's normal in the last step.
typedef struct mp_load {
  double normal, grip;
} mp_load;

typedef struct mp_kept_pair {
  mp_pair pair;
  mp_load load;
} mp_kept_pair;

enum { MP_LEVELS = 48, MP_IMAGES = 9, MP_SAME_IMAGE = 4 };

// A grid for the discs whose reaches are within a factor of two.
typedef struct mp_level {
  uint32_t first, count, strays;
  uint32_t first_cell, cell_mask, stride;
  double cells_per_length, reach;
  mp_box box; // of the anchors
} mp_level;

typedef struct mp_seed {
  mp_tether tether;
  uint32_t row, former; // its disc before the sort
  uint32_t level, cell;
  mp_standing standing;
} mp_seed;

typedef struct mp_grid {
  mp_level levels[MP_LEVELS];
  uint64_t used; // a bit for each level
  double finest; // the reach of level 0
  MP_ARRAY(uint32_t) cells;
  MP_ARRAY(uint32_t) buckets;
  MP_ARRAY(uint32_t) strays;
} mp_grid;

typedef struct mp_node {
  mp_box box;
  uint32_t after;   // the next node that is not under this one
  uint32_t segment; // of a leaf
} mp_node;

// A segment keeps its number for life, so that its pairs and their loads outlast a change.
typedef struct mp_scenery {
  MP_ARRAY(mp_segment) segments; // the edges first, if they bounce
  MP_ARRAY(mp_node) nodes;       // two trees over the others: see thicket.c
  MP_ARRAY(uint32_t) order;
  MP_ARRAY(uint32_t) lively; // the segments of the second tree
  MP_ARRAY(mp_id) stale;     // the walls to trace anew; within a step, those that move
  mp_wall_map still_map, lively_map;
  mp_box disturbed; // holds each changed segment, as it was and as it is
  uint64_t version, waste;
  uint32_t edge_count, first_unused, first_lively_node, changes;
  double first_spread, sweep;
  bool current; // otherwise everything is traced anew
} mp_scenery;

typedef struct mp_partner {
  uint32_t index;
  uint8_t flags, image;
} mp_partner;

typedef struct mp_taken {
  uint32_t pair, place;
} mp_taken;

typedef struct mp_solver {
  MP_ARRAY(mp_taken) taken;
  MP_ARRAY(mp_contact_group) groups;
  MP_ARRAY(mp_quad) quads;
  MP_ARRAY(mp_effort) efforts;  // by block
  MP_ARRAY(uint32_t) stand_ins; // the place of each one's contact
  MP_ARRAY(uint32_t) colours;   // by disc, a bit for each
  MP_ARRAY(uint32_t) batches;   // where each block's contacts of each colour go
  MP_ARRAY(uint32_t) starts;    // each block's first group
  MP_ARRAY(bool) involved;      // by block: whether any of its discs has a contact
  uint32_t block_shift, block_count, substeps;
  uint32_t former_sleepers;   // if there are fewer now, a pile woke,
  uint32_t sleepers_substeps; // and needs the substeps that it had
  // The solver's bodies are the discs, then a stand-in for each obstacle, then a spare a block.
  uint32_t obstacles, first_spare;
  double last_substep;
  double calming; // see `settle`
  bool poised;    // elastic discs were set down on each other, and nothing has hit since
  bool shaken;    // one of the obstacles moves
} mp_solver;

typedef struct mp_appointment {
  double time;
  uint32_t subject; // see parts.h
  uint32_t serial;
} mp_appointment;

// A run of a step's events, whose rate tells whether the step can end.
typedef struct mp_sample {
  uint64_t number, events;
  uint64_t hit_count; // the world's, at its start
  double start;
} mp_sample;

typedef struct mp_contacts {
  MP_ARRAY(mp_disc) discs; // these are all in the order of the grid
  MP_ARRAY(mp_standing) standings;
  MP_ARRAY(mp_tether) tethers;
  MP_ARRAY(uint32_t) first_pairs;
  MP_ARRAY(mp_leg) legs;
  MP_ARRAY(uint32_t) scratch;
  MP_ARRAY(mp_pair) pairs;
  MP_ARRAY(mp_load) loads; // by pair, where it is flagged as loaded
  MP_ARRAY(mp_kept_pair) kept;
  MP_ARRAY(mp_seed) seeds;
  MP_ARRAY(mp_partner) found;
  MP_ARRAY(uint32_t) easing;
  MP_ARRAY(uint64_t) suspects; // a bit for each pair, then for each disc
  MP_ARRAY(mp_appointment) agenda;
  MP_ARRAY(bool) newcomers; // by chunk
  mp_grid grid;
  mp_scenery scenery;
  mp_solver solver;
  mp_vector shifts[MP_IMAGES];
  uint32_t unused_pair;
  uint32_t solids, sleepers, steps, compactions;
  double leash, longest_leash; // the present one, and what crowds allow the next
  double widest_leash;         // that the bounds allow
  double typical_radius, lightest, heaviest;
  uint32_t husks, turnover; // see turnover.c
  mp_id held;
  mp_box stirred; // where something changed that may disturb a sleeper
  bool current;   // the discs are still the right bodies, with their sizes and materials
  bool joining;   // some body is waiting to become a disc
  bool placed;    // a body was teleported
  bool clear;     // no pair can be in lasting contact: nothing presses, and every impact rebounded
  bool spared;    // some pair was left out because links hold it overlapping
  bool resting;   // some disc is lossy or supported
  // The step, or the part of it, in hand.
  double whole_dt, start, dt, gravity;
  uint32_t serial;
  uint64_t events;
  mp_sample sample;
  bool driven;  // something may press discs together: gravity, a force, a flow or a piston
  bool on_legs; // forces or zones act
} mp_contacts;

// Moves the walls, and the bodies that may touch something.
mp_status mp_contacts_step(mp_world *world, double dt);

// Each tells of a change from outside a step, and wakes what it concerns.
void mp_stir_body(mp_world *world, uint32_t row);
void mp_renew_disc(mp_world *world, uint32_t row); // before its size or material changes
void mp_drop_body(mp_world *world, uint32_t row);
void mp_stir_wall(mp_world *world, uint32_t row);
void mp_drop_wall(mp_world *world, uint32_t row);
void mp_stir_edges(mp_world *world);
void mp_stir_box(mp_world *world, mp_box box);
void mp_wake_all(mp_world *world);

// For links/, about a body that is a disc.
// Whether nothing but impacts has changed its path in this part.
bool mp_is_in_flight(const mp_world *world, uint32_t row);
// Whether anything outside its own web may have given it energy.
bool mp_can_be_driven(const mp_world *world, uint32_t row);
bool mp_is_eased(const mp_world *world, uint32_t row);
mp_vector mp_path_location(const mp_world *world, uint32_t row, double now);
mp_vector mp_true_velocity(const mp_world *world, uint32_t row, double now);
void mp_set_true_velocity(mp_world *world, uint32_t row, mp_vector velocity, double now);
// How near to a place the body can be put between two parts, without passing an obstacle or edge.
mp_vector mp_hold_back(const mp_world *world, uint32_t row, mp_vector location);
