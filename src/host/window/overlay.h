// Drawing the host's own panels over the scene, in logical pixels of the window.
#pragma once

#include "renderer.h"

// 0xAABBGGRR
#define COLOR_PANEL 0xf02b221dU
#define COLOR_WELL 0xff1a1410U
#define COLOR_TEXT 0xfff2ebe8U
#define COLOR_FAINT 0xffb3a399U
#define COLOR_ERROR 0xff7a7affU
#define COLOR_WARNING 0xff5cc4f5U

typedef struct area {
  float x, y, width, height;
} area;

typedef struct overlay {
  renderer *renderer;
  draw_writer writer;
  float width, height;
} overlay;

void overlay_box(overlay *self, area box, float corner_radius, uint32_t color);
void overlay_text(overlay *self, draw_kind alignment, draw_point at, float size, uint32_t color,
                  const char *text);

// Breaks text into lines that fit `box`, drops those that do not, and returns the height used. With
// colour 0 it only measures.
float overlay_paragraph(overlay *self, area box, float size, uint32_t color, const char *text);
