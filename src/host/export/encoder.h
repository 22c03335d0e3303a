// What turns pictures into a file of one format. Each call returns NULL, or why it failed; that
// text lasts until `destroy`. No two calls overlap, but `add` is on another thread.
#pragma once

#include "output.h"

#include <stdint.h>

typedef struct film_shape {
  int width, height;
  double units; // of time, in a second
} film_shape;

typedef struct encoder {
  const char *ending;
  int side_step;  // the width and the height are multiples of this
  int least_time; // of one picture, in units
  double (*units)(double ticks_a_second);
  const char *(*check)(void); // before the run; NULL if there is nothing to check
  const char *(*start)(void **state, const output *file, film_shape shape);
  const char *(*add)(void *state, const uint32_t *pixels, int64_t time); // opaque RGBA
  const char *(*finish)(void *state);
  void (*destroy)(void *state); // after any `start`
} encoder;

extern const encoder GIF_ENCODER, MP4_ENCODER, WEBM_ENCODER;
