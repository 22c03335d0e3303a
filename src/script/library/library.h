// The parts of a scene's Lua that know nothing of worlds or the host. All their changing state
// lives in Lua's own memory, so that a checkpoint holds it; only the draw list is outside.
#pragma once

#include "draw_list.h"
#include "spelling.h"

#include <lua.h>
#include <moonpool/vector.h>
#include <stdbool.h>
#include <stdint.h>

// ---- errors.c

// Raises an error, formatted as by printf, at the innermost line that the author wrote. An author's
// chunk has a name that starts with '@'; Moonpool's own Lua has one that starts with '='.
_Noreturn void fail(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Raises "<what> must be <expected>, not <the value at index, described>".
_Noreturn void fail_type(lua_State *L, int index, const char *what, const char *expected);

// Raises "<problem> '<word>'", followed by the nearest of `names` if one is near.
_Noreturn void fail_unknown(lua_State *L, const char *problem, const char *word,
                            const char *const *names);

// The value at index as a number. Unlike Lua's own checks, these refuse a string of digits.
double number_check(lua_State *L, int index, const char *what);
double finite_check(lua_State *L, int index, const char *what);

// ---- identity.c

// In a program that links this library, lua_topointer gives a small serial number and may allocate.
// This gives the address, as Lua's own does.
const void *object_address(lua_State *L, int index);

// ---- vector.c

void vector_open(lua_State *L); // sets the global V
void vector_push(lua_State *L, mp_vector value);
const mp_vector *vector_test(lua_State *L, int index); // NULL unless the value is a V
mp_vector vector_check(lua_State *L, int index, const char *what);

// ---- color.c

// `rgba` is a draw list's colour. `spelling` lets color_push give back the string that was checked
// (hex digits in lower case); it is below 1024, and 0 stands for the form that rgb returns.
typedef struct color {
  uint32_t rgba;
  uint16_t spelling;
} color;

void color_open(lua_State *L); // sets the globals rgb, hsl and blend, which return hex strings
color color_check(lua_State *L, int index, const char *what);
void color_push(lua_State *L, color value);
uint32_t color_ink_on(uint32_t background); // near black or near white, whichever shows

// ---- random.c, noise.c

typedef struct random_stream {
  uint64_t words[4];
} random_stream;

// After vector_open. Sets the global random, math.random, math.randomseed and V.rand, all on the
// one stream.
void random_open(lua_State *L, int64_t seed);
random_stream *random_stream_of(lua_State *L);
random_stream random_stream_from(int64_t seed);
void noise_open(lua_State *L, int64_t seed); // sets the global noise

// ---- order.c, sort.c

// Replaces next and pairs. `birth` gives the rank in order of creation of what object_address
// returns for a table, closure, full userdata or coroutine; keys of rank 0 stay in Lua's own order.
// Keys that are light userdata are never shown.
void order_open(lua_State *L, uint64_t (*birth)(const void *object));
void sort_open(lua_State *L); // replaces table.sort with a stable one

// ---- draw.c, pen.c

// Maps a point p to logical pixels: x_axis * p.x + y_axis * p.y + origin.
typedef struct transform {
  mp_vector x_axis, y_axis, origin;
} transform;

// Where drawing goes. `writer` is NULL when nobody wants the picture; calls are checked all the
// same.
typedef struct pen {
  draw_writer *writer;
  transform transform; // the view and all that was pushed
} pen;

// Sets the global draw. Its calls ask `view` for the present scene-to-pixel transform at
// draw_begin and draw_view_changed, and no more often.
void draw_open(lua_State *L, transform (*view)(lua_State *L));

// A tick draws between these two. What it left pushed is dropped. `ink` is the default colour.
void draw_begin(lua_State *L, draw_writer *writer, uint32_t ink);
void draw_end(lua_State *L);
void draw_view_changed(lua_State *L);
void draw_set_ink(lua_State *L, uint32_t ink);

// For the built-in look of members. All take scene units, but widths in logical pixels, and raise
// an error when the list is full.
pen *draw_pen(lua_State *L);
void pen_disc(lua_State *L, const pen *self, mp_vector centre, double radius, uint32_t rgba);
void pen_box(lua_State *L, const pen *self, mp_vector centre, mp_vector size, uint32_t rgba);
void pen_line(lua_State *L, const pen *self, mp_vector from, mp_vector to, double width,
              uint32_t rgba);
void pen_path(lua_State *L, const pen *self, const mp_vector *points, size_t count, bool closed,
              double width, uint32_t rgba);
// Room for `count` discs, or NULL when the transform would not keep them round. Needs a writer.
draw_disc *pen_discs(lua_State *L, const pen *self, uint32_t count);
