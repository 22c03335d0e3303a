// What the files of links/ share.
#pragma once

#include "../state.h"

// A spring is stiff if it could vibrate, or be damped, by more than this many radians in a step.
#define MP_FASTEST_PHASE 8

#define EACH_KNOT(view, index)                                                                     \
  for (uint32_t index = 0; (index) < (view)->web->knot_count; (index)++) // NOLINT
#define EACH_SOFT(view, bond)                                                                      \
  for (mp_bond *bond = (view)->soft; (bond) < (view)->stiff; (bond)++) // NOLINT
#define EACH_STIFF(view, bond)                                                                     \
  for (mp_bond *bond = (view)->stiff; (bond) < (view)->end; (bond)++) // NOLINT

// One web's share of the arrays.
typedef struct mp_view {
  mp_world *world;
  mp_web *web;
  mp_knot *knots;
  mp_state *states;  // as the work in hand has them
  mp_state *guesses; // with the velocities that dampers are to see
  mp_drive *drives;
  mp_bond *soft, *stiff, *end;
  mp_tug_group *soft_groups, *stiff_groups;
} mp_view;

mp_view mp_view_of(mp_world *world, uint32_t number);

static inline double mp_inverse_masses(const mp_view *view, const mp_bond *bond) {
  return view->knots[bond->a].inverse_mass + view->knots[bond->b].inverse_mass;
}

// Times a bond's stiffness, this bounds the squared frequency of its web's vibrations.
static inline double mp_spread(const mp_knot *knots, const mp_bond *bond) {
  const mp_knot *a = &knots[bond->a], *b = &knots[bond->b];
  return a->inverse_mass * a->degree + b->inverse_mass * b->degree;
}

static inline mp_state mp_apart(const mp_state *a, const mp_state *b) {
  return (mp_state){mp_minus(b->location, a->location), mp_minus(b->velocity, a->velocity)};
}

static inline mp_state mp_across(const mp_view *view, const mp_bond *bond) {
  return mp_apart(&view->states[bond->a], &view->states[bond->b]);
}

// ---- layout.c
bool mp_lay_out_webs(mp_world *world, double dt);
// Reads the masses, and the links' fields. False if they no longer suit the layout.
bool mp_read_web(mp_world *world, mp_web *web, double dt);

// ---- groups.c: one bond after another, by the kernels
typedef struct mp_tuning {
  double length, gain, rate_gain, leak; // see mp_tug_group
} mp_tuning;

bool mp_group_bonds(mp_world *world, mp_web *web);
void mp_tune(const mp_view *view, const mp_bond *bond, mp_tuning tuning);
void mp_tug_stiff(const mp_view *view, mp_tug job);
void mp_tug_soft(const mp_view *view, const mp_state *seen, double weight);
double mp_total_impulse(const mp_view *view, const mp_bond *bond);

// ---- exact.c: all the stiff bonds of a web at once
static inline bool mp_is_stretched_out(const mp_bond *bond, double length) {
  return bond->distance >= length * (1 - 1e-9);
}

// The rate that a rod should have. A string that hangs loose may have any.
static inline double mp_rod_rate(const mp_bond *bond) {
  return bond->slack && !mp_is_stretched_out(bond, bond->length) ? INFINITY : 0;
}

// Gives each its direction and distance.
void mp_sight(const mp_view *view);
// Changes the velocities until each bond meets its aim: a distance after `ahead`, or if that is 0 a
// rate. False if there is no such change nearby.
bool mp_tighten(const mp_view *view, double ahead);

// ---- motion.c
// Takes the states through a span of time. False if the exact solution fails.
bool mp_integrate(const mp_view *view, double span, uint32_t substeps);

// ---- plan.c
bool mp_advance(const mp_view *view, double span); // the same, at the web's own pace
// Takes the knots from `start` to `planned`, in as many substeps as that turns out to need.
void mp_plan(const mp_view *view);
void mp_note_strains(const mp_view *view); // of an exact solution

// ---- mending.c: changes from outside, as the links would have answered them
bool mp_mend_exactly(const mp_view *view);
// Shorter substeps leave less sag: `sag` is the share of it that is to stay.
void mp_mend_by_passes(const mp_view *view, double sag);
void mp_soften(const mp_view *view);
// Sets how much a stiff bond yields to a sudden change of speed.
void mp_give_to_speed(const mp_view *view, mp_bond *bond);

// ---- landing.c
// Leaves in the states where the web is at the end of the part.
void mp_land(const mp_view *view);

// ---- ledger.c
// Takes from the states' motion any energy that nothing gave them.
void mp_balance(const mp_view *view);

// ---- strikes.c
// Whether nothing but impacts has acted on the web from outside.
bool mp_is_undisturbed(const mp_view *view);
