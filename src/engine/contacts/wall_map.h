// A bit for each cell of a grid over some segments, set where the box of one lies. Most discs are
// near no wall, and a look at this tells so far sooner than a search of a tree.
#pragma once

#include "../array.h"
#include "../box.h"

typedef struct mp_wall_map {
  MP_ARRAY(uint64_t) words; // a row of cells after another; none if the map tells nothing
  mp_box box;               // of the segments
  mp_vector cells_per_length, last_cell;
  uint32_t row_words;
} mp_wall_map;

// Makes an empty map for so many segments within a box. False when memory is short.
bool mp_map_begin(mp_world *world, mp_wall_map *map, mp_box box, uint32_t segments);
// Returns the work that it took.
uint32_t mp_map_mark(mp_wall_map *map, mp_box box);

typedef struct mp_map_cell {
  uint32_t column, row;
} mp_map_cell;

// It never falls as a place grows, so boxes that meet have cells in common whatever the rounding.
static inline mp_map_cell mp_map_cell_at(const mp_wall_map *map, mp_vector place) {
  double x = (place.x - map->box.low.x) * map->cells_per_length.x;
  double y = (place.y - map->box.low.y) * map->cells_per_length.y;
  return (mp_map_cell){(uint32_t)mp_clamp(x, 0, map->last_cell.x),
                       (uint32_t)mp_clamp(y, 0, map->last_cell.y)};
}

// False only if no segment's box meets this one.
static inline bool mp_map_may_meet(const mp_wall_map *map, mp_box box) {
  enum { MOST_ROWS = 8 };
  if (!mp_boxes_meet(map->box, box)) return false;
  if (!map->words.count) return true;
  mp_map_cell low = mp_map_cell_at(map, box.low), high = mp_map_cell_at(map, box.high);
  if (low.column / 64 != high.column / 64 || high.row - low.row >= MOST_ROWS) return true;
  const uint64_t *words = map->words.items + low.column / 64;
  uint64_t seen =
      words[(size_t)low.row * map->row_words] | words[(size_t)high.row * map->row_words];
  for (uint32_t row = low.row + 1; row < high.row; row++)
    seen |= words[(size_t)row * map->row_words];
  return seen << (63 - high.column % 64) >> (63 - (high.column - low.column));
}
