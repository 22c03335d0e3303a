// Solves all the stiff bonds of a narrow web together, to rounding. The matrix says how an impulse
// along one bond changes the rate of another. Only a band of it is filled, and that is factored as
// L D Lᵀ. A string drops out of it while it would have to push.
#include "parts.h"

enum { MOST_ROUNDS = 48 };

#define REDUNDANT 1e-11 // a pivot this much smaller than its diagonal: other bonds say the same
#define CLOSE_ENOUGH 1e-12

void mp_sight(const mp_view *view) {
  EACH_STIFF (view, bond) {
    mp_vector way = mp_across(view, bond).location;
    bond->distance = mp_length(way);
    bond->direction = mp_times(way, bond->distance > 0x1p-1000 ? 1 / bond->distance : 0);
    // A rod must part its ends some way.
    if (bond->distance == 0 && bond->rod) bond->direction = (mp_vector){1, 0};
  }
}

static double coupling(const mp_view *view, const mp_bond *one, const mp_bond *other) {
  int at_a = (one->a == other->a) - (one->a == other->b),
      at_b = (one->b == other->b) - (one->b == other->a);
  return (at_a * view->knots[one->a].inverse_mass + at_b * view->knots[one->b].inverse_mass) *
         mp_dot(one->direction, other->direction);
}

static double *entry(const mp_view *view, const mp_bond *bond, uint32_t column) {
  return &view->world->links.matrix.items[bond->offset + column - bond->first];
}

static void factor(const mp_view *view) {
  mp_bond *bonds = view->stiff;
  for (uint32_t i = 0; i < view->web->stiff_count; i++) {
    mp_bond *bond = &bonds[i];
    for (uint32_t j = bond->first; j < i; j++) {
      double sum = coupling(view, bond, &bonds[j]);
      for (uint32_t k = bond->first > bonds[j].first ? bond->first : bonds[j].first; k < j; k++)
        sum -= *entry(view, bond, k) * *entry(view, &bonds[j], k);
      *entry(view, bond, j) = sum;
    }
    double diagonal = mp_inverse_masses(view, bond) + bond->give, pivot = diagonal;
    for (uint32_t j = bond->first; j < i; j++) {
      double *value = entry(view, bond, j), scaled = *value * bonds[j].inverse_pivot;
      pivot -= scaled * *value;
      *value = scaled;
    }
    bond->inverse_pivot = bond->taut && pivot > REDUNDANT * diagonal ? 1 / pivot : 0;
  }
}

static void pull(const mp_view *view, mp_bond *bond, double impulse) {
  mp_vector *a = &view->states[bond->a].velocity, *b = &view->states[bond->b].velocity;
  *a = mp_along(*a, bond->direction, impulse * view->knots[bond->a].inverse_mass);
  *b = mp_along(*b, bond->direction, -impulse * view->knots[bond->b].inverse_mass);
  bond->impulse += impulse;
}

// Turns the misses into impulses, and applies those.
static void solve(const mp_view *view) {
  mp_bond *bonds = view->stiff;
  uint32_t count = view->web->stiff_count;
  for (uint32_t i = 0; i < count; i++) {
    double sum = bonds[i].taut ? bonds[i].miss : 0;
    for (uint32_t j = bonds[i].first; j < i; j++) sum -= *entry(view, &bonds[i], j) * bonds[j].miss;
    bonds[i].miss = sum;
  }
  EACH_STIFF (view, bond) bond->miss *= bond->inverse_pivot;
  for (uint32_t i = count; i--;) {
    for (uint32_t j = bonds[i].first; j < i; j++)
      bonds[j].miss -= *entry(view, &bonds[i], j) * bonds[i].miss;
    pull(view, &bonds[i], bonds[i].miss);
  }
}

// Sets each bond's miss, as a speed, and returns the worst of a taut one.
static double measure(const mp_view *view, double ahead) {
  double worst = 0, rate = ahead > 0 ? 1 / ahead : 0;
  EACH_STIFF (view, bond) {
    mp_state apart = mp_across(view, bond);
    double miss =
        ahead > 0 ? (mp_length(mp_along(apart.location, apart.velocity, ahead)) - bond->aim) * rate
                  : mp_dot(apart.velocity, bond->direction) - bond->aim;
    bond->miss = miss - bond->give * bond->impulse;
    if (bond->taut) worst = mp_max(worst, fabs(bond->miss));
  }
  return worst;
}

// The miss that rounding may leave.
static double tolerance(const mp_view *view, double ahead) {
  double speed = 0, size = 0;
  EACH_STIFF (view, bond) {
    const mp_state *a = &view->states[bond->a], *b = &view->states[bond->b];
    speed = mp_max(speed, mp_rough_length(a->velocity) + fabs(b->velocity.x) + fabs(b->velocity.y));
    size = mp_max(size, bond->distance + 0.01 * mp_rough_length(a->location));
  }
  return CLOSE_ENOUGH * (speed + (ahead > 0 ? size / ahead : 0));
}

// Lets go of strings that push and takes up those that are overrun, and says whether there were
// any.
static bool sort_strings(const mp_view *view, double close) {
  bool changed = false;
  EACH_STIFF (view, bond) {
    if (!bond->slack) continue;
    if (bond->taut ? bond->impulse * mp_inverse_masses(view, bond) >= -close : bond->miss <= close)
      continue;
    pull(view, bond, -bond->impulse);
    bond->taut = !bond->taut;
    changed = true;
  }
  return changed;
}

bool mp_tighten(const mp_view *view, double ahead) {
  EACH_STIFF (view, bond) {
    bond->impulse = 0;
    bond->taut =
        !bond->slack || (ahead > 0 ? mp_is_stretched_out(bond, bond->aim) : bond->aim < INFINITY);
  }
  double close = tolerance(view, ahead), last = INFINITY;
  bool factored = false;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    double worst = measure(view, ahead);
    if (sort_strings(view, close)) {
      worst = measure(view, ahead), last = INFINITY;
      factored = false;
    } else if (worst <= close || (factored && ahead == 0)) {
      return true;
    }
    if (!(worst < 0.9 * last)) return false;
    last = worst;
    if (!factored) factor(view);
    factored = true;
    solve(view);
  }
  return false;
}
