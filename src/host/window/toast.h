// A notice that shows for a moment at the top of the scene.
#pragma once

#include "widgets.h"

typedef struct toast {
  char text[200]; // empty when there is none
  double until;
} toast;

// Takes the place of the notice before it.
void toast_show(toast *self, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

// Takes away a notice whose time is up.
void toast_expire(toast *self, double now);
void toast_draw(const toast *self, widgets *controls, area room);
