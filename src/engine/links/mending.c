// A plan leaves a web's bonds as they should be. Contacts, zones and scenes then move its bodies
// as if they were free, and stiff bonds would turn that stretch into energy from nowhere. So these
// functions move the bodies as the bonds would have: a rod yields nothing, and a spring as much as
// it would in the time.
#include "parts.h"

enum { MOST_APPROACHES = 24, FULL_PASSES = 16, MOST_WEAKER_PASSES = 128, PASS_WORK = 2048 };

#define UNSEEN 1e-3 // of a bond's length: an excess that is not worth mending by passes

// The impulse with which a spring answers, on average over a span, a unit of speed.
static double hardness(const mp_bond *bond, double span, bool damped) {
  return (bond->stiffness * span / 4 + (damped ? bond->damping / 2 : 0)) * span;
}

void mp_give_to_speed(const mp_view *view, mp_bond *bond) {
  bond->give = 1 / hardness(bond, view->world->contacts.whole_dt, true);
}

// A strong damper leaves the stretch to creep away, which the plan sees to.
static void aim_at_last_length(const mp_view *view, mp_bond *bond, double sag) {
  double dt = view->world->contacts.whole_dt;
  bond->aim = bond->length + bond->source->strain - bond->source->sag * (1 - sag);
  // Easing has no limit to its force, and would wind a spring up without end.
  bool rigid = bond->rod || view->web->pried;
  bond->give = rigid ? 0 : mp_min(1 / hardness(bond, dt, false), 0x1p900);
  if (bond->damping == 0) return;
  double creeping = bond->damping / (bond->stiffness * dt);
  bond->aim = bond->distance + (bond->aim - bond->distance) / (1 + creeping * creeping);
}

// While places are mended, the velocities wait among the guesses, and the states hold moves.
static void begin_moves(const mp_view *view) {
  EACH_KNOT (view, i) {
    view->guesses[i].velocity = view->states[i].velocity;
    view->states[i].velocity = MP_ORIGIN;
  }
}

static void end_moves(const mp_view *view) {
  EACH_KNOT (view, i) {
    view->states[i] = (mp_state){mp_plus(view->states[i].location, view->states[i].velocity),
                                 view->guesses[i].velocity};
  }
}

// A rod that is reeled in a little keeps its ends' angular momentum.
static void keep_turning(const mp_view *view, const mp_bond *bond) {
  if (!(fabs(bond->impulse) * mp_inverse_masses(view, bond) < 0.1 * bond->distance)) return;
  mp_vector *a = &view->guesses[bond->a].velocity, *b = &view->guesses[bond->b].velocity;
  double turning = mp_cross(bond->direction, mp_minus(*b, *a)) / bond->aim;
  mp_vector change = mp_times(mp_perpendicular(bond->direction), turning * bond->impulse);
  *a = mp_along(*a, change, -view->knots[bond->a].inverse_mass);
  *b = mp_along(*b, change, view->knots[bond->b].inverse_mass);
}

// Newton's method: each move is the least that would do if the bonds kept their directions.
static bool approach(const mp_view *view, bool reeling) {
  begin_moves(view);
  EACH_STIFF (view, bond) {
    bond->wanted = bond->aim;
    bond->aim -= bond->distance;
  }
  bool solved = mp_tighten(view, 0);
  EACH_STIFF (view, bond) {
    bond->aim = bond->wanted + bond->give * bond->impulse;
    if (reeling && bond->rod && bond->aim > 0) keep_turning(view, bond);
  }
  end_moves(view);
  mp_sight(view);
  return solved;
}

static bool is_in_place(const mp_view *view) {
  EACH_STIFF (view, bond) {
    mp_vector place = view->states[bond->a].location;
    double miss = bond->slack ? bond->distance - bond->aim : fabs(bond->distance - bond->aim);
    if (!(miss <= 1e-10 * (bond->aim + 0.01 * mp_rough_length(place)))) return false;
  }
  return true;
}

