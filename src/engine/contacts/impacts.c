// What an impact does to a pair, and the budget that ends an endless run of them.
//
// An impact that comes after next to no travel is a stall, and weighs on both discs. An elastic
// disc with no room at all is cramped: it counts as a little smaller, so that time can pass. One
// that has spent its budget is jammed, and stops bouncing. If that is not enough it comes to ignore
// other discs, then moving obstacles, and at last it stops for the rest of the step.
#include "parts.h"

enum {
  BUDGET = 1 << 22,
  LOSSY_STALL = BUDGET / 16,
  OVERLAPPED_STALL = BUDGET / 128,
  TIGHT_STALL = BUDGET / 1024,
  CRAMPED = BUDGET / 16,
  IGNORES_DISCS = 16 * BUDGET,
  IGNORES_PISTONS = 24 * BUDGET,
  FROZEN = 32 * BUDGET,
};

typedef struct impact {
  mp_pair *pair;
  mp_disc *a, *b;
  mp_touch touch;
  double now, radius;
  double share_a, share_b; // of a change in their relative velocity
  bool obstacle, lossy;
  bool linked;
  mp_bracing bracing;
} impact;

double mp_tolerance(const mp_contacts *contacts, const mp_pair *pair) {
  unsigned own = *mp_flags(contacts, pair->a), other = mp_other_flags(contacts, pair);
  unsigned either = own | other;
  double radius = mp_smaller_radius(contacts, pair);
  if (either & MP_JAMMED) {
    const mp_standing *standings = contacts->standings.items;
    uint32_t limit = !(other & MP_OBSTACLE) ? IGNORES_DISCS
                     : other & MP_ASLEEP    ? FROZEN
                                            : IGNORES_PISTONS;
    if (standings[pair->a].stalls >= limit &&
        (other & MP_OBSTACLE || standings[pair->b].stalls >= limit))
      return INFINITY;
    return radius * (other & MP_OBSTACLE ? MP_SQUEEZE : MP_SLACK);
  }
  if (own & MP_PILED && either & MP_LOSSY) {
    if (other & MP_OBSTACLE) return radius * MP_SQUEEZE;
    if (other & MP_PILED) return radius * MP_SLACK;
  }
  if (!(pair->flags & MP_PAIR_RESTED)) return 0;
  return radius * (either & MP_PILED ? MP_SQUEEZE / 8 : MP_HAIR);
}

static bool is_driven(const impact *hit) {
  return hit->obstacle && mp_squared(hit->b->velocity) > 0;
}

static uint32_t stall_weight(const impact *hit, unsigned flags, double travel) {
  double radii = travel / hit->radius;
  if (flags & MP_JAMMED && !hit->obstacle) {
    // A light disc passes on little at a time, and needs more impacts to stop a heavy one.
    return (uint32_t)(LOSSY_STALL * mp_max(2 * mp_min(hit->share_a, hit->share_b), 1. / 32));
  }
  if (hit->lossy) return flags & (MP_PILED | MP_JAMMED) || radii < MP_SLACK ? LOSSY_STALL : 0;
  if (radii >= MP_SQUEEZE) return 0;
  if (hit->touch.gap < -MP_SQUEEZE * hit->radius) return OVERLAPPED_STALL;
  return radii < MP_HAIR || is_driven(hit) ? TIGHT_STALL : 1;
}

// Brings a disc to the moment of an impact, and charges it for that.
static void arrive(mp_world *world, const impact *hit, uint32_t index, double speed) {
  mp_contacts *contacts = &world->contacts;
  mp_disc *disc = &contacts->discs.items[index];
  uint16_t *flags = mp_flags(contacts, index);
  if (*flags & MP_ASLEEP) mp_wake(contacts, index);
  uint32_t *stalls = &contacts->standings.items[index].stalls;
  uint32_t weight = stall_weight(hit, *flags, speed * (hit->now - disc->time));
  *stalls = weight ? *stalls + (*stalls < FROZEN ? weight : 0) : 0;
  if (weight == TIGHT_STALL && *stalls >= CRAMPED && !is_driven(hit)) *flags |= MP_CRAMPED;
  if (*stalls >= BUDGET) *flags |= MP_JAMMED | MP_PILED;
  mp_catch_up(world, index, hit->now);
}

