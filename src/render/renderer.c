// Keeps the picture between frames, in a texture. Notes are kept apart, as commands, and are drawn
// only on copies of it.
#include "renderer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>

#include "painter.h"
#include "target.h"

enum { NOTE_BYTES = 1 << 18, NOTE_LENGTH_LIMIT = 1 << 14 };

static const camera UNMOVED = {1, {0, 0}};

struct renderer {
  painter *painter;
  GLint window_framebuffer, size_limit;
  target picture, annotated;
  bool is_forgotten;
  point logical_size;
  draw_writer notes;
  uint32_t note_memory[NOTE_BYTES / sizeof(uint32_t)];
  char message[128];
};

renderer *renderer_create(renderer_loader load, const char **error) {
  if (!gladLoadGL(load) || !GLAD_GL_VERSION_3_3) {
    *error = "the graphics driver does not offer OpenGL 3.3";
    return NULL;
  }
  renderer *self = calloc(1, sizeof *self);
  if (self) self->painter = painter_create();
  if (!self || !self->painter) {
    free(self);
    *error = "there is not enough memory for the renderer";
    return NULL;
  }
  GLint viewport[2];
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &self->size_limit);
  self->size_limit = (GLint)lesser(self->size_limit, lesser(viewport[0], viewport[1]));
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &self->window_framebuffer);
  glDisable(GL_DITHER);
  self->is_forgotten = true;
  return self;
}

void renderer_destroy(renderer *self) {
  if (!self) return;
  painter_destroy(self->painter);
  target_release(&self->picture);
  target_release(&self->annotated);
  free(self);
}

