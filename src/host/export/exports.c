#include "exports.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

bool exports_need_pictures(const options *chosen) {
  return chosen->screenshot;
}

bool exports_open(exports *self, const options *chosen, renderer_loader load) {
  *self = (exports){0};
  if (chosen->screenshot && !output_open(&self->screenshot, chosen->screenshot)) return false;
  if (chosen->csv && !csv_open(&self->table, chosen->csv)) return false;
  return !exports_need_pictures(chosen) || canvas_open(&self->picture, load, 1);
}

void exports_take_frame(exports *self, const draw_frame *frame) {
  if (self->picture.renderer) canvas_take(&self->picture, frame);
}

void exports_take_points(exports *self, plot_reader points) {
  if (self->table.rows && !csv_take(&self->table, points)) self->failed = true;
}

void exports_restart(exports *self) {
  if (self->picture.renderer) canvas_clear(&self->picture);
}

static bool write_png(output *file, canvas *picture) {
  canvas_paint(picture);
  if (!picture->width) return output_fail(file, "the scene drew no frame");
  if (picture->error) return output_fail(file, picture->error);
  size_t count = (size_t)picture->width * picture->height;
  unsigned char *pixels = allocate_zeroed(count * 4);
  renderer_read(picture->renderer, pixels);
  for (size_t i = 0; i < count; i++) memmove(pixels + i * 3, pixels + i * 4, 3);
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = picture->width,
                     .height = picture->height,
                     .format = PNG_FORMAT_RGB};
  bool written = png_image_write_to_stdio(&image, file->stream, false, pixels, 0, NULL);
  const char *reason = ferror(file->stream) ? strerror(errno) : image.message;
  free(pixels);
  return written ? output_commit(file) : output_fail(file, reason);
}

bool exports_finish(exports *self) {
  if (self->table.rows && !csv_finish(&self->table)) self->failed = true;
  if (self->screenshot.stream && !write_png(&self->screenshot, &self->picture)) self->failed = true;
  return !self->failed;
}

void exports_close(exports *self) {
  output_discard(&self->screenshot);
  csv_close(&self->table);
  canvas_close(&self->picture);
}
