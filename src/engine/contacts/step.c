// The order of a step's work on contacts.
#include "parts.h"

enum { MOST_PARTS = 64, STEPS_A_BEDTIME = 16, LINKED_PARTS = 8, LINKED_WORK = 2048 };

// The furthest that gravity may take a resting disc in one part of a step, in typical radii.
#define FURTHEST_FALL 0.25

// What is written outside bouncing or wrapping bounds is moved in.
static void move_in(mp_world *world) {
  const mp_table *table = &world->tables[MP_BODY];
  for (uint32_t row = 0; world->settings.edges != MP_OPEN && row < table->count; row++) {
    if (!(table->flags[row] & (MP_FLAG_SOLID | MP_FLAG_BUSY))) continue;
    mp_vector location = mp_location(world, row);
    if (world->settings.edges == MP_WRAP) {
      location = mp_wrap(world, location);
    } else if (!(table->flags[row] & MP_FLAG_FIXED)) {
      // A disc that a pile presses into the edge stays there.
      uint32_t disc = world->bodies.disc[row];
      bool pressed =
          disc != MP_NOBODY && *mp_flags(&world->contacts, disc) & (MP_PILED | MP_SUPPORTED);
      location = mp_move_in(world, location, world->bodies.radius[row] * (pressed ? 0.25 : 1));
    }
    mp_put_location(world, row, location);
  }
}

// A teleported disc needs its new pairs before they are sorted.
static bool anchor_the_teleported(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  for (uint32_t index = 0; index < contacts->discs.count; index++) {
    const mp_disc *disc = &contacts->discs.items[index];
    const mp_tether *tether = &contacts->tethers.items[index];
    double leash = tether->reach - disc->radius;
    if (!(mp_squared(mp_minus(disc->location, tether->anchor)) > leash * leash)) continue;
    if (!mp_anchor_anew(world, index, 0)) return false;
  }
  return true;
}

// The solver and the events give these anew. A disc stays jammed while it has no room.
static void forget_standings(mp_contacts *contacts) {
  // On legs, the launch has just judged which discs are damped.
  uint16_t seen = 0, unsupported = MP_SETTLING | (contacts->on_legs ? 0 : MP_DAMPED);
  for (uint32_t index = 0; index < contacts->discs.count; index++) {
    uint16_t *flags = mp_flags(contacts, index);
    uint16_t past = MP_SUPPORTED | MP_PILED | (*flags & MP_SQUEEZED ? 0 : MP_JAMMED) |
                    (*flags & MP_SUPPORTED ? 0 : unsupported);
    seen |= *flags;
    if (*flags & MP_PILED) *flags |= MP_SETTLING;
    *flags &= *flags & MP_ASLEEP ? 0xffff : ~past;
  }
  contacts->resting = seen & (MP_LOSSY | MP_SUPPORTED);
}

static bool settle_contacts(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  for (bool woke = true; woke;) {
    if (!mp_gather(world)) return false;
    if (contacts->placed && !anchor_the_teleported(world)) return false;
    contacts->placed = false;
    if (!mp_sort_contacts(world, &woke)) return false;
  }
  forget_standings(contacts);
  mp_ease(world);
  if (!mp_solve(world)) return false;
  mp_take_off(world);
  return true;
}

static mp_status move_discs(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  if (contacts->current && contacts->sleepers + contacts->husks == contacts->discs.count)
    return MP_OK;
  contacts->steps++;
  if (!mp_refresh_roster(world) || !settle_contacts(world)) return MP_NO_MEMORY;
  mp_status status = mp_run_events(world);
  if (!status) status = mp_scatter(world);
  if (!status && contacts->steps % STEPS_A_BEDTIME == 0) mp_put_to_sleep(world);
  return status;
}

static mp_status move_walls(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  for (uint32_t i = 0; i < contacts->scenery.stale.count; i++) {
    uint32_t row = mp_table_row(&world->tables[MP_WALL], contacts->scenery.stale.items[i]);
    if (mp_move_wall(world, row, contacts->dt)) continue;
    return mp_fail(world, MP_RUNAWAY, "a wall ran away: its place grew without bound");
  }
  return MP_OK;
}

// Webs and contacts take turns, so they agree better in short parts, where those are cheap.
static double parts_for_links(const mp_world *world) {
  const mp_contacts *contacts = &world->contacts;
  bool may_meet = contacts->scenery.segments.count || contacts->solids >= 2;
  if (!world->links.webs.count || !(may_meet || world->zone_index.acting)) return 1;
  return mp_clamp(floor((double)LINKED_WORK / contacts->discs.count), 1, LINKED_PARTS);
}

// Resting contact needs a step in which nothing falls far. Forces act once a step, and forbid that
// cut.
static uint32_t count_parts(const mp_world *world, double dt) {
  const mp_contacts *contacts = &world->contacts;
  double parts = 1;
  if (contacts->resting && !world->bodies.pushed)
    parts = ceil(dt * sqrt(contacts->gravity / (FURTHEST_FALL * contacts->typical_radius)));
  return (uint32_t)mp_clamp(parts, parts_for_links(world), MOST_PARTS);
}

static mp_status take_part(mp_world *world) {
  if (world->contacts.start > 0 && !mp_refresh_scenery(world, world->contacts.whole_dt))
    return MP_NO_MEMORY;
  mp_status status = mp_links_plan(world);
  if (!status) status = move_discs(world);
  if (!status) status = mp_links_land(world);
  return status ? status : move_walls(world);
}

static void take_notice(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  uint32_t compactions = world->tables[MP_BODY].compactions;
  if (contacts->held != world->held) {
    uint32_t row = mp_body_row(world, contacts->held);
    if (row != MP_NO_ROW) mp_stir_body(world, row);
  }
  if (contacts->held != world->held || contacts->compactions != compactions)
    contacts->current = false;
  contacts->held = world->held, contacts->compactions = compactions;
  mp_wake_the_stirred(contacts);
}

static mp_status take_step(mp_world *world, double dt) {
  mp_contacts *contacts = &world->contacts;
  contacts->whole_dt = contacts->dt = dt;
  contacts->start = 0, contacts->events = 0;
  contacts->sample = (mp_sample){.hit_count = world->hit_count};
  contacts->gravity = mp_length(world->settings.gravity);
  take_notice(world);
  if (!mp_refresh_scenery(world, dt) || !mp_enrol_ghosts(world, dt) || !mp_links_prepare(world, dt))
    return MP_NO_MEMORY;
  if (!contacts->scenery.segments.count && contacts->solids < 2 && !world->links.webs.count) {
    if (contacts->discs.count) mp_clear_roster(world);
    return MP_OK;
  }
  if (contacts->placed || contacts->joining || !contacts->current) {
    move_in(world);
    contacts->clear = false;
  }
  if (!mp_admit_newcomers(world)) return MP_NO_MEMORY;
  if (!contacts->current && !mp_refresh_roster(world)) return MP_NO_MEMORY;
  uint32_t parts = count_parts(world, dt);
  contacts->dt = dt / parts;
  if (world->links.webs.count) mp_kick_once(world);
  mp_status status = MP_OK;
  for (uint32_t part = 0; part < parts && !status; part++) {
    contacts->start = contacts->dt * part;
    status = take_part(world);
  }
  return status;
}

mp_status mp_contacts_step(mp_world *world, double dt) {
  mp_status status = take_step(world, dt);
  if (!status) return MP_OK;
  mp_clear_roster(world);
  world->contacts.scenery.current = false;
  return status;
}
