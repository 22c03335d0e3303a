#include "widgets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define KNOB_RADIUS 6.0F
#define WHEEL_STRIDE 48.0F

bool area_contains(area box, draw_point point) {
  return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
         point.y < box.y + box.height;
}

area area_cut_left(area *rest, float width) {
  rest->x += width, rest->width -= width;
  return (area){rest->x - width, rest->y, width, rest->height};
}

area area_cut_right(area *rest, float width) {
  rest->width -= width;
  return (area){rest->x + rest->width, rest->y, width, rest->height};
}

area area_cut_top(area *rest, float height) {
  rest->y += height, rest->height -= height;
  return (area){rest->x, rest->y - height, rest->width, height};
}

area area_inset(area box, float sides, float ends) {
  return (area){box.x + sides, box.y + ends, box.width - 2 * sides, box.height - 2 * ends};
}

static widget_id hashed(widget_id id, const char *text) {
  do id = (id ^ (unsigned char)*text) * 0x100000001b3U;
  while (*text++);
  return id;
}

widget_id widget_named(const char *group, const char *name) {
  return hashed(hashed(1, group), name) | 1;
}

static bool points_at(const widgets *self, area box) {
  return area_contains(box, self->pointer) && area_contains(self->clip, self->pointer);
}

touch widget_touch(widgets *self, widget_id id, area box, bool enabled) {
  if (!enabled) return (touch){0};
  bool over = points_at(self, box) && (!self->held || self->held == id);
  if (over && self->pressed) self->held = id;
  bool held = self->held == id;
  return (touch){over, held, held && over && self->released};
}

void widget_hint(widgets *self, area box, const char *text) {
  if (self->held || !points_at(self, box)) return;
  snprintf(self->hint, sizeof self->hint, "%s", text);
  self->hinted = box;
}

float widget_text_width(widgets *self, float size, const char *text) {
  return renderer_text_width(self->ui->renderer, text, strlen(text), size);
}

static float snapped(const widgets *self, float length) {
  return roundf(length * self->scale) / self->scale;
}

void widget_label(widgets *self, area box, draw_kind alignment, float size, uint32_t color,
                  const char *text) {
  char shortened[200];
  size_t length = strnlen(text, sizeof shortened - sizeof "…");
  for (const char *whole = text; length && widget_text_width(self, size, text) > box.width + 0.5F;
       text = shortened) {
    do length--;
    while (length && (whole[length] & 0xc0) == 0x80);
    snprintf(shortened, sizeof shortened, "%.*s…", (int)length, whole);
  }
  draw_point at = {box.x + box.width * (float)(alignment - DRAW_TEXT_LEFT) / 2,
                   snapped(self, box.y + (box.height - size * (float)RENDERER_LINE_HEIGHT) / 2)};
  overlay_text(self->ui, alignment, at, size, color, text);
}

void widget_fill(widgets *self, area box, float corner_radius, uint32_t color) {
  float left = snapped(self, box.x), top = snapped(self, box.y);
  box = (area){left, top, snapped(self, box.x + box.width) - left,
               snapped(self, box.y + box.height) - top};
  if (box.width <= 0 || box.height <= 0) return;
  overlay_box(self->ui, box, fminf(corner_radius, fminf(box.width, box.height) / 2), color);
}

void widget_card(widgets *self, area box) {
  widget_fill(self, area_inset(box, -1, -1), 7, COLOR_TRACK);
  widget_fill(self, box, 6, COLOR_CHROME);
}

void widget_meter(widgets *self, area box, float share, uint32_t color) {
  area track = area_inset(box, 0, box.height / 2 - 2);
  widget_fill(self, track, 2, COLOR_TRACK);
  track.width *= fminf(share, 1);
  widget_fill(self, track, 2, color);
}

static touch button_ground(widgets *self, widget_id id, area box, bool enabled) {
  touch state = widget_touch(self, id, box, enabled);
  if (state.over) {
    area ground = area_inset(box, 1, fmaxf(0, box.height / 2 - 13));
    widget_fill(self, ground, 5, state.held ? COLOR_TRACK : COLOR_EDGE);
  }
  return state;
}

