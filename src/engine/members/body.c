// Bodies: their fields, and the calls that act on one.
#include "../state.h"

#include <string.h>

_Static_assert(offsetof(mp_body, solid) == MP_BODY_FIELD_NUMBERS * sizeof(double),
               "a body's numbers come first, in the order of their columns");

#define FIELD(field, ...)                                                                          \
  { .name = #field, .offset = offsetof(mp_body, field), __VA_ARGS__ }
static const mp_field fields[] = {
    FIELD(location, .type = MP_VECTOR),
    FIELD(velocity, .type = MP_VECTOR),
    FIELD(mass, .range = MP_POSITIVE, .initial.number = 1),
    FIELD(radius, .range = MP_NOT_NEGATIVE),
    FIELD(angle, .range = MP_ANY),
    FIELD(spin, .range = MP_ANY),
    FIELD(restitution, .range = MP_FRACTION, .initial.number = 1),
    FIELD(friction, .range = MP_NOT_NEGATIVE),
    FIELD(solid, .type = MP_BOOLEAN, .initial.boolean = true),
    FIELD(fixed, .type = MP_BOOLEAN),
    FIELD(trail, .range = MP_TICKS),
    {0},
};

static void defaults(const mp_world *world, mp_definition *definition) {
  mp_vector size = mp_minus(world->settings.bounds.high, world->settings.bounds.low);
  definition->body.radius = mp_min(size.x, size.y) / 100;
}

static void mark_placed(mp_world *world, uint32_t row) {
  world->tables[MP_BODY].flags[row] |= MP_FLAG_PLACED;
  world->bodies.placed = world->contacts.placed = true;
  mp_index_change(world, MP_BODY, row, true);
}

static void load(const mp_world *world, uint32_t row, mp_definition *definition) {
  double numbers[MP_BODY_FIELD_NUMBERS];
  for (int i = 0; i < MP_BODY_FIELD_NUMBERS; i++) numbers[i] = world->bodies.numbers[i][row];
  memcpy(&definition->body, numbers, sizeof numbers);
  uint8_t flags = world->tables[MP_BODY].flags[row];
  definition->body.solid = flags & MP_FLAG_SOLID;
  definition->body.fixed = flags & MP_FLAG_FIXED;
  definition->body.trail = mp_trail_ticks(world, row);
}

static mp_status settle(mp_world *world, mp_definition *definition, const mp_field *changed) {
  (void)changed;
  const mp_body *body = &definition->body;
  if (body->trail > 0 && !mp_reserve_trail(world)) return MP_NO_MEMORY;
  return body->fixed ? MP_OK : mp_check_fit(world, &world->settings, body->radius);
}

// Tells the contacts of a change, before it is stored. Most of a disc is copied from its body.
static void stir(mp_world *world, uint32_t row, const mp_body *body) {
  mp_definition old;
  load(world, row, &old);
  mp_stir_body(world, row);
  world->links.current &=
      body->fixed == old.body.fixed || world->bodies.first_tie[row] == MP_NOBODY;
  world->contacts.solids += body->solid - old.body.solid;
  if (world->bodies.disc[row] == MP_NOBODY) {
    world->contacts.joining |= body->solid;
    return;
  }
  world->contacts.current &= body->solid == old.body.solid && body->fixed == old.body.fixed;
  if (body->mass != old.body.mass || body->radius != old.body.radius ||
      body->restitution != old.body.restitution || body->friction != old.body.friction)
    mp_renew_disc(world, row);
}

static void store(mp_world *world, uint32_t row, const mp_definition *definition, bool is_new) {
  const mp_body *body = &definition->body;
  mp_bodies *bodies = &world->bodies;
  if (!is_new) stir(world, row, body);
  bool resized = !is_new && body->radius != bodies->radius[row];
  double numbers[MP_BODY_FIELD_NUMBERS];
  memcpy(numbers, body, sizeof numbers);
  for (int i = 0; i < MP_BODY_FIELD_NUMBERS; i++) bodies->numbers[i][row] = numbers[i];
  uint8_t *flags = &world->tables[MP_BODY].flags[row];
  *flags &= ~(MP_FLAG_SOLID | MP_FLAG_FIXED);
  *flags |= (body->solid ? MP_FLAG_SOLID : 0) | (body->fixed ? MP_FLAG_FIXED : 0);
  bodies->spinning |= body->spin != 0;
  mp_set_trail(world, row, (uint32_t)body->trail);
  if (resized) mp_index_change(world, MP_BODY, row, true);
  if (!is_new) return;
  bodies->force_x[row] = bodies->force_y[row] = 0;
  bodies->first_stay[row] = 0;
  bodies->disc[row] = bodies->first_tie[row] = bodies->knot[row] = MP_NOBODY;
  bodies->padded = false;
  world->contacts.solids += body->solid;
  world->contacts.joining |= body->solid;
  mark_placed(world, row);
}

static void removing(mp_world *world, uint32_t row) {
  mp_remove_links_of(world, row);
  world->contacts.solids -= (world->tables[MP_BODY].flags[row] & MP_FLAG_SOLID) != 0;
  mp_drop_body(world, row);
  mp_presence_forget(world, row);
  mp_index_change(world, MP_BODY, row, false);
  mp_set_trail(world, row, 0);
  mp_put_velocity(world, row, MP_ORIGIN);
  world->bodies.spin[row] = world->bodies.radius[row] = 0;
}

const mp_kind_rules mp_body_rules = {.name = "body",
                                     .fields = fields,
                                     .defaults = defaults,
                                     .settle = settle,
                                     .load = load,
                                     .store = store,
                                     .removing = removing};

void mp_body_write(mp_world *world, uint32_t row, const mp_field *field, const mp_value *value) {
  mp_stir_body(world, row);
  if (field->offset == offsetof(mp_body, velocity)) {
    mp_put_velocity(world, row, value->vector);
  } else {
    mp_put_location(world, row, value->vector);
    mark_placed(world, row);
  }
}

mp_body mp_body_defaults(const mp_world *world) {
  mp_definition definition;
  mp_defaults(world, MP_BODY, &definition);
  return definition.body;
}

mp_status mp_add_body(mp_world *world, const mp_body *body, mp_id *id) {
  return mp_add(world, MP_BODY, &(mp_definition){.body = *body}, id);
}

mp_status mp_get_body(mp_world *world, mp_id id, mp_body *body) {
  uint32_t row;
  mp_definition definition;
  mp_status status = mp_find(world, MP_BODY, id, &row);
  if (status) return status;
  load(world, row, &definition);
  *body = definition.body;
  return MP_OK;
}

mp_status mp_apply_force(mp_world *world, mp_id body, mp_vector force) {
  uint32_t row;
  mp_status status = mp_find(world, MP_BODY, body, &row);
  if (status) return status;
  mp_bodies *bodies = &world->bodies;
  mp_vector total = {bodies->force_x[row] + force.x, bodies->force_y[row] + force.y};
  if (!vector_is_finite(total)) return mp_check_vector(world, "the force", total);
  bodies->force_x[row] = total.x;
  bodies->force_y[row] = total.y;
  bodies->pushed = true;
  mp_stir_body(world, row);
  return MP_OK;
}

mp_status mp_get_force(mp_world *world, mp_id body, mp_vector *force) {
  uint32_t row;
  mp_status status = mp_find(world, MP_BODY, body, &row);
  if (!status) *force = (mp_vector){world->bodies.force_x[row], world->bodies.force_y[row]};
  return status;
}

mp_status mp_apply_impulse(mp_world *world, mp_id body, mp_vector impulse) {
  uint32_t row;
  mp_status status = mp_find(world, MP_BODY, body, &row);
  if (!status) status = mp_check_vector(world, "the impulse", impulse);
  if (status || (world->tables[MP_BODY].flags[row] & MP_FLAG_FIXED)) return status;
  double mass = world->bodies.mass[row];
  mp_value changed = {
      .vector = mp_plus(mp_velocity(world, row), (mp_vector){impulse.x / mass, impulse.y / mass})};
  return mp_set(world, body, &fields[1], &changed);
}

mp_status mp_hold(mp_world *world, mp_id body, mp_vector target) {
  uint32_t row;
  mp_status status = body ? mp_find(world, MP_BODY, body, &row) : MP_OK;
  if (!status) status = mp_check_vector(world, "the target", target);
  if (status) return status;
  world->held = body;
  world->held_target = target;
  return MP_OK;
}

mp_body_rows mp_view_bodies(const mp_world *world) {
  const mp_table *table = &world->tables[MP_BODY];
  const mp_bodies *bodies = &world->bodies;
  return (mp_body_rows){table->count,  bodies->x,    bodies->y,    bodies->radius,
                        bodies->angle, bodies->spin, table->labels};
}

mp_id mp_body_in_row(const mp_world *world, uint32_t row) {
  const mp_table *table = &world->tables[MP_BODY];
  return row < table->count && !(table->flags[row] & MP_FLAG_REMOVED) ? mp_table_id(table, row) : 0;
}

double mp_kinetic_energy(const mp_world *world) {
  const mp_table *table = &world->tables[MP_BODY];
  double twice = 0;
  for (uint32_t row = 0; row < table->count; row++) {
    if (table->flags[row] & MP_FLAG_FIXED) continue;
    mp_vector velocity = mp_velocity(world, row);
    double rim_speed = world->bodies.spin[row] * world->bodies.radius[row];
    twice += world->bodies.mass[row] * (mp_squared(velocity) + rim_speed * rim_speed / 2);
  }
  return twice / 2;
}

mp_vector mp_momentum(const mp_world *world) {
  const mp_table *table = &world->tables[MP_BODY];
  mp_vector sum = {0, 0};
  for (uint32_t row = 0; row < table->count; row++) {
    if (table->flags[row] & MP_FLAG_FIXED) continue;
    sum = mp_along(sum, mp_velocity(world, row), world->bodies.mass[row]);
  }
  return sum;
}
