// Impacts on a web. Its stiff bonds pass an impulse on at once, so the body that is struck answers
// with more than its own mass.
//
// A small web that nothing else disturbs is tracked from its first impact on: it is taken to each
// impact's moment, and on from there, so that it keeps its energy. Any other web is mended after
// the part, which loses a little.
#include "parts.h"

enum { MOST_STRIKES = 64, MOST_TRACKED_KNOTS = 64 };

#define LEAST_FREEDOM 1e-6 // with less, a body is as good as fixed, and no impulse would move it

// Which way an impact's impulse acts on a body: -1, 1, or 0 if it is neither of the two.
static int sign_for(const uint32_t rows[2], uint32_t row) {
  return (row == rows[1]) - (row == rows[0]);
}

bool mp_is_undisturbed(const mp_view *view) {
  EACH_KNOT (view, i) {
    const mp_knot *knot = &view->knots[i];
    if (knot->anchored) continue;
    if (!vector_is_zero(knot->borne) || !mp_is_in_flight(view->world, knot->row)) return false;
  }
  return true;
}

static bool track(const mp_view *view, double now) {
  mp_web *web = view->web;
  if (web->knot_count > MOST_TRACKED_KNOTS || !mp_is_undisturbed(view)) return false;
  if (web->strikes == 1) {
    EACH_KNOT (view, i) view->states[i] = view->knots[i].start;
    web->time = 0;
  } else if (!web->tracked) {
    return false;
  }
  bool later = now - web->time > 1e-9 * view->world->contacts.dt;
  if (later && !mp_advance(view, now - web->time)) return false;
  if (later) web->time = now;
  EACH_KNOT (view, i) {
    if (!view->knots[i].anchored)
      mp_set_true_velocity(view->world, view->knots[i].row, view->states[i].velocity, now);
  }
  return true;
}

static void follow_paths(const mp_view *view, double now) {
  EACH_KNOT (view, i) {
    const mp_knot *knot = &view->knots[i];
    view->states[i] = knot->anchored
                          ? (mp_state){mp_along(knot->start.location, knot->start.velocity, now),
                                       knot->start.velocity}
                          : (mp_state){mp_path_location(view->world, knot->row, now),
                                       mp_true_velocity(view->world, knot->row, now)};
  }
}

// Leaves in the states what an impulse of 1 would add to the velocities. The velocities themselves
// wait among the guesses.
static bool respond(const mp_view *view, const uint32_t rows[2], mp_vector normal) {
  EACH_KNOT (view, i) {
    const mp_knot *knot = &view->knots[i];
    int sign = knot->anchored ? 0 : sign_for(rows, knot->row);
    view->guesses[i].velocity = view->states[i].velocity;
    view->states[i].velocity = mp_times(normal, sign * knot->inverse_mass);
  }
  mp_sight(view);
  EACH_STIFF (view, bond) {
    bond->aim = mp_rod_rate(bond);
    // A string's path is not quite at its length, but the plan knows whether it is taut.
    if (bond->slack && !view->web->tracked && bond->distance > 0.999 * bond->length) bond->aim = 0;
    mp_give_to_speed(view, bond);
  }
  return mp_tighten(view, 0);
}

// Lists how a web answers an impulse of 1, or returns false if it answers as free bodies do.
static bool list_response(const mp_view *view, const uint32_t rows[2], mp_vector normal, double now,
                          double *doubt) {
  mp_web *web = view->web;
  bool exact = ++web->strikes <= MOST_STRIKES && web->exact;
  web->tracked = exact && track(view, now);
  if (!exact || !web->stiff_count) return false;
  if (!web->tracked) follow_paths(view, now);
  bool solved = respond(view, rows, normal);
  mp_links *links = &view->world->links;
  EACH_KNOT (view, i) {
    if (solved && !view->knots[i].anchored)
      links->relays.items[links->relays.count++] =
          (mp_relay){view->knots[i].row, view->states[i].velocity};
    view->states[i].velocity = view->guesses[i].velocity;
  }
  EACH_STIFF (view, bond) {
    if (solved) *doubt += bond->impulse * mp_dot(bond->direction, mp_across(view, bond).velocity);
  }
  return solved;
}

// Returns the doubt: see mp_bracing.
static double list_responses(mp_world *world, const uint32_t rows[2], mp_vector normal,
                             double now) {
  mp_links *links = &world->links;
  const mp_knot *last = NULL;
  bool listed = false;
  double doubt = 0;
  for (int side = 0; side < 2; side++) {
    if (rows[side] == MP_NO_ROW) continue;
    const mp_knot *knot = mp_knot_of(world, rows[side]);
    if (!knot) {
      listed = false;
    } else if (!last || last->web != knot->web) {
      mp_view view = mp_view_of(world, knot->web);
      listed = list_response(&view, rows, normal, now, &doubt);
    }
    last = knot;
    if (listed) continue;
    double share = sign_for(rows, rows[side]) / world->bodies.mass[rows[side]];
    links->relays.items[links->relays.count++] = (mp_relay){rows[side], mp_times(normal, share)};
  }
  return doubt;
}

mp_bracing mp_brace(mp_world *world, const uint32_t rows[2], mp_vector normal, double now) {
  mp_links *links = &world->links;
  links->relays.count = 0;
  double doubt = list_responses(world, rows, normal, now);
  mp_relay *relays = links->relays.items, *end = relays + links->relays.count;
  mp_vector parting = {0, 0};
  double free = 0;
  for (const mp_relay *relay = relays; relay < end; relay++) {
    int sign = sign_for(rows, relay->row);
    parting = mp_along(parting, relay->share, sign);
    if (sign) free += 1 / world->bodies.mass[relay->row];
  }
  double freedom = mp_dot(parting, normal);
  links->relays.count = 0;
  if (!(freedom > LEAST_FREEDOM * free)) return (mp_bracing){1};
  for (const mp_relay *relay = relays; relay < end; relay++) {
    int sign = sign_for(rows, relay->row);
    mp_vector share = mp_along(mp_times(relay->share, 1 / freedom), normal,
                               -sign / world->bodies.mass[relay->row] / free);
    if (mp_squared(share) > 1e-28) relays[links->relays.count++] = (mp_relay){relay->row, share};
  }
  return (mp_bracing){free / freedom, fabs(doubt), -mp_cross(normal, parting) / freedom};
}

void mp_note_strike(mp_world *world, uint32_t row, double now, bool driven) {
  const mp_knot *knot = mp_knot_of(world, row);
  if (!knot) return;
  mp_view view = mp_view_of(world, knot->web);
  view.web->driven |= driven;
  if (!view.web->tracked) return;
  EACH_KNOT (&view, i) {
    if (!view.knots[i].anchored)
      view.states[i].velocity = mp_true_velocity(world, view.knots[i].row, now);
  }
}
