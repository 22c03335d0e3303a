// Each frame repaints only the pixels that the viewer has wrong, with a palette of its own. It is
// compared with what the viewer shows, not with the frame before, so errors never add up.
#include "encoder.h"
#include "palette.h"

#include <cgif.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_DELAY = 2, LONGEST_DELAY = 60000 }; // hundredths; browsers slow a shorter one down

enum { STEEPEST_GRADIENT = 16 }; // of 255, from one pixel to the next

typedef struct gif {
  CGIF *writer;
  FILE *stream;
  int write_error;
  int width, height;
  uint32_t *shown;
  palette colors;
  LIST(uint32_t) wrong; // places of pixels, in order
  uint8_t *indices;     // of the frame being made

  // The last frame waits here, since pictures that change nothing only make it longer.
  uint8_t *waiting, table[3 * (MOST_COLORS + 1)];
  int unchanged; // its transparent index, the last of its table
  int64_t delay;
} gif;

static int write_bytes(void *context, const uint8_t *bytes, size_t length) {
  gif *self = context;
  if (fwrite(bytes, 1, length, self->stream) == length) return 0;
  self->write_error = errno;
  return -1;
}

static const char *reason(const gif *self) {
  return strerror(self->write_error ? self->write_error : ENOMEM);
}

static const char *start(void **state, const output *file, film_shape shape) {
  size_t count = (size_t)shape.width * shape.height;
  gif *self = *state = allocate_zeroed(sizeof *self);
  *self = (gif){.stream = file->stream,
                .width = shape.width,
                .height = shape.height,
                .shown = allocate_zeroed(count * sizeof *self->shown),
                .indices = allocate_zeroed(count),
                .waiting = allocate_zeroed(count)};
  palette_open(&self->colors);
  self->writer = cgif_newgif(&(CGIF_Config){
      .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
      .width = shape.width,
      .height = shape.height,
      .numLoops = CGIF_INFINITE_LOOP,
      .pWriteFn = write_bytes,
      .pContext = self,
  });
  return self->writer ? NULL : reason(self);
}

static bool is_flat(const gif *self, const uint32_t *pixel, int x, int y) {
  int width = self->width;
  return ((x > 0 && pixel[-1] == *pixel) || (x + 1 < width && pixel[1] == *pixel)) &&
         ((y > 0 && pixel[-width] == *pixel) || (y + 1 < self->height && pixel[width] == *pixel));
}

// Dithering an edge would only add noise.
static bool is_in_gradient(const gif *self, const uint32_t *pixel, int x, int y) {
  return color_distance(*pixel, pixel[x ? -1 : 0]) <= STEEPEST_GRADIENT &&
         color_distance(*pixel, pixel[y ? -self->width : 0]) <= STEEPEST_GRADIENT;
}

// Even the least error would show as a ghost on a flat area, so there it must be none.
static void find_wrong_pixels(gif *self, const uint32_t *pixels) {
  palette_reset(&self->colors);
  self->wrong.count = 0;
  const uint32_t *shown = self->shown;
  for (int y = 0, width = self->width; y < self->height; y++) {
    for (int x = 0, at = y * width; x < width; x++, at++) {
      if (pixels[at] == shown[at]) continue;
      bool flat = is_flat(self, pixels + at, x, y);
      if (!flat && shown[at] && color_distance(pixels[at], shown[at]) <= TOLERANCE) continue;
      palette_want(&self->colors, pixels[at], flat);
      list_push(self->wrong, at);
    }
  }
}

typedef struct patch {
  int left, top, right, bottom; // inclusive; empty if right < left
} patch;

// Gives an index to each wrong pixel that the palette can improve.
static patch assign_indices(gif *self, const uint32_t *pixels) {
  palette *colors = &self->colors;
  memset(self->indices, colors->count, (size_t)self->width * self->height);
  patch box = {self->width, self->height, -1, -1};
  for (size_t i = 0; i < self->wrong.count; i++) {
    uint32_t at = self->wrong.items[i], wanted = pixels[at], shown = self->shown[at];
    int x = (int)(at % self->width), y = (int)(at / self->width);
    uint8_t index = is_in_gradient(self, pixels + at, x, y) ? palette_dither(colors, wanted, x, y)
                                                            : palette_index(colors, wanted);
    if (shown && color_distance(wanted, shown) <= color_distance(wanted, colors->colors[index])) {
      continue;
    }
    self->indices[at] = index;
    if (x < box.left) box.left = x;
    if (x > box.right) box.right = x;
    if (y < box.top) box.top = y;
    box.bottom = y;
  }
  return box;
}

