// A GIF or a video of a run, at true speed. Only the ticks that it keeps, or whose trails show, are
// painted. The first picture sets its size, and pictures of another size are fitted into that.
#pragma once

#include "canvas.h"
#include "conveyor.h"

typedef struct recording {
  const encoder *format; // NULL if it is not open
  output file;
  canvas picture;
  void *state;     // the encoder's
  conveyor *queue; // from the first picture on; its parcel holds the last one
  film_shape shape;
  int width, height; // of the first picture, which the encoder may need padded
  double seconds;    // of the run that was taken
  int64_t time;      // of the pictures that were kept, in the encoder's units
  bool behind;       // the canvas has a newer tick than the parcel
} recording;

// The name's ending chooses the format. Each returns false after saying why, and leaves it closed.
bool recording_open(recording *self, destination where, renderer_loader load, float scale);
bool recording_finish(recording *self);

// Adds the picture that the canvas has, to last `seconds`.
bool recording_hold(recording *self, double seconds);

// With 0 seconds, the frame only leaves its trails.
bool recording_take(recording *self, const draw_frame *frame, double seconds);

void recording_restart(recording *self);
void recording_close(recording *self);
