// Each edge records, in the pixels it passes, how coverage changes from the pixel above; summing
// down a column gives the coverage. Pixels are grouped in tiles, so that only tiles with an edge in
// them become masks and the stretches between become plain boxes. Between shapes, all cells are 0.
#include "coverage.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = 16 };
// What an edge costs, in painted pixels: for itself, and for each pixel that it passes.
enum { EDGE_COST = 16, STEP_COST = 4 };

typedef struct tile {
  float cells[TILE][TILE];
} tile;

struct coverage {
  batch *output;
  tile *tiles; // column after column
  bool *touched;
  size_t capacity;
  int left, top, width, height; // the pixels that the shape can reach
  int tile_columns, tile_rows;
  double stretch;
  bool is_open;
  point first, last; // of the open contour, measured from (left, top)
};

coverage *coverage_create(batch *output) {
  coverage *self = calloc(1, sizeof *self);
  if (self) self->output = output;
  return self;
}

void coverage_destroy(coverage *self) {
  if (!self) return;
  free(self->tiles);
  free(self->touched);
  free(self);
}

static bool reserve(coverage *self, size_t count) {
  if (count <= self->capacity) return true;
  free(self->tiles);
  free(self->touched);
  self->tiles = calloc(count, sizeof *self->tiles);
  self->touched = calloc(count, sizeof *self->touched);
  self->capacity = self->tiles && self->touched ? count : 0;
  return self->capacity > 0;
}

static bounds stretched(bounds box, double stretch) {
  return (bounds){{box.low.x, box.low.y * stretch}, {box.high.x, box.high.y * stretch}};
}

bool coverage_begin(coverage *self, bounds extent, double stretch) {
  self->stretch = stretch;
  if (!coverage_touches(self, extent)) return false;
  bounds window = batch_bounds(self->output), box = stretched(extent, stretch);
  point low = nearest_inside(window, box.low), high = nearest_inside(window, box.high);
  self->left = (int)low.x;
  self->top = (int)low.y;
  self->width = (int)ceil(high.x) - self->left;
  self->height = (int)ceil(high.y) - self->top;
  // An edge on the far boundary writes one column, or two rows, past it.
  self->tile_columns = self->width / TILE + 1;
  self->tile_rows = (self->height + 1) / TILE + 1;
  size_t count = (size_t)self->tile_columns * self->tile_rows;
  return batch_spend(self->output, (double)count) && reserve(self, count);
}

bool coverage_touches(const coverage *self, bounds box) {
  return overlaps(stretched(box, self->stretch), batch_bounds(self->output)) &&
         batch_spend(self->output, 1);
}

static void deposit(coverage *self, unsigned column, unsigned row, double change) {
  size_t index = (size_t)(column / TILE) * self->tile_rows + row / TILE;
  self->tiles[index].cells[row % TILE][column % TILE] += (float)change;
  self->touched[index] = true;
}

// Records the part of an edge that lies in one column, where it is `width` wide, with its sign.
static void cross_column(coverage *self, int column, double top, double bottom, double width) {
  int row = (int)top;
  double carried = 0;
  if (bottom > row + 1) {
    double width_a_row = width / (bottom - top);
    for (; bottom > row + 1; top = ++row) {
      double part = (row + 1 - top) * width_a_row, below = part * (row + 1 - top) / 2;
      deposit(self, column, row, carried + below);
      carried = part - below;
      width -= part;
    }
  }
  double above = width * ((top + bottom) / 2 - row);
  deposit(self, column, row, carried + width - above);
  deposit(self, column, row + 1, above);
}

static void walk_edge(coverage *self, point a, point b, double sign) {
  bounds region = {{0, 0}, {self->width, self->height}};
  point from = nearest_inside(region, a.x < b.x ? a : b);
  point to = nearest_inside(region, a.x < b.x ? b : a);
  if (from.x >= to.x) return;
  if (!batch_spend(self->output, STEP_COST * (to.x - from.x + fabs(to.y - from.y)))) return;
  double slope = (to.y - from.y) / (to.x - from.x);
  for (int column = (int)from.x; from.x < to.x; column++) {
    double x = lesser(column + 1, to.x);
    double y = clamp(to.y - (to.x - x) * slope, 0, self->height);
    cross_column(self, column, lesser(from.y, y), greater(from.y, y), sign * (x - from.x));
    from = (point){x, y};
  }
}

