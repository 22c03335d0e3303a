#include "icons.h"

#include <math.h>

typedef struct brush {
  overlay *ui;
  draw_point centre;
  uint32_t color;
} brush;

static void shape(brush with, draw_kind kind, const draw_point *offsets, uint32_t count) {
  draw_point *points =
      draw_list_add(&with.ui->writer, (draw_command){kind, count, with.color, 1.7F});
  for (uint32_t i = 0; points && i < count; i++) {
    points[i] = (draw_point){with.centre.x + offsets[i].x, with.centre.y + offsets[i].y};
  }
}

static void bar(brush with, float x, float y, float width, float height) {
  overlay_box(with.ui, (area){with.centre.x + x, with.centre.y + y, width, height}, 0, with.color);
}

static void triangle(brush with, float base, float tip, float half_height) {
  shape(with, DRAW_POLYGON, (draw_point[]){{base, -half_height}, {tip, 0}, {base, half_height}}, 3);
}

// An arrow that goes round against the clock, and ends at the top.
static void turning_arrow(brush with) {
  enum { POINTS = 14 };
  draw_point arc[POINTS];
  with.centre.y += 0.5F;
  for (int i = 0; i < POINTS; i++) {
    float angle = (float)i / (POINTS - 1) * 1.55F * (float)M_PI;
    arc[i] = (draw_point){4.8F * sinf(angle), -4.8F * cosf(angle)};
  }
  shape(with, DRAW_PATH, arc, POINTS);
  with.centre.y -= 4.8F;
  triangle(with, 0.5F, -4, 3.2F);
}

static void four_squares(brush with) {
  for (int i = 0; i < 4; i++) bar(with, i & 1 ? 1 : -6, i & 2 ? 1 : -6, 5, 5);
}

void icon_draw(overlay *ui, icon picture, draw_point centre, uint32_t color) {
  brush with = {ui, centre, color};
  switch (picture) {
  case ICON_PLAY: triangle(with, -4, 7, 6.5F); break;
  case ICON_PAUSE: bar(with, -5, -6, 4, 12), bar(with, 1, -6, 4, 12); break;
  case ICON_BACK: triangle(with, 1, -6, 5), bar(with, 3, -5, 2, 10); break;
  case ICON_FORWARD: triangle(with, -1, 6, 5), bar(with, -5, -5, 2, 10); break;
  case ICON_RESTART: turning_arrow(with); break;
  case ICON_MINUS: bar(with, -4, -1, 8, 2); break;
  case ICON_PLUS: bar(with, -4, -1, 8, 2), bar(with, -1, -4, 2, 8); break;
  case ICON_GALLERY: four_squares(with); break;
  }
}
