// Moves a web through a span of time, by leapfrog substeps, which let no energy drift.
//
// A soft spring is a force. A stiff bond is a constraint on where its ends will be after the
// substep. A narrow web solves those exactly (the method is known as RATTLE); any other takes one
// pass over them, which leaves some sag, and enough substeps to keep that small.
#include "parts.h"

enum {
  FEWEST_PASSES = 4,   // in a step; a small web gets more
  FINE_WORK = 2048,    // substeps times bonds that a step may spend on accuracy,
  MOST_WORK = 1 << 21, // and on all
  PATIENCE = 32,
  STEPS_A_REVIEW = 128,
};

// Radians of the fastest motion in one substep: for accuracy, and for stability.
#define FINE_PHASE 0.01
#define COARSE_PHASE 0.5
#define MOST_SAG 0.02
#define SWINGING_LOAD 3

static double bond_count(const mp_view *view) {
  return view->web->soft_count + view->web->stiff_count;
}

static double most_pace(const mp_view *view) {
  double work = bond_count(view) + (view->web->exact ? view->web->exact_work : 0);
  return mp_clamp(MOST_WORK / work, 32, 1024) / view->world->contacts.whole_dt;
}

static double count_substeps(const mp_view *view, double span) {
  return mp_max(ceil(mp_min(view->web->pace, most_pace(view)) * span), 1);
}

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

