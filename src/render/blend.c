// A shape is painted in upright strips, a row of a strip at a time. The loops across a strip are
// plain, for the compiler to turn into vector instructions.
#include "blend.h"

#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

#include "vectorized.h"

// A loop that is unrolled first is not vectorized.
#define ACROSS_STRIP(i) _Pragma("GCC unroll 1") for (int(i) = 0; (i) < STRIP; (i)++)

enum { STRIP = LAYER_BORDER, DISC_BLOCK = 512, LOOK_AHEAD = 32 };
static const float NEVER_ZERO = 1e-4F;

typedef uint8_t byte_list __attribute__((vector_size(16)));
typedef uint16_t pixel_pair __attribute__((vector_size(16)));
typedef uint32_t share_list __attribute__((vector_size(16)));

typedef struct paint {
  pixel_pair opaque;
  float alpha; // out of UINT16_MAX
} paint;

// The pixels from `first` to before `end`.
typedef struct span {
  int first, end;
} span;

// These give `b` when either is NaN.
INLINE float least(float a, float b) {
  return a < b ? a : b;
}

INLINE float most(float a, float b) {
  return a > b ? a : b;
}

INLINE float within(float value, float low, float high) {
  return most(least(value, high), low);
}

INLINE span span_of(float low, float high, int limit) {
  return (span){(int)within(low, 0, (float)limit), (int)within(high + 1, 0, (float)limit)};
}

// ---- Pixels

INLINE pixel_pair scaled(pixel_pair pixels, pixel_pair shares) {
#ifdef __x86_64__
  return (pixel_pair)_mm_mulhi_epu16((__m128i)pixels, (__m128i)shares);
#else
  for (int i = 0; i < 8; i++) pixels[i] = (uint32_t)pixels[i] * shares[i] >> 16;
  return pixels;
#endif
}

INLINE paint paint_of(uint32_t color) {
  byte_list parts = (byte_list)(share_list){color | 0xff000000};
  parts = __builtin_shufflevector(parts, parts, 0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 1, 1, 2, 2, 3, 3);
  return (paint){(pixel_pair)parts, (float)(int)(color >> 24) * 257};
}

INLINE void blend_pair(uint64_t *pixels, pixel_pair color, pixel_pair shares) {
  pixel_pair pair;
  memcpy(&pair, pixels, sizeof pair);
  pair += scaled(color, shares) - scaled(pair, shares);
  memcpy(pixels, &pair, sizeof pair);
}

// Blends two or four pixels in a row, by shares out of UINT16_MAX.
INLINE void blend_few(uint64_t *pixels, int count, pixel_pair color, share_list shares) {
  pixel_pair parts = (pixel_pair)shares;
  blend_pair(pixels, color, __builtin_shufflevector(parts, parts, 0, 0, 0, 0, 2, 2, 2, 2));
  if (count == 2) return;
  blend_pair(pixels + 2, color, __builtin_shufflevector(parts, parts, 4, 4, 4, 4, 6, 6, 6, 6));
}

// The sign of a coverage is ignored, and more than 1 counts as 1.
INLINE void blend_row(uint64_t *pixels, paint ink, const float covered[STRIP]) {
  int32_t shares[STRIP], full = (int32_t)ink.alpha;
  ACROSS_STRIP(i) {
    int32_t share = abs((int32_t)(covered[i] * ink.alpha));
    shares[i] = share < full ? share : full;
  }
  for (int i = 0; i < STRIP; i += 4) {
    share_list four;
    memcpy(&four, shares + i, sizeof four);
    blend_few(pixels + i, 4, ink.opaque, four);
  }
}

// ---- Shapes

// The share of a pixel that is before an edge, which lies this far from its centre along a normal
// whose parts have these sizes. All three may be multiplied by one factor.
INLINE float before_edge(float edge, float across, float down) {
  float depth = most((across + down) * 0.5F - fabsf(edge), 0);
  float corner = least(depth, least(across, down));
  float beyond = corner * (depth - corner * 0.5F) * (1 / (across * down));
  return edge > 0 ? 1 - beyond : beyond;
}

// The share of a pixel that is inside a circle's tangent, given its offset from the centre.
INLINE float inside_circle(float x, float y, float radius) {
  float across = fabsf(x) + NEVER_ZERO, down = fabsf(y) + NEVER_ZERO;
  float gap = sqrtf(across * across + down * down);
  return before_edge((radius - gap) * gap, across, down);
}

