// Moves a web through a span of time, by leapfrog substeps, which let no energy drift.
//
// A soft spring is a force. A stiff bond is a constraint on where its ends will be after the
// substep. A narrow web solves those exactly (the method is known as RATTLE); any other passes
// over them there and back, which leaves some sag.
#include "parts.h"

// A spring's implicit impulse over `weight`, as a constraint: see mp_bond. It returns the share of
// that impulse which is for its stretch, not its rate.
static double yield(mp_bond *bond, double substep, double weight) {
  double stiffness = bond->stiffness * substep;
  bond->give = 1 / (weight * (stiffness + bond->damping));
  return bond->damping > 0 ? 1 / (1 + bond->damping / stiffness) : 1;
}

static bool constrain(const mp_view *view, double substep, double weight, bool is_last) {
  if (!view->web->stiff_count) return true;
  mp_sight(view);
  EACH_STIFF (view, bond) {
    bond->give = 0, bond->aim = is_last ? mp_rod_rate(bond) : bond->length;
    if (bond->rod) continue;
    double change = (bond->length - bond->distance) * yield(bond, substep, weight);
    bond->aim = is_last ? change / substep : bond->distance + change;
  }
  return mp_tighten(view, is_last ? 0 : substep);
}

static void tune(const mp_view *view, double substep) {
  EACH_SOFT (view, bond)
    mp_tune(view, bond, (mp_tuning){bond->length, bond->stiffness, bond->damping});
  if (view->web->exact) return;
  EACH_STIFF (view, bond) {
    double share = yield(bond, substep, substep / 2),
           mass = 1 / (mp_inverse_masses(view, bond) + bond->give);
    mp_tune(view, bond,
            (mp_tuning){bond->length + bond->excess, mass * share / substep, mass * (1 - share)});
  }
}

static void drift(const mp_view *view, double span, double weight, double lead) {
  mp_quad *guesses = view->web->soft_count ? (mp_quad *)view->guesses : NULL;
  view->world->kernels->drift(
      &(mp_drift){(mp_quad *)view->states, guesses, view->drives, span, weight, lead},
      view->web->knot_count + 1);
  mp_tug_soft(view, view->guesses, weight);
}

// Passes that all went one way could make a web flutter.
static void pass_there_and_back(const mp_view *view, double substep) {
  mp_tug_stiff(view, (mp_tug){.ahead = substep, .weight = 1});
  mp_tug_stiff(view, (mp_tug){.ahead = substep, .weight = 1, .backwards = true});
}

bool mp_integrate(const mp_view *view, double span, uint32_t count) {
  double substep = span / count;
  bool exact = view->web->exact;
  // Passes cannot close a half kick, so then the kicks are whole and come first.
  double first = exact ? substep / 2 : substep;
  tune(view, substep);
  drift(view, 0, first, 0);
  for (uint32_t i = 0; i < count; i++) {
    double weight = i ? substep : first;
    if (!exact) pass_there_and_back(view, substep);
    if (exact && !constrain(view, substep, weight, false)) return false;
    drift(view, substep, i + 1 < count ? substep : substep - first, substep / 2 / weight);
  }
  return !exact || constrain(view, substep, first, true);
}
