// The shapes that draw has beyond those of library.h. Arguments are finite and in scene units, but
// widths and text sizes are logical pixels. With no writer they do nothing.
#pragma once

#include "library.h"

#define DEFAULT_LINE_WIDTH 1.5
#define DEFAULT_TEXT_SIZE 16

// How a closed shape is painted: filled, or outlined `width` wide.
typedef struct paint {
  bool filled;
  double width;
  uint32_t rgba;
} paint;

#define IDENTITY_TRANSFORM ((transform){{1, 0}, {0, 1}, {0, 0}})

static inline mp_vector transform_offset(const transform *self, mp_vector offset) {
  return mp_along(mp_times(self->x_axis, offset.x), self->y_axis, offset.y);
}

static inline mp_vector transform_point(const transform *self, mp_vector point) {
  return mp_plus(transform_offset(self, point), self->origin);
}

// Applies `inner`, then `outer`.
static inline transform transform_chain(const transform *outer, transform inner) {
  return (transform){transform_offset(outer, inner.x_axis), transform_offset(outer, inner.y_axis),
                     transform_point(outer, inner.origin)};
}

void pen_circle(lua_State *L, const pen *self, mp_vector centre, double radius, paint look);
void pen_rectangle(lua_State *L, const pen *self, mp_vector centre, mp_vector size, paint look);
void pen_polygon(lua_State *L, const pen *self, const mp_vector *points, size_t count, paint look);
void pen_arrow(lua_State *L, const pen *self, mp_vector from, mp_vector to, double width,
               uint32_t rgba);

// `command` gives the kind, colour and size.
void pen_text(lua_State *L, const pen *self, draw_command command, mp_vector location,
              const char *text, size_t length);
void pen_note(lua_State *L, const pen *self, const char *text, size_t length, uint32_t rgba);
