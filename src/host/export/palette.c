#include "palette.h"

#include <libimagequant.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COLOR_BITS = 0xffffff, MOST_EXACT = 48, QUANTIZER_SPEED = 8 };
enum { SHARES = 64, FARTHEST_PARTNER = 32 };

// Some builds of libimagequant use OpenMP, whose threads spin and would starve the renderer.
extern void omp_set_num_threads(int count) __attribute__((weak));

void palette_open(palette *self) {
  *self = (palette){.places = allocate_zeroed((COLOR_BITS + 1) * sizeof *self->places)};
}

void palette_close(palette *self) {
  free(self->places), free(self->wanted.items);
}

void palette_reset(palette *self) {
  for (size_t i = 0; i < self->wanted.count; i++) {
    self->places[self->wanted.items[i].color & COLOR_BITS] = 0;
  }
  self->wanted.count = 0;
}

void palette_want(palette *self, uint32_t color, bool is_flat) {
  uint32_t *place = &self->places[color & COLOR_BITS];
  if (!*place) {
    list_push(self->wanted, (tally){.color = color});
    *place = self->wanted.count;
  }
  self->wanted.items[*place - 1].count++;
  self->wanted.items[*place - 1].flat_count += is_flat;
}

uint8_t palette_index(const palette *self, uint32_t wanted) {
  return self->wanted.items[self->places[wanted & COLOR_BITS] - 1].index;
}

int color_distance(uint32_t a, uint32_t b) {
  int largest = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    int difference = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
    if (difference > largest) largest = difference;
  }
  return largest;
}

// Of two colours' differences from a third.
static int dot_product(uint32_t from, uint32_t a, uint32_t b) {
  int sum = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    int origin = (int)(from >> shift & 255);
    sum += ((int)(a >> shift & 255) - origin) * ((int)(b >> shift & 255) - origin);
  }
  return sum;
}

// The entry whose mix with the nearest one takes away most of the error.
static void find_partner(const palette *self, tally *entry) {
  uint32_t nearest = self->colors[entry->index];
  double best_gain = 0;
  entry->has_partner = true;
  for (int i = 0; i < self->count; i++) {
    int along = dot_product(nearest, entry->color, self->colors[i]);
    if (along <= 0 || color_distance(entry->color, self->colors[i]) > FARTHEST_PARTNER) continue;
    double share = fmin(1, (double)along / dot_product(nearest, self->colors[i], self->colors[i]));
    if (share * along <= best_gain) continue;
    best_gain = share * along;
    entry->partner = (uint8_t)i;
    entry->share = (uint8_t)(share * SHARES + 0.5);
  }
}

// The pattern is Bayer's, which stays in place from frame to frame, and so compresses.
uint8_t palette_dither(palette *self, uint32_t wanted, int x, int y) {
  tally *entry = &self->wanted.items[self->places[wanted & COLOR_BITS] - 1];
  if (color_distance(wanted, self->colors[entry->index]) <= TOLERANCE) return entry->index;
  if (!entry->has_partner) find_partner(self, entry);
  int threshold = 0;
  for (int bit = 0; bit < 3; bit++) {
    threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  }
  return threshold < entry->share ? entry->partner : entry->index;
}

static int by_importance(const void *first, const void *second) {
  const tally *a = first, *b = second;
  if (a->flat_count != b->flat_count) return a->flat_count > b->flat_count ? -1 : 1;
  if (a->count != b->count) return a->count > b->count ? -1 : 1;
  return (a->color > b->color) - (a->color < b->color);
}

// Returns false if `most` colours are too few.
static bool cover(palette *self, size_t exact, int most) {
  self->count = 0;
  for (size_t i = 0; i < self->wanted.count; i++) {
    tally *entry = &self->wanted.items[i];
    int nearest = self->count, least = TOLERANCE + 1;
    for (int k = 0; i >= exact && k < self->count; k++) {
      int distance = color_distance(entry->color, self->colors[k]);
      if (distance < least) least = distance, nearest = k;
    }
    if (nearest == most) return false;
    if (nearest == self->count) self->colors[self->count++] = entry->color;
    entry->index = (uint8_t)nearest;
  }
  return true;
}

static liq_color to_quantizer(uint32_t color) {
  return (liq_color){color & 255, color >> 8 & 255, color >> 16 & 255, 255};
}

static void adopt(palette *self, const liq_palette *chosen, const uint8_t *indices, size_t exact) {
  self->count = (int)chosen->count;
  for (int i = 0; i < self->count; i++) {
    liq_color color = chosen->entries[i];
    self->colors[i] = 0xff000000 | color.b << 16 | color.g << 8 | color.r;
  }
  for (size_t i = self->wanted.count; i--;) {
    self->wanted.items[i].index = indices[i];
    // The quantizer's gamma curve can round a fixed colour off.
    if (i < exact) self->colors[indices[i]] = self->wanted.items[i].color;
  }
}

// The quantizer sees each colour once, in a picture of one row, so a small thing of a new colour
// counts for as much as a large one.
static bool quantize(palette *self, size_t exact, int most) {
  if (omp_set_num_threads) omp_set_num_threads(1);
  liq_attr *settings = liq_attr_create();
  if (!settings) return false;
  liq_set_max_colors(settings, most);
  liq_set_speed(settings, QUANTIZER_SPEED);
  size_t count = self->wanted.count;
  liq_color *row = allocate_zeroed(count * sizeof *row);
  uint8_t *indices = allocate_zeroed(count);
  for (size_t i = 0; i < count; i++) row[i] = to_quantizer(self->wanted.items[i].color);
  liq_image *image = liq_image_create_rgba(settings, row, (int)count, 1, 0);
  for (size_t i = 0; image && i < exact; i++) liq_image_add_fixed_color(image, row[i]);
  liq_result *result = NULL;
  bool done = image && liq_image_quantize(image, settings, &result) == LIQ_OK &&
              liq_set_dithering_level(result, 0) == LIQ_OK &&
              liq_write_remapped_image(result, image, indices, count) == LIQ_OK;
  if (done) adopt(self, liq_get_palette(result), indices, exact);
  if (result) liq_result_destroy(result);
  if (image) liq_image_destroy(image);
  liq_attr_destroy(settings);
  free(row), free(indices);
  return done;
}

bool palette_choose(palette *self, int most) {
  tally *wanted = self->wanted.items;
  qsort(wanted, self->wanted.count, sizeof *wanted, by_importance);
  size_t exact = 0;
  for (size_t i = 0; i < self->wanted.count; i++) {
    self->places[wanted[i].color & COLOR_BITS] = i + 1;
    wanted[i].share = wanted[i].has_partner = 0;
    exact += i < MOST_EXACT && wanted[i].flat_count;
  }
  return cover(self, exact, most) || quantize(self, exact / 3 + (exact > 0), most);
}
