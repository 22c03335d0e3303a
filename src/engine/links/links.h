// Springs and rods, as the rest of the engine sees them. docs/links.md explains the method.
//
// Bodies that are linked to each other make a web, of knots and bonds. In each part of a step a web
// first plans its motion, in substeps of its own. The contacts then carry its bodies along
// parabolas to the planned places, and the web mends whatever they or the zones changed.
#pragma once

#include "../array.h"
#include "../kernels.h"

#include <moonpool/members.h>

typedef struct mp_link_row {
  mp_link link;
  uint32_t next[2], previous[2]; // among the ties of the body at each end: see members/link.c
  double strain;                 // how far its load had stretched it when the last plan ended
  double sag;                    // the part of that which an exact solution would not have
  double first_distance;         // between its ends, when it was tied to them
} mp_link_row;

typedef struct mp_state {
  mp_vector location, velocity;
} mp_state;

// A body that links move, or one link's end on a pivot or a fixed body.
typedef struct mp_knot {
  mp_end end;
  uint32_t row; // MP_NO_ROW for a pivot
  uint32_t web, degree;
  bool anchored;
  double inverse_mass;
  mp_state start, planned; // at the two ends of the part in hand
  mp_state trial;          // from which a try begins
  mp_state carried;        // where the contacts left it
  mp_vector path;          // the acceleration that the contacts are given
  // What contacts and zones are expected to add to that, and what they added in the last part.
  mp_vector borne, measured;
  mp_vector last_force;
  double start_spin;
  double pace, last_substep; // its web's, while the webs are laid out anew
} mp_knot;

typedef struct mp_bond {
  uint32_t a, b; // knots of its web
  uint32_t row, lane;
  mp_link_row *source;
  bool rod, slack;
  bool stiff; // too fast for the step, so it is solved as a constraint
  bool taut;  // takes part in the present solution
  double length, stiffness, damping;
  double strain; // see mp_link_row
  double excess; // of its length, that mending has not yet taken out
  // The constraint in hand: the distance or its rate should be aim + give * impulse.
  mp_vector direction;
  double distance, aim, give, impulse;
  double wanted; // the aim, while a move towards it is solved for
  double miss, inverse_pivot;
  uint32_t first, offset; // its row of the matrix starts at this column, and is stored there
} mp_bond;

typedef struct mp_web {
  uint32_t first_knot, knot_count; // a spare knot follows, for the groups' idle lanes
  uint32_t first_bond, soft_count, stiff_count;
  uint32_t first_group, soft_groups, stiff_groups;
  bool narrow;         // its matrix is cheap to factor
  double exact_work;   // of a substep, in bonds of the other kind
  bool pried;          // contacts are moving one of its bodies out of an overlap
  bool reeled;         // a length was changed since its last plan
  uint32_t patience;   // parts to go, after the exact solution failed, until it is tried again
  double pace, peak;   // substeps in a unit of time, and the most that it has needed of late
  double last_substep; // for which the sags hold
  double age;          // of the peak, in steps
  double beyond_work, beyond_supply; // see ledger.c
  // These last for one part.
  bool exact;   // its stiff bonds are solved together, not by passes
  bool tracked; // see strikes.c
  bool lost;    // it ran away
  bool moved;   // mending changed a body's place
  bool driven;  // something outside may have given it energy
  uint32_t strikes;
  double time; // of a tracked web's states
} mp_web;

// What an impact on a web adds to one body's velocity, beyond what it would if no link held.
typedef struct mp_relay {
  uint32_t row;
  mp_vector share; // of the change in the pair's closing speed
} mp_relay;

// How far the rods on one way from a held body let it be from a body or pivot.
typedef struct mp_reach {
  mp_vector centre;
  double total, longest; // of the rods' lengths; a string is never the longest
  uint32_t row;          // MP_NO_ROW for what does not move
} mp_reach;

typedef struct mp_links {
  mp_link_row *springs, *rods;
  MP_ARRAY(mp_web) webs;
  MP_ARRAY(mp_knot) knots;
  MP_ARRAY(mp_knot) former_knots;
  MP_ARRAY(mp_bond) bonds;
  MP_ARRAY(mp_tug_group) groups;
  MP_ARRAY(mp_quad) quads;
  MP_ARRAY(double) matrix;
  MP_ARRAY(uint64_t) scratch;
  MP_ARRAY(mp_relay) relays;
  MP_ARRAY(mp_reach) reaches;
  uint32_t compactions;
  mp_id held;
  bool current; // the webs are still laid out rightly
} mp_links;

// ---- members/link.c
void mp_remove_links_of(mp_world *world, uint32_t body_row);

// One link of a body, as seen from that body.
typedef struct mp_tie {
  uint32_t next; // starts as the body's first_tie
  bool rod, at_a;
  uint32_t row;
  mp_link_row *source;
  mp_end far;
} mp_tie;

bool mp_next_tie(const mp_world *world, mp_tie *tie);

// ---- links/overlap.c
// Whether a link is between two bodies, and too short for them to lie side by side.
bool mp_is_short(const mp_world *world, const mp_link_row *source, bool rod);
// Whether links keep two bodies from ever coming apart. Such a pair makes no contact.
bool mp_are_held_overlapping(const mp_world *world, uint32_t row, uint32_t other);

// ---- links/
bool mp_links_prepare(mp_world *world, double dt);
// These come before and after each part of a step.
mp_status mp_links_plan(mp_world *world);
mp_status mp_links_land(mp_world *world);

// Moves a held body's target to where its rods let it go. False when memory is short.
bool mp_limit_reach(mp_world *world, uint32_t row, double dt, mp_vector *target);

// How links change an impact between two bodies.
typedef struct mp_bracing {
  double leverage; // the impulse, over that for free bodies
  double doubt;    // the part of the closing speed that the links would not allow
  double slip;     // along the surface, for each unit of change in the closing speed
} mp_bracing;

// Fills the list of relays. `rows` has MP_NO_ROW for an obstacle; the normal is from the first.
mp_bracing mp_brace(mp_world *world, const uint32_t rows[2], mp_vector normal, double now);
// Tells a body's web that the impact is over, and whether something outside it moved.
void mp_note_strike(mp_world *world, uint32_t row, double now, bool driven);