bool widget_icon_button(widgets *self, widget_id id, area box, icon picture, bool enabled) {
  touch state = button_ground(self, id, box, enabled);
  draw_point centre = {snapped(self, box.x + box.width / 2), snapped(self, box.y + box.height / 2)};
  icon_draw(self->ui, picture, centre, enabled ? COLOR_TEXT : COLOR_DISABLED);
  return state.clicked;
}

bool widget_text_button(widgets *self, widget_id id, area box, uint32_t color, const char *text) {
  touch state = button_ground(self, id, box, color != COLOR_DISABLED);
  widget_label(self, box, DRAW_TEXT_CENTER, TEXT_SIZE, color, text);
  return state.clicked;
}

static void knob(widgets *self, draw_point centre, float radius, uint32_t color) {
  draw_disc *disc = draw_list_add(&self->ui->writer, (draw_command){DRAW_DISCS, .count = 1});
  if (disc) *disc = (draw_disc){centre, radius, color};
}

bool widget_switch(widgets *self, widget_id id, area box, bool on) {
  touch state = widget_touch(self, id, box, true);
  area track = area_inset(area_cut_right(&box, 30), 0, box.height / 2 - 8);
  uint32_t off_color = state.over ? COLOR_DISABLED : COLOR_TRACK;
  widget_fill(self, track, 8, on ? COLOR_ACCENT : off_color);
  knob(self, (draw_point){track.x + (on ? 22.0F : 8.0F), track.y + 8}, KNOB_RADIUS, COLOR_TEXT);
  return state.clicked;
}

bool widget_slider(widgets *self, widget_id id, area box, double *share, bool enabled) {
  touch state = widget_touch(self, id, box, enabled);
  area run = area_inset(box, KNOB_RADIUS, 0);
  if (state.held) *share = (self->pointer.x - run.x) / run.width;
  *share = fmin(fmax(*share, 0), 1);
  draw_point centre = {run.x + run.width * (float)*share, box.y + box.height / 2};
  widget_meter(self, box, (centre.x - box.x) / box.width, enabled ? COLOR_ACCENT : COLOR_DISABLED);
  if (state.over || state.held) knob(self, centre, KNOB_RADIUS + 4, COLOR_ACCENT & 0x40ffffffU);
  knob(self, centre, KNOB_RADIUS, enabled ? COLOR_TEXT : COLOR_DISABLED);
  return state.held;
}

void widget_scroller(widgets *self, widget_id id, area box, float length, float *offset) {
  float hidden = fmaxf(0, length - box.height);
  if (points_at(self, box)) *offset -= self->wheel * WHEEL_STRIDE;
  area lane = area_inset(area_cut_right(&box, 12), 0, 4);
  float size = fmaxf(24, lane.height * box.height / length), travel = fmaxf(1, lane.height - size);
  touch state = widget_touch(self, id, lane, hidden > 0);
  if (state.held) *offset = (self->pointer.y - lane.y - size / 2) / travel * hidden;
  *offset = snapped(self, fminf(fmaxf(*offset, 0), hidden));
  if (hidden == 0) return;
  widget_fill(self, (area){lane.x + 4, lane.y + travel * *offset / hidden, 4, size}, 2,
              state.over || state.held ? COLOR_FAINT : COLOR_DISABLED);
}

static void draw_hint(widgets *self) {
  float width = fminf(widget_text_width(self, TEXT_SIZE, self->hint) + 16, self->ui->width - 8);
  float left = self->hinted.x + (self->hinted.width - width) / 2;
  area box = {fmaxf(4, fminf(left, self->ui->width - width - 4)), self->hinted.y - 29, width, 24};
  if (box.y < 0) box.y = self->hinted.y + self->hinted.height + 5;
  widget_card(self, box);
  widget_label(self, area_inset(box, 8, 0), DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_TEXT, self->hint);
}

void widgets_finish(widgets *self) {
  if (self->hint[0]) draw_hint(self);
  if (self->released) self->held = 0;
  self->pressed = self->released = false;
  self->wheel = 0;
  self->hint[0] = 0;
}
