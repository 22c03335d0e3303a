// Chooses the few colours that stand for many in one frame of a GIF. Colours are 0xffBBGGRR.
#pragma once

#include "support.h"

#include <stdint.h>

enum {
  MOST_COLORS = 255, // one index is kept for "unchanged"
  TOLERANCE = 4,     // of 255, in each channel
};

typedef struct tally {
  uint32_t color, count;
  uint32_t flat_count;    // of those pixels, the ones in an area of their own colour
  uint8_t index;          // in the palette
  uint8_t partner, share; // another entry, and the 64ths of the pixels that take it in a gradient
  bool has_partner;       // whether it was looked for
} tally;

typedef struct palette {
  uint32_t *places; // by colour: its place in `wanted`, from 1. Only pages in use take memory.
  LIST(tally) wanted;
  uint32_t colors[MOST_COLORS];
  int count;
} palette;

void palette_open(palette *self);
void palette_close(palette *self);

// Forgets the colours that were wanted.
void palette_reset(palette *self);
void palette_want(palette *self, uint32_t color, bool is_flat);

// Takes as few colours as keep flat areas exact and the rest within TOLERANCE, or failing that the
// best `most`. Returns false if there is no memory.
bool palette_choose(palette *self, int most);
uint8_t palette_index(const palette *self, uint32_t wanted);

// The same, or for a colour that the palette misses a second entry at some places, so that an area
// comes nearer on average.
uint8_t palette_dither(palette *self, uint32_t wanted, int x, int y);

// The largest difference in any channel.
int color_distance(uint32_t a, uint32_t b);
