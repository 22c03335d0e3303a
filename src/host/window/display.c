// Puts the scene's picture and the panels in the window.
#include "gallery.h"
#include "inspect.h"
#include "panels.h"
#include "params.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MARGIN_COLOR 0xff0c0908U

void display_set_title(app *self, const char *title) {
  if (!*title) title = version_name(self->live->newest);
  char *text = printable(title, strlen(title));
  glfwSetWindowTitle(self->window, text);
  free(text);
}

// Returns whether a panel came or went.
static bool follow_panels(app *self) {
  self->keeps_side |= side_panel_has_contents(self);
  bool bar = !self->hides_panels, side = bar && self->keeps_side;
  bool changed = bar != self->has_bar || side != self->has_side;
  self->has_bar = bar, self->has_side = side;
  return changed;
}

void display_follow_scene(app *self) {
  const player *scene = self->live->scene;
  scene_look look = scene->state.look;
  bool first = !self->shown.width;
  if (!look.width && !self->live->error && !session_slow_place(self->live)) return;
  if (!look.width) look = (scene_look){.width = 800, .height = 600};
  if (first || strcmp(look.title, self->shown.title) != 0) display_set_title(self, look.title);
  if (first) session_params(self->live, &self->params);
  bool resized = look.width != self->shown.width || look.height != self->shown.height;
  self->shown = look;
  if (resized) self->room_size = (draw_point){look.width, look.height};
  if (follow_panels(self) || resized) {
    layout_fit_window(self);
    layout_update(self);
    self->dirty = true;
  }
  if (first) glfwShowWindow(self->window);
}

static void show_scene(app *self) {
  const layout *parts = &self->parts;
  canvas *picture = &self->picture;
  float across = parts->room.width / self->shown.width;
  canvas_look(picture, parts->scale * fminf(across, parts->room.height / self->shown.height),
              self->view);
  canvas_paint(picture);
  pixel_box box = {(int)roundf(parts->stage.x * parts->scale),
                   (int)roundf(parts->stage.y * parts->scale), picture->width, picture->height};
  renderer_show(picture->renderer, parts->width, parts->height, box,
                self->has_bar ? COLOR_CHROME : MARGIN_COLOR);
  const inspection *answer = session_inspection(self->live);
  if (self->shows_arrows || self->pointed.asked) {
    renderer_mark(picture->renderer, (draw_reader){answer->list, answer->length}, self->view,
                  parts->height, box);
  }
}

void display_present(app *self) {
  const layout *parts = &self->parts;
  layout_update(self);
  self->dirty = false;
  if (!parts->width || !parts->height || !(self->browsing || self->shown.width)) return;
  // Drivers hold a minimised window to one swap a second, which would slow the scene's clock.
  if (glfwGetWindowAttrib(self->window, GLFW_ICONIFIED)) return;
  double began = glfwGetTime();
  if (!self->browsing) timing_take_tick(&self->times, self->live);
  panels_run(self);
  self->browsing ? gallery_show(self) : show_scene(self);
  renderer_overlay(self->picture.renderer,
                   (draw_reader){self->ui.writer.bytes, self->ui.writer.length}, parts->width,
                   parts->height, parts->scale);
  if (!self->browsing) timing_take_painting(&self->times, glfwGetTime() - began);
  glfwSwapBuffers(self->window);
  canvas_check_fonts(&self->picture);
  // Mesa's software driver learns of a new size only in the swap, so that picture was cut off.
  self->dirty |= parts->width != self->presented.width || parts->height != self->presented.height;
  self->presented = *parts;
}