// cgif 0.3 overruns its buffer if a whole dictionary of 3,838 codes saves nothing. That cannot
// happen if some pair of neighbours recurs in each stretch of under half that length, nor with so
// few colours that the pairs run out.
enum { STRETCH = 1800, ALWAYS_COMPRESSIBLE = 60 };

static bool is_compressible(const gif *self, patch box) {
  int64_t width = box.right - box.left + 1, count = width * (box.bottom - box.top + 1);
  for (int64_t first = 0; first + STRETCH <= count; first += STRETCH) {
    uint8_t seen[1 << 13] = {0};
    uint16_t pair = 0;
    for (int64_t i = first;; i++) {
      if (i == first + STRETCH) return false;
      pair = pair << 8 | self->indices[(box.top + i / width) * self->width + box.left + i % width];
      if (seen[pair / 8] >> pair % 8 & 1) break;
      if (i > first) seen[pair / 8] |= 1 << pair % 8;
    }
  }
  return true;
}

static bool write_waiting(gif *self) {
  while (self->delay) {
    int64_t delay = self->delay > LONGEST_DELAY + LEAST_DELAY ? LONGEST_DELAY : self->delay;
    self->delay -= delay;
    CGIF_FrameConfig frame = {
        .pLocalPalette = self->table,
        .numLocalPaletteEntries = self->unchanged + 1,
        .pImageData = self->waiting,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | CGIF_FRAME_ATTR_HAS_SET_TRANS,
        .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = delay,
        .transIndex = self->unchanged,
    };
    if (cgif_addframe(self->writer, &frame) != CGIF_OK) return false;
    if (self->delay) memset(self->waiting, self->unchanged, (size_t)self->width * self->height);
  }
  return true;
}

static void show_frame(gif *self) {
  const palette *colors = &self->colors;
  for (size_t i = 0; i < self->wrong.count; i++) {
    uint32_t at = self->wrong.items[i];
    if (self->indices[at] != colors->count) self->shown[at] = colors->colors[self->indices[at]];
  }
  for (int i = 0; i < 3 * colors->count; i++) self->table[i] = colors->colors[i / 3] >> i % 3 * 8;
  self->unchanged = colors->count;
  uint8_t *spare = self->waiting;
  self->waiting = self->indices;
  self->indices = spare;
}

static const char *add(void *state, const uint32_t *pixels, int64_t time) {
  gif *self = state;
  find_wrong_pixels(self, pixels);
  for (int most = MOST_COLORS; self->wrong.count; most = ALWAYS_COMPRESSIBLE) {
    if (!palette_choose(&self->colors, most)) return reason(self);
    patch box = assign_indices(self, pixels);
    if (box.right < box.left) break;
    if (self->colors.count > ALWAYS_COMPRESSIBLE && !is_compressible(self, box)) continue;
    if (!write_waiting(self)) return reason(self);
    show_frame(self);
    break;
  }
  self->delay += time;
  return NULL;
}

static const char *finish(void *state) {
  gif *self = state;
  bool written = write_waiting(self);
  written &= cgif_close(self->writer) == CGIF_OK;
  self->writer = NULL;
  return written ? NULL : reason(self);
}

static void destroy(void *state) {
  gif *self = state;
  if (self->writer) cgif_close(self->writer);
  palette_close(&self->colors);
  free(self->shown), free(self->indices), free(self->waiting), free(self->wrong.items);
  free(self);
}

static double hundredths(double ticks_a_second) {
  (void)ticks_a_second;
  return 100;
}

const encoder GIF_ENCODER = {".gif", 1, LEAST_DELAY, hundredths, NULL, start, add, finish, destroy};
