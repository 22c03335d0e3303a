// The hot loops, which kernels/ holds once and the build compiles for each instruction set.
// A body's result depends neither on the width of a vector nor on its neighbours in one.
#pragma once

#include "attraction.h"
#include "zones/zone_index.h"

#include <moonpool/law.h>

enum {
  MP_CHUNK_ROWS = 2048,     // the bodies of one task
  MP_MOST_PIECES = 1 << 20, // of one body's path in one step
};

#define MP_FASTEST 1e150 // its square is still finite

typedef enum mp_fault { MP_NO_FAULT, MP_TOO_FAST, MP_TOO_MANY_PIECES, MP_SHORT_OF_MEMORY } mp_fault;

typedef struct mp_chunk {
  uint64_t unfinished[MP_CHUNK_ROWS / 64]; // a bit for each row that `sweep` left as it was
  mp_fault fault;
  uint32_t faulty_row;
} mp_chunk;

typedef struct mp_motion {
  mp_world *world;
  double dt;
} mp_motion;

// A stretch of one body's free motion that crosses no zone's outline. Running it replaces the
// state at its start with that at its end.
typedef struct mp_leg {
  mp_vector location, velocity;
  mp_vector acceleration; // before the step's first leg, the force
  double mass, radius, spin;
  double left;    // of the step
  uint32_t count; // of legs so far in the step
  bool steady;    // zones do not act on it
  bool smooth;    // its force acts through the step, and is no kick
  // What came of it: the parabola that ends at the same place, and more.
  bool resisted;
  mp_vector first_velocity, path_acceleration;
  double duration, turned;
} mp_leg;

enum { MP_GROUP = 8 };

#define MP_SPRING_PHASE (3.141592653589793 / 2) // that a contact's spring goes through a substep

typedef struct mp_quad {
  double parts[4];
} mp_quad;

// The first place in an array that is aligned to a quad's size. The array needs one to spare.
static inline mp_quad *mp_aligned_quads(mp_quad *quads) {
  return (mp_quad *)(((uintptr_t)quads + sizeof *quads - 1) & -sizeof *quads);
}

// Contacts that share no body. Before they are prepared, the normal holds what to add to the way
// from a to b, and load and grip are forces; afterwards they are the impulses of a substep.
typedef struct mp_contact_group {
  uint32_t a[MP_GROUP], b[MP_GROUP];
  double normal_x[MP_GROUP], normal_y[MP_GROUP], load[MP_GROUP], grip[MP_GROUP];
  double gap[MP_GROUP], separation[MP_GROUP]; // at the start, and now
  double mass[MP_GROUP], friction[MP_GROUP], radius[MP_GROUP];
  uint32_t rigid; // a bit for each that has no spring
  uint32_t padding[15];
} mp_contact_group;

// The solver's bodies, each aligned to its size.
typedef struct mp_press {
  mp_quad *velocities; // x, y, the rim's speed, the inverse mass
  mp_quad *earlier;    // the same, a substep ago
  mp_quad *places;     // x, y, radius, friction
  mp_quad *shifts;     // x and y moved so far
  mp_quad *kicks;      // what forces add to x and y in a substep, 0, the mass
  double substep;
  double kept;         // the share of the last substep's impulses that stands
  double slack;        // the overlap, in radii, at which the springs begin
  double warm_time;    // for how long the last step's forces act, to give the first impulses
  double longest_push; // out of an overlap in a substep, whatever the radius
} mp_press;

// Over contacts, then over bodies.
typedef enum mp_pass {
  MP_PREPARE,
  MP_PUSH,
  MP_RELAX,
  MP_MOVE,
  MP_WEIGH,
  MP_TRIM,
  MP_REPEAT
} mp_pass;

// The work that a substep's impulses did beyond what their springs allow, and how fast that would
// fall if they were scaled down. Bodies and contacts each add their part.
typedef struct mp_effort {
  double work, size;
} mp_effort;

// Bonds that share no knot. Each pulls its ends together with an impulse of
//   gain * (distance - length) + rate_gain * the distance's rate - leak * total,
// but of no less than `least`.
typedef struct mp_tug_group {
  uint32_t a[MP_GROUP], b[MP_GROUP];
  double inverse_mass_a[MP_GROUP], inverse_mass_b[MP_GROUP];
  double length[MP_GROUP], gain[MP_GROUP], rate_gain[MP_GROUP], least[MP_GROUP];
  double leak[MP_GROUP], total[MP_GROUP];
} mp_tug_group;

// Its quads are locations and velocities, each aligned to its size.
typedef struct mp_tug {
  const mp_quad *seen;
  mp_quad *moved;
  double ahead;   // the distances are those after this time
  double weight;  // of the impulses
  bool backwards; // from the last group to the first
  bool leaks;     // it sums the impulses in `total`, and needs seen == moved
} mp_tug;

typedef struct mp_drive {
  mp_vector acceleration, last_velocity;
} mp_drive;

// Moves knots for `span`, then accelerates them for `weight`. Their guesses, if not NULL, get the
// velocities from between the two, plus `lead` times their last change.
typedef struct mp_drift {
  mp_quad *states, *guesses;
  mp_drive *drives;
  double span, weight, lead;
} mp_drift;

typedef struct mp_kernels {
  const char *name;
  // Moves the bodies of a chunk that cross no outline, in one piece.
  void (*sweep)(const mp_motion *motion, uint32_t chunk);
  // Moves the rest, piece by piece. While zones are watched it must run on the calling thread.
  void (*finish)(const mp_motion *motion, uint32_t chunk);
  // The legs must all be the first of their step, or none.
  void (*run_legs)(const mp_motion *motion, mp_leg *legs, uint32_t count);
  mp_effort (*press)(const mp_press *press, mp_pass pass, mp_contact_group *groups, uint32_t count);
  mp_effort (*carry)(const mp_press *press, mp_pass pass, uint32_t first, uint32_t end);
  // Each sets a bit for every pair of discs that may meet, or disc that may leave its leash, from
  // `now` to the end of the step. The lists are padded to whole groups, and hold at most 64.
  uint64_t (*sift_pairs)(const mp_world *world, const uint32_t *a, const uint32_t *b,
                         uint32_t count, double now);
  uint64_t (*sift_discs)(const mp_world *world, const uint32_t *discs, uint32_t count, double now);
  // The same for rows that are no discs, and may get out of the box `inner` or into `walls`.
  uint64_t (*sift_ghosts)(const mp_motion *motion, uint32_t first, uint32_t count, mp_box inner,
                          mp_box walls);
  void (*tug)(const mp_tug *job, mp_tug_group *groups, uint32_t count);
  void (*drift)(const mp_drift *job, uint32_t count);
  // For a task of the law in hand: finds its groups that reach into a zone; adds their forces.
  void (*find_groups)(const mp_world *world, const mp_region *zone, uint32_t task);
  void (*run_law)(const mp_world *world, uint32_t task);
  // Each adds to a party's pulls. Torn clusters lie both ways round a wrapping world.
  void (*pull_by_bodies)(mp_party *party, const mp_item *bodies, uint32_t count);
  void (*pull_by_clusters)(mp_party *party, const mp_cluster *const *clusters, uint32_t count,
                           bool torn);
} mp_kernels;

extern const mp_kernels mp_kernels_baseline, mp_kernels_avx2, mp_kernels_avx512;