static double restitution_of(const mp_world *world, const impact *hit) {
  const mp_contacts *contacts = &world->contacts;
  if ((*mp_flags(contacts, hit->pair->a) | mp_other_flags(contacts, hit->pair)) & MP_JAMMED)
    return 0;
  if (!hit->lossy) return 1;
  const double *restitutions = world->bodies.restitution;
  double other = mp_is_wall(hit->pair) ? mp_segment_of(contacts, hit->pair)->restitution
                                       : restitutions[hit->b->row];
  return mp_min(restitutions[hit->a->row], other);
}

// Returns the change that friction makes to the pair's velocity along the surface.
static double rub(mp_world *world, const impact *hit, mp_vector velocity, double change) {
  double friction = hit->lossy ? mp_friction(world, hit->pair) : 0;
  if (friction == 0) return 0;
  const double *spins = world->bodies.spin;
  double slip = mp_cross(hit->touch.normal, velocity) + spins[hit->a->row] * hit->a->radius;
  if (!mp_is_wall(hit->pair)) slip += spins[hit->b->row] * hit->b->radius;
  double most = friction * change * hit->bracing.leverage;
  double grip = mp_clamp((slip + change * hit->bracing.slip) / 3, -most, most);
  world->bodies.spinning = true;
  mp_add_spin(world, hit->a->row, -2 * grip * hit->share_a / hit->a->radius, hit->now);
  if (!hit->obstacle)
    mp_add_spin(world, hit->b->row, -2 * grip * hit->share_b / hit->b->radius, hit->now);
  return grip;
}

static void release(mp_world *world, uint32_t index) {
  world->contacts.discs.items[index].acceleration = mp_free_acceleration(world, index);
  *mp_flags(&world->contacts, index) &= ~(MP_GUIDED | MP_SUPPORTED | MP_PILED);
}

// A guided disc that is knocked off what holds it up moves freely again.
static void knock(mp_world *world, const impact *hit, uint32_t index, mp_vector change,
                  mp_vector shove, bool rebounds) {
  mp_disc *disc = &world->contacts.discs.items[index];
  uint16_t *flags = mp_flags(&world->contacts, index);
  disc->velocity = mp_plus(disc->velocity, mp_plus(change, shove));
  disc->surplus = mp_minus(disc->surplus, shove);
  if (world->contacts.standings.items[index].stalls >= FROZEN && hit->obstacle)
    disc->velocity = disc->acceleration = disc->surplus = MP_ORIGIN;
  if (!(*flags & MP_GUIDED) || !rebounds || (*flags & MP_PILED && hit->lossy)) return;
  mp_vector support = mp_minus(disc->acceleration, mp_free_acceleration(world, index));
  double lift = mp_dot(change, support);
  if (*flags & MP_SUPPORTED && lift > MP_HAIR * mp_length(change) * mp_length(support))
    release(world, index);
}

// A lone disc that runs onto the next piece of a chain leaves the last. Its path was for that one's
// slope, and its spin for gripping it to the end of the step; keeping either would make energy.
static void change_surface(mp_world *world, const impact *hit, double speed) {
  mp_contacts *contacts = &world->contacts;
  uint32_t index = hit->pair->a;
  uint16_t *flags = mp_flags(contacts, index);
  if ((*flags & (MP_SUPPORTED | MP_GUIDED | MP_PILED)) != (MP_SUPPORTED | MP_GUIDED)) return;
  mp_vector weight = mp_minus(mp_free_acceleration(world, index), hit->a->acceleration);
  if (speed <= MP_TOUCH * mp_length(hit->a->velocity) ||
      mp_dot(weight, hit->touch.normal) <= 0.8 * mp_length(weight))
    return;
  double grip = 0;
  EACH_PAIR_OF(contacts, index, number) {
    mp_pair *pair = &contacts->pairs.items[number];
    if (!(pair->flags & MP_PAIR_LOADED)) continue;
    grip += contacts->loads.items[number].grip;
    contacts->loads.items[number].grip = 0;
  }
  double unearned = -2 * grip * hit->a->inverse_mass / hit->a->radius * (contacts->dt - hit->now);
  mp_add_spin(world, hit->a->row, -unearned, (hit->now + contacts->dt) / 2);
  release(world, index);
}

