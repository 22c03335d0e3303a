// Immediate-mode widgets: a call draws one on the overlay and says what the pointer did to it. The
// panels are run once for each press, release or turn of the wheel, so that none is missed.
#pragma once

#include "icons.h"

#define COLOR_CHROME 0xff2f2621U
#define COLOR_EDGE 0xff483b34U
#define COLOR_TRACK 0xff54463eU
#define COLOR_DISABLED 0xff6e5f56U
#define COLOR_ACCENT 0xffffb86cU

#define TEXT_SIZE 12.0F

// Which widget is which, from one run of the panels to the next: a name that no other has.
typedef uint64_t widget_id;

typedef struct widgets {
  overlay *ui;
  float scale;        // device pixels to the logical one
  draw_point pointer; // far away when it is outside the window
  bool pressed, released;
  float wheel;
  area clip;      // the pointer reaches nothing outside it
  widget_id held; // took the press; 0 for none
  char hint[160]; // for what the pointer is over
  area hinted;
} widgets;

typedef struct touch {
  bool over, held, clicked;
} touch;

bool area_contains(area box, draw_point point);

// Takes a strip off one side of `rest`.
area area_cut_left(area *rest, float width);
area area_cut_right(area *rest, float width);
area area_cut_top(area *rest, float height);
area area_inset(area box, float sides, float ends);

widget_id widget_named(const char *group, const char *name);
touch widget_touch(widgets *self, widget_id id, area box, bool enabled);

// Has `text` shown beside `box` if the pointer is there.
void widget_hint(widgets *self, area box, const char *text);

float widget_text_width(widgets *self, float size, const char *text);

// One line, in the middle of the box's height, cut short with an ellipsis if it is too wide.
void widget_label(widgets *self, area box, draw_kind alignment, float size, uint32_t color,
                  const char *text);

// A box on whole device pixels.
void widget_fill(widgets *self, area box, float corner_radius, uint32_t color);

// The ground of something that floats over the scene.
void widget_card(widgets *self, area box);

// A track that is filled from the left to `share` of its length.
void widget_meter(widgets *self, area box, float share, uint32_t color);

// These return whether they were clicked.
bool widget_icon_button(widgets *self, widget_id id, area box, icon picture, bool enabled);
bool widget_text_button(widgets *self, widget_id id, area box, uint32_t color, const char *text);
bool widget_switch(widgets *self, widget_id id, area box, bool on);

// `share` runs from 0 to 1. Returns true while the pointer holds it and so sets it.
bool widget_slider(widgets *self, widget_id id, area box, double *share, bool enabled);

// Scrolls `length` of contents through `box` by the wheel and a thumb, and keeps `offset` in range.
void widget_scroller(widgets *self, widget_id id, area box, float length, float *offset);

// Draws the hint, and forgets the press, release or turn that the widgets have now seen.
void widgets_finish(widgets *self);
