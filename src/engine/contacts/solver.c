// Solves the lasting contacts with a soft step, and gives the discs that they hold a path to where
// it ends. The sums are in kernels/press.c.
#include "parts.h"

enum { FEWEST_SUBSTEPS = 4, MOST_SUBSTEPS = 64, THREADED_GROUPS = 256 };

// The contacts' springs get stiffer with more substeps, and these keep their compression, in radii,
// between the bounds.
#define MOST_COMPRESSION 0.12
#define LEAST_COMPRESSION 0.04

#define SAME_SURFACE 0.995 // the cosine between pieces of a chain that count as one curve

typedef struct work {
  mp_world *world;
  mp_press press;
  mp_pass pass;
  uint32_t parity;
  double weight;
} work;

static void block_range(const mp_contacts *contacts, uint32_t block, uint32_t *first,
                        uint32_t *end) {
  const mp_solver *solver = &contacts->solver;
  *first = block << solver->block_shift;
  *end =
      block + 1 < solver->block_count ? (block + 1) << solver->block_shift : contacts->discs.count;
  if (!solver->involved.items[block]) *end = *first;
}

static void each_block(work *job, mp_task *task, uint32_t count) {
  if (job->world->contacts.solver.groups.count >= THREADED_GROUPS) {
    mp_parallel(job->world, task, job, count);
    return;
  }
  for (uint32_t index = 0; index < count; index++) task(job, index);
}

static void load_block(void *job, uint32_t block) {
  const mp_world *world = ((work *)job)->world;
  const mp_press *press = &((work *)job)->press;
  uint32_t index, end;
  for (block_range(&world->contacts, block, &index, &end); index < end; index++) {
    const mp_disc *disc = &world->contacts.discs.items[index];
    double rim = world->bodies.spin[disc->row] * disc->radius;
    mp_vector kick = mp_times(disc->acceleration, press->substep),
              kicked = mp_plus(disc->velocity, kick);
    press->kicks[index] = (mp_quad){{kick.x, kick.y, 0, world->bodies.mass[disc->row]}};
    press->shifts[index] = (mp_quad){0};
    press->earlier[index] =
        (mp_quad){{disc->velocity.x, disc->velocity.y, rim, disc->inverse_mass}};
    press->velocities[index] = (mp_quad){{kicked.x, kicked.y, rim, disc->inverse_mass}};
    press->places[index] = (mp_quad){
        {disc->location.x, disc->location.y, disc->radius, world->bodies.friction[disc->row]}};
  }
}

// Each contact with an obstacle gets a stand-in for it, so that no two share one. The stand-in is a
// point at the disc's own centre, and the lane holds the way from there to the surface.
static void stand_in(const work *job, const mp_pair *pair, uint32_t body, mp_contact_group *group,
                     uint32_t lane) {
  const mp_contacts *contacts = &job->world->contacts;
  const mp_disc *disc = &contacts->discs.items[pair->a], *other = mp_other(contacts, pair);
  mp_touch touch = mp_touch_at(contacts, pair, 0);
  double rim = mp_is_wall(pair) ? 0 : job->world->bodies.spin[other->row] * other->radius;
  job->press.velocities[body] = (mp_quad){{other->velocity.x, other->velocity.y, rim}};
  double thickness = touch.distance - touch.gap - disc->radius;
  job->press.places[body] =
      (mp_quad){{disc->location.x, disc->location.y, thickness, mp_friction(job->world, pair)}};
  job->press.shifts[body] = (mp_quad){0};
  group->b[lane] = body;
  group->normal_x[lane] = touch.normal.x * touch.distance;
  group->normal_y[lane] = touch.normal.y * touch.distance;
  if (!(*mp_flags(contacts, pair->a) & (MP_CROWDED | MP_SQUEEZED))) group->rigid |= 1U << lane;
}

