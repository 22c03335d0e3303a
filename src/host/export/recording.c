#include "recording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 1 << 25 };

#define SLACK 1e-3 // of a unit of time: more than the sum of the ticks is ever rounded by

static void stop_encoder(recording *self) {
  if (self->queue) conveyor_destroy(self->queue);
  if (self->state) self->format->destroy(self->state);
  self->queue = self->state = NULL;
}

void recording_close(recording *self) {
  stop_encoder(self);
  output_discard(&self->file);
  canvas_close(&self->picture);
  *self = (recording){0};
}

// Gives up if there is a reason to.
static bool check(recording *self, const char *reason) {
  if (!reason) return true;
  char *copy = format("%s", reason); // the text may be the encoder's own
  stop_encoder(self);
  output_fail(&self->file, copy);
  recording_close(self);
  free(copy);
  return false;
}

static const encoder *encoder_for(const char *name) {
  const char *ending = strrchr(name, '.');
  if (strcasecmp(ending, MP4_ENCODER.ending) == 0) return &MP4_ENCODER;
  return strcasecmp(ending, WEBM_ENCODER.ending) == 0 ? &WEBM_ENCODER : &GIF_ENCODER;
}

bool recording_open(recording *self, destination where, renderer_loader load, float scale) {
  *self = (recording){0};
  if (!output_open(&self->file, where)) return false;
  self->format = encoder_for(where.name);
  if (self->format->check && !check(self, self->format->check())) return false;
  return canvas_open(&self->picture, load, scale) || check(self, "there is no renderer");
}

static int round_up(int number, int step) {
  return (number + step - 1) / step * step;
}

static const char *begin(recording *self, double ticks_a_second) {
  const encoder *format = self->format;
  canvas_measure(&self->picture, &self->width, &self->height);
  if ((int64_t)self->width * self->height > MOST_PIXELS) {
    return "the picture has more than the limit of 33 million pixels; lower --scale";
  }
  canvas_paint(&self->picture);
  if (self->picture.error) return self->picture.error;
  film_shape *shape = &self->shape;
  *shape = (film_shape){round_up(self->width, format->side_step),
                        round_up(self->height, format->side_step), format->units(ticks_a_second)};
  self->picture.room = (draw_point){(float)self->width, (float)self->height};
  const char *reason = format->start(&self->state, &self->file, *shape);
  if (reason) return reason;
  self->queue = conveyor_create(format, self->state, (size_t)shape->width * shape->height);
  return self->queue ? NULL : "cannot start a thread";
}

// Spreads a smaller picture, which is packed at the start of `pixels`, over the middle of the film.
static void centre(const recording *self, uint32_t *pixels) {
  const canvas *picture = &self->picture;
  int left = (self->width - picture->width) / 2, top = (self->height - picture->height) / 2;
  uint32_t margin = picture->frame.background | 0xff000000;
  for (int y = self->shape.height - 1; y >= 0; y--) {
    for (int x = self->shape.width - 1; x >= 0; x--) {
      bool inside = x >= left && x - left < picture->width && y >= top && y - top < picture->height;
      pixels[y * self->shape.width + x] =
          inside ? pixels[(y - top) * picture->width + x - left] : margin;
    }
  }
}

static const char *capture(recording *self) {
  canvas *picture = &self->picture;
  uint32_t *pixels = conveyor_parcel(self->queue)->pixels;
  self->behind = false;
  canvas_paint(picture);
  if (picture->error) return picture->error;
  renderer_read(picture->renderer, (unsigned char *)pixels);
  if (picture->width != self->shape.width || picture->height != self->shape.height) {
    centre(self, pixels);
  }
  return self->queue->error;
}

// A tick is kept if the film so far ends before the tick does.
bool recording_hold(recording *self, double seconds) {
  if (!self->queue && !check(self, begin(self, 1 / seconds))) return false;
  self->seconds += seconds;
  double due = self->seconds * self->shape.units;
  self->behind = true;
  if (self->time && (double)self->time >= due - SLACK) return true;
  if (self->time) conveyor_send(self->queue);
  int64_t time = (int64_t)fmax(self->format->least_time, round(due) - (double)self->time);
  conveyor_parcel(self->queue)->time = time;
  self->time += time;
  return check(self, capture(self));
}

bool recording_take(recording *self, const draw_frame *frame, double seconds) {
  canvas_take(&self->picture, frame);
  self->behind = false;
  return check(self, self->picture.error) && (seconds == 0 || recording_hold(self, seconds));
}

void recording_restart(recording *self) {
  canvas_clear(&self->picture);
  self->behind = false;
}

// The film ends on the run's last tick, even if that fell between two of its pictures.
bool recording_finish(recording *self) {
  if (!self->queue) return check(self, "the run ended before the first tick to record");
  if (self->behind && !check(self, capture(self))) return false;
  conveyor_send(self->queue);
  const char *reason = conveyor_destroy(self->queue);
  self->queue = NULL;
  if (!check(self, reason ? reason : self->format->finish(self->state))) return false;
  bool written = output_commit(&self->file);
  recording_close(self);
  return written;
}
