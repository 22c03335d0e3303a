// The user's own view of the scene. It changes the picture in the window and nothing in the run.
#include "app.h"

#include <math.h>

#define LEAST_ZOOM 0.125F
#define MOST_ZOOM 256.0F

static void look(app *self, camera view) {
  self->view = view;
  self->dirty = true;
  controls_point(self);
}

float zoom_fit(const app *self) {
  return self->parts.stage.width / self->shown.width;
}

void zoom_locate(const app *self, draw_point point, double *x, double *y) {
  area stage = self->parts.stage;
  camera view = self->view;
  *x = ((double)(point.x - stage.x) * self->shown.width / stage.width - view.pan.x) / view.zoom;
  *y = ((double)(point.y - stage.y) * self->shown.height / stage.height - view.pan.y) / view.zoom;
}

void zoom_about(app *self, draw_point fixed, float factor) {
  if (!self->shown.width) return;
  double x, y;
  zoom_locate(self, fixed, &x, &y);
  camera view = self->view;
  float zoom = fminf(fmaxf(view.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
  // Steps in and out again must come back to exactly the size that they left.
  if (fabsf(zoom - roundf(zoom)) < 1e-4F) zoom = roundf(zoom);
  view.pan.x += (float)(x * (view.zoom - zoom));
  view.pan.y += (float)(y * (view.zoom - zoom));
  view.zoom = zoom;
  if (zoom == 1 && hypotf(view.pan.x, view.pan.y) < 0.01F) view.pan = (draw_point){0, 0};
  look(self, view);
}

void zoom_pan(app *self, float right, float down) {
  if (!self->shown.width) return;
  camera view = self->view;
  view.pan.x += right / zoom_fit(self);
  view.pan.y += down / zoom_fit(self);
  look(self, view);
}

void zoom_reset(app *self) {
  look(self, (camera){.zoom = 1});
}
