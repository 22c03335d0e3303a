// From the bodies' columns to the discs' paths, and back.
//
// Where forces or zones act, a disc moves in legs. The kernels work out each leg as they would for
// any body, and the disc's path is the parabola that ends where the leg does.
#include "parts.h"

enum { TASK_DISCS = 1024, BATCH_LEGS = 64, FORECAST_LEGS = 256 };

static void start_leg(mp_world *world, uint32_t index) {
  mp_contacts *contacts = &world->contacts;
  const mp_disc *disc = &contacts->discs.items[index];
  mp_leg *leg = &contacts->legs.items[index];
  leg->location = disc->location, leg->velocity = disc->velocity;
  leg->spin = world->bodies.spin[disc->row];
  leg->left = contacts->dt - disc->time;
}

static void run_legs(mp_world *world, mp_leg *legs, uint32_t count) {
  world->kernels->run_legs(&(mp_motion){world, world->contacts.dt}, legs, count);
}

// Runs a disc's legs to the end of the step, and returns their mean acceleration.
static mp_vector run_out(mp_world *world, const mp_disc *disc, mp_leg *leg) {
  for (int i = 0; i < FORECAST_LEGS && leg->left > 0; i++) {
    leg->location = mp_wrap(world, leg->location);
    run_legs(world, leg, 1);
  }
  double span = world->contacts.dt - disc->time;
  return span > 0 ? mp_times(mp_minus(leg->velocity, disc->velocity), 1 / span) : MP_ORIGIN;
}

// The steady acceleration that would give a disc the velocity that it ends the step with if nothing
// touches it.
static mp_vector forecast(mp_world *world, uint32_t index) {
  const mp_disc *disc = &world->contacts.discs.items[index];
  mp_leg leg = world->contacts.legs.items[index];
  if (!leg.resisted && !(leg.left > 0) && mp_same(disc->velocity, leg.first_velocity)) {
    return leg.path_acceleration;
  }
  return run_out(world, disc, &leg);
}

// The force of a disc's lasting contacts in the last step.
static mp_vector borne_force(const mp_contacts *contacts, uint32_t index) {
  mp_vector force = MP_ORIGIN;
  EACH_PAIR_OF(contacts, index, number) {
    const mp_pair *pair = &contacts->pairs.items[number];
    if (!(pair->flags & MP_PAIR_LOADED)) continue;
    mp_vector normal = mp_times(mp_touch_at(contacts, pair, 0).normal, pair->a == index ? -1 : 1);
    mp_load load = contacts->loads.items[number];
    force = mp_along(mp_along(force, normal, load.normal), mp_perpendicular(normal), load.grip);
  }
  return force;
}

// Felt resists the sum of all pushes, so the forecast must know of the contacts' too. Otherwise
// what is pushed through another disc, or lies on a slope, would creep.
void mp_forecast_on_felt(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  for (uint32_t index = 0; index < contacts->discs.count; index++) {
    if (!contacts->solver.colours.items[index]) continue;
    mp_disc *disc = &contacts->discs.items[index];
    mp_leg leg = contacts->legs.items[index];
    // Outside zones a force is a kick. Felt changes the first velocity too, but only to zero.
    bool kicked = mp_squared(leg.first_velocity) > 0 &&
                  mp_squared(mp_minus(leg.first_velocity, disc->velocity)) > 0;
    mp_vector borne = mp_times(borne_force(contacts, index), disc->inverse_mass);
    if ((kicked && !leg.resisted) || mp_squared(borne) == 0) continue;
    double spin = world->bodies.spin[disc->row];
    leg.location = disc->location, leg.velocity = disc->velocity;
    leg.acceleration = mp_plus(leg.acceleration, borne);
    leg.spin = spin, leg.left = contacts->dt;
    disc->acceleration = mp_minus(run_out(world, disc, &leg), borne);
    mp_add_spin(world, disc->row, leg.spin - spin, contacts->dt / 2);
  }
}

// Whether a zone resists a disc that is too slow to rise far against what pulls it.
static bool is_bogged(const mp_disc *disc, const mp_leg *leg) {
  return leg->resisted &&
         mp_squared(disc->velocity) < MP_SLACK * disc->radius * mp_length(leg->acceleration);
}

