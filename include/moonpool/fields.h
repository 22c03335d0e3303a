// Every field of a world or member by description, for changing one field and for language
// bindings.
#pragma once

#include <moonpool/members.h>

MP_BEGIN_INTERFACE

// The handle under which a world's own settings are read and written.
#define MP_SETTINGS ((mp_id)MP_WORLD << 60)

typedef enum mp_type {
  MP_NUMBER,
  MP_VECTOR,
  MP_BOOLEAN,
  MP_CHOICE,
  MP_BOX,
  MP_POINTS,
  MP_END
} mp_type;

// Every range is finite. Ticks are whole numbers from 0 to a million.
typedef enum mp_range { MP_ANY, MP_NOT_NEGATIVE, MP_POSITIVE, MP_FRACTION, MP_TICKS } mp_range;

typedef union mp_value {
  double number;
  mp_vector vector;
  bool boolean;
  int choice;
  mp_box box; // any two opposite corners
  mp_points points;
  mp_end end;
} mp_value;

typedef struct mp_field {
  const char *name;
  mp_type type;
  mp_range range;
  size_t offset; // in the kind's definition
  mp_value initial;
  bool optional;              // may be MP_NONE, or no points
  const char *const *choices; // NULL-terminated
} mp_field;

typedef union mp_definition {
  mp_body body;
  mp_zone zone;
  mp_wall wall;
  mp_link link;
  mp_settings settings;
} mp_definition;

// The fields of a kind, ending with one whose name is NULL.
const mp_field *mp_fields(mp_kind kind);
const mp_field *mp_find_field(mp_kind kind, const char *name); // NULL if there is none

// `field` must be one of the member's own kind. Writing a location teleports.
mp_status mp_get(mp_world *world, mp_id id, const mp_field *field, mp_value *value);
mp_status mp_set(mp_world *world, mp_id id, const mp_field *field, const mp_value *value);

// All the fields of a member, or of MP_SETTINGS, at once.
mp_status mp_get_definition(mp_world *world, mp_id id, mp_definition *definition);

void mp_defaults(const mp_world *world, mp_kind kind, mp_definition *definition);
void mp_define(mp_definition *definition, const mp_field *field, const mp_value *value);
mp_status mp_add(mp_world *world, mp_kind kind, const mp_definition *definition, mp_id *id);

MP_END_INTERFACE