// The pair stays together, so neither may accelerate into the other.
static void come_to_rest(mp_world *world, const impact *hit) {
  mp_contacts *contacts = &world->contacts;
  mp_guide(world, hit->pair->a);
  if (!hit->obstacle) {
    mp_guide(world, hit->pair->b);
    mp_flag_pair(contacts, hit->pair, MP_PILED);
  }
  mp_vector normal = hit->touch.normal;
  double closing = mp_max(mp_dot(mp_minus(hit->a->acceleration, hit->b->acceleration), normal), 0);
  hit->a->acceleration = mp_along(hit->a->acceleration, normal, -closing * hit->share_a);
  hit->b->acceleration = mp_along(hit->b->acceleration, normal, closing * hit->share_b);
}

static bool report(mp_world *world, const impact *hit, double change) {
  const mp_table *bodies = &world->tables[MP_BODY], *walls = &world->tables[MP_WALL];
  world->hit_count++;
  world->contacts.solver.poised = false;
  if (!bodies->watched && !walls->watched) return true;
  mp_event event = {.kind = MP_HIT,
                    .time = world->time + (world->contacts.start + hit->now),
                    .body = mp_table_id(bodies, hit->a->row),
                    .location = mp_along(hit->a->location, hit->touch.normal, hit->a->radius),
                    .normal = mp_minus(MP_ORIGIN, hit->touch.normal),
                    .impulse = change * hit->bracing.leverage /
                               (hit->a->inverse_mass + hit->b->inverse_mass)};
  uint8_t flags = bodies->flags[hit->a->row];
  if (mp_is_wall(hit->pair)) {
    event.other = mp_segment_of(&world->contacts, hit->pair)->wall;
    if (event.other) flags |= walls->flags[mp_table_row(walls, event.other)];
  } else {
    event.other = mp_table_id(bodies, hit->b->row);
    flags |= bodies->flags[hit->b->row];
    event.location = mp_wrap(world, event.location);
  }
  return !(flags & MP_FLAG_WATCHED) || mp_array_push(world, world->events, event);
}

static mp_vector closing_velocity(const impact *hit) {
  return mp_minus(mp_velocity_at(hit->a, hit->now), mp_velocity_at(hit->b, hit->now));
}

static mp_vector true_closing_velocity(const impact *hit) {
  return mp_plus(closing_velocity(hit), mp_minus(hit->a->surplus, hit->b->surplus));
}

// Any slower, and the pair is in lasting contact. With a long step the height of the rebound is the
// better measure.
static double slowest_impact(const mp_world *world, const impact *hit, mp_vector velocity,
                             double closing) {
  mp_vector normal = hit->touch.normal;
  if (hit->obstacle)
    closing = mp_max(mp_dot(mp_free_acceleration(world, hit->pair->a), normal), closing);
  double noise = (fabs(velocity.x * normal.x) + fabs(velocity.y * normal.y)) * 0x1p-44;
  if (closing <= 0) return noise;
  return mp_max(
      mp_min(closing * world->contacts.dt * MP_INSTANT, sqrt(closing * hit->radius * MP_FLAT)),
      noise);
}