static void launch(mp_world *world, uint32_t first, uint32_t end) {
  mp_contacts *contacts = &world->contacts;
  const mp_bodies *bodies = &world->bodies;
  for (uint32_t index = first; index < end; index++) {
    const mp_disc *disc = &contacts->discs.items[index];
    uint32_t row = disc->row;
    contacts->legs.items[index] =
        (mp_leg){.acceleration = {bodies->force_x[row], bodies->force_y[row]},
                 .mass = bodies->mass[row],
                 .radius = bodies->radius[row],
                 .steady = *mp_flags(contacts, index) & MP_OBSTACLE};
    const mp_knot *knot = mp_knot_of(world, row);
    if (knot) {
      mp_leg *leg = &contacts->legs.items[index];
      leg->acceleration = mp_times(mp_minus(knot->path, world->settings.gravity), leg->mass);
      leg->smooth = true;
    }
    start_leg(world, index);
  }
  run_legs(world, contacts->legs.items + first, end - first);
  for (uint32_t index = first; index < end; index++) {
    uint16_t *flags = mp_flags(contacts, index);
    if (*flags & MP_ASLEEP) continue;
    contacts->discs.items[index].acceleration = forecast(world, index);
    if (!(*flags & MP_SUPPORTED)) *flags &= ~MP_DAMPED;
    if (is_bogged(&contacts->discs.items[index], &contacts->legs.items[index])) *flags |= MP_DAMPED;
  }
}

static uint32_t task_end(const mp_contacts *contacts, uint32_t task) {
  uint32_t end = (task + 1) * TASK_DISCS;
  return end < contacts->discs.count ? end : contacts->discs.count;
}

static mp_vector unresisted(const mp_world *world, uint32_t row) {
  const mp_knot *knot = mp_knot_of(world, row);
  return knot ? knot->path : world->settings.gravity;
}

static void gather_task(void *job, uint32_t task) {
  mp_world *world = job;
  mp_contacts *contacts = &world->contacts;
  uint32_t first = task * TASK_DISCS, end = task_end(contacts, task);
  for (uint32_t index = first; index < end; index++) {
    uint16_t *flags = mp_flags(contacts, index);
    if (*flags & MP_ASLEEP) continue;
    *flags &= MP_LASTING_FLAGS;
    mp_disc *disc = &contacts->discs.items[index];
    disc->location = mp_location(world, disc->row);
    disc->velocity = mp_velocity(world, disc->row);
    disc->acceleration = *flags & MP_OBSTACLE ? MP_ORIGIN : unresisted(world, disc->row);
  }
  for (; contacts->on_legs && first < end; first += BATCH_LEGS) {
    launch(world, first, end - first < BATCH_LEGS ? end : first + BATCH_LEGS);
  }
}

static uint32_t task_count(const mp_contacts *contacts) {
  return (contacts->discs.count + TASK_DISCS - 1) / TASK_DISCS;
}

bool mp_gather(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  contacts->driven = contacts->gravity > 0 || world->bodies.pushed || world->zone_index.has_flow ||
                     contacts->solver.shaken || world->links.webs.count;
  contacts->on_legs = world->bodies.pushed || world->zone_index.acting;
  if (contacts->on_legs && !mp_array_resize(world, contacts->legs, contacts->discs.count))
    return false;
  mp_parallel(world, gather_task, world, task_count(contacts));
  return true;
}

static void follow_leg(mp_contacts *contacts, uint32_t index) {
  mp_disc *disc = &contacts->discs.items[index];
  disc->velocity = contacts->legs.items[index].first_velocity;
  disc->acceleration = contacts->legs.items[index].path_acceleration;
  *mp_flags(contacts, index) |= MP_ON_LEG;
}

// A guided disc keeps its path, and takes legs only to tell where it crosses a watched zone's edge.
void mp_set_out(mp_world *world, uint32_t index) {
  mp_contacts *contacts = &world->contacts;
  if (!contacts->on_legs) return;
  bool guided = *mp_flags(contacts, index) & MP_GUIDED;
  if (guided && !world->tables[MP_ZONE].watched) return;
  mp_leg *leg = &contacts->legs.items[index];
  mp_vector acceleration = leg->acceleration;
  start_leg(world, index);
  if (!(leg->left > 0)) return;
  leg->steady = *mp_flags(contacts, index) & (MP_GUIDED | MP_OBSTACLE);
  if (guided) leg->acceleration = contacts->discs.items[index].acceleration;
  run_legs(world, leg, 1);
  leg->acceleration = acceleration;
  follow_leg(contacts, index);
}

