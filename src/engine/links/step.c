// The webs' share of a step: from the bodies' columns to a plan, and from the contacts' result
// back.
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

// Writes a knot's state to its body, unless it ran away.
static void put(const mp_view *view, const mp_knot *knot, mp_state state) {
  mp_world *world = view->world;
  double squared = mp_squared(state.velocity), most = world->settings.max_speed;
  if (!vector_is_finite(state.location) || !(squared <= MP_FASTEST * MP_FASTEST)) {
    view->web->lost = true;
    return;
  }
  if (squared > most * most) state.velocity = mp_times(state.velocity, most / sqrt(squared));
  mp_put_velocity(world, knot->row, state.velocity);
  mp_put_location(world, knot->row, state.location);
}

// Mending moves a body with no regard to contacts, so it is stopped short of passing through walls.
static mp_vector shift(const mp_view *view, const mp_knot *knot, mp_vector location) {
  mp_vector from = mp_location(view->world, knot->row);
  if (!vector_is_finite(location) || mp_same(location, from)) return location;
  view->web->moved = true;
  return mp_hold_back(view->world, knot->row, location);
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
    put(view, knot, (mp_state){shift(view, knot, knot->start.location), knot->start.velocity});
  }
}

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
  if (left > 1e-9 * view->world->contacts.dt && !mp_integrate(view, left)) return false;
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

static void catch_up(const mp_view *view) {
  bool strayed = false;
  EACH_KNOT (view, i) {
    view->states[i] = view->knots[i].planned;
    if (!view->knots[i].anchored) strayed |= observe(view, &view->knots[i], &view->states[i]);
  }
  if (strayed) answer(view);
  EACH_KNOT (view, i) {
    if (!view->knots[i].anchored) learn_load(view, &view->knots[i]);
  }
}

static void land(const mp_view *view) {
  view->web->moved = false;
  if (!finish_tracking(view)) catch_up(view);
  EACH_KNOT (view, i) {
    const mp_knot *knot = &view->knots[i];
    if (knot->anchored) continue;
    mp_state state = view->states[i];
    put(view, knot, (mp_state){shift(view, knot, state.location), state.velocity});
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
