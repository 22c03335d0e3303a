// The files that the command line asks a run to leave.
#pragma once

#include "canvas.h"
#include "csv.h"
#include "options.h"
#include "recording.h"

typedef struct exports {
  canvas picture; // at the scene's own size, whatever the window does
  output screenshot;
  csv table;
  recording film;
  int64_t record_from;
  bool failed; // during the run, and has said why
} exports;

bool exports_need_pictures(const options *chosen);

// Opens every file before the run, so that a wrong path costs no time. `load` finds the current
// OpenGL context. Each returns false after saying why.
bool exports_open(exports *self, const options *chosen, renderer_loader load);
bool exports_finish(exports *self);

// `tick` counts the runs before a restart too.
void exports_take_frame(exports *self, const draw_frame *frame, int64_t tick);
void exports_take_points(exports *self, plot_reader points);
void exports_restart(exports *self);
void exports_close(exports *self);
