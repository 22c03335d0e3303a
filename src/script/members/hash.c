// A hash of all that a scene can set in a world. It follows the engine's tables of fields.
#include "member.h"

#include "scramble.h"

#include <string.h>

static uint64_t hash_field(uint64_t hash, const mp_definition *definition, const mp_field *field) {
  const char *value = (const char *)definition + field->offset;
  switch (field->type) {
  case MP_NUMBER: return scramble_bytes(hash, value, sizeof(double));
  case MP_VECTOR: return scramble_bytes(hash, value, sizeof(mp_vector));
  case MP_BOOLEAN: return scramble_in(hash, *value);
  case MP_CHOICE: return scramble_bytes(hash, value, sizeof(int));
  case MP_BOX: return scramble_bytes(hash, value, sizeof(mp_box));
  case MP_END: return scramble_bytes(hash, value, sizeof(mp_end));
  case MP_POINTS: {
    mp_points points;
    memcpy(&points, value, sizeof points);
    return scramble_bytes(hash, points.items, points.count * sizeof *points.items);
  }
  }
  return hash;
}

static uint64_t hash_fields(mp_world *world, mp_id id) {
  mp_definition definition;
  mp_get_definition(world, id, &definition);
  uint64_t hash = id;
  for (const mp_field *field = mp_fields(mp_kind_of(id)); field->name; field++) {
    hash = hash_field(hash, &definition, field);
  }
  return hash;
}

// The methods that a member has are behaviour, and are left out.
static uint64_t hash_member(mp_world *world, mp_id id) {
  const mp_label *label = mp_label_of(world, id);
  uint64_t look = (uint64_t)label->color << 32 | (label->tag & ~ALL_HOOKS);
  uint64_t hash = scramble_in(hash_fields(world, id), look);
  mp_vector force;
  if (mp_kind_of(id) != MP_BODY || mp_get_force(world, id, &force)) return hash;
  return scramble_bytes(hash, &force, sizeof force);
}

uint64_t world_hash(const world_box *box) {
  mp_world *world = box->engine;
  double time = mp_time(world);
  uint64_t hash = scramble_bytes(hash_fields(world, MP_SETTINGS), &time, sizeof time);
  hash = scramble_in(hash, mp_hit_count(world));
  for (mp_kind kind = 0; kind < MP_WORLD; kind++) {
    mp_cursor cursor = mp_walk(world, kind, 0);
    for (mp_id id; (id = mp_next(world, &cursor));) {
      hash = scramble_in(hash, hash_member(world, id));
    }
  }
  return hash;
}