static void load_contacts(const work *job) {
  const mp_contacts *contacts = &job->world->contacts;
  const mp_solver *solver = &contacts->solver;
  static const mp_load none = {0};
  uint32_t body = contacts->discs.count;
  for (uint32_t i = 0; i < solver->taken.count; i++) {
    const mp_pair *pair = &contacts->pairs.items[solver->taken.items[i].pair];
    uint32_t place = solver->taken.items[i].place, lane = place % MP_GROUP;
    mp_contact_group *group = &solver->groups.items[place / MP_GROUP];
    group->a[lane] = pair->a, group->b[lane] = pair->b;
    group->normal_x[lane] = contacts->shifts[pair->image].x;
    group->normal_y[lane] = contacts->shifts[pair->image].y;
    const mp_load *load =
        pair->flags & MP_PAIR_LOADED ? &contacts->loads.items[solver->taken.items[i].pair] : &none;
    group->load[lane] = load->normal, group->grip[lane] = load->grip;
    if (!(mp_other_flags(contacts, pair) & MP_OBSTACLE)) continue;
    solver->stand_ins.items[body - contacts->discs.count] = place;
    stand_in(job, pair, body++, group, lane);
  }
  for (; body <= solver->first_spare + solver->block_count; body++) {
    job->press.velocities[body] = job->press.shifts[body] = job->press.places[body] = (mp_quad){0};
  }
}

static void press_block(const work *job, uint32_t block) {
  const mp_solver *solver = &job->world->contacts.solver;
  uint32_t first = solver->starts.items[block], count = solver->starts.items[block + 1] - first;
  solver->efforts.items[block] =
      job->world->kernels->press(&job->press, job->pass, solver->groups.items + first, count);
}

static void press_task(void *job, uint32_t index) {
  press_block(job, 2 * index + ((work *)job)->parity);
}

static void press_all(work *job, mp_pass pass) {
  uint32_t blocks = job->world->contacts.solver.block_count;
  job->pass = pass;
  for (job->parity = 0; job->parity < 2; job->parity++) {
    each_block(job, press_task, (blocks + 1 - job->parity) / 2);
  }
  press_block(job, blocks);
}

static void carry_task(void *argument, uint32_t block) {
  const work *job = argument;
  uint32_t first, end;
  block_range(&job->world->contacts, block, &first, &end);
  job->world->contacts.solver.efforts.items[block] =
      job->world->kernels->carry(&job->press, job->pass, first, end);
}

static void carry_all(work *job, mp_pass pass) {
  const mp_contacts *contacts = &job->world->contacts;
  job->pass = pass;
  each_block(job, carry_task, contacts->solver.block_count);
  if (pass != MP_MOVE) return;
  job->world->kernels->carry(&job->press, pass, contacts->discs.count,
                             contacts->solver.first_spare);
}

static mp_effort add_efforts(mp_effort sum, const mp_effort *efforts, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) sum.work += efforts[i].work, sum.size += efforts[i].size;
  return sum;
}

// Where passes are too few for the loads to settle, as under a heavy disc or along a row, the loads
// overshoot and would throw the discs back. Contacts do no work but what springs and moving
// obstacles give them, so this finds the share of all impulses that does no more.
static double share_to_keep(work *job) {
  const mp_contacts *contacts = &job->world->contacts;
  const mp_solver *solver = &contacts->solver;
  mp_effort sum = add_efforts((mp_effort){0}, solver->efforts.items, solver->block_count + 1);
  // Springs in a deep overlap could do any amount; they may do what slowly lifts all the weight.
  double most = job->weight * job->press.longest_push / 4;
  if (-sum.work > most) sum = (mp_effort){-most};
  carry_all(job, MP_WEIGH);
  sum = add_efforts(sum, solver->efforts.items, solver->block_count);
  for (uint32_t i = 0; i < solver->obstacles; i++) {
    const double *motion = job->press.velocities[contacts->discs.count + i].parts;
    if (motion[0] == 0 && motion[1] == 0 && motion[2] == 0) continue;
    job->world->contacts.solver.shaken = true;
    uint32_t place = solver->stand_ins.items[i], lane = place % MP_GROUP;
    const mp_contact_group *group = &solver->groups.items[place / MP_GROUP];
    mp_vector normal = {group->normal_x[lane], group->normal_y[lane]},
              velocity = {motion[0], motion[1]};
    sum.work += group->load[lane] * mp_dot(normal, velocity) +
                group->grip[lane] * (mp_cross(normal, velocity) - motion[2]);
  }
  return sum.work > 0 && sum.size > 0 ? mp_max(1 - sum.work / sum.size, 0) : 1;
}

