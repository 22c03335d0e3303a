// What the contacts do for bodies that links move. links/links.h tells how the two take turns.
#include "parts.h"

static mp_disc *disc_of(const mp_world *world, uint32_t row) {
  return &world->contacts.discs.items[world->bodies.disc[row]];
}

bool mp_is_in_flight(const mp_world *world, uint32_t row) {
  unsigned flags = *mp_flags(&world->contacts, world->bodies.disc[row]);
  return !world->zone_index.acting && !(flags & (MP_GUIDED | MP_SUPPORTED | MP_EASED | MP_JAMMED));
}

static bool is_outside_mover(const mp_world *world, const mp_pair *pair) {
  const mp_contacts *contacts = &world->contacts;
  const mp_disc *other = mp_other(contacts, pair);
  if (mp_other_flags(contacts, pair) & MP_OBSTACLE)
    return mp_squared(other->velocity) > 0 ||
           (!mp_is_wall(pair) && world->bodies.spin[other->row] != 0);
  const mp_knot *a = mp_knot_of(world, contacts->discs.items[pair->a].row),
                *b = mp_knot_of(world, other->row);
  return !a || !b || a->web != b->web;
}

bool mp_can_be_driven(const mp_world *world, uint32_t row) {
  const mp_contacts *contacts = &world->contacts;
  if (world->zone_index.has_flow || world->zone_index.total_boost > 0) return true;
  EACH_PAIR_OF(contacts, world->bodies.disc[row], number) {
    if (is_outside_mover(world, &contacts->pairs.items[number])) return true;
  }
  return false;
}

bool mp_is_eased(const mp_world *world, uint32_t row) {
  return *mp_flags(&world->contacts, world->bodies.disc[row]) & (MP_EASED | MP_SQUEEZED);
}

mp_vector mp_path_location(const mp_world *world, uint32_t row, double now) {
  return mp_location_at(disc_of(world, row), now);
}

mp_vector mp_true_velocity(const mp_world *world, uint32_t row, double now) {
  return mp_plus(mp_velocity_at(disc_of(world, row), now), disc_of(world, row)->surplus);
}

void mp_set_true_velocity(mp_world *world, uint32_t row, mp_vector velocity, double now) {
  disc_of(world, row)->surplus = mp_minus(velocity, mp_velocity_at(disc_of(world, row), now));
}

// Between parts a disc's own location is out of date, and other threads may be reading it.
static mp_touch touch_between_parts(const mp_world *world, const mp_pair *pair) {
  const mp_contacts *contacts = &world->contacts;
  const mp_disc *own = &contacts->discs.items[pair->a], *other = mp_other(contacts, pair);
  mp_vector theirs = mp_is_wall(pair) ? other->location : mp_location(world, other->row);
  return mp_touch_from(
      contacts, pair,
      mp_minus(mp_minus(mp_location(world, own->row), theirs), contacts->shifts[pair->image]));
}

mp_vector mp_hold_back(const mp_world *world, uint32_t row, mp_vector location) {
  const mp_contacts *contacts = &world->contacts;
  uint32_t index = world->bodies.disc[row];
  const mp_disc *disc = &contacts->discs.items[index];
  mp_vector from = mp_location(world, row);
  EACH_PAIR_OF(contacts, index, number) {
    const mp_pair *pair = &contacts->pairs.items[number];
    mp_vector move = mp_minus(location, from);
    // A move of many radii is a teleport.
    if (mp_length(move) > 8 * contacts->tethers.items[index].reach) break;
    if (!(mp_other_flags(contacts, pair) & MP_OBSTACLE)) continue;
    mp_touch touch = touch_between_parts(world, pair);
    double excess = mp_dot(move, touch.normal) - mp_max(touch.gap + MP_SLACK * disc->radius, 0);
    if (excess > 0) location = mp_along(location, touch.normal, -excess);
  }
  if (world->settings.edges != MP_BOUNCE) return mp_wrap(world, location);
  return mp_move_in(world, location, (1 - MP_SLACK) * disc->radius);
}

