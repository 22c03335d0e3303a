// Adding, removing and walking members of any kind.
#include "../state.h"

mp_status mp_add(mp_world *world, mp_kind kind, const mp_definition *definition, mp_id *id) {
  if (kind >= MP_WORLD) return mp_fail(world, MP_INVALID, "that is not a kind of member");
  mp_table *table = &world->tables[kind];
  mp_definition settled = *definition;
  uint32_t row = 0;
  mp_status status = mp_check_definition(world, kind, &settled);
  if (status) return status;
  // Without this, a world that is never stepped would keep every row it ever had.
  if (table->count == table->capacity) mp_table_compact(table);
  status = mp_table_add(world, table, &row);
  if (status) return status;
  mp_rules(kind)->store(world, row, &settled, true);
  if (id) *id = mp_table_id(table, row);
  return MP_OK;
}

mp_status mp_get_definition(mp_world *world, mp_id id, mp_definition *definition) {
  uint32_t row = 0;
  mp_status status = id == MP_SETTINGS ? MP_OK : mp_find(world, mp_kind_of(id), id, &row);
  if (!status) mp_rules(mp_kind_of(id))->load(world, row, definition);
  return status;
}

mp_status mp_remove(mp_world *world, mp_id id) {
  uint32_t row;
  mp_kind kind = mp_kind_of(id);
  mp_status status = mp_find(world, kind, id, &row);
  if (status) return status;
  mp_rules(kind)->removing(world, row);
  mp_table_remove(&world->tables[kind], row);
  return MP_OK;
}

bool mp_exists(const mp_world *world, mp_id id) {
  mp_kind kind = mp_kind_of(id);
  return kind < MP_WORLD && mp_table_row(&world->tables[kind], id) != MP_NO_ROW;
}

size_t mp_count(const mp_world *world, mp_kind kind) {
  return world->tables[kind].count - world->tables[kind].removed;
}

mp_status mp_reserve(mp_world *world, mp_kind kind, size_t extra) {
  return mp_table_reserve(world, &world->tables[kind], extra);
}

mp_status mp_watch(mp_world *world, mp_id id, bool watched) {
  uint32_t row;
  mp_status status = mp_find(world, mp_kind_of(id), id, &row);
  if (status) return status;
  mp_table *table = &world->tables[mp_kind_of(id)];
  if (watched == ((table->flags[row] & MP_FLAG_WATCHED) != 0)) return MP_OK;
  table->flags[row] ^= MP_FLAG_WATCHED;
  table->watched += watched ? 1 : -1;
  if (table->kind == MP_ZONE) mp_zones_changed(world);
  return MP_OK;
}

mp_label *mp_label_of(mp_world *world, mp_id id) {
  uint32_t row;
  if (mp_find(world, mp_kind_of(id), id, &row)) return NULL;
  return &world->tables[mp_kind_of(id)].labels[row];
}

mp_cursor mp_walk(const mp_world *world, mp_kind kind, uint32_t tags) {
  return (mp_cursor){.kind = kind, .tags = tags, .end = world->tables[kind].made};
}

// The first row not yet visited. The cursor's own is right unless rows were closed up meanwhile.
static uint32_t resume(const mp_table *table, const mp_cursor *cursor) {
  uint32_t low = 0, high = table->count;
  if (cursor->row <= high && (!cursor->row || table->serials[cursor->row - 1] < cursor->next)) {
    return cursor->row;
  }
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (table->serials[middle] < cursor->next) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

mp_id mp_next(const mp_world *world, mp_cursor *cursor) {
  const mp_table *table = &world->tables[cursor->kind];
  for (uint32_t row = resume(table, cursor); row < table->count; row++) {
    bool wanted = cursor->tags ? table->labels[row].tag & cursor->tags
                               : !(table->flags[row] & MP_FLAG_REMOVED);
    if (!wanted) continue;
    if (table->serials[row] >= cursor->end) break;
    cursor->row = row + 1;
    cursor->next = table->serials[row] + 1;
    return mp_table_id(table, row);
  }
  return 0;
}