// Takes two measures from the discs. No contact needs springs for more than the weight of them all:
// the rest is a squeeze, which no stiffness would relieve. And a push out of an overlap leaves some
// of its speed behind, so it is kept slow beside what forces and motion there are.
static void size_up(work *job) {
  const mp_contacts *contacts = &job->world->contacts;
  double strongest = 0, fastest = 0;
  for (uint32_t index = 0; index < contacts->discs.count; index++) {
    const mp_disc *disc = &contacts->discs.items[index];
    if (!contacts->solver.colours.items[index]) continue;
    double strength = mp_rough_length(disc->acceleration);
    job->weight += strength * job->press.kicks[index].parts[3];
    strongest = mp_max(strength * disc->radius, strongest);
    fastest = mp_max(mp_squared(disc->velocity), fastest);
  }
  job->press.longest_push = mp_max(sqrt(strongest), 0.1 * sqrt(fastest)) * job->press.substep;
}

// Stores the forces for the next step, and returns the greatest acceleration, in radii, that one
// stands for.
static double store_loads(const work *job) {
  mp_contacts *contacts = &job->world->contacts;
  const mp_solver *solver = &contacts->solver;
  double strain = 0, rate = job->press.kept / job->press.substep;
  for (uint32_t i = 0; i < solver->taken.count; i++) {
    mp_pair *pair = &contacts->pairs.items[solver->taken.items[i].pair];
    uint32_t place = solver->taken.items[i].place, lane = place % MP_GROUP;
    const mp_contact_group *group = &solver->groups.items[place / MP_GROUP];
    mp_load load = {group->load[lane] * rate, group->grip[lane] * rate};
    contacts->loads.items[solver->taken.items[i].pair] = load;
    pair->flags = (pair->flags & ~MP_PAIR_LOADED) | (load.normal > 0) * MP_PAIR_LOADED;
    double deepest = mp_min(group->gap[lane] - MP_SQUEEZE * group->radius[lane],
                            -MP_SLACK * group->radius[lane]);
    pair->flags |= group->separation[lane] > deepest ? MP_PAIR_SOLVED : 0;
    bool bears = (load.normal > 0) | (group->gap[lane] < -MP_TOUCH * group->radius[lane]);
    if (group->b[lane] < contacts->discs.count) {
      *mp_flags(contacts, pair->a) |= bears * (MP_SUPPORTED | MP_PILED);
      *mp_flags(contacts, pair->b) |= bears * (MP_SUPPORTED | MP_PILED);
    } else {
      *mp_flags(contacts, pair->a) |= bears * MP_SUPPORTED;
      if (group->rigid >> lane & 1) continue;
    }
    double force = mp_min(load.normal, job->weight),
           scale = group->mass[lane] * mp_max(group->radius[lane], contacts->typical_radius / 16);
    if (force > strain * scale) strain = force / scale;
  }
  return strain;
}

// The part of a disc's change of velocity that is along the one surface it is on, if there is one.
static mp_vector along_surface(const mp_contacts *contacts, uint32_t index, mp_vector gain) {
  mp_vector first = MP_ORIGIN;
  EACH_PAIR_OF(contacts, index, number) {
    const mp_pair *pair = &contacts->pairs.items[number];
    if (!(pair->flags & MP_PAIR_TAKEN)) continue;
    if (!(pair->flags & MP_PAIR_LOADED) && !mp_is_wall(pair)) continue;
    mp_vector normal = mp_times(mp_touch_at(contacts, pair, 0).normal, pair->a == index ? 1 : -1);
    if (mp_squared(first) == 0) first = normal;
    if (mp_dot(first, normal) < SAME_SURFACE) return MP_ORIGIN;
  }
  return mp_along(gain, first, -mp_dot(gain, first));
}

