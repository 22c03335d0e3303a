// Links and contacts take turns, and each answers what the other did a moment ago. Where light
// bodies are pressed hard, that lag would feed energy into a web. So a web may gain no more than
// the work that contacts and zones did on its bodies' parabolas, and the rest is taken from its
// motion.
#include "parts.h"

enum { STEPS_OF_CREDIT = 32 };

static double half_change(mp_vector from, mp_vector to) {
  return mp_dot(mp_minus(to, from), mp_plus(to, from)) / 2;
}

// These three are for each unit of a knot's mass.
static double work_on(const mp_knot *knot) {
  return half_change(knot->start.velocity, knot->carried.velocity) -
         mp_dot(knot->path, mp_minus(knot->carried.location, knot->start.location));
}

static double spin_spent(const mp_bodies *bodies, const mp_knot *knot) {
  double before = knot->start_spin * bodies->radius[knot->row],
         after = bodies->spin[knot->row] * bodies->radius[knot->row];
  return (before - after) * (before + after) / 4;
}

// A web that is yet to be mended still has its bonds' pull to work against.
static double energy_gain(const mp_view *view, uint32_t index) {
  const mp_knot *knot = &view->knots[index];
  mp_vector pull =
      view->web->exact ? mp_minus(view->drives[index].acceleration, knot->borne) : knot->path;
  return half_change(knot->planned.velocity, view->states[index].velocity) -
         mp_dot(pull, mp_minus(view->states[index].location, knot->planned.location)) +
         mp_dot(knot->borne, mp_minus(knot->planned.location, knot->start.location));
}

static double elastic_gain(const mp_view *view) {
  double sum = 0;
  EACH_SOFT (view, bond) {
    mp_vector way =
        mp_minus(view->knots[bond->b].planned.location, view->knots[bond->a].planned.location);
    double planned = mp_length(way) - bond->length;
    double stretch = mp_length(mp_across(view, bond).location) - bond->length;
    sum += bond->stiffness * (stretch - planned) * (stretch + planned) / 2;
  }
  return sum;
}

static bool can_be_driven(const mp_view *view) {
  EACH_KNOT (view, i) {
    if (!view->knots[i].anchored && mp_can_be_driven(view->world, view->knots[i].row)) return true;
  }
  return false;
}

// The web's gain is held against two accounts: the work done on it, and what could supply that,
// which is only its bodies' spin unless something outside drives it. Both run on, fading, since a
// gain often only makes up for the loss of a moment ago.
static double unearned(const mp_view *view) {
  double gain = view->web->exact ? elastic_gain(view) : 0, work = 0, spent = 0;
  EACH_KNOT (view, i) {
    if (view->knots[i].anchored) continue;
    gain += energy_gain(view, i) / view->knots[i].inverse_mass;
    work += work_on(&view->knots[i]) / view->knots[i].inverse_mass;
    spent += spin_spent(&view->world->bodies, &view->knots[i]) / view->knots[i].inverse_mass;
  }
  mp_web *web = view->web;
  double kept = 1 - view->world->contacts.dt / view->world->contacts.whole_dt / STEPS_OF_CREDIT;
  web->beyond_work = web->beyond_work * kept + gain - work;
  web->beyond_supply = web->beyond_supply * kept + gain - (web->driven ? work : spent);
  double excess = mp_max(mp_max(web->beyond_work, web->beyond_supply), 0);
  web->beyond_work -= excess, web->beyond_supply -= excess;
  if (!isfinite(web->beyond_work + web->beyond_supply)) web->beyond_work = web->beyond_supply = 0;
  return excess;
}

static bool is_supported(const mp_view *view) {
  EACH_KNOT (view, i) {
    if (!vector_is_zero(view->knots[i].borne)) return true;
  }
  return false;
}

// The velocity of the web's anchors, or else of its centre of mass. False if the anchors differ.
static bool find_frame(const mp_view *view, mp_vector *frame) {
  mp_vector momentum = {0, 0};
  double mass = 0;
  bool anchored = false;
  EACH_KNOT (view, i) {
    mp_vector velocity = view->states[i].velocity;
    if (!view->knots[i].anchored) {
      mass += 1 / view->knots[i].inverse_mass;
      momentum = mp_along(momentum, velocity, 1 / view->knots[i].inverse_mass);
      continue;
    }
    if (anchored && !mp_same(*frame, velocity)) return false;
    anchored = true, *frame = velocity;
  }
  if (anchored) return true;
  // Mending by passes lifts a web that lies on something, and it would sink again for ever.
  bool grounded = !view->web->exact && !view->web->driven && is_supported(view);
  *frame = mp_times(momentum, grounded ? 0 : 1 / mass);
  return true;
}

void mp_balance(const mp_view *view) {
  view->web->driven |= can_be_driven(view);
  double excess = unearned(view), energy = 0;
  mp_vector frame = {0, 0};
  if (!(excess > 0) || !find_frame(view, &frame)) return;
  EACH_KNOT (view, i) {
    mp_vector own = mp_minus(view->states[i].velocity, frame);
    if (!view->knots[i].anchored) energy += mp_squared(own) / 2 / view->knots[i].inverse_mass;
  }
  double share = excess < energy ? sqrt(1 - excess / energy) : 0;
  EACH_KNOT (view, i) {
    view->states[i].velocity = mp_along(frame, mp_minus(view->states[i].velocity, frame), share);
  }
}