// What lies above the region still covers it, and so is pressed flat onto its top.
static void add_edge(coverage *self, point a, point b) {
  double sign = a.x < b.x ? 1 : -1;
  if (!batch_spend(self->output, EDGE_COST) || !clip_x(&a, &b, 0, self->width)) return;
  point upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
  if (upper.y >= self->height) return;
  if (lower.y > self->height) lower = crossing_y(upper, lower, self->height);
  if (upper.y < 0 && lower.y > 0) {
    point entry = crossing_y(upper, lower, 0);
    walk_edge(self, upper, entry, sign);
    upper = entry;
  }
  walk_edge(self, upper, lower, sign);
}

void coverage_add(coverage *self, point corner) {
  point local = {corner.x - self->left, corner.y * self->stretch - self->top};
  if (self->is_open) {
    add_edge(self, self->last, local);
  } else {
    self->first = local;
  }
  self->last = local;
  self->is_open = true;
}

void coverage_close(coverage *self) {
  if (self->is_open) add_edge(self, self->last, self->first);
  self->is_open = false;
}

static void to_bytes(const float *restrict winding, unsigned char *restrict bytes, int count) {
  for (int i = 0; i < count; i++) {
    float level = fabsf(winding[i]) * 255 + 0.5F;
    bytes[i] = (unsigned char)(int)(level < 255 ? level : 255);
  }
}

// Paints the tile whose top left pixel is (x, y), cropped to what it covers, and empties it.
static void paint_tile(coverage *self, tile *changes, float winding[TILE], int x, int y,
                       uint32_t color) {
  static const unsigned char blank[TILE];
  unsigned char bytes[TILE][TILE], columns[TILE] = {0};
  tile sums;
  for (int row = 0; row < TILE; row++) {
    const float *above = row ? sums.cells[row - 1] : winding;
    for (int i = 0; i < TILE; i++) {
      sums.cells[row][i] = above[i] + changes->cells[row][i];
    }
  }
  memcpy(winding, sums.cells[TILE - 1], sizeof sums.cells[0]);
  *changes = (tile){0};
  int left = 0, right = TILE, top = TILE, bottom = 0;
  for (int row = 0; row < TILE && y + row < self->top + self->height; row++) {
    to_bytes(sums.cells[row], bytes[row], TILE);
    if (memcmp(bytes[row], blank, TILE) == 0) continue;
    if (top == TILE) top = row;
    bottom = row + 1;
    for (int i = 0; i < TILE; i++) {
      columns[i] |= bytes[row][i];
    }
  }
  if (top == TILE) return;
  while (!columns[left]) left++;
  while (!columns[right - 1]) right--;
  mask stored = batch_store_mask(self->output, ATLAS_TILES, &bytes[top][left], TILE, right - left,
                                 bottom - top);
  batch_add_mask(self->output, x + left, y + top, stored, color);
}

// Paints a stretch of tiles that no edge crosses, where only upright edges make columns differ.
static void paint_stretch(coverage *self, const float winding[TILE], int x, int top, int bottom,
                          uint32_t color) {
  unsigned char levels[TILE];
  to_bytes(winding, levels, TILE);
  for (int start = 0, end = 0; start < TILE; start = end) {
    while (end < TILE && levels[end] == levels[start]) end++;
    uint32_t alpha = ((color >> 24) * levels[start] + 127) / 255;
    bounds box = {{x + start, top}, {x + end, lesser(bottom, self->top + self->height)}};
    if (alpha) batch_add_box(self->output, box, alpha << 24 | (color & 0xffffff));
  }
}

static void paint_column(coverage *self, int column, uint32_t color) {
  size_t first = (size_t)column * self->tile_rows;
  bool *touched = self->touched + first;
  float winding[TILE] = {0};
  int x = self->left + column * TILE, stretch_start = 0;
  for (int row = 0; row <= self->tile_rows; row++) {
    if (row < self->tile_rows && !touched[row]) continue;
    int y = self->top + row * TILE;
    if (stretch_start > 0 && stretch_start < row) {
      paint_stretch(self, winding, x, self->top + stretch_start * TILE, y, color);
    }
    if (row == self->tile_rows) return;
    paint_tile(self, &self->tiles[first + row], winding, x, y, color);
    touched[row] = false;
    stretch_start = row + 1;
  }
}

void coverage_fill(coverage *self, uint32_t color) {
  coverage_close(self);
  for (int column = 0; column < self->tile_columns; column++) {
    paint_column(self, column, color);
  }
}
