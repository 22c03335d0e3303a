#include "wall_map.h"

#include <string.h>

enum { FEWEST_SEGMENTS = 4, CELLS_A_SEGMENT = 64, FEWEST_CELLS = 4096, MOST_CELLS = 1 << 26 };

bool mp_map_begin(mp_world *world, mp_wall_map *map, mp_box box, uint32_t segments) {
  map->box = box;
  map->words.count = 0;
  mp_vector size = mp_minus(box.high, box.low);
  if (segments < FEWEST_SEGMENTS || !isnormal(size.x) || !isnormal(size.y)) return true;
  double cells = mp_min(FEWEST_CELLS + (double)segments * CELLS_A_SEGMENT, MOST_CELLS);
  double words = ceil(mp_clamp(sqrt(cells * (size.x / size.y)), 1, cells) / 64);
  double columns = words * 64, rows = ceil(cells / columns);
  if (!mp_array_resize(world, map->words, (uint32_t)(words * rows))) return false;
  memset(map->words.items, 0, map->words.count * sizeof *map->words.items);
  map->row_words = (uint32_t)words;
  map->cells_per_length = (mp_vector){columns / size.x, rows / size.y};
  map->last_cell = (mp_vector){columns - 1, rows - 1};
  return true;
}

uint32_t mp_map_mark(mp_wall_map *map, mp_box box) {
  mp_map_cell low = mp_map_cell_at(map, box.low), high = mp_map_cell_at(map, box.high);
  uint32_t first = low.column / 64, last = high.column / 64;
  for (uint32_t word = first; word <= last; word++) {
    uint64_t bits = (word == first ? UINT64_MAX << low.column % 64 : UINT64_MAX) &
                    (word == last ? UINT64_MAX >> (63 - high.column % 64) : UINT64_MAX);
    for (uint32_t row = low.row; row <= high.row; row++)
      map->words.items[(size_t)row * map->row_words + word] |= bits;
  }
  return (last - first + 1) * (high.row - low.row + 1);
}
