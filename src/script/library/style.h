// The last argument of a drawing call: nothing, a colour, or a table.
#pragma once

#include "library.h"

typedef struct style {
  bool fills, strokes;   // what a closed shape gets; always one or both
  uint32_t fill, stroke; // where only one was given, the other is the same
  double width, size;
  draw_kind text_kind; // from `align`
} style;

style style_check(lua_State *L, int index, uint32_t ink);
