#include "toast.h"

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LEAST_SECONDS 1.0
#define LETTERS_A_SECOND 20.0

void toast_show(toast *self, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  vsnprintf(self->text, sizeof self->text, pattern, arguments);
  va_end(arguments);
  self->until = glfwGetTime() + LEAST_SECONDS + (double)strlen(self->text) / LETTERS_A_SECOND;
}

void toast_expire(toast *self, double now) {
  if (now >= self->until) *self = (toast){0};
}

void toast_draw(const toast *self, widgets *controls, area room) {
  if (!self->text[0]) return;
  float width = fminf(widget_text_width(controls, 13, self->text) + 28, room.width - 16);
  area box = {room.x + roundf((room.width - width) / 2), room.y + 12, width, 28};
  widget_card(controls, box);
  widget_label(controls, area_inset(box, 12, 0), DRAW_TEXT_CENTER, 13, COLOR_TEXT, self->text);
}
