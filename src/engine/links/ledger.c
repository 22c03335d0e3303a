// Links and contacts take turns, and each answers what the other did a moment ago. Where light
// bodies are pressed hard, that lag would feed energy into a web. So a web may gain no more than
// the work that contacts and zones did on its bodies' parabolas, and the rest is taken from its
// motion.
#include "parts.h"

static double half_change(mp_vector from, mp_vector to) {
  return mp_dot(mp_minus(to, from), mp_plus(to, from)) / 2;
}

// For each unit of a knot's mass.
static double unearned_by(const mp_view *view, uint32_t index) {
  const mp_knot *knot = &view->knots[index];
  mp_state carried = knot->carried, end = view->states[index];
  mp_vector pull = view->drives[index].acceleration, borne = knot->borne;
  double gain = half_change(knot->planned.velocity, end.velocity) -
                mp_dot(mp_minus(pull, borne), mp_minus(end.location, knot->planned.location)) +
                mp_dot(borne, mp_minus(knot->planned.location, knot->start.location));
  double work = half_change(knot->start.velocity, carried.velocity) -
                mp_dot(knot->path, mp_minus(carried.location, knot->start.location));
  return gain - work;
}

static double unearned(const mp_view *view) {
  double sum = 0;
  EACH_KNOT (view, i) {
    if (!view->knots[i].anchored) sum += unearned_by(view, i) / view->knots[i].inverse_mass;
  }
  EACH_SOFT (view, bond) {
    mp_vector way =
        mp_minus(view->knots[bond->b].planned.location, view->knots[bond->a].planned.location);
    double planned = mp_length(way) - bond->length;
    double stretch = mp_length(mp_across(view, bond).location) - bond->length;
    sum += bond->stiffness * (stretch - planned) * (stretch + planned) / 2;
  }
  return sum;
}

// The velocity of the web's anchors, or else of its centre of mass. False if the anchors differ.
static bool find_frame(const mp_view *view, mp_vector *frame) {
  const mp_vector *anchor = NULL;
  mp_vector momentum = {0, 0};
  double mass = 0;
  EACH_KNOT (view, i) {
    const mp_vector *velocity = &view->states[i].velocity;
    if (!view->knots[i].anchored) {
      mass += 1 / view->knots[i].inverse_mass;
      momentum = mp_along(momentum, *velocity, 1 / view->knots[i].inverse_mass);
      continue;
    }
    if (anchor && (anchor->x != velocity->x || anchor->y != velocity->y)) return false;
    anchor = velocity;
  }
  *frame = anchor ? *anchor : mp_times(momentum, 1 / mass);
  return true;
}

void mp_balance(const mp_view *view) {
  double excess = unearned(view), energy = 0;
  mp_vector frame;
  if (!(excess > 0) || !find_frame(view, &frame)) return;
  EACH_KNOT (view, i) {
    mp_vector own = mp_minus(view->states[i].velocity, frame);
    if (!view->knots[i].anchored) energy += mp_dot(own, own) / 2 / view->knots[i].inverse_mass;
  }
  double share = excess < energy ? sqrt(1 - excess / energy) : 0;
  EACH_KNOT (view, i) {
    view->states[i].velocity = mp_along(frame, mp_minus(view->states[i].velocity, frame), share);
  }
}
