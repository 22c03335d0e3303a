#include "canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool canvas_open(canvas *self, renderer_loader load, float scale) {
  const char *reason = NULL;
  *self = (canvas){.renderer = renderer_create(load, &reason), .scale = scale, .view.zoom = 1};
  if (!self->renderer) complain("cannot draw: %s", reason);
  return self->renderer;
}

void canvas_check_fonts(const canvas *self) {
  static bool has_warned;
  if (has_warned || !self->renderer || !renderer_lacks_fonts(self->renderer)) return;
  has_warned = true;
  complain(
      "warning: text is left out, as there is no font; install one (fonts-dejavu-core on Debian)");
}

void canvas_close(canvas *self) {
  canvas_check_fonts(self);
  if (self->renderer) renderer_destroy(self->renderer);
  free(self->list.items);
  *self = (canvas){0};
}

void canvas_measure(const canvas *self, int *width, int *height) {
  float across = self->room.x / self->frame.width, down = self->room.y / self->frame.height;
  *width = (int)fmaxf(1, roundf(self->frame.width * self->scale));
  *height = (int)fmaxf(1, roundf(self->frame.height * self->scale));
  if (!self->room.x || (*width == self->room.x && *height == self->room.y)) return;
  *width = (int)fmaxf(1, roundf(self->frame.width * fminf(across, down)));
  *height = (int)fmaxf(1, roundf(self->frame.height * fminf(across, down)));
}

void canvas_paint(canvas *self) {
  if (self->painted || !self->frame.width) return;
  self->painted = true;
  canvas_measure(self, &self->width, &self->height);
  self->error = renderer_paint(self->renderer, &self->frame, self->view, self->width, self->height);
}

// The copy is the host's own, so the scene can neither change it nor have to wait for it.
void canvas_take(canvas *self, const draw_frame *frame) {
  if (frame->fade < 1) canvas_paint(self);
  list_reserve(self->list, frame->list.length);
  memcpy(self->list.items, frame->list.bytes, frame->list.length);
  self->frame = *frame;
  self->frame.list.bytes = self->list.items;
  self->painted = false;
}

void canvas_copy(canvas *self, canvas *other) {
  if (!other->frame.width) return;
  self->view = other->view;
  canvas_take(self, &other->frame);
  if (self->frame.fade == 1) return;
  canvas_paint(other);
  canvas_paint(self);
  renderer_copy(self->renderer, other->renderer);
}

void canvas_clear(canvas *self) {
  renderer_clear(self->renderer);
  self->painted = true;
}

void canvas_look(canvas *self, float scale, camera view) {
  bool moved = view.zoom != self->view.zoom || view.pan.x != self->view.pan.x ||
               view.pan.y != self->view.pan.y;
  if (moved) renderer_clear(self->renderer);
  if (moved || scale != self->scale) self->painted = false;
  self->scale = scale;
  self->view = view;
}
