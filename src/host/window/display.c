// Puts the scene's picture and the panels in the window.
#include "app.h"

#include "error_panel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MARGIN_COLOR 0xff0c0908U

int display_rate(void) {
  GLFWmonitor *monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
  return mode && mode->refreshRate > 0 ? mode->refreshRate : 60;
}

static float content_scale(const app *self) {
  float scale = 1;
  glfwGetWindowContentScale(self->window, &scale, NULL);
  return scale > 0 ? scale : 1;
}

// Where the window's units are pixels, as on X11, it takes more of them on a HiDPI screen.
static void resize_window(app *self, const scene_look *look) {
  int width, pixels, room_width = 0, room_height = 0;
  glfwGetWindowSize(self->window, &width, NULL);
  glfwGetFramebufferSize(self->window, &pixels, NULL);
  float scale = content_scale(self) * (pixels ? (float)width / (float)pixels : 1);
  GLFWmonitor *monitor = glfwGetPrimaryMonitor();
  if (monitor) glfwGetMonitorWorkarea(monitor, NULL, NULL, &room_width, &room_height);
  if (room_width && room_height) {
    scale = fminf(scale, fminf((float)room_width / look->width, (float)room_height / look->height));
  }
  glfwSetWindowSize(self->window, (int)fmaxf(1, roundf(look->width * scale)),
                    (int)fmaxf(1, roundf(look->height * scale)));
}

static void set_title(app *self, const char *title) {
  const char *path = self->live->newest->path, *slash = strrchr(path, '/');
  if (!*title) title = slash ? slash + 1 : path;
  char *text = printable(title, strlen(title));
  glfwSetWindowTitle(self->window, text);
  free(text);
}

void display_follow_scene(app *self) {
  const player *scene = self->live->scene;
  scene_look look = scene->state.look;
  bool first = !self->shown.width;
  if (!look.width && !self->live->error && !scene->place) return;
  if (!look.width) look = (scene_look){.width = 800, .height = 600};
  if (first || strcmp(look.title, self->shown.title) != 0) set_title(self, look.title);
  if (look.width != self->shown.width || look.height != self->shown.height) {
    resize_window(self, &look);
  }
  if (first) glfwShowWindow(self->window);
  self->shown = look;
}

static void draw_problem(app *self) {
  const session *live = self->live;
  const failure *place = live->scene->busy ? live->scene->place : NULL;
  if (place) {
    error_panel_draw(&self->ui, self->ui.height, place, "This is taking a long time.",
                     "If it is an endless loop, mend it and save.", COLOR_WARNING);
  } else if (live->error) {
    error_panel_draw(&self->ui, self->ui.height, live->error, live->error->message,
                     live->halted ? "Paused. Save a fix to carry on."
                                  : "The edit was not applied. The code from before it is running.",
                     COLOR_ERROR);
  } else if (self->picture.error) {
    failure *error = failure_create(live->newest, self->picture.error);
    error_panel_draw(&self->ui, self->ui.height, error, error->message, "", COLOR_ERROR);
    failure_free(error);
  }
}

void display_present(app *self) {
  int width, height;
  glfwGetFramebufferSize(self->window, &width, &height);
  self->dirty = false;
  if (!width || !height || !self->shown.width) return;
  canvas *picture = &self->picture;
  float scale = fminf((float)width / self->shown.width, (float)height / self->shown.height);
  canvas_look(picture, scale, picture->view);
  canvas_paint(picture);
  self->stage = (pixel_box){(width - picture->width) / 2, (height - picture->height) / 2,
                            picture->width, picture->height};
  renderer_show(picture->renderer, width, height, self->stage, MARGIN_COLOR);
  overlay *ui = &self->ui;
  ui->writer.length = 0, ui->writer.last = NULL;
  ui->width = (float)width / content_scale(self), ui->height = (float)height / content_scale(self);
  draw_problem(self);
  if (ui->writer.length) {
    renderer_overlay(picture->renderer, (draw_reader){ui->writer.bytes, ui->writer.length}, width,
                     height, content_scale(self));
  }
  glfwSwapBuffers(self->window);
}
