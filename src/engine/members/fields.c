// Defaults, checks, reading and writing for any field of any kind, from the kinds' tables.
#include "../state.h"

#include <string.h>

const mp_kind_rules *mp_rules(mp_kind kind) {
  static const mp_kind_rules *const rules[] = {
      [MP_BODY] = &mp_body_rules,     [MP_ZONE] = &mp_zone_rules, [MP_WALL] = &mp_wall_rules,
      [MP_SPRING] = &mp_spring_rules, [MP_ROD] = &mp_rod_rules,   [MP_WORLD] = &mp_settings_rules};
  return rules[kind];
}

const mp_field *mp_fields(mp_kind kind) {
  return mp_rules(kind)->fields;
}

const mp_field *mp_find_field(mp_kind kind, const char *name) {
  for (const mp_field *field = mp_fields(kind); field->name; field++) {
    if (strcmp(field->name, name) == 0) return field;
  }
  return NULL;
}

static void copy_value(void *to, const void *from, mp_type type) {
  switch (type) {
  case MP_NUMBER: memcpy(to, from, sizeof(double)); break;
  case MP_VECTOR: memcpy(to, from, sizeof(mp_vector)); break;
  case MP_BOOLEAN: memcpy(to, from, sizeof(bool)); break;
  case MP_CHOICE: memcpy(to, from, sizeof(int)); break;
  case MP_BOX: memcpy(to, from, sizeof(mp_box)); break;
  case MP_POINTS: memcpy(to, from, sizeof(mp_points)); break;
  case MP_END: memcpy(to, from, sizeof(mp_end)); break;
  }
}

void mp_define(mp_definition *definition, const mp_field *field, const mp_value *value) {
  copy_value((char *)definition + field->offset, value, field->type);
}

void mp_defaults(const mp_world *world, mp_kind kind, mp_definition *definition) {
  const mp_kind_rules *rules = mp_rules(kind);
  *definition = (mp_definition){0};
  for (const mp_field *field = rules->fields; field->name; field++) {
    mp_define(definition, field, &field->initial);
  }
  if (rules->defaults) rules->defaults(world, definition);
}

static bool in_range(mp_range range, double number) {
  switch (range) {
  case MP_NOT_NEGATIVE: return number >= 0 && number < INFINITY;
  case MP_POSITIVE: return number > 0 && number < INFINITY;
  case MP_FRACTION: return number >= 0 && number <= 1;
  case MP_TICKS: return number >= 0 && number <= 1e6 && number == (uint32_t)number;
  default: return isfinite(number);
  }
}

static const char *const requirements[] = {[MP_ANY] = "finite",
                                           [MP_NOT_NEGATIVE] = "finite and not negative",
                                           [MP_POSITIVE] = "finite and above 0",
                                           [MP_FRACTION] = "from 0 to 1",
                                           [MP_TICKS] =
                                               "a whole number of ticks from 0 to 1,000,000"};

// The sign of a NaN depends on the instructions that made it.
static double printable(double number) {
  return isnan(number) ? fabs(number) : number;
}

static mp_status check_vector(mp_world *world, const char *name, mp_range range, mp_vector vector) {
  if (in_range(range, vector.x) && in_range(range, vector.y)) return MP_OK;
  return mp_fail(world, MP_INVALID, "%s must be %s, not V(%g, %g)%s", name, requirements[range],
                 printable(vector.x), printable(vector.y),
                 isnan(vector.x) || isnan(vector.y) ? " (NaN: was 0 divided by 0?)" : "");
}

mp_status mp_check_vector(mp_world *world, const char *name, mp_vector vector) {
  return check_vector(world, name, MP_ANY, vector);
}

static mp_status check_number(mp_world *world, const mp_field *field, double number) {
  if (in_range(field->range, number) || (field->optional && number == MP_NONE)) return MP_OK;
  return mp_fail(world, MP_INVALID, "%s must be %s, not %g%s", field->name,
                 requirements[field->range], printable(number),
                 isnan(number) ? " (NaN: was 0 divided by 0?)" : "");
}

static mp_status check_choice(mp_world *world, const mp_field *field, int choice) {
  for (int i = 0; field->choices[i]; i++) {
    if (i == choice) return MP_OK;
  }
  return mp_fail(world, MP_INVALID, "%s has no choice %d", field->name, choice);
}

