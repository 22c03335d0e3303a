// Sorts the linked bodies into webs. Pivots and fixed bodies pass nothing on, so they join no two
// webs: each link that ends on one gets a knot of its own there.
#include "parts.h"

#include <string.h>

enum { WORK_A_ROW = 256, WORK_A_WEB = 1 << 17 }; // of factoring, beyond which a web is not narrow

static bool is_anchor(const mp_world *world, uint32_t row) {
  return row == MP_NO_ROW || world->tables[MP_BODY].flags[row] & MP_FLAG_FIXED;
}

// A body's entry in the column may be left over from any earlier layout.
static bool is_knot_of(const mp_knot *knots, uint32_t count, uint32_t index, mp_id body) {
  return index < count && knots[index].end.body == body && !knots[index].anchored;
}

// Returns the knot's number in the last web. There is room for it.
static uint32_t knot_for(mp_world *world, mp_end end) {
  mp_links *links = &world->links;
  const mp_web *web = &links->webs.items[links->webs.count - 1];
  uint32_t row = mp_body_row(world, end.body);
  mp_knot knot = {.anchored = is_anchor(world, row)};
  if (!knot.anchored) {
    uint32_t *index = &world->bodies.knot[row];
    if (is_knot_of(links->knots.items, links->knots.count, *index, end.body))
      return *index - web->first_knot;
    if (is_knot_of(links->former_knots.items, links->former_knots.count, *index, end.body))
      knot = links->former_knots.items[*index];
    *index = links->knots.count;
  }
  knot.end = end, knot.row = row, knot.web = links->webs.count - 1, knot.degree = 0;
  links->knots.items[links->knots.count] = knot;
  return links->knots.count++ - web->first_knot;
}

// A breadth-first walk, so that bonds which share a knot come close together.
static void walk(mp_world *world, mp_web *web) {
  mp_links *links = &world->links;
  mp_knot *knots = links->knots.items + web->first_knot;
  for (uint32_t own = 0; web->first_knot + own < links->knots.count; own++) {
    if (knots[own].anchored) continue;
    web->pace = mp_max(web->pace, knots[own].pace);
    web->last_substep = mp_max(web->last_substep, knots[own].last_substep);
    for (mp_tie tie = {world->bodies.first_tie[knots[own].row]}; mp_next_tie(world, &tie);) {
      uint32_t other = knot_for(world, tie.far);
      knots[own].degree++;
      if (other < own) continue;
      links->bonds.items[links->bonds.count++] =
          (mp_bond){tie.at_a ? own : other, tie.at_a ? other : own, .row = tie.row, .rod = tie.rod};
    }
  }
  web->knot_count = links->knots.count - web->first_knot;
  links->knots.items[links->knots.count++] = (mp_knot){.row = MP_NO_ROW, .anchored = true};
}

static bool read_bond(const mp_world *world, mp_knot *knots, mp_bond *bond, double dt) {
  bond->source = &(bond->rod ? world->links.rods : world->links.springs)[bond->row];
  const mp_link *link = &bond->source->link;
  if (!link->a.body) knots[bond->a].end = link->a;
  if (!link->b.body) knots[bond->b].end = link->b;
  bond->length = link->length;
  bond->stiffness = bond->rod ? INFINITY : link->stiffness;
  bond->damping = bond->rod ? 0 : link->damping;
  bond->slack = bond->rod && link->slack;
  double spread = mp_spread(knots, bond) * dt;
  bool was_stiff = bond->stiff;
  bond->stiff = bond->rod || bond->damping * spread > MP_FASTEST_PHASE ||
                bond->stiffness * dt * spread > MP_FASTEST_PHASE * MP_FASTEST_PHASE;
  return bond->stiff == was_stiff;
}

static bool read_knots(const mp_world *world, const mp_web *web) {
  mp_knot *knots = world->links.knots.items + web->first_knot;
  for (mp_knot *knot = knots; knot < knots + web->knot_count; knot++) {
    if (knot->anchored != is_anchor(world, knot->row)) return false;
    knot->inverse_mass = knot->anchored ? 0 : 1 / world->bodies.mass[knot->row];
  }
  return true;
}

bool mp_read_web(mp_world *world, mp_web *web, double dt) {
  if (!read_knots(world, web)) return false;
  mp_bond *bonds = world->links.bonds.items + web->first_bond;
  bool same = true;
  for (uint32_t i = 0; i < web->soft_count + web->stiff_count; i++) {
    double length = bonds[i].length;
    same &= read_bond(world, world->links.knots.items + web->first_knot, &bonds[i], dt);
    web->reeled |= bonds[i].length != length;
  }
  return same;
}

// The soft bonds go first. The stiff ones follow in the reverse of the walk's order, which leaves
// less of the matrix to fill.
static void sort_bonds(mp_web *web, mp_bond *bonds) {
  uint32_t count = web->soft_count, stiff = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (!bonds[i].stiff) continue;
    mp_bond displaced = bonds[stiff];
    bonds[stiff++] = bonds[i], bonds[i] = displaced;
  }
  for (uint32_t i = 0; i < count / 2; i++) {
    mp_bond displaced = bonds[i];
    bonds[i] = bonds[count - 1 - i], bonds[count - 1 - i] = displaced;
  }
  web->soft_count = count - stiff, web->stiff_count = stiff;
}

