// Where a web is after a part of a step: its plan, and the links' answer to whatever the contacts
// and zones did besides.
#include "parts.h"

// Of two measures, the lesser if they agree, so that a single jolt is not expected again.
static mp_vector steady_part(mp_vector one, mp_vector other) {
  if (!(mp_dot(one, other) > 0)) return MP_ORIGIN;
  return mp_squared(one) < mp_squared(other) ? one : other;
}

// The contacts changed the velocity on the parabola. Where the web vibrates too fast for that to be
// near the true one, the same change could add energy, so it is cut to do no more work than it did.
static mp_vector honest_gain(mp_vector gain, mp_vector expected, mp_vector planned) {
  mp_vector error = mp_minus(planned, expected);
  double size = mp_squared(gain), along = mp_dot(gain, planned);
  if (!(mp_squared(error) > 1e-3 * (mp_squared(planned) + size)) || size == 0) return gain;
  double work = mp_max(2 * mp_dot(gain, expected) + size, 0);
  return mp_times(gain, mp_min((sqrt(along * along + size * work) - along) / size, 1));
}

// What the contacts and zones added to a knot's velocity, beyond what was expected of them.
static mp_vector gain_of(const mp_view *view, const mp_knot *knot) {
  mp_vector expected =
      mp_along(knot->start.velocity, mp_plus(knot->path, knot->borne), view->world->contacts.dt);
  return mp_minus(knot->carried.velocity, expected);
}

// Sets a knot's state to where the contacts left it, and says whether that is off the plan.
static bool observe(const mp_view *view, mp_knot *knot, mp_state *state) {
  const mp_world *world = view->world;
  mp_vector stray = mp_offset(world, knot->planned.location, mp_location(world, knot->row));
  knot->carried = (mp_state){mp_plus(knot->planned.location, stray), mp_velocity(world, knot->row)};
  mp_vector gain = gain_of(view, knot), planned = knot->planned.velocity;
  gain = honest_gain(gain, mp_minus(knot->carried.velocity, gain), planned);
  *state = (mp_state){knot->carried.location, mp_plus(planned, gain)};
  double speed = mp_rough_length(knot->carried.velocity) + mp_rough_length(knot->start.velocity);
  double size = mp_rough_length(state->location) + speed * world->contacts.dt;
  return mp_rough_length(gain) > 1e-14 * speed || mp_rough_length(stray) > 1e-14 * size;
}

static void learn_load(const mp_view *view, mp_knot *knot) {
  mp_vector measured = mp_along(knot->borne, gain_of(view, knot), 1 / view->world->contacts.dt);
  if (mp_is_in_flight(view->world, knot->row) || !vector_is_finite(measured)) measured = MP_ORIGIN;
  knot->borne = steady_part(measured, knot->measured), knot->measured = measured;
}

static bool finish_tracking(const mp_view *view) {
  double left = view->world->contacts.dt - view->web->time;
  if (!view->web->tracked || !mp_is_undisturbed(view)) return false;
  if (left > 1e-9 * view->world->contacts.dt && !mp_advance(view, left)) return false;
  mp_note_strains(view);
  EACH_KNOT (view, i) view->knots[i].planned = view->states[i];
  return true;
}

// If no exact solution is near, the next plan mends the web by passes.
static void answer(const mp_view *view) {
  mp_soften(view);
  if (view->web->exact) {
    EACH_KNOT (view, i) view->knots[i].trial = view->states[i];
    if (!mp_mend_exactly(view))
      EACH_KNOT (view, i) view->states[i] = view->knots[i].trial;
  }
  mp_balance(view);
}

static bool is_pried(const mp_view *view) {
  EACH_KNOT (view, i) {
    if (!view->knots[i].anchored && mp_is_eased(view->world, view->knots[i].row)) return true;
  }
  return false;
}

static void catch_up(const mp_view *view) {
  bool strayed = false;
  view->web->pried = is_pried(view);
  EACH_KNOT (view, i) {
    view->states[i] = view->knots[i].planned;
    if (!view->knots[i].anchored) strayed |= observe(view, &view->knots[i], &view->states[i]);
  }
  if (strayed) answer(view);
  EACH_KNOT (view, i) {
    if (!view->knots[i].anchored) learn_load(view, &view->knots[i]);
  }
}

void mp_land(const mp_view *view) {
  if (!finish_tracking(view)) catch_up(view);
}
