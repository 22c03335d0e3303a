// The webs' share of a step: from the bodies' columns to the webs, and back.
#include "parts.h"

enum { TASK_BONDS = 64 };

typedef struct job {
  mp_world *world;
  void (*work)(const mp_view *view);
  uint32_t tasks;
} job;

bool mp_links_prepare(mp_world *world, double dt) {
  mp_links *links = &world->links;
  links->current &= links->compactions == world->tables[MP_BODY].compactions;
  links->compactions = world->tables[MP_BODY].compactions;
  // A link between two fixed bodies is in no web, and would be missed when one came loose.
  links->current &= links->held == world->held;
  // What the hand had stretched must not spring back as if the sag were elastic.
  for (uint32_t i = 0; links->held && links->held != world->held && i < links->webs.count; i++)
    links->webs.items[i].last_substep = INFINITY;
  links->held = world->held;
  for (uint32_t i = 0; links->current && i < links->webs.count; i++) {
    links->current = mp_read_web(world, &links->webs.items[i], dt);
  }
  if (links->current) return true;
  links->current = mp_lay_out_webs(world, dt);
  if (!links->current) links->webs.count = links->knots.count = 0;
  return links->current;
}

static void load(const mp_view *view) {
  const mp_world *world = view->world;
  EACH_KNOT (view, i) {
    mp_knot *knot = &view->knots[i];
    mp_vector acceleration = {0, 0};
    if (!knot->anchored) {
      mp_vector force = {world->bodies.force_x[knot->row], world->bodies.force_y[knot->row]};
      force = mp_along(force, world->settings.gravity, world->bodies.mass[knot->row]);
      knot->start_spin = world->bodies.spin[knot->row];
      acceleration = mp_along(knot->borne, force, knot->inverse_mass);
    }
    view->drives[i] = (mp_drive){acceleration};
    knot->start = knot->row == MP_NO_ROW
                      ? (mp_state){knot->end.pivot}
                      : (mp_state){mp_location(world, knot->row), mp_velocity(world, knot->row)};
  }
  uint32_t spare = view->web->knot_count;
  view->states[spare] = view->guesses[spare] = (mp_state){0};
  view->drives[spare] = (mp_drive){0};
}

// Mending moves a body with no regard to contacts, so it is stopped short of passing through walls.
static mp_vector shift(const mp_view *view, const mp_knot *knot, mp_vector location) {
  mp_vector from = mp_location(view->world, knot->row);
  if (!vector_is_finite(location) || mp_same(location, from)) return location;
  view->web->moved = true;
  return mp_hold_back(view->world, knot->row, location);
}

// Writes a knot's state to its body, unless it ran away.
static void put(const mp_view *view, const mp_knot *knot, mp_state state) {
  mp_world *world = view->world;
  state.location = shift(view, knot, state.location);
  if (!vector_is_finite(state.location) ||
      !(mp_squared(state.velocity) <= MP_FASTEST * MP_FASTEST)) {
    view->web->lost = true;
    return;
  }
  mp_put_velocity(world, knot->row, mp_capped(state.velocity, world->settings.max_speed));
  mp_put_location(world, knot->row, state.location);
}

static void plan(const mp_view *view) {
  mp_web *web = view->web;
  web->tracked = web->lost = web->moved = web->driven = false, web->strikes = 0;
  load(view);
  mp_plan(view);
  web->reeled = false;
  double rate = 1 / view->world->contacts.dt;
  EACH_KNOT (view, i) {
    mp_knot *knot = &view->knots[i];
    if (knot->anchored) continue;
    mp_vector mean = mp_times(mp_minus(knot->planned.location, knot->start.location), rate);
    knot->path = mp_minus(mp_times(mp_minus(mean, knot->start.velocity), 2 * rate), knot->borne);
    // In a step too short to move the body, all that is rounding.
    if (!(mp_length(knot->path) < MP_FASTEST)) knot->path = MP_ORIGIN;
    web->lost |=
        !vector_is_finite(knot->planned.location) || !vector_is_finite(knot->planned.velocity);
    put(view, knot, knot->start);
  }
}

static void land(const mp_view *view) {
  view->web->moved = false;
  mp_land(view);
  EACH_KNOT (view, i) {
    if (!view->knots[i].anchored) put(view, &view->knots[i], view->states[i]);
  }
}

static void run_task(void *argument, uint32_t task) {
  const job *all = argument;
  uint64_t count = all->world->links.webs.count;
  for (uint64_t i = count * task / all->tasks; i < count * (task + 1) / all->tasks; i++) {
    mp_view view = mp_view_of(all->world, (uint32_t)i);
    all->work(&view);
  }
}

static mp_status each_web(mp_world *world, void (*work)(const mp_view *view)) {
  const mp_links *links = &world->links;
  uint32_t tasks = links->bonds.count / TASK_BONDS + 1;
  job all = {world, work, tasks < links->webs.count ? tasks : links->webs.count};
  mp_parallel(world, run_task, &all, all.tasks);
  for (uint32_t i = 0; i < links->webs.count; i++) {
    const mp_web *web = &links->webs.items[i];
    if (web->lost) return mp_explain(world, MP_TOO_FAST, links->knots.items[web->first_knot].row);
    world->contacts.placed |= web->moved;
  }
  return MP_OK;
}

mp_status mp_links_plan(mp_world *world) {
  // Linked bodies never sleep.
  for (uint32_t i = 0; i < world->links.knots.count; i++) {
    if (!world->links.knots.items[i].anchored) mp_stir_body(world, world->links.knots.items[i].row);
  }
  return each_web(world, plan);
}

mp_status mp_links_land(mp_world *world) {
  return each_web(world, land);
}