INLINE float inside_round(const quad *item, float x, float y) {
  float along = within(x * item->axis[0] + y * item->axis[1], -item->detail[1], item->detail[1]);
  x -= along * item->axis[0];
  y -= along * item->axis[1];
  return inside_circle(x, y, item->half_size[1]) - inside_circle(x, y, item->detail[0]);
}

INLINE float inside_bar(const quad *item, float x, float y) {
  const float *axis = item->axis, *half = item->half_size;
  float across = fabsf(axis[0]) + NEVER_ZERO, down = fabsf(axis[1]) + NEVER_ZERO;
  float along = x * axis[0] + y * axis[1], aside = y * axis[0] - x * axis[1];
  float overlap = least(half[0] - along, 0.5F) + least(half[0] + along, 0.5F);
  return most(overlap, 0) *
         (before_edge(half[1] - aside, across, down) - before_edge(-half[1] - aside, across, down));
}

// A slanting shape crosses only a few rows of each strip.
INLINE void blend_slanting(layer sheet, quad item, bool is_round) {
  float x = item.centre[0], y = item.centre[1];
  float across = fabsf(item.axis[0]), down = fabsf(item.axis[1]);
  float reach_x = item.half_size[0] * across + item.half_size[1] * down + 0.5F * across * down;
  float reach_y = item.half_size[0] * down + item.half_size[1] * across + 0.5F * across * down;
  bool is_upright = across < 0.01F;
  float slope = is_upright ? 0 : item.axis[1] / item.axis[0];
  float depth = is_upright ? reach_y : (item.half_size[1] + down * STRIP / 2) / across;
  paint ink = paint_of(item.color);
  span columns = span_of(x - reach_x, x + reach_x, sheet.width);
  for (int column = columns.first; column < columns.end; column += STRIP) {
    float left = (float)column - x, middle = (left + STRIP / 2.0F) * slope;
    span rows = span_of(y + most(middle - depth, -reach_y), y + least(middle + depth, reach_y),
                        sheet.height);
    for (int row = rows.first; row < rows.end; row++) {
      float covered[STRIP], offset_y = (float)row + 0.5F - y;
      ACROSS_STRIP(i) {
        float offset_x = left + 0.5F + (float)i;
        covered[i] = is_round ? inside_round(&item, offset_x, offset_y)
                              : inside_bar(&item, offset_x, offset_y);
      }
      blend_row(sheet.pixels + row * sheet.stride + column, ink, covered);
    }
  }
}