// A bond's row of the matrix reaches back to the first bond that shares a knot with it.
static bool shape_matrix(mp_world *world, mp_web *web) {
  mp_links *links = &world->links;
  mp_bond *bonds = links->bonds.items + web->first_bond + web->soft_count;
  uint64_t *firsts = memset(links->scratch.items, 0xff, web->knot_count * sizeof *firsts);
  size_t size = links->matrix.count;
  double work = 0;
  for (uint32_t i = 0; i < web->stiff_count; i++) {
    uint64_t *a = &firsts[bonds[i].a], *b = &firsts[bonds[i].b];
    if (*a > i) *a = i;
    if (*b > i) *b = i;
    bonds[i].first = (uint32_t)(*a < *b ? *a : *b), bonds[i].offset = (uint32_t)size;
    size += i - bonds[i].first;
    work += (double)(i - bonds[i].first) * (i - bonds[i].first);
  }
  web->narrow = work <= (double)WORK_A_ROW * web->stiff_count + WORK_A_WEB;
  web->exact_work = 4. * web->stiff_count + work / 16;
  return !web->narrow || mp_array_resize(world, links->matrix, size);
}

static bool add_web(mp_world *world, mp_id body, double dt) {
  mp_links *links = &world->links;
  uint32_t known = world->bodies.knot[mp_body_row(world, body)];
  if (is_knot_of(links->knots.items, links->knots.count, known, body)) return true;
  if (!mp_array_push(world, links->webs,
                     (mp_web){links->knots.count, .first_bond = links->bonds.count}))
    return false;
  mp_web *web = &links->webs.items[links->webs.count - 1];
  knot_for(world, (mp_end){body});
  walk(world, web);
  web->soft_count = links->bonds.count - web->first_bond;
  mp_read_web(world, web, dt);
  sort_bonds(web, links->bonds.items + web->first_bond);
  return mp_array_reserve(world, links->scratch, web->knot_count) && shape_matrix(world, web) &&
         mp_group_bonds(world, web);
}

static bool add_webs(mp_world *world, mp_kind kind, const mp_link_row *rows, double dt) {
  for (uint32_t row = 0; row < world->tables[kind].count; row++) {
    const mp_id bodies[] = {rows[row].link.a.body, rows[row].link.b.body};
    for (int side = 0; side < 2; side++) {
      if (is_anchor(world, mp_body_row(world, bodies[side]))) continue;
      if (!add_web(world, bodies[side], dt)) return false;
    }
  }
  return true;
}

// The knots keep what they have learnt, so that a tearing cloth does not twitch.
static bool retire_knots(mp_world *world) {
  mp_links *links = &world->links;
  if (!mp_array_resize(world, links->former_knots, links->knots.count)) return false;
  for (uint32_t i = 0; i < links->knots.count; i++) {
    mp_knot *knot = &links->former_knots.items[i];
    *knot = links->knots.items[i];
    knot->pace = links->webs.items[knot->web].pace;
    knot->last_substep = links->webs.items[knot->web].last_substep;
  }
  links->webs.count = links->knots.count = links->bonds.count = 0;
  links->groups.count = links->matrix.count = 0;
  return true;
}

bool mp_lay_out_webs(mp_world *world, double dt) {
  mp_links *links = &world->links;
  mp_table_compact(&world->tables[MP_SPRING]);
  mp_table_compact(&world->tables[MP_ROD]);
  size_t count = mp_count(world, MP_SPRING) + mp_count(world, MP_ROD);
  return retire_knots(world) && mp_array_reserve(world, links->bonds, count) &&
         mp_array_reserve(world, links->knots, 3 * count) &&
         add_webs(world, MP_SPRING, links->springs, dt) &&
         add_webs(world, MP_ROD, links->rods, dt) &&
         mp_array_reserve(world, links->quads, 3 * (size_t)links->knots.count + 1) &&
         mp_array_reserve(world, links->relays, (size_t)links->knots.count + 2);
}

mp_view mp_view_of(mp_world *world, uint32_t number) {
  const mp_links *links = &world->links;
  mp_web *web = &links->webs.items[number];
  mp_quad *quads = mp_aligned_quads(links->quads.items) + 3 * (size_t)web->first_knot;
  size_t room = web->knot_count + 1;
  mp_bond *bonds = links->bonds.items + web->first_bond;
  mp_tug_group *groups = links->groups.items + web->first_group;
  return (mp_view){world,
                   web,
                   links->knots.items + web->first_knot,
                   (mp_state *)quads,
                   (mp_state *)(quads + room),
                   (mp_drive *)(quads + 2 * room),
                   bonds,
                   bonds + web->soft_count,
                   bonds + web->soft_count + web->stiff_count,
                   groups,
                   groups + web->soft_groups};
}
