// The storage of one kind of member: columns whose rows are in order of creation, and the slots
// through which handles find their rows. A removed member leaves its row behind, flagged, until
// enough have gathered to be worth closing up.
#pragma once

#include "../array.h"

#include <moonpool/fields.h>

#define MP_NO_ROW UINT32_MAX

enum {
  MP_ROW_PADDING = 8, // capacities are multiples of the widest vector
  MP_MOST_COLUMNS = 24,
  MP_MOST_MEMBERS = 1 << 28,
};

enum mp_flag {
  MP_FLAG_REMOVED = 1,
  MP_FLAG_WATCHED = 2,
  MP_FLAG_FIXED = 4,
  MP_FLAG_SOLID = 8,
  MP_FLAG_PLACED = 16, // made or teleported since the last step
  MP_FLAG_BUSY = 32,   // may touch something, so contacts/ moves it
  MP_FLAG_LINKED = 64, // has a spring or rod
};

typedef struct mp_slot {
  uint32_t row; // of a free slot: the next free one
  uint32_t generation;
} mp_slot;

typedef struct mp_column {
  void *pointer; // the address of the pointer to the column's items
  size_t size;
} mp_column;

typedef struct mp_table {
  mp_kind kind;
  uint32_t count, capacity, removed, watched, compactions;
  uint64_t made;
  uint64_t *serials;
  uint32_t *slot_of_row;
  uint8_t *flags;
  mp_label *labels;
  MP_ARRAY(mp_slot) slots;
  uint32_t free_slot;
  mp_column columns[MP_MOST_COLUMNS];
  uint32_t column_count;
} mp_table;

#define mp_table_add_column(table, items)                                                          \
  ((table)->columns[(table)->column_count++] = (mp_column){&(items), sizeof *(items)})

void mp_table_init(mp_table *table, mp_kind kind);
mp_status mp_table_reserve(mp_world *world, mp_table *table, size_t extra);

// Appends a row, of which only the table's own columns are set.
mp_status mp_table_add(mp_world *world, mp_table *table, uint32_t *row);
void mp_table_remove(mp_table *table, uint32_t row);

// Closes up the removed rows if they are many, and says whether it did.
bool mp_table_compact(mp_table *table);

// Fills the rows from the last up to a whole vector with removed ones.
void mp_table_pad(mp_table *table);

static inline mp_id mp_table_id(const mp_table *table, uint32_t row) {
  uint32_t slot = table->slot_of_row[row];
  return (mp_id)table->kind << 60 | (mp_id)table->slots.items[slot].generation << 32 | slot;
}

static inline uint32_t mp_table_row(const mp_table *table, mp_id id) {
  uint32_t slot = mp_slot_of(id);
  if (slot >= table->slots.count) return MP_NO_ROW;
  const mp_slot *found = &table->slots.items[slot];
  // A slot's generation is odd while it is in use.
  bool living = (id >> 32) == ((mp_id)table->kind << 28 | found->generation | 1U);
  return living && (found->generation & 1U) ? found->row : MP_NO_ROW;
}