void mp_take_off(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  for (uint32_t index = 0; contacts->on_legs && index < contacts->discs.count; index++) {
    uint16_t flags = *mp_flags(contacts, index);
    if (flags & MP_ASLEEP) continue;
    if (flags & MP_GUIDED) {
      mp_set_out(world, index);
      continue;
    }
    follow_leg(contacts, index);
    if (flags & MP_EASED) mp_set_out(world, index);
  }
}

// At the end of the step a body is turned by its last spin, as if it had had that all along.
void mp_add_spin(mp_world *world, uint32_t row, double spin, double time) {
  double total = world->bodies.spin[row] + spin, angle = world->bodies.angle[row] - spin * time;
  if (isfinite(total + angle)) world->bodies.spin[row] = total, world->bodies.angle[row] = angle;
}

// Applies a share of what felt does to a disc's spin on its leg.
static void brake(mp_world *world, const mp_disc *disc, const mp_leg *leg, double share) {
  double change = leg->spin - world->bodies.spin[disc->row];
  if (change == 0) return;
  double delay = (leg->spin * leg->duration - leg->turned) / change;
  mp_add_spin(world, disc->row, change * share, disc->time + delay * share);
}

// The cubic through both ends of a leg is nearer the truth than the parabola. The disc stays on the
// parabola, so it gets the speed that it would have there: or each bounce would gain some energy.
static mp_vector true_velocity(const mp_disc *disc, const mp_leg *leg, mp_vector velocity,
                               double share) {
  mp_vector miss = mp_minus(leg->velocity, mp_velocity_at(disc, disc->time + leg->duration));
  velocity = mp_along(velocity, miss, share * (3 * share - 2));
  mp_vector astray = mp_times(miss, leg->duration * share * share * (1 - share));
  double gain = 2 * mp_dot(disc->acceleration, astray), squared = mp_squared(velocity);
  return squared > 0 ? mp_times(velocity, sqrt(mp_clamp(1 + gain / squared, 0, 2))) : velocity;
}

void mp_catch_up(mp_world *world, uint32_t index, double now) {
  mp_contacts *contacts = &world->contacts;
  mp_disc *disc = &contacts->discs.items[index];
  mp_vector velocity = mp_velocity_at(disc, now);
  uint16_t *flags = mp_flags(contacts, index);
  if (*flags & MP_ON_LEG && contacts->legs.items[index].resisted) {
    const mp_leg *leg = &contacts->legs.items[index];
    double share = mp_min((now - disc->time) / leg->duration, 1);
    velocity = true_velocity(disc, leg, velocity, share);
    brake(world, disc, leg, share);
  }
  *flags &= ~MP_ON_LEG;
  disc->location = mp_location_at(disc, now);
  disc->velocity = velocity;
  disc->time = now;
}

void mp_end_leg(mp_world *world, uint32_t index, double now) {
  mp_contacts *contacts = &world->contacts;
  mp_disc *disc = &contacts->discs.items[index];
  const mp_leg *leg = &contacts->legs.items[index];
  brake(world, disc, leg, 1);
  *mp_flags(contacts, index) &= ~MP_ON_LEG;
  disc->location = leg->location, disc->velocity = leg->velocity;
  disc->time = now;
}

void mp_guide(mp_world *world, uint32_t index) {
  mp_contacts *contacts = &world->contacts;
  uint16_t *flags = mp_flags(contacts, index);
  if (contacts->on_legs && !(*flags & MP_GUIDED)) {
    mp_set_out(world, index);
    if (*flags & MP_ON_LEG) contacts->discs.items[index].acceleration = forecast(world, index);
  }
  *flags = (*flags & ~MP_ON_LEG) | MP_GUIDED | MP_SUPPORTED;
}