// The true velocities rebound. The paths get whatever more it takes to part them: the shove.
static bool bounce(mp_world *world, const impact *hit) {
  mp_vector normal = hit->touch.normal, paths = closing_velocity(hit);
  mp_vector velocity = true_closing_velocity(hit);
  double speed = mp_max(mp_dot(velocity, normal), 0);
  double closing = mp_dot(mp_minus(hit->a->acceleration, hit->b->acceleration), normal);
  double slowest = slowest_impact(world, hit, velocity, closing);
  double rebound = speed * restitution_of(world, hit);
  if (rebound <= slowest) rebound = 0;
  double change = speed + rebound, shove = mp_max(mp_dot(paths, normal) + rebound, 0) - change;
  mp_vector total = mp_along(mp_times(normal, change), mp_perpendicular(normal),
                             rub(world, hit, velocity, change));
  knock(world, hit, hit->pair->a, mp_times(total, -hit->share_a),
        mp_times(normal, -shove * hit->share_a), rebound > 0);
  if (!hit->obstacle) {
    knock(world, hit, hit->pair->b, mp_times(total, hit->share_b),
          mp_times(normal, shove * hit->share_b), rebound > 0);
  }
  if (hit->linked) mp_relay_impact(world, hit->pair, change, shove, hit->now);
  if (rebound > 0) {
    hit->pair->flags &= ~MP_PAIR_RESTED;
    if (!hit->lossy) hit->pair->flags &= ~MP_PAIR_LOADED;
  } else {
    hit->pair->flags |= MP_PAIR_RESTED;
    if (closing > 0) come_to_rest(world, hit);
  }
  return speed <= slowest || report(world, hit, change);
}

static void brace(mp_world *world, impact *hit) {
  const uint32_t rows[] = {hit->a->row, hit->obstacle ? MP_NO_ROW : hit->b->row};
  hit->linked = mp_knot_of(world, rows[0]) || (!hit->obstacle && mp_knot_of(world, rows[1]));
  if (!hit->linked) return;
  hit->bracing = mp_brace(world, rows, hit->touch.normal, hit->now);
  // What only a vibration of the links brings about must not be levered up to the whole web's mass.
  if (hit->bracing.doubt <= 0.05 * mp_dot(true_closing_velocity(hit), hit->touch.normal)) return;
  hit->bracing = (mp_bracing){1};
  world->links.relays.count = 0;
}

bool mp_collide(mp_world *world, mp_pair *pair, const mp_touch *touch, double now) {
  mp_contacts *contacts = &world->contacts;
  unsigned own = *mp_flags(contacts, pair->a), other = mp_other_flags(contacts, pair);
  impact hit = {pair,
                &contacts->discs.items[pair->a],
                mp_other(contacts, pair),
                *touch,
                now,
                mp_smaller_radius(contacts, pair),
                .obstacle = other & MP_OBSTACLE,
                .lossy = (own | other) & (MP_LOSSY | MP_JAMMED),
                .bracing = {1}};
  double sum = hit.a->inverse_mass + hit.b->inverse_mass;
  hit.share_a = hit.a->inverse_mass / sum, hit.share_b = hit.b->inverse_mass / sum;
  double speed = mp_dot(closing_velocity(&hit), touch->normal);
  arrive(world, &hit, pair->a, speed);
  if (!hit.obstacle) arrive(world, &hit, pair->b, speed);
  // Otherwise a pile's push-out would leak into what rests against it, as endless jitter.
  if (hit.lossy && own & other & MP_SUPPORTED && (own | other) & MP_PILED)
    mp_flag_pair(contacts, pair, MP_PILED);
  if (mp_is_wall(pair) && !(pair->flags & MP_PAIR_LOADED)) change_surface(world, &hit, speed);
  if (world->links.webs.count) brace(world, &hit);
  if (!bounce(world, &hit)) return false;
  contacts->clear &=
      !(pair->flags & MP_PAIR_RESTED) && !(*mp_flags(contacts, pair->a) & MP_CRAMPED);
  mp_set_out(world, pair->a);
  if (!hit.obstacle) mp_set_out(world, pair->b);
  return true;
}
