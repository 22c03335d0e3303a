// Deals a web's bonds into groups that share no knot, so that a kernel can take each at once.
#include "parts.h"

#include <string.h>

// A knot with more bonds than there are colours leaves the rest to a group each.
enum { COLOURS = 64, LONER = COLOURS - 1 };

static void colour(uint64_t *used, mp_bond *bonds, uint32_t count, uint32_t sizes[COLOURS]) {
  for (mp_bond *bond = bonds; bond < bonds + count; bond++) {
    bond->lane = __builtin_ctzll(~(used[bond->a] | used[bond->b]));
    sizes[bond->lane] += bond->lane == LONER ? MP_GROUP : 1;
    if (bond->lane == LONER) continue;
    used[bond->a] |= (uint64_t)1 << bond->lane;
    used[bond->b] |= (uint64_t)1 << bond->lane;
  }
}

static bool deal(mp_world *world, const mp_web *web, mp_bond *bonds, uint32_t count,
                 uint32_t *group_count) {
  mp_links *links = &world->links;
  uint32_t lanes[COLOURS] = {0}, first = links->groups.count;
  colour(memset(links->scratch.items, 0, web->knot_count * sizeof(uint64_t)), bonds, count, lanes);
  *group_count = 0;
  for (int i = 0; i < COLOURS; i++) {
    uint32_t size = lanes[i];
    lanes[i] = *group_count * MP_GROUP;
    *group_count += (size + MP_GROUP - 1) / MP_GROUP;
  }
  if (!mp_array_resize(world, links->groups, first + *group_count)) return false;
  mp_tug_group idle = {0};
  for (int lane = 0; lane < MP_GROUP; lane++) idle.a[lane] = idle.b[lane] = web->knot_count;
  for (uint32_t i = first; i < links->groups.count; i++) links->groups.items[i] = idle;
  for (mp_bond *bond = bonds; bond < bonds + count; bond++) {
    uint32_t shade = bond->lane;
    bond->lane = lanes[shade];
    lanes[shade] += shade == LONER ? MP_GROUP : 1;
    mp_tug_group *group = &links->groups.items[first + bond->lane / MP_GROUP];
    group->a[bond->lane % MP_GROUP] = bond->a, group->b[bond->lane % MP_GROUP] = bond->b;
  }
  return true;
}

bool mp_group_bonds(mp_world *world, mp_web *web) {
  mp_bond *bonds = world->links.bonds.items + web->first_bond;
  web->first_group = world->links.groups.count;
  return deal(world, web, bonds, web->soft_count, &web->soft_groups) &&
         deal(world, web, bonds + web->soft_count, web->stiff_count, &web->stiff_groups);
}

void mp_tune(const mp_view *view, const mp_bond *bond, mp_tuning tuning) {
  mp_tug_group *group =
      (bond->stiff ? view->stiff_groups : view->soft_groups) + bond->lane / MP_GROUP;
  uint32_t lane = bond->lane % MP_GROUP;
  group->inverse_mass_a[lane] = view->knots[bond->a].inverse_mass;
  group->inverse_mass_b[lane] = view->knots[bond->b].inverse_mass;
  group->length[lane] = tuning.length;
  group->gain[lane] = tuning.gain, group->rate_gain[lane] = tuning.rate_gain;
  group->least[lane] = bond->slack ? 0 : -INFINITY;
  group->leak[lane] = tuning.leak, group->total[lane] = 0;
}

void mp_tug_stiff(const mp_view *view, mp_tug job) {
  job.seen = job.moved = (mp_quad *)view->states;
  view->world->kernels->tug(&job, view->stiff_groups, view->web->stiff_groups);
}

void mp_tug_soft(const mp_view *view, const mp_state *seen, double weight) {
  if (!view->web->soft_groups) return;
  view->world->kernels->tug(&(mp_tug){(const mp_quad *)seen, (mp_quad *)view->states, 0, weight},
                            view->soft_groups, view->web->soft_groups);
}

double mp_total_impulse(const mp_view *view, const mp_bond *bond) {
  return view->stiff_groups[bond->lane / MP_GROUP].total[bond->lane % MP_GROUP];
}