void mp_relay_impact(mp_world *world, const mp_pair *pair, double change, double shove,
                     double now) {
  mp_contacts *contacts = &world->contacts;
  bool obstacle = mp_other_flags(contacts, pair) & MP_OBSTACLE;
  for (uint32_t i = 0; i < world->links.relays.count; i++) {
    mp_relay relay = world->links.relays.items[i];
    uint32_t index = world->bodies.disc[relay.row];
    bool bystander = index != pair->a && (obstacle || index != pair->b);
    mp_disc *disc = &contacts->discs.items[index];
    if (bystander) mp_catch_up(world, index, now);
    disc->velocity = mp_along(disc->velocity, relay.share, change + shove);
    disc->surplus = mp_along(disc->surplus, relay.share, -shove);
    if (bystander) mp_set_out(world, index);
  }
  bool driven = is_outside_mover(world, pair);
  mp_note_strike(world, contacts->discs.items[pair->a].row, now, driven);
  if (!obstacle) mp_note_strike(world, contacts->discs.items[pair->b].row, now, driven);
}

bool mp_predict_relayed(mp_world *world, double now) {
  mp_contacts *contacts = &world->contacts;
  for (; world->links.relays.count; world->links.relays.count--) {
    uint32_t index =
        world->bodies.disc[world->links.relays.items[world->links.relays.count - 1].row];
    contacts->discs.items[index].changed = ++contacts->serial;
    if (!mp_predict(world, &index, 1, now)) return false;
  }
  return true;
}

static bool is_touching(const mp_world *world, uint32_t index) {
  const mp_contacts *contacts = &world->contacts;
  if (*mp_flags(contacts, index) & MP_SUPPORTED) return true;
  EACH_PAIR_OF(contacts, index, number) {
    const mp_pair *pair = &contacts->pairs.items[number];
    if (touch_between_parts(world, pair).gap < MP_TOUCH * mp_smaller_radius(contacts, pair))
      return true;
  }
  return false;
}

static bool is_resisted(mp_world *world, uint32_t row) {
  if (!world->zone_index.acting) return false;
  mp_leg leg = {mp_location(world, row), mp_velocity(world, row), .mass = world->bodies.mass[row],
                .left = world->contacts.dt};
  world->kernels->run_legs(&(mp_motion){world, world->contacts.dt}, &leg, 1);
  return leg.resisted;
}

// A kick would set a web trembling under a constant force, or under gravity. So those act on it
// through the step, unless the force carries the body's weight.
static void kick(mp_world *world, uint32_t index) {
  uint32_t row = world->contacts.discs.items[index].row;
  mp_bodies *bodies = &world->bodies;
  mp_vector force = {bodies->force_x[row], bodies->force_y[row]};
  mp_vector weight = mp_times(world->settings.gravity, bodies->mass[row]);
  mp_knot *knot = mp_knot_of(world, row);
  bool constant = knot && mp_same(knot->last_force, force);
  if (knot) knot->last_force = force;
  if (constant || vector_is_zero(force) || is_touching(world, index) || is_resisted(world, row))
    return;
  mp_vector total = mp_plus(force, weight), left = mp_minus(MP_ORIGIN, weight);
  if (knot && mp_squared(force) < mp_squared(total)) total = force, left = MP_ORIGIN;
  total = (mp_vector){total.x / bodies->mass[row], total.y / bodies->mass[row]};
  mp_vector velocity = mp_along(mp_velocity(world, row), total, world->contacts.whole_dt);
  if (!vector_is_finite(velocity)) return;
  mp_put_velocity(world, row, velocity);
  bodies->force_x[row] = left.x, bodies->force_y[row] = left.y;
}

void mp_kick_once(mp_world *world) {
  if (!world->bodies.pushed) {
    for (uint32_t i = 0; i < world->links.knots.count; i++)
      world->links.knots.items[i].last_force = MP_ORIGIN;
    return;
  }
  for (uint32_t index = 0; index < world->contacts.discs.count; index++) {
    if (!(*mp_flags(&world->contacts, index) & MP_OBSTACLE)) kick(world, index);
  }
}