INLINE void blend_mask(layer sheet, quad item, const unsigned char *atlas) {
  const float *centre = item.centre, *half = item.half_size;
  span columns = span_of(centre[0] - half[0], centre[0] + half[0] - 1, sheet.width);
  span rows = span_of(centre[1] - half[1], centre[1] + half[1] - 1, sheet.height);
  int shift = (int)item.detail[1] * ATLAS_WIDTH + (int)item.detail[0];
  paint ink = paint_of(item.color);
  for (int column = columns.first; column < columns.end; column += 4) {
    share_list is_inside =
        (share_list)((share_list){0, 1, 2, 3} < (uint32_t)(columns.end - column));
    pixel_pair alphas = (pixel_pair)(is_inside & (uint32_t)ink.alpha);
    for (int row = rows.first; row < rows.end; row++) {
      uint32_t four;
      memcpy(&four, atlas + (row * ATLAS_WIDTH + column + shift), sizeof four);
      byte_list texels = (byte_list)(share_list){four};
      texels =
          __builtin_shufflevector(texels, texels, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
      blend_few(sheet.pixels + row * sheet.stride + column, 4, ink.opaque,
                (share_list)scaled((pixel_pair)texels, alphas));
    }
  }
}

FOR_EACH_PROCESSOR static void run_shape(const layer *sheet, const quad *item,
                                         const unsigned char *atlas) {
  if (item->kind == SHAPE_MASK) {
    blend_mask(*sheet, *item, atlas);
  } else if (item->kind == SHAPE_ROUND) {
    blend_slanting(*sheet, *item, true);
  } else {
    blend_slanting(*sheet, *item, false);
  }
}

void blend_shape(const layer *sheet, const quad *item, const unsigned char *atlas) {
  run_shape(sheet, item, atlas);
}

// ---- Polygons

// Adds to each pixel of a strip the signed area that it has below an edge. The edge's ends are
// measured from the strip's top left.
INLINE void add_edge(float winding[][STRIP], int row_count, point from, point to) {
  float from_x = (float)from.x, from_y = (float)from.y, to_x = (float)to.x;
  if (from_x == to_x || most(from_x, to_x) <= 0 || least(from_x, to_x) >= STRIP) return;
  float run = to_x - from_x, slope = ((float)to.y - from_y) / run;
  if (fabsf(run) < 1e-9F) return;
  float top[STRIP], height[STRIP], weight[STRIP];
  ACROSS_STRIP(i) {
    float entry = within(from_x, (float)i, (float)i + 1),
          exit = within(to_x, (float)i, (float)i + 1);
    float entry_y = from_y + (entry - from_x) * slope, exit_y = from_y + (exit - from_x) * slope;
    top[i] = least(entry_y, exit_y);
    height[i] = most(fabsf(exit_y - entry_y), NEVER_ZERO);
    weight[i] = (exit - entry) / height[i];
  }
  for (int row = 0; row < row_count; row++) {
    ACROSS_STRIP(i) {
      float depth = (float)(row + 1) - top[i];
      float above = within(depth - 1, 0, height[i]), reached = within(depth, 0, height[i]);
      winding[row][i] +=
          weight[i] * (above + (reached - above) * (depth - (above + reached) * 0.5F));
    }
  }
}

FOR_EACH_PROCESSOR static void run_polygon(layer sheet, const point *corners, int count,
                                           bounds extent, uint32_t color) {
  span columns = span_of((float)extent.low.x, (float)extent.high.x, sheet.width);
  span rows = span_of((float)extent.low.y, (float)extent.high.y, sheet.height);
  int row_count = rows.end - rows.first;
  paint ink = paint_of(color);
  float winding[BLEND_POLYGON_SIDE_LIMIT + 2][STRIP] = {0};
  for (int column = columns.first; column < columns.end; column += STRIP) {
    point origin = {column, rows.first};
    uint64_t *pixels = sheet.pixels + rows.first * sheet.stride + column;
    for (int row = 0; row < row_count; row++) {
      __builtin_prefetch(pixels + row * sheet.stride + STRIP - 1, 1);
    }
    for (int to = 0, from = count - 1; to < count; from = to++) {
      add_edge(winding, row_count, minus(corners[from], origin), minus(corners[to], origin));
    }
    for (int row = 0; row < row_count; row++) {
      blend_row(pixels + row * sheet.stride, ink, winding[row]);
      ACROSS_STRIP(i) winding[row][i] = 0;
    }
  }
}

void blend_polygon(const layer *sheet, const point *corners, int count, bounds extent,
                   uint32_t color) {
  run_polygon(*sheet, corners, count, extent, color);
}

// ---- Discs

// Discs in device pixels. One that is too small to be round is a square on 3 by 3 pixels at most,
// starting at `offset` in the layer.
typedef struct disc_block {
  float x[DISC_BLOCK], y[DISC_BLOCK], radius[DISC_BLOCK];
  uint32_t color[DISC_BLOCK];
  int32_t offset[DISC_BLOCK + LOOK_AHEAD];
  uint32_t across[DISC_BLOCK][4], down[3][DISC_BLOCK]; // out of UINT16_MAX; down has the alpha
} disc_block;

// How a square lies over three columns or rows, out of UINT16_MAX.
typedef struct footprint {
  int first;
  uint32_t shares[3];
} footprint;

INLINE uint32_t fewer(uint32_t a, uint32_t b) {
  return a < b ? a : b;
}

// What cannot show is put in the border.
INLINE footprint footprint_of(float centre, float side, float margin, float limit) {
  float start = within(centre - side / 2, -margin, limit) + margin;
  int first = (int)start;
  uint32_t length = (int)(side * UINT16_MAX), skipped = (int)((start - (float)first) * UINT16_MAX);
  uint32_t head = fewer(length, UINT16_MAX - skipped), middle = fewer(length - head, UINT16_MAX);
  return (footprint){first - (int)margin, {head, middle, length - head - middle}};
}

// Returns whether any square is wider than a pixel.
INLINE bool place_discs(disc_block *restrict block, layer sheet, const draw_disc *restrict discs,
                        int count, placement where) {
  float sides[DISC_BLOCK], margin = (float)(sheet.stride - sheet.width) / 4;
  for (int i = 0; i < count; i++) {
    point centre = place(where, discs[i].centre);
    block->x[i] = (float)centre.x;
    block->y[i] = (float)centre.y;
    block->radius[i] = most((float)(discs[i].radius * where.scale.x), 0);
    block->color[i] = discs[i].color;
  }
  for (int i = 0; i < count; i++) {
    sides[i] = least(block->radius[i], SMALLEST_ROUND_RADIUS) * (float)square_side(1);
  }
  int any_wide = 0;
  for (int i = 0; i < count; i++) {
    footprint across = footprint_of(block->x[i], sides[i], margin, (float)sheet.width);
    footprint down = footprint_of(block->y[i], sides[i], margin, (float)sheet.height);
    block->offset[i] = down.first * sheet.stride + across.first;
    for (int part = 0; part < 3; part++) {
      block->across[i][part] = across.shares[part];
      block->down[part][i] = down.shares[part] * ((block->color[i] >> 24) * 257) >> 16;
    }
    block->across[i][3] = 0;
    any_wide |= sides[i] > 1;
  }
  return any_wide;
}

INLINE void blend_square(layer sheet, const disc_block *block, int index, int side) {
  pixel_pair across, color = paint_of(block->color[index]).opaque;
  memcpy(&across, block->across[index], sizeof across);
  uint64_t *pixels = sheet.pixels + block->offset[index];
  for (int row = 0; row < side; row++) {
    share_list down = (share_list){0} + block->down[row][index];
    blend_few(pixels + row * sheet.stride, side == 2 ? 2 : 4, color,
              (share_list)scaled(across, (pixel_pair)down));
  }
}

INLINE void blend_disc(layer sheet, float x, float y, float full_radius, uint32_t color,
                       double *allowance) {
  float radius = (float)tangent_radius(full_radius);
  span columns = span_of(x - radius, x + radius, sheet.width);
  span rows = span_of(y - radius, y + radius, sheet.height);
  *allowance -= (columns.end - columns.first) * (rows.end - rows.first);
  paint ink = paint_of(color);
  for (int column = columns.first; column < columns.end; column += STRIP) {
    for (int row = rows.first; row < rows.end; row++) {
      float covered[STRIP];
      ACROSS_STRIP(i) {
        covered[i] = inside_circle((float)(column + i) + 0.5F - x, (float)row + 0.5F - y, radius);
      }
      blend_row(sheet.pixels + row * sheet.stride + column, ink, covered);
    }
  }
}

FOR_EACH_PROCESSOR static int run_block(layer sheet, const draw_disc *discs, int count,
                                        placement where, float largest_radius, double *allowance) {
  disc_block block;
  bool any_wide = place_discs(&block, sheet, discs, count, where);
  memset(block.offset + count, 0, LOOK_AHEAD * sizeof *block.offset);
  for (int i = 0; i < count; i++) {
    // Discs come in no order of place, so their pixels are fetched while earlier ones are painted.
    // So is the next block.
    __builtin_prefetch((const void *)((uintptr_t)(discs + i) + DISC_BLOCK * sizeof *discs));
    const uint64_t *coming = sheet.pixels + block.offset[i + LOOK_AHEAD];
    for (int row = 0; row < (any_wide ? 3 : 2); row++) {
      __builtin_prefetch(coming + row * sheet.stride, 1);
      __builtin_prefetch(coming + row * sheet.stride + 1, 1);
    }
    if (block.radius[i] > largest_radius) return i;
    if (!any_wide) {
      blend_square(sheet, &block, i, 2);
    } else if (block.radius[i] < SMALLEST_ROUND_RADIUS) {
      blend_square(sheet, &block, i, 3);
    } else {
      for (int row = -2; row <= 3; row++) __builtin_prefetch(coming + row * sheet.stride + 2, 1);
      blend_disc(sheet, block.x[i], block.y[i], block.radius[i], discs[i].color, allowance);
    }
  }
  return count;
}

size_t blend_discs(const layer *sheet, const draw_disc *discs, size_t count, placement where,
                   float largest_radius, double *allowance) {
  // Blocks start small, so that little is placed in vain when a wide disc comes soon.
  int size = LOOK_AHEAD;
  for (size_t done = 0; done < count && *allowance >= 0;
       size = size < DISC_BLOCK ? 2 * size : size) {
    if (count - done < (size_t)size) size = (int)(count - done);
    int passed = run_block(*sheet, discs + done, size, where, largest_radius, allowance);
    done += passed;
    if (passed < size) return done;
  }
  return count;
}
