// The pictures on buttons, drawn as shapes so that they need no font.
#pragma once

#include "overlay.h"

typedef enum icon {
  ICON_PLAY,
  ICON_PAUSE,
  ICON_BACK,
  ICON_FORWARD,
  ICON_RESTART,
  ICON_MINUS,
  ICON_PLUS,
  ICON_GALLERY,
} icon;

void icon_draw(overlay *ui, icon picture, draw_point centre, uint32_t color);
