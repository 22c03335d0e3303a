#include "table.h"

#include "../state.h"

#include <string.h>

enum { GENERATION_LIMIT = (1 << 28) - 2 };

static unsigned char *items_of(const mp_column *column) {
  unsigned char *items;
  memcpy(&items, column->pointer, sizeof items);
  return items;
}

static size_t padded(size_t rows) {
  return (rows + MP_ROW_PADDING - 1) / MP_ROW_PADDING * MP_ROW_PADDING;
}

void mp_table_init(mp_table *table, mp_kind kind) {
  *table = (mp_table){.kind = kind, .free_slot = MP_NO_ROW};
  mp_table_add_column(table, table->serials);
  mp_table_add_column(table, table->slot_of_row);
  mp_table_add_column(table, table->flags);
  mp_table_add_column(table, table->labels);
}

mp_status mp_table_reserve(mp_world *world, mp_table *table, size_t extra) {
  if (extra > MP_MOST_MEMBERS - table->count) {
    return mp_fail(world, MP_INVALID, "a world holds at most %d members of one kind",
                   MP_MOST_MEMBERS);
  }
  size_t wanted = table->count + extra;
  if (wanted <= table->capacity) return MP_OK;
  size_t grown = table->capacity + table->capacity / 4;
  size_t capacity = padded(wanted > grown ? wanted : grown);
  for (uint32_t i = 0; i < table->column_count; i++) {
    const mp_column *column = &table->columns[i];
    if (!mp_reallocate(world, column->pointer, capacity * column->size)) return MP_NO_MEMORY;
  }
  if (!mp_array_reserve(world, table->slots, capacity)) return MP_NO_MEMORY;
  table->capacity = (uint32_t)capacity;
  return MP_OK;
}

mp_status mp_table_add(mp_world *world, mp_table *table, uint32_t *row) {
  mp_status status = mp_table_reserve(world, table, 1);
  if (status) return status;
  uint32_t slot = table->free_slot;
  if (slot != MP_NO_ROW) {
    table->free_slot = table->slots.items[slot].row;
  } else {
    slot = table->slots.count;
    if (!mp_array_push(world, table->slots, (mp_slot){0})) return MP_NO_MEMORY;
  }
  *row = table->count++;
  table->slots.items[slot].row = *row;
  table->slots.items[slot].generation++;
  table->serials[*row] = table->made++;
  table->slot_of_row[*row] = slot;
  table->flags[*row] = 0;
  table->labels[*row] = (mp_label){0};
  return MP_OK;
}

void mp_table_remove(mp_table *table, uint32_t row) {
  mp_slot *slot = &table->slots.items[table->slot_of_row[row]];
  // A slot that has used up its generations is retired, so that no old handle comes back to life.
  if (++slot->generation < GENERATION_LIMIT) {
    slot->row = table->free_slot;
    table->free_slot = table->slot_of_row[row];
  }
  table->watched -= (table->flags[row] & MP_FLAG_WATCHED) != 0;
  table->flags[row] = MP_FLAG_REMOVED | MP_FLAG_FIXED;
  table->labels[row] = (mp_label){0};
  table->removed++;
}

static void move_rows(mp_table *table, uint32_t to, uint32_t from, uint32_t count) {
  for (uint32_t i = 0; i < table->column_count; i++) {
    size_t size = table->columns[i].size;
    unsigned char *items = items_of(&table->columns[i]);
    memmove(items + to * size, items + from * size, count * size);
  }
  for (uint32_t row = to; row < to + count; row++) {
    table->slots.items[table->slot_of_row[row]].row = row;
  }
}

bool mp_table_compact(mp_table *table) {
  if (table->removed <= table->count / 8) return false;
  uint32_t kept = 0;
  for (uint32_t start = 0; start < table->count; start++) {
    uint32_t end = start;
    while (end < table->count && !(table->flags[end] & MP_FLAG_REMOVED)) end++;
    if (kept != start && end != start) move_rows(table, kept, start, end - start);
    kept += end - start;
    start = end;
  }
  table->count = kept;
  table->removed = 0;
  table->compactions++;
  return true;
}

void mp_table_pad(mp_table *table) {
  size_t extra = padded(table->count) - table->count;
  if (!extra) return;
  for (uint32_t i = 0; i < table->column_count; i++) {
    const mp_column *column = &table->columns[i];
    memset(items_of(column) + table->count * column->size, 0, extra * column->size);
  }
  memset(table->flags + table->count, MP_FLAG_REMOVED | MP_FLAG_FIXED, extra);
}
