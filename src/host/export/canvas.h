// A picture that follows a run's frames. A frame is painted only when it is looked at, or when the
// next one leaves it showing.
#pragma once

#include "renderer.h"
#include "support.h"

typedef struct canvas {
  renderer *renderer;
  LIST(unsigned char) list;
  draw_frame frame; // the newest; its width is 0 until there is one
  bool painted;
  float scale;     // device pixels to the logical one
  draw_point room; // unless it is zero, frames are fitted into this many pixels instead
  camera view;
  int width, height;
  const char *error; // why some frame could not be painted
} canvas;

// Returns false after saying why the current context will not do.
bool canvas_open(canvas *self, renderer_loader load, float scale);
void canvas_close(canvas *self);

// Warns, once in all, if text could not be drawn. Closing does so too.
void canvas_check_fonts(const canvas *self);

void canvas_take(canvas *self, const draw_frame *frame);

// Takes on another's view, frame and trails, at its own scale.
void canvas_copy(canvas *self, canvas *other);

// The size at which the newest frame is painted.
void canvas_measure(const canvas *self, int *width, int *height);

// Forgets the trails, for a run that starts over.
void canvas_clear(canvas *self);

// Brings the renderer's picture up to date.
void canvas_paint(canvas *self);
void canvas_look(canvas *self, float scale, camera view);
