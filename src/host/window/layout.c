// Shares the window out. The panels are added below the scene and to its right, so they hide none
// of it.
#include "app.h"
#include "screen.h"

#include <math.h>

#define BAR_HEIGHT 36.0F
#define SIDE_WIDTH 300.0F

static float content_scale(const app *self) {
  float scale = 1;
  glfwGetWindowContentScale(self->window, &scale, NULL);
  return scale > 0 ? scale : 1;
}

static area in_logical_pixels(area box, float scale) {
  return (area){box.x / scale, box.y / scale, box.width / scale, box.height / scale};
}

// Worked out in device pixels, so that the scene's picture is copied and not resampled.
void layout_update(app *self) {
  layout *parts = &self->parts;
  glfwGetFramebufferSize(self->window, &parts->width, &parts->height);
  float scale = parts->scale = content_scale(self);
  area rest = {0, 0, (float)parts->width, (float)parts->height};
  float bar = self->has_bar ? roundf(BAR_HEIGHT * scale) : 0;
  area room = area_cut_top(&rest, fmaxf(1, rest.height - bar));
  area side = area_cut_right(
      &room, self->has_side ? fmaxf(0, fminf(roundf(SIDE_WIDTH * scale), room.width - 1)) : 0);
  float width = fmaxf(1, self->shown.width), height = fmaxf(1, self->shown.height);
  float fit = fminf(room.width / width, room.height / height);
  width = fmaxf(1, roundf(width * fit)), height = fmaxf(1, roundf(height * fit));
  area stage = {floorf((room.width - width) / 2), floorf((room.height - height) / 2), width,
                height};
  parts->room = in_logical_pixels(room, scale);
  parts->stage = in_logical_pixels(stage, scale);
  parts->bar = in_logical_pixels(rest, scale);
  parts->side = in_logical_pixels(side, scale);
}

// Where the window's units are pixels, as on X11, it takes more of them on a HiDPI screen.
void layout_fit_window(app *self) {
  int units, pixels, screen_width, screen_height;
  glfwGetWindowSize(self->window, &units, NULL);
  glfwGetFramebufferSize(self->window, &pixels, NULL);
  float scale = content_scale(self) * (pixels ? (float)units / (float)pixels : 1);
  float side = self->has_side ? roundf(SIDE_WIDTH * scale) : 0;
  float bar = self->has_bar ? roundf(BAR_HEIGHT * scale) : 0;
  draw_point room = self->room_size;
  screen_room(&screen_width, &screen_height);
  if (screen_width > 0 && screen_height > 0) {
    scale = fminf(scale, ((float)screen_width - side) / room.x);
    scale = fminf(scale, ((float)screen_height - bar) / room.y);
  }
  glfwSetWindowSize(self->window, (int)(fmaxf(1, roundf(room.x * scale)) + side),
                    (int)(fmaxf(1, roundf(room.y * scale)) + bar));
}