// Discs have no rolling resistance, so a loose one in a pile would roll to and fro for ever. This
// gives some to rough discs that have been piled and are all but still. It returns the share of
// its velocity that a disc keeps.
static double settle(mp_world *world, uint32_t index, double squared_speed) {
  const mp_contacts *contacts = &world->contacts;
  const mp_disc *disc = &contacts->discs.items[index];
  uint16_t *flags = mp_flags(contacts, index);
  bool slow = squared_speed < 0.01 * contacts->gravity * disc->radius && *flags & MP_SUPPORTED;
  bool settling =
      slow && *flags & (MP_PILED | MP_SETTLING) && world->bodies.friction[disc->row] > 0;
  *flags = (*flags & ~MP_SETTLING) | (settling ? MP_SETTLING : 0);
  return settling && !contacts->solver.shaken ? contacts->solver.calming : 1;
}

// A disc in a pile takes the straight way; one alone, a parabola along its surface.
static void guide_disc(const work *job, uint32_t index) {
  mp_world *world = job->world;
  mp_disc *disc = &world->contacts.discs.items[index];
  uint16_t *flags = mp_flags(&world->contacts, index);
  const double *end = job->press.velocities[index].parts, *way = job->press.shifts[index].parts;
  double dt = world->contacts.dt, rate = 1 / dt;
  mp_vector velocity = {end[0], end[1]}, shift = {way[0], way[1]};
  mp_vector gain = mp_minus(velocity, disc->velocity);
  if (!(*flags & MP_SUPPORTED)) {
    double noise = mp_squared(disc->velocity) + mp_squared(gain);
    if (mp_squared(mp_along(gain, disc->acceleration, -dt)) <= 1e-24 * noise) return;
  }
  *flags |= MP_GUIDED;
  double share = settle(world, index, mp_squared(velocity) + end[2] * end[2]);
  velocity = mp_times(velocity, share);
  mp_add_spin(world, disc->row, end[2] * share / disc->radius - world->bodies.spin[disc->row],
              dt / 2);
  disc->acceleration = MP_ORIGIN;
  if (!(*flags & MP_PILED)) {
    gain = along_surface(&world->contacts, index, gain);
    // The substeps overshoot a steady acceleration by half of one.
    shift = mp_along(shift, gain, -job->press.substep / 2);
    disc->acceleration = mp_times(gain, rate);
  }
  disc->velocity = mp_along(mp_times(shift, rate), disc->acceleration, -dt / 2);
  disc->surplus = mp_minus(velocity, mp_velocity_at(disc, dt));
}

static void guide_block(void *argument, uint32_t block) {
  const work *job = argument;
  uint32_t index, end;
  for (block_range(&job->world->contacts, block, &index, &end); index < end; index++) {
    if (job->world->contacts.solver.colours.items[index]) guide_disc(job, index);
  }
}

// However it is crushed, a disc's centre stays on its side of a wall that stands still.
static void keep_sides(const work *job) {
  const mp_contacts *contacts = &job->world->contacts;
  for (uint32_t i = 0; i < contacts->solver.obstacles; i++) {
    uint32_t place = contacts->solver.stand_ins.items[i], lane = place % MP_GROUP;
    const mp_contact_group *group = &contacts->solver.groups.items[place / MP_GROUP];
    const double *motion = job->press.velocities[group->b[lane]].parts;
    if (motion[0] != 0 || motion[1] != 0) continue;
    double *shift = job->press.shifts[group->a[lane]].parts;
    double room = mp_max(group->gap[lane] + group->radius[lane] / 2, 0);
    double excess =
        mp_max(shift[0] * group->normal_x[lane] + shift[1] * group->normal_y[lane] - room, 0);
    shift[0] -= excess * group->normal_x[lane], shift[1] -= excess * group->normal_y[lane];
  }
}