static mp_status check_box(mp_world *world, const mp_field *field, mp_box box) {
  mp_vector size = mp_minus(box.high, box.low);
  if (vector_is_finite(size) && size.x != 0 && size.y != 0) return MP_OK;
  return mp_fail(world, MP_INVALID, "%s must be two finite corners that enclose an area",
                 field->name);
}

static mp_status check_points(mp_world *world, const mp_field *field, mp_points points) {
  if (points.count == 1 || points.count > MP_MOST_MEMBERS) {
    return mp_fail(world, MP_INVALID, "%s must be from 2 to %d places", field->name,
                   MP_MOST_MEMBERS);
  }
  mp_status status = MP_OK;
  for (size_t i = 0; i < points.count && !status; i++) {
    status = check_vector(world, field->name, field->range, points.items[i]);
  }
  return status;
}

static mp_status check_end(mp_world *world, const mp_field *field, mp_end end) {
  if (!end.body && end.pivot.x == MP_NONE && end.pivot.y == MP_NONE) {
    return mp_fail(world, MP_INVALID, "a link needs %s: a body, or a V as a fixed pivot",
                   field->name);
  }
  if (!end.body) return mp_check_vector(world, field->name, end.pivot);
  if (mp_body_row(world, end.body) != MP_NO_ROW) return MP_OK;
  return mp_fail(world, MP_REMOVED, "the body at %s was removed", field->name);
}

mp_status mp_check(mp_world *world, const mp_field *field, const mp_value *value) {
  switch (field->type) {
  case MP_NUMBER: return check_number(world, field, value->number);
  case MP_VECTOR:
    if (field->optional && value->vector.x == MP_NONE && value->vector.y == MP_NONE) return MP_OK;
    return check_vector(world, field->name, field->range, value->vector);
  case MP_CHOICE: return check_choice(world, field, value->choice);
  case MP_BOX: return check_box(world, field, value->box);
  case MP_POINTS: return check_points(world, field, value->points);
  case MP_END: return check_end(world, field, value->end);
  default: return MP_OK;
  }
}

mp_status mp_check_definition(mp_world *world, mp_kind kind, mp_definition *definition) {
  const mp_kind_rules *rules = mp_rules(kind);
  for (const mp_field *field = rules->fields; field->name; field++) {
    mp_value value;
    copy_value(&value, (char *)definition + field->offset, field->type);
    mp_status status = mp_check(world, field, &value);
    if (status) return status;
  }
  return rules->settle ? rules->settle(world, definition, NULL) : MP_OK;
}

static mp_status find_row(mp_world *world, mp_id id, uint32_t *row) {
  *row = 0;
  return id == MP_SETTINGS ? MP_OK : mp_find(world, mp_kind_of(id), id, row);
}

// A body's numbers are what scenes read and write most, so they skip the whole definition.
static bool is_body_column(mp_id id, const mp_field *field) {
  return mp_kind_of(id) == MP_BODY && field->offset < MP_BODY_FIELD_NUMBERS * sizeof(double);
}

mp_status mp_get(mp_world *world, mp_id id, const mp_field *field, mp_value *value) {
  uint32_t row;
  mp_status status = find_row(world, id, &row);
  if (status) return status;
  if (is_body_column(id, field)) {
    double *const *columns = &world->bodies.numbers[field->offset / sizeof(double)];
    value->vector = (mp_vector){columns[0][row], field->type == MP_VECTOR ? columns[1][row] : 0};
    return MP_OK;
  }
  mp_definition definition;
  mp_rules(mp_kind_of(id))->load(world, row, &definition);
  copy_value(value, (char *)&definition + field->offset, field->type);
  return MP_OK;
}

mp_status mp_set(mp_world *world, mp_id id, const mp_field *field, const mp_value *value) {
  uint32_t row;
  mp_status status = find_row(world, id, &row);
  if (!status) status = mp_check(world, field, value);
  if (status) return status;
  if (is_body_column(id, field) && field->type == MP_VECTOR) {
    mp_body_write(world, row, field, value);
    return MP_OK;
  }
  const mp_kind_rules *rules = mp_rules(mp_kind_of(id));
  mp_definition definition;
  rules->load(world, row, &definition);
  mp_define(&definition, field, value);
  if (rules->settle) status = rules->settle(world, &definition, field);
  if (!status) rules->store(world, row, &definition, false);
  return status;
}