bool mp_integrate(const mp_view *view, double span) {
  uint32_t count = (uint32_t)count_substeps(view, span);
  double substep = span / count;
  bool exact = view->web->exact;
  // One pass cannot close a half kick, so then the kicks are whole and come first.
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

static void measure_strains(const mp_view *view) {
  EACH_STIFF (view, bond) {
    bond->strain = 0;
    if (bond->rod && view->web->exact) continue;
    bond->strain = mp_length(mp_across(view, bond).location) - bond->length - bond->excess;
    if (bond->slack) bond->strain = mp_max(bond->strain, 0);
  }
}

// One pass makes a bond yield like a spring of stiffness mass / substep², in series with its own.
static double sagging_share(const mp_view *view, const mp_bond *bond, double substep) {
  if (view->web->exact) return 0;
  return bond->rod
             ? 1
             : 1 / (1 + 1 / (bond->stiffness * substep * substep * mp_inverse_masses(view, bond)));
}

static void keep_strains(const mp_view *view, double substep) {
  view->web->last_substep = substep;
  EACH_STIFF (view, bond) {
    bond->source->strain = bond->strain;
    bond->source->sag = bond->strain * sagging_share(view, bond, substep);
  }
}

void mp_note_strains(const mp_view *view) {
  measure_strains(view);
  keep_strains(view, 0);
}

static double pace_for(const mp_view *view, double squared_rate) {
  double rate = sqrt(squared_rate),
         affordable = FINE_WORK / (bond_count(view) * view->world->contacts.whole_dt);
  return mp_max(rate / COARSE_PHASE, mp_min(rate / FINE_PHASE, affordable));
}

static double soft_pace(const mp_view *view) {
  double fastest = 0;
  EACH_SOFT (view, bond) {
    double spread = mp_spread(view->knots, bond), decay = bond->damping * spread;
    fastest = mp_max(fastest, mp_max(bond->stiffness * spread, decay * decay));
  }
  return pace_for(view, fastest);
}

// A stiff bond turns, swings under its weight, and vibrates sideways under its tension.
static double exact_pace(const mp_view *view, double substep) {
  double fastest = 0;
  EACH_STIFF (view, bond) {
    double size = mp_max(bond->distance, bond->length);
    if (!(size > 0)) continue;
    double turning = mp_cross(bond->direction, mp_across(view, bond).velocity) / size;
    double weight = mp_length(view->drives[bond->a].acceleration) +
                    mp_length(view->drives[bond->b].acceleration);
    double tension = 2 * fabs(bond->impulse) / substep * mp_spread(view->knots, bond);
    fastest = mp_max(fastest, mp_max(turning * turning, mp_max(weight, tension) / size));
  }
  return pace_for(view, fastest);
}

// The pace that would bear the web's whole weight on its anchors, with some to spare for swinging.
static double bearing_pace(const mp_view *view, double usual_length) {
  double anchors = 0, gravity = view->world->contacts.gravity, knots = view->web->knot_count;
  EACH_KNOT (view, i) anchors += view->knots[i].anchored;
  if (!anchors || !(usual_length > 0)) return 0;
  return sqrt(SWINGING_LOAD * gravity * knots / anchors / (MOST_SAG * usual_length));
}

// The sag falls with the square of the substep. A short bond is judged by the web's usual length.
static double sagging_pace(const mp_view *view, double substep) {
  double worst = 0, usual = 0;
  EACH_STIFF (view, bond) usual += bond->length;
  usual /= view->web->stiff_count;
  EACH_STIFF (view, bond) {
    double size = mp_max(bond->length, usual / 4);
    if (fabs(bond->strain) <= worst * size) continue;
    worst = mp_max(fabs(bond->strain) * sagging_share(view, bond, substep) / size, worst);
  }
  double fewest =
      mp_max(8 * FINE_WORK / bond_count(view), FEWEST_PASSES) / view->world->contacts.whole_dt;
  fewest = mp_max(bearing_pace(view, usual), fewest);
  // Each rise leaves some excess behind, so a few large ones are better.
  if (worst > MOST_SAG) worst *= 2;
  return mp_clamp(sqrt(worst / MOST_SAG) / substep, fewest, most_pace(view));
}

// Changing the substep moves the energy a little, so the pace rises at once but seldom falls.
static void keep_pace(const mp_view *view, double need) {
  mp_web *web = view->web;
  const mp_contacts *contacts = &view->world->contacts;
  web->peak = mp_max(web->peak, need);
  if (need > web->pace) web->pace = mp_min(1.15 * need, most_pace(view));
  web->age += contacts->dt / contacts->whole_dt;
  if (web->age < STEPS_A_REVIEW) return;
  if (web->peak * (web->exact ? 3 : 1.5) < web->pace)
    web->pace = web->peak * (web->exact ? 2 : 1.15);
  web->age = web->peak = 0;
}

// Returns the pace that the motion needed, or infinity if the exact solution failed.
static double try_pace(const mp_view *view, double span, double substep) {
  mp_web *web = view->web;
  EACH_KNOT (view, i) view->states[i] = view->knots[i].trial;
  double shrinking = substep < web->last_substep ? substep / web->last_substep : 1;
  if (!web->exact) mp_mend_by_passes(view, shrinking * shrinking);
  if (!web->exact)
    EACH_KNOT (view, i) view->knots[i].start = view->states[i];
  if (!mp_integrate(view, span)) return INFINITY;
  measure_strains(view);
  return web->exact ? exact_pace(view, substep) : sagging_pace(view, substep);
}

// A plan that needed far more substeps than it had is made again.
static bool find_pace(const mp_view *view) {
  mp_web *web = view->web;
  double span = view->world->contacts.dt, least = soft_pace(view);
  if (least > web->pace) web->pace = 1.15 * least;
  for (;;) {
    double substep = span / count_substeps(view, span), need = try_pace(view, span, substep);
    if (need * substep <= 1.3 || web->pace >= most_pace(view)) {
      if (need == INFINITY) return false;
      keep_strains(view, substep);
      keep_pace(view, mp_max(need, least));
      return true;
    }
    web->pace = mp_min(1.15 * need, 3 / substep);
  }
}

static bool plan_exactly(const mp_view *view) {
  view->web->exact = true;
  EACH_KNOT (view, i) view->states[i] = view->knots[i].start;
  if (!mp_mend_exactly(view)) return false;
  EACH_KNOT (view, i) view->knots[i].trial = view->states[i];
  if (!find_pace(view)) return false;
  EACH_KNOT (view, i) view->knots[i].start = view->knots[i].trial;
  return true;
}

static void plan_by_passes(const mp_view *view) {
  mp_web *web = view->web;
  web->exact = false;
  if (web->narrow) web->pace = most_pace(view);
  EACH_KNOT (view, i) view->knots[i].trial = view->knots[i].start;
  find_pace(view);
}

// Rods that are impossible, or pulled dead straight, have no exact solution.
void mp_plan(const mp_view *view) {
  mp_web *web = view->web;
  bool hopeful = web->narrow && !web->patience;
  web->patience -= web->patience > 0;
  if (!hopeful || !plan_exactly(view)) {
    if (hopeful) web->patience = PATIENCE;
    plan_by_passes(view);
  }
  EACH_KNOT (view, i) view->knots[i].planned = view->states[i];
}
