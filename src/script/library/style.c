#include "style.h"
#include "pen.h"

#include <string.h>

enum { FILL, STROKE, WIDTH, SIZE, ALIGN, OPTION_COUNT };
enum { MOST_PIXELS = 4096 };
static const char *const options[] = {"fill", "stroke", "width", "size", "align", NULL};
static const char *const alignments[] = {"left", "center", "right", NULL};

// The place among `names` of the string at index, or that of their closing NULL.
static int place_among(lua_State *L, int index, const char *const *names) {
  const char *word = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
  int place = 0;
  while (names[place] && (*names[place] != *word || strcmp(names[place], word) != 0)) place++;
  return place;
}

static _Noreturn void fail_option(lua_State *L, int index) {
  const char *expected = "fill, stroke, width, size or align";
  if (lua_type(L, index) != LUA_TSTRING) fail_type(L, index, "a style's key", expected);
  const char *word = lua_tostring(L, index);
  if (nearest_name(word, options)) fail_unknown(L, "a style has no option", word, options);
  fail(L, "a style has no option '%s'; use %s", word, expected);
}

static double check_pixels(lua_State *L, const char *what) {
  double pixels = number_check(L, -1, what);
  if (!(pixels >= 0 && pixels <= MOST_PIXELS)) fail_type(L, -1, what, "from 0 to 4096 pixels");
  return pixels;
}

static draw_kind check_alignment(lua_State *L) {
  int place = place_among(L, -1, alignments);
  if (!alignments[place]) fail_type(L, -1, "a style's align", "\"left\", \"center\" or \"right\"");
  return DRAW_TEXT_LEFT + place;
}

static void read_table(lua_State *L, int index, style *self) {
  bool given[OPTION_COUNT] = {false};
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    int option = place_among(L, -2, options);
    if (option == OPTION_COUNT) fail_option(L, -2);
    if (!lua_toboolean(L, -1)) continue; // so that `stroke = chosen and "red"` works
    given[option] = true;
    switch (option) {
    case FILL: self->fill = color_check(L, -1, "a style's fill").rgba; break;
    case STROKE: self->stroke = color_check(L, -1, "a style's stroke").rgba; break;
    case WIDTH: self->width = check_pixels(L, "a style's width"); break;
    case SIZE: self->size = check_pixels(L, "a style's size"); break;
    default: self->text_kind = check_alignment(L);
    }
  }
  if (!given[FILL]) self->fill = self->stroke;
  if (!given[STROKE]) self->stroke = self->fill;
  self->strokes = given[STROKE] || (given[WIDTH] && !given[FILL]);
  self->fills = given[FILL] || !self->strokes;
}

style style_check(lua_State *L, int index, uint32_t ink) {
  style self = {true, false, ink, ink, DEFAULT_LINE_WIDTH, DEFAULT_TEXT_SIZE, DRAW_TEXT_LEFT};
  bool has_more = lua_type(L, index + 1) == LUA_TNUMBER || lua_type(L, index + 1) == LUA_TSTRING;
  if (has_more && lua_type(L, index) != LUA_TNUMBER) {
    fail(L, "a style is one argument, such as { fill = \"red\", stroke = \"blue\", width = 3 }");
  }
  switch (lua_type(L, index)) {
  case LUA_TNONE:
  case LUA_TNIL: break;
  case LUA_TSTRING: self.fill = self.stroke = color_check(L, index, "the style").rgba; break;
  case LUA_TTABLE: read_table(L, index, &self); break;
  default: fail_type(L, index, "the style", "a color or a table such as { stroke = \"red\" }");
  }
  return self;
}
