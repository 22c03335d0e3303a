// Chooses how a web is to move through a part of a step: exactly or by passes, and at what pace,
// which is its number of substeps in a unit of time.
#include "parts.h"

enum {
  FEWEST_SUBSTEPS = 4, // in a step by passes; a small web gets more
  FINE_WORK = 2048,    // substeps times bonds that a step may spend on accuracy,
  MOST_WORK = 1 << 21, // and on all
  PATIENCE = 32,       // see mp_web
  STEPS_A_REVIEW = 128,
};

// Radians of the fastest motion in one substep: for accuracy, and for stability.
#define FINE_PHASE 0.01
#define COARSE_PHASE 0.5

#define SHORTEST_PART 0x1p-1000 // in less time nothing moves, and a pace would overflow
#define MOST_SAG 0.02           // of a length
#define SWINGING_LOAD 5

static double bond_count(const mp_view *view) {
  return view->web->soft_count + view->web->stiff_count;
}

static double most_pace(const mp_view *view) {
  double work = bond_count(view) + (view->web->exact ? view->web->exact_work : 0);
  return mp_clamp(MOST_WORK / work, 32, 1024) / view->world->contacts.whole_dt;
}

static uint32_t count_substeps(const mp_view *view, double span) {
  return (uint32_t)mp_max(ceil(mp_min(view->web->pace, most_pace(view)) * span), 1);
}

static void measure_strains(const mp_view *view) {
  EACH_STIFF (view, bond) {
    bond->strain = 0;
    if (bond->rod && view->web->exact) continue;
    bond->strain = mp_length(mp_across(view, bond).location) - bond->length - bond->excess;
    if (bond->slack) bond->strain = mp_max(bond->strain, 0);
  }
}

// Passes make a bond yield like a spring of about mass / substep², in series with its own.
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

bool mp_advance(const mp_view *view, double span) {
  return mp_integrate(view, span, count_substeps(view, span));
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
      mp_max(8 * FINE_WORK / bond_count(view), FEWEST_SUBSTEPS) / view->world->contacts.whole_dt;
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
  if (!web->exact) {
    mp_mend_by_passes(view, shrinking * shrinking);
    EACH_KNOT (view, i) view->knots[i].start = view->states[i];
  }
  if (!mp_advance(view, span)) return INFINITY;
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
  if (view->world->contacts.dt < SHORTEST_PART) {
    web->exact = false;
    EACH_KNOT (view, i) view->knots[i].planned = view->knots[i].start;
    return;
  }
  bool hopeful = web->narrow && !web->patience;
  web->patience -= web->patience > 0;
  if (!hopeful || !plan_exactly(view)) {
    if (hopeful) web->patience = PATIENCE;
    plan_by_passes(view);
  }
  EACH_KNOT (view, i) view->knots[i].planned = view->states[i];
}