bool mp_mend_exactly(const mp_view *view) {
  if (!view->web->stiff_count) return true;
  mp_sight(view);
  EACH_STIFF (view, bond) {
    aim_at_last_length(view, bond, 0);
    bond->excess = 0;
  }
  for (int round = 0; !is_in_place(view); round++) {
    if (round == MOST_APPROACHES || !approach(view, round == 0 && view->web->reeled)) return false;
  }
  EACH_STIFF (view, bond) {
    mp_state planned = mp_apart(&view->knots[bond->a].planned, &view->knots[bond->b].planned);
    double distance = mp_length(planned.location);
    bond->aim = mp_rod_rate(bond);
    if (!bond->rod && distance > 0)
      bond->aim = mp_dot(planned.location, planned.velocity) / distance;
    mp_give_to_speed(view, bond);
  }
  return mp_tighten(view, 0);
}

static bool note_excess(const mp_view *view, bool after_passes) {
  bool seen = false;
  EACH_STIFF (view, bond) {
    bond->excess = bond->distance - bond->aim;
    if (after_passes) bond->excess -= bond->give * mp_total_impulse(view, bond);
    if (bond->slack) bond->excess = mp_max(bond->excess, 0);
    seen |= fabs(bond->excess) > UNSEEN * bond->length;
  }
  return seen;
}

static void measure_distances(const mp_view *view) {
  EACH_STIFF (view, bond) bond->distance = mp_length(mp_across(view, bond).location);
}

// What the passes do not take out counts as part of the bond's length for now, so it pulls nothing.
// The next plan's own passes mend the velocities.
void mp_mend_by_passes(const mp_view *view, double sag) {
  measure_distances(view);
  EACH_STIFF (view, bond) aim_at_last_length(view, bond, sag);
  if (!note_excess(view, false)) return;
  EACH_STIFF (view, bond) {
    double mass = 1 / (mp_inverse_masses(view, bond) + bond->give);
    mp_tune(view, bond, (mp_tuning){bond->aim, mass, .leak = mass * bond->give});
  }
  begin_moves(view);
  for (int pass = 0; pass < FULL_PASSES; pass++)
    mp_tug_stiff(view, (mp_tug){.ahead = 1, .weight = 1, .leaks = true});
  // Ever weaker passes share out what cannot be met, which would otherwise fall on the first bonds.
  int weaker = (int)mp_min((double)PASS_WORK / view->web->stiff_count, MOST_WEAKER_PASSES);
  for (int pass = 0; pass < weaker; pass++)
    mp_tug_stiff(view, (mp_tug){.ahead = 1, .weight = 2. / (pass + 3), .leaks = true});
  end_moves(view);
  measure_distances(view);
  note_excess(view, true);
}

// Soft springs pass on a little of each body's straying from the plan, in place and in speed.
void mp_soften(const mp_view *view) {
  if (!view->web->soft_count) return;
  EACH_SOFT (view, bond) {
    double give = 1 / hardness(bond, view->world->contacts.dt, true);
    mp_tune(view, bond, (mp_tuning){.rate_gain = 1 / (mp_inverse_masses(view, bond) + give)});
  }
  EACH_KNOT (view, i) {
    view->guesses[i] = mp_apart(&view->knots[i].planned, &view->states[i]);
    view->states[i].velocity = view->guesses[i].location;
  }
  mp_tug_soft(view, view->states, 1);
  EACH_KNOT (view, i) {
    mp_vector location = mp_plus(view->knots[i].planned.location, view->states[i].velocity);
    view->states[i] = (mp_state){location, view->guesses[i].velocity};
  }
  mp_tug_soft(view, view->states, 1);
  EACH_KNOT (view, i)
    view->states[i].velocity = mp_plus(view->states[i].velocity, view->knots[i].planned.velocity);
}