static void clear_to(uint32_t color) {
  glClearColor((float)(color & 255) / 255, (float)(color >> 8 & 255) / 255,
               (float)(color >> 16 & 255) / 255, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

static void keep_note(renderer *self, draw_command note, const void *text) {
  if (note.count > NOTE_LENGTH_LIMIT) note.count = NOTE_LENGTH_LIMIT;
  void *room = draw_list_add(&self->notes, note);
  if (room) memcpy(room, text, note.count);
}

static bool is_positive(float value) {
  return value > 0 && isfinite(value);
}

static const char *check_sizes(renderer *self, const draw_frame *frame, camera view, int width,
                               int height) {
  if (width < 1 || height < 1 || width > self->size_limit || height > self->size_limit) {
    snprintf(self->message, sizeof self->message,
             "cannot paint %d by %d pixels: the graphics driver allows 1 to %d a side", width,
             height, self->size_limit);
    return self->message;
  }
  if (!is_positive(frame->width) || !is_positive(frame->height)) {
    return "the frame's size must be positive and finite";
  }
  if (!is_positive(view.zoom) || !isfinite(view.pan.x) || !isfinite(view.pan.y)) {
    return "the camera's zoom must be positive, and its zoom and pan finite";
  }
  return NULL;
}

static point scale_of(const renderer *self, surface where) {
  return (point){where.width / self->logical_size.x, where.height / self->logical_size.y};
}

const char *renderer_paint(renderer *self, const draw_frame *frame, camera view, int width,
                           int height) {
  const char *problem = check_sizes(self, frame, view, width, height);
  if (problem) return problem;
  // With fewer bits, a slow fade rounds to no change before it reaches the background.
  bool has_trails = frame->fade < 1;
  if (!target_reshape(&self->picture, has_trails ? GL_RGBA32F : GL_RGBA8, width, height)) {
    return "the graphics driver has no memory for a picture of that size";
  }
  self->logical_size = (point){frame->width, frame->height};
  self->notes = (draw_writer){(unsigned char *)self->note_memory, NOTE_BYTES, 0, NULL};
  glBindFramebuffer(GL_FRAMEBUFFER, self->picture.framebuffer);
  surface whole = {0, 0, width, height, false, &self->picture};
  problem = painter_begin(self->painter, whole, scale_of(self, whole), view);
  if (problem) return problem;
  if (self->is_forgotten || !has_trails) {
    clear_to(frame->background);
  } else if (frame->fade > 0) {
    painter_cover(self->painter, frame->background, frame->fade);
  }
  self->is_forgotten = false;
  draw_reader list = frame->list;
  draw_command command;
  for (const void *items; (items = draw_list_next(&list, &command));) {
    if (command.kind == DRAW_NOTE) {
      keep_note(self, command, items);
    } else {
      painter_paint(self->painter, &command, items);
    }
  }
  return painter_end(self->painter);
}

void renderer_clear(renderer *self) {
  self->is_forgotten = true;
}

void renderer_copy(renderer *self, const renderer *other) {
  const target *own = &self->picture;
  if (!own->framebuffer || !other->picture.framebuffer) return;
  target_copy(&other->picture, own->framebuffer, 0, 0, own->width, own->height);
}

static void paint_list(renderer *self, draw_reader list, surface where, point scale, camera view) {
  if (list.length == 0 || painter_begin(self->painter, where, scale, view)) return;
  draw_command command;
  for (const void *items; (items = draw_list_next(&list, &command));) {
    painter_paint(self->painter, &command, items);
  }
  painter_end(self->painter);
}

static void paint_notes(renderer *self, surface where) {
  draw_reader notes = {self->notes.bytes, self->notes.length};
  paint_list(self, notes, where, scale_of(self, where), UNMOVED);
}

void renderer_wipe(renderer *self, uint32_t color) {
  glBindFramebuffer(GL_FRAMEBUFFER, self->window_framebuffer);
  clear_to(color);
}

void renderer_place(renderer *self, const target *picture, int height, pixel_box box) {
  int top = height - box.y;
  target_copy(picture, self->window_framebuffer, box.x, top, box.x + box.width, top - box.height);
  glBindFramebuffer(GL_FRAMEBUFFER, self->window_framebuffer);
}

void renderer_show(renderer *self, int width, int height, pixel_box box, uint32_t margin_color) {
  glBindFramebuffer(GL_FRAMEBUFFER, self->window_framebuffer);
  bool has_picture = self->picture.framebuffer && box.width > 0 && box.height > 0;
  bool has_margin =
      box.x > 0 || box.y > 0 || box.x + box.width < width || box.y + box.height < height;
  if (has_margin || !has_picture) clear_to(margin_color);
  if (!has_picture) return;
  renderer_place(self, &self->picture, height, box);
  paint_notes(self, (surface){box.x, height - box.y - box.height, box.width, box.height, true});
}

void renderer_mark(renderer *self, draw_reader list, camera view, int height, pixel_box box) {
  if (!self->picture.framebuffer || box.width < 1 || box.height < 1) return;
  surface where = {box.x, height - box.y - box.height, box.width, box.height, true};
  glBindFramebuffer(GL_FRAMEBUFFER, self->window_framebuffer);
  paint_list(self, list, where, scale_of(self, where), view);
}

void renderer_overlay(renderer *self, draw_reader list, int width, int height, float scale) {
  if (width < 1 || height < 1 || !is_positive(scale)) return;
  glBindFramebuffer(GL_FRAMEBUFFER, self->window_framebuffer);
  paint_list(self, list, (surface){0, 0, width, height, true}, (point){scale, scale}, UNMOVED);
}

void renderer_read(renderer *self, unsigned char *pixels) {
  const target *source = &self->picture;
  int width = source->width, height = source->height;
  if (!source->framebuffer) return;
  if (self->notes.length > 0 && target_reshape(&self->annotated, GL_RGBA8, width, height)) {
    target_copy(source, self->annotated.framebuffer, 0, 0, width, height);
    paint_notes(self, (surface){0, 0, width, height, false});
    source = &self->annotated;
  }
  glBindFramebuffer(GL_FRAMEBUFFER, source->framebuffer);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

bool renderer_lacks_fonts(const renderer *self) {
  return painter_lacks_fonts(self->painter);
}

float renderer_text_width(renderer *self, const char *text, size_t length, float size) {
  return (float)(painter_text_width(self->painter, text, length) * size);
}