static void choose_substeps(mp_solver *solver, double compression) {
  double substeps = solver->substeps;
  if (compression > MOST_COMPRESSION)
    substeps = ceil(substeps * sqrt(compression / MOST_COMPRESSION));
  if (compression < LEAST_COMPRESSION && !solver->poised) substeps--;
  solver->substeps = (uint32_t)mp_clamp(substeps, FEWEST_SUBSTEPS, MOST_SUBSTEPS);
}

// Elastic discs that were set down on each other would rattle for ever, if the top ones had time
// to fall before they felt the ground.
static double count_set_down(const mp_contacts *contacts) {
  double count = 0;
  for (uint32_t i = 0; i < contacts->solver.taken.count; i++) {
    const mp_pair *pair = &contacts->pairs.items[contacts->solver.taken.items[i].pair];
    count += !(pair->flags & MP_PAIR_LOADED) && mp_is_set_down(contacts, pair);
  }
  return count;
}

static void raise_substeps(mp_contacts *contacts) {
  mp_solver *solver = &contacts->solver;
  double fewest = solver->substeps;
  // A heavy disc on a light one needs many passes before its weight reaches the ground.
  if (solver->taken.count > solver->obstacles)
    fewest = mp_max(ceil(0.7 * sqrt(contacts->heaviest / contacts->lightest)), fewest);
  double set_down = count_set_down(contacts);
  solver->poised |= set_down > FEWEST_SUBSTEPS;
  fewest = mp_max(set_down, fewest);
  if (contacts->sleepers < solver->former_sleepers)
    fewest = mp_max(solver->sleepers_substeps, fewest);
  solver->former_sleepers = contacts->sleepers;
  if (!solver->former_sleepers) solver->sleepers_substeps = 0;
  solver->substeps = (uint32_t)mp_clamp(fewest, FEWEST_SUBSTEPS, MOST_SUBSTEPS);
}

bool mp_solve(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  mp_solver *solver = &contacts->solver;
  solver->shaken = false;
  if (!solver->taken.count) return true;
  if (!mp_lay_out_contacts(world) ||
      !mp_array_reserve(world, contacts->loads, contacts->pairs.count))
    return false;
  size_t bodies = (size_t)solver->first_spare + solver->block_count + 1;
  if (!mp_array_reserve(world, solver->quads, 5 * bodies + 1) ||
      !mp_array_reserve(world, solver->efforts, solver->block_count + 1) ||
      !mp_array_reserve(world, solver->stand_ins, solver->obstacles)) {
    return false;
  }
  raise_substeps(contacts);
  if (contacts->on_legs && world->zone_index.has_friction) mp_forecast_on_felt(world);
  mp_quad *quads = mp_aligned_quads(solver->quads.items);
  work job = {world,
              {quads, quads + bodies, quads + 2 * bodies, quads + 3 * bodies, quads + 4 * bodies,
               contacts->dt / solver->substeps, 1, contacts->driven ? 0 : 1.5 * MP_SLACK}};
  world->bodies.spinning = true;
  solver->calming = 1 / (1 + contacts->dt * sqrt(contacts->gravity / contacts->typical_radius));
  each_block(&job, load_block, solver->block_count);
  load_contacts(&job);
  size_up(&job);
  // The forces of a short step may be a jolt, which a long one must not draw out.
  job.press.warm_time = mp_min(job.press.substep, 1.4 * solver->last_substep);
  solver->last_substep = job.press.substep;
  press_all(&job, MP_PREPARE);
  for (uint32_t substep = 0; substep < solver->substeps; substep++) {
    if (substep) carry_all(&job, MP_REPEAT);
    press_all(&job, MP_PUSH);
    carry_all(&job, MP_MOVE);
    press_all(&job, MP_RELAX);
    job.press.kept = share_to_keep(&job);
  }
  if (job.press.kept < 1) carry_all(&job, MP_TRIM);
  double time_scale = job.press.substep / MP_SPRING_PHASE;
  choose_substeps(solver, store_loads(&job) * time_scale * time_scale);
  keep_sides(&job);
  each_block(&job, guide_block, solver->block_count);
  return true;
}
