#include "exports.h"

#include "screenshot.h"

bool exports_need_pictures(const options *chosen) {
  return chosen->screenshot || chosen->record;
}

bool exports_open(exports *self, const options *chosen, renderer_loader load) {
  *self = (exports){.record_from = chosen->record_from};
  float scale = (float)chosen->scale;
  if (chosen->csv && !csv_open(&self->table, (destination){chosen->csv})) return false;
  if (chosen->record && !recording_open(&self->film, (destination){chosen->record}, load, scale)) {
    return false;
  }
  return !chosen->screenshot ||
         (output_open(&self->screenshot, (destination){chosen->screenshot}) &&
          canvas_open(&self->picture, load, scale));
}

void exports_take_frame(exports *self, const draw_frame *frame, int64_t tick) {
  if (self->picture.renderer) canvas_take(&self->picture, frame);
  double seconds = tick >= self->record_from ? frame->seconds : 0;
  if (self->film.format && !recording_take(&self->film, frame, seconds)) self->failed = true;
}

void exports_take_points(exports *self, plot_reader points) {
  if (self->table.rows && !csv_take(&self->table, points)) self->failed = true;
}

void exports_restart(exports *self) {
  if (self->picture.renderer) canvas_clear(&self->picture);
  if (self->film.format) recording_restart(&self->film);
}

bool exports_finish(exports *self) {
  if (self->table.rows && !csv_finish(&self->table)) self->failed = true;
  if (self->screenshot.stream && !screenshot_write(&self->screenshot, &self->picture))
    self->failed = true;
  if (self->film.format && !recording_finish(&self->film)) self->failed = true;
  return !self->failed;
}

void exports_close(exports *self) {
  output_discard(&self->screenshot);
  csv_close(&self->table);
  recording_close(&self->film);
  canvas_close(&self->picture);
}