mp_vector mp_free_acceleration(const mp_world *world, uint32_t index) {
  const mp_contacts *contacts = &world->contacts;
  return contacts->on_legs ? contacts->legs.items[index].acceleration
                           : unresisted(world, contacts->discs.items[index].row);
}

// Nothing gets out of bouncing bounds, not even what a piston crushes against them.
static mp_vector confine(const mp_world *world, const mp_disc *disc, mp_vector location) {
  if (world->settings.edges != MP_BOUNCE) return mp_wrap(world, location);
  if (disc->inverse_mass == 0) return location;
  return mp_move_in(world, location, disc->radius / 4);
}

// A pile never quite stops by itself: it is calm below a hundredth of what gravity adds in a step.
static bool is_calm(const mp_world *world, const mp_disc *disc, unsigned flags, double squared) {
  const mp_contacts *contacts = &world->contacts;
  if (!(flags & MP_SUPPORTED) && squared > 0) return false;
  double limit = 0, fall = contacts->gravity * contacts->dt;
  if (flags & MP_SUPPORTED)
    limit = flags & MP_PILED ? 0.01 * fall + MP_HAIR * disc->radius / contacts->dt : 1e-12 * fall;
  if (squared > limit * limit || flags & MP_EASED) return false;
  return mp_squared(disc->velocity) <= limit * limit &&
         fabs(world->bodies.spin[disc->row]) * disc->radius <= limit;
}

// Leaves the disc as the next step, or a sleep, needs it. False if it ran away.
static inline bool land(mp_world *world, uint32_t index) {
  mp_contacts *contacts = &world->contacts;
  mp_disc *disc = &contacts->discs.items[index];
  uint16_t flags = *mp_flags(contacts, index);
  if (flags & MP_ON_LEG) mp_end_leg(world, index, contacts->dt);
  mp_vector location = mp_location_at(disc, contacts->dt);
  mp_vector velocity = mp_plus(mp_velocity_at(disc, contacts->dt), disc->surplus);
  double squared = mp_squared(velocity);
  uint16_t *calm = &contacts->standings.items[index].calm;
  *calm = is_calm(world, disc, flags, squared) ? *calm + (*calm < UINT16_MAX) : 0;
  disc->time = 0, disc->surplus = MP_ORIGIN, disc->changed = 0;
  contacts->standings.items[index].stalls = 0;
  if (!(squared <= MP_FASTEST * MP_FASTEST) || !vector_is_finite(location)) return false;
  if (!(flags & MP_OBSTACLE)) velocity = mp_capped(velocity, world->settings.max_speed);
  mp_put_location(world, disc->row, confine(world, disc, location));
  mp_put_velocity(world, disc->row, velocity);
  if (!world->bodies.spinning) return true;
  double *angle = &world->bodies.angle[disc->row], *spin = &world->bodies.spin[disc->row];
  *angle += *spin * contacts->dt;
  if (isfinite(*angle)) return true;
  *angle = *spin = 0;
  return false;
}

static void scatter_task(void *job, uint32_t task) {
  mp_world *world = job;
  mp_contacts *contacts = &world->contacts;
  uint32_t lost = MP_NOBODY;
  for (uint32_t index = task * TASK_DISCS, end = task_end(contacts, task); index < end; index++) {
    if (!(*mp_flags(contacts, index) & MP_ASLEEP) && !land(world, index)) lost = index;
  }
  contacts->scratch.items[task] = lost;
}

mp_status mp_scatter(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_parallel(world, scatter_task, world, task_count(contacts));
  for (uint32_t task = 0; task < task_count(contacts); task++) {
    uint32_t lost = contacts->scratch.items[task];
    if (lost != MP_NOBODY) return mp_explain(world, MP_TOO_FAST, contacts->discs.items[lost].row);
  }
  for (uint32_t index = 0; world->tables[MP_ZONE].watched && index < contacts->discs.count;
       index++) {
    if (*mp_flags(contacts, index) & MP_ASLEEP) continue;
    uint32_t row = contacts->discs.items[index].row;
    if (!mp_presence_observe(world, row, mp_location(world, row), contacts->start + contacts->dt)) {
      return MP_NO_MEMORY;
    }
  }
  return MP_OK;
}
